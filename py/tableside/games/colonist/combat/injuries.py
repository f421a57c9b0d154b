"""Major Injuries: the roll for one, and the list that gives a condition by hand."""

from collections.abc import Iterable

from tableside.core.model import ledger
from tableside.core.model.characters import DEAD, Character
from tableside.core.model.conditions import End
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, victim_of
from tableside.core.model.state import App, Intent
from tableside.core.model.table import GoneError, Table, expect
from tableside.core.play import forms, roll_steps, rolling, words
from tableside.core.play.actions import command, field_command
from tableside.core.play.kinds import Card, Rolled
from tableside.games.colonist.characters.conditions import CONDITIONS, INJURIES
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.faces import faces_of
from tableside.rules.colonist import CheckResult
from tableside.rules.colonist.fights import (
    InjuryResult,
    MajorInjury,
)
from tableside.rules.fields import InputError
from tableside.ui.drawing.controls import action_list, hint
from tableside.ui.drawing.html import Node
from tableside.ui.rolls import conditions
from tableside.ui.rolls.kinds import KindOnScreen

# The role of someone who rolls an injury of their own, for a hit that was called in.
_INJURED = "injured"
_ROLL_IT = "roll"


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]


class _Injury(KindOnScreen[MajorInjury, InjuryResult]):
    name = "injury"
    setup_type = MajorInjury

    def card(self, setup: MajorInjury, result: InjuryResult) -> Card:
        condition = INJURIES.get(result.verdict)
        remarks = (f"{_sentence(str(condition))}." if condition else "It kills.",)
        return Card(
            result.verdict, result.total, faces_of(result.dice), result.working, remarks=remarks
        )

    def final_card(self, card: Card, result: InjuryResult, resolved: ResolvedEntry) -> Card:
        death = resolved.change(DEAD)
        return card._replace(aftermath=(f"{death.whose} is dead",)) if death else card

    def moves(
        self, table: Table, intent: Intent[MajorInjury], result: InjuryResult
    ) -> Iterable[Move]:
        condition = INJURIES.get(result.verdict)
        return [
            Move(who, condition.name if condition else DEAD, 1) for who in intent.targets.values()
        ]

    def following(
        self, entry: Entry, intent: Intent[MajorInjury], was: Rolled, cause: Rolled
    ) -> Intent[MajorInjury] | None:
        return intent._replace(targets=victim_of(cause.targets)) if cause.card.inflicts else None


INJURY = _Injury()


def has_injured(app: App, attack: Entry) -> bool:
    return ledger.resolve(app.table, attack).follow_up(INJURY.name) is not None


@command
def injure(app: App, key: str) -> App:
    attack = app.table.entry(key)
    if not expect(CheckResult, words.require_rolled(app, attack).result).injures:
        raise GoneError
    if has_injured(app, attack):
        raise InputError("This Triumph has had its Major Injury.")
    intent = Intent(forms.roller(app, attack), MajorInjury(), victim_of(attack.targets))
    return rolling.announce(*roll_steps.begin(app, INJURY, intent, parent=attack))


def own_injury(app: App, sheet: Character, cause: Entry | None = None) -> tuple[App, Entry]:
    intent = Intent(sheet, MajorInjury(), {_INJURED: sheet.id})
    return roll_steps.begin(app, INJURY, intent, parent=cause)


def outlook(sheet: Colonist) -> Node:
    """What becomes of someone who is Downed."""
    if sheet.is_dead or not sheet.is_down:
        return None
    if not sheet.is_bleeding_out:
        return hint("Downed and tended. Healing wakes them, and any damage kills.")
    hours = f"{sheet.hours_to_live:g} {'hour' if sheet.hours_to_live == 1 else 'hours'}"
    # A guest's Vigor is on another phone.
    when = "in their Vigor in hours" if sheet.guest else f"in {hours}"
    return hint(f"Downed and bleeding out: dies {when} unless Medical tends it. Any damage kills.")


def condition_field(sheet: Colonist) -> Node:
    names = (name for name, each in CONDITIONS.items() if each.end is not End.ROLL)
    options = ((_ROLL_IT, "A Major Injury, by the dice"), *((name, name) for name in names))
    return action_list(add_condition(sheet.id), "Add a condition", options)


@field_command
def add_condition(app: App, value: str, who: str) -> App:
    if value == _ROLL_IT:
        return rolling.announce(*own_injury(app, app.sheet(who)))
    return conditions.give.run(app, value, who)
