"""Damage or healing that was called across the table, for the characters of any game."""

import re

from tableside.core import journal, rolls
from tableside.core.actions import field_command
from tableside.core.characters import DEAD, HP, Character
from tableside.core.kinds import Card, kind_named
from tableside.core.ledger import Account
from tableside.core.state import App, Intent
from tableside.rules.dice import Source
from tableside.rules.fields import Flag, InputError, Whole, tidy
from tableside.rules.setup import Setup

_WITH_UNIT = r"(\d+) *(?:points?(?: of)? *)?(?:damage|dmg|hp|hit points?|health|healing)?[.!]?"


class _Amount(Whole):
    """A number that may be typed as it was called, such as "9 damage"."""

    def parse(self, value: object) -> int | None:
        if isinstance(value, str) and (called := re.fullmatch(_WITH_UNIT, tidy(value))):
            value = called[1]
        return super().parse(value)


CALLED = _Amount("The amount", 0, 9999)
PIERCING = Whole("Piercing", 0, 100)


class Harm(Setup["Harm"]):
    """A number that was `called`, and how much of it was `stopped`. It throws no dice."""

    called: int = CALLED.default(0)
    stopped: int = Whole("Stopped", 0, CALLED.high).default(0)
    healing: bool = Flag("Healing").default(False)

    faces = ()

    @property
    def title(self) -> str:
        return "Healing" if self.healing else "Called damage"

    @property
    def total(self) -> int:
        return max(self.called - self.stopped, 0)

    def roll(self, source: Source = None) -> "Harm":
        return self


def aftermath(account: Account) -> str:
    """What a hit means, where its numbers do not say it."""
    wound, death = account.change(HP), account.change(DEAD)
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


def as_healed(card: Card, account: Account) -> Card:
    """A card of healing, which leads with the hit points that really came back."""
    change = account.change(HP)
    return card.with_amount(change.amount, "healed") if change else card


def _logged(app: App, character: Character, harm: Harm) -> App:
    if character.most_hp is None:
        raise InputError(f"{character.title} has no {character.hp_label} on the sheet yet.")
    kind = kind_named(app.games, "harm")
    return rolls.announce(*journal.begin(app, kind, Intent(character, harm)))


@field_command
def take_damage(app: App, value: str, who: str, piercing: str) -> App:
    character, called = app.table.require(who, Character), CALLED.read(value)
    taken = character.damage_taken(called, PIERCING.read(piercing))
    return _logged(app, character, Harm(called=called, stopped=called - taken))


@field_command
def heal(app: App, value: str, who: str) -> App:
    return _logged(
        app, app.table.require(who, Character), Harm(called=CALLED.read(value), healing=True)
    )
