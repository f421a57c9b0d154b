"""The small rolls of a fight: initiative, a Major Injury and medicine."""

from collections.abc import Iterable, Mapping

from htpy import Node

from tableside.core import forms, journal, rolls, words
from tableside.core.actions import command, field_command
from tableside.core.counts import Move
from tableside.core.kinds import Card, Face, Rolled
from tableside.core.log import VICTIM, Entry
from tableside.core.state import App, expect
from tableside.core.table import GoneError
from tableside.games.colonist import book
from tableside.games.colonist.sheet import Colonist
from tableside.rules.colonist import CheckResult
from tableside.rules.colonist.fights import (
    Healing,
    HealingResult,
    Initiative,
    InitiativeResult,
    InjuryResult,
    MajorInjury,
    Medicine,
)
from tableside.rules.dice import Thrown
from tableside.rules.fields import InputError
from tableside.ui.controls import action_list, button
from tableside.ui.kinds import KindOnScreen

_BANE = "Bane"
_MEDICINES = tuple((each, f"{each.title()} d{each.die.sides}") for each in Medicine)


def _faces(dice: Iterable[Thrown]) -> tuple[Face, ...]:
    return tuple(Face(each.die.sides, each.face) for each in dice)


class _Initiative(KindOnScreen[Initiative, InitiativeResult]):
    name = "first"
    setup_type = Initiative

    def card(self, setup: Initiative, result: InitiativeResult) -> Card:
        return Card(result.verdict, result.total, _faces(result.dice), result.working)


class _Injury(KindOnScreen[MajorInjury, InjuryResult]):
    name = "injury"
    setup_type = MajorInjury

    def card(self, setup: MajorInjury, result: InjuryResult) -> Card:
        remarks = () if result.part else (result.outcome.effect,)
        return Card(
            result.verdict, result.total, _faces(result.dice), result.working, remarks=remarks
        )


class _Medicine(KindOnScreen[Healing, HealingResult]):
    name = "medicine"
    setup_type = Healing

    def card(self, setup: Healing, result: HealingResult) -> Card:
        return Card("healed", result.total, _faces(result.dice), result.working)

    def tally(self, setup: Healing, result: HealingResult) -> Mapping[str, int]:
        return {"healed": result.total}

    def moves(self, app: App, roll: Rolled[Healing, HealingResult]) -> Iterable[Move]:
        return app.sheet(roll.roller).harmed(-roll.result.total)


INITIATIVE, INJURY, MEDICINE = _Initiative(), _Injury(), _Medicine()


@command
def initiative(app: App) -> App:
    return rolls.announce(*journal.begin(app, INITIATIVE, Initiative(), app.nobody))


def medicine_field(patient: Colonist) -> Node:
    return action_list(give_medicine(patient.id), "Medicine", _MEDICINES)


@field_command
def give_medicine(app: App, value: str, who: str) -> App:
    if not value:
        return app
    return rolls.announce(*journal.begin(app, MEDICINE, Healing(medicine=value), app.sheet(who)))


def injury_button(app: App, attack: Entry) -> Node:
    """Offers a Triumph's Major Injury, and then the Bane of one that gives a Bane."""
    if not (injury := journal.follow_up(app, attack, INJURY.name)):
        return button(injure(attack.id), "Injury", style="square offer")
    found = words.resolved(app.games, injury.current)
    if found and found.result.outcome.bane_on and VICTIM in injury.targets and not injury.changes:
        return button(apply_bane(injury.id), "Apply", "its Bane", style="square offer")
    return None


@command
def injure(app: App, key: str) -> App:
    attack = app.table.entry(key)
    if not expect(CheckResult, words.require_resolved(app, attack).result).injures:
        raise GoneError
    if journal.follow_up(app, attack, INJURY.name):
        raise InputError("This Triumph has had its Major Injury.")
    roller = forms.roller(app, attack)
    return rolls.announce(
        *journal.begin(app, INJURY, MajorInjury(), roller, targets=attack.targets, parent=attack)
    )


@command
def apply_bane(app: App, key: str) -> App:
    entry = app.table.entry(key)
    result = expect(InjuryResult, words.require_resolved(app, entry).result)
    victim, injury = app.table.require(entry.targets.get(VICTIM, ""), Colonist), result.outcome
    if entry.changes or injury.bane_on is None:
        raise GoneError
    victim.require_room_for_an_effect()
    bane = Move(victim.id, "effects", 1, book.effect_on(injury.bane_on, injury.name, -1))
    app = journal.amend(app, entry, _BANE, result.setup, result, [bane])
    return rolls.announce(app, app.table.entry(key))
