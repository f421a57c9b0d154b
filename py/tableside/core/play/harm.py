"""Damage or healing that was called across the table, for the characters of any game."""

from tableside.core.model.characters import DEAD, HP, CalledDamage, Character
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry
from tableside.core.model.state import App, Intent
from tableside.core.play import roll_steps
from tableside.core.play.kinds import Card, kind_named
from tableside.rules.dice import Source
from tableside.rules.fields import Flag, InputError, Integer
from tableside.rules.setup import Setup


class Harm(Setup["Harm"]):
    """A number that was `called`, and how much of it was `stopped`. It throws no dice."""

    called: int = Integer("The amount", 0, 9999).default(0)
    # A blunt weapon can add more than the armor stops.
    stopped: int = Integer("Stopped", -1, 9999).default(0)
    triumph: bool = Flag("Triumph").default(False)
    healing: bool = Flag("Healing").default(False)

    faces = ()

    @property
    def title(self) -> str:
        return "Healing" if self.healing else f"Called {'Triumph' if self.triumph else 'damage'}"

    @property
    def total(self) -> int:
        return max(self.called - self.stopped, 0)

    def roll(self, source: Source = None) -> "Harm":
        return self


def aftermath(resolved: ResolvedEntry) -> str:
    """What a hit means, where its numbers do not say it."""
    wound, death = resolved.change(HP), resolved.change(DEAD)
    if not wound:
        return ""
    if death and not death.amount:
        return f"{wound.whose} was dead already"
    if death and wound.amount:
        return f"Time is up for {wound.whose}"
    if death:
        return f"{wound.whose} was Downed already, so this kills"
    if not wound.before > 0 >= wound.after:
        return ""
    past = wound.amount - wound.wanted
    return f"Downed, with {past} damage past 0" if past else "Downed"


def as_healed(card: Card, resolved: ResolvedEntry) -> Card:
    """A card of healing, which leads with the hit points that really came back."""
    change = resolved.change(HP)
    if not change:
        return card
    # The replay takes the healing itself away from the dead.
    aftermath = () if change.wanted or not card.total else (f"{change.whose} is dead",)
    return card.with_amount(change.amount, "healed")._replace(aftermath=aftermath)


def _logged(app: App, character: Character, harm: Harm) -> tuple[App, Entry]:
    if character.most_hp is None:
        raise InputError(f"{character.title} has no {character.hp_label} on the sheet yet.")
    return roll_steps.begin(app, kind_named(app.games, "harm"), Intent(character, harm))


def struck(app: App, character: Character, blow: CalledDamage) -> tuple[App, Entry]:
    taken, _ = character.damage_taken(blow)
    harm = Harm(called=blow.called, stopped=blow.called - taken, triumph=blow.triumph)
    return _logged(app, character, harm)


def healed(app: App, character: Character, blow: CalledDamage) -> tuple[App, Entry]:
    return _logged(app, character, Harm(called=blow.called, healing=True))
