"""The small rolls of a fight: initiative, a Major Injury and medicine."""

from collections.abc import Iterable

from htpy import Node

from tableside.core import forms, harm, journal, ledger, rolls, words
from tableside.core.actions import command, field_command
from tableside.core.facts import Move
from tableside.core.kinds import Card, Face, Rolled
from tableside.core.ledger import Account
from tableside.core.log import VICTIM, Entry, victim_of
from tableside.core.state import App, Intent
from tableside.core.table import GoneError, Table, expect
from tableside.games.colonist.effects import CONDITIONS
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
from tableside.ui.controls import action_list
from tableside.ui.kinds import KindOnScreen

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

    def moves(
        self, table: Table, intent: Intent[MajorInjury], result: InjuryResult
    ) -> Iterable[Move]:
        victim, name = intent.targets.get(VICTIM), result.outcome.name
        return [Move(victim, name, 1)] if victim and name in CONDITIONS else []

    def following(
        self, entry: Entry, intent: Intent[MajorInjury], was: Rolled, cause: Rolled
    ) -> Intent[MajorInjury] | None:
        injures = expect(CheckResult, cause.result).injures
        return intent._replace(targets=victim_of(cause.targets)) if injures else None


class _Medicine(KindOnScreen[Healing, HealingResult]):
    name = "medicine"
    setup_type = Healing

    def card(self, setup: Healing, result: HealingResult) -> Card:
        return Card(
            "healed",
            result.total,
            _faces(result.dice),
            result.working,
            tally={"healed": result.total},
        )

    def retold(self, card: Card, result: HealingResult, account: Account) -> Card:
        return harm.as_healed(card, account)

    def moves(self, table: Table, intent: Intent[Healing], result: HealingResult) -> Iterable[Move]:
        return intent.roller.healed(result.total)


INITIATIVE, INJURY, MEDICINE = _Initiative(), _Injury(), _Medicine()


@command
def initiative(app: App) -> App:
    return rolls.announce(*journal.begin(app, INITIATIVE, Intent(app.nobody, Initiative())))


def medicine_field(patient: Colonist) -> Node:
    return action_list(give_medicine(patient.id), "Medicine", _MEDICINES)


@field_command
def give_medicine(app: App, value: str, who: str) -> App:
    if not value:
        return app
    intent = Intent(app.sheet(who), Healing(medicine=value))
    return rolls.announce(*journal.begin(app, MEDICINE, intent))


def has_injured(app: App, attack: Entry) -> bool:
    return ledger.account(app.table, attack).follow_up(INJURY.name) is not None


@command
def injure(app: App, key: str) -> App:
    attack = app.table.entry(key)
    if not expect(CheckResult, words.require_rolled(app, attack).result).injures:
        raise GoneError
    if has_injured(app, attack):
        raise InputError("This Triumph has had its Major Injury.")
    intent = Intent(forms.roller(app, attack), MajorInjury(), victim_of(attack.targets))
    return rolls.announce(*journal.begin(app, INJURY, intent, parent=attack))
