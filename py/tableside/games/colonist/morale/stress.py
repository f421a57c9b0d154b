"""Stress away from a check: the Panic Check, relief, and the end of a break."""

from collections.abc import Iterable

from tableside.core.model import ledger
from tableside.core.model.facts import Move, Verb
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, expect
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.kinds import Card, Face, Rolled
from tableside.games.colonist.characters import sheet
from tableside.games.colonist.characters.sheet import STRESS, STRESS_GAINED, Colonist
from tableside.games.colonist.checks.later_steps import spend_inspiration
from tableside.rules.colonist import CheckResult
from tableside.rules.colonist.panic import (
    ANXIOUS,
    PanicCheck,
    PanicResult,
    ReliefResult,
    StressRelief,
)
from tableside.ui.rolls.kinds import KindOnScreen


class _Panic(KindOnScreen[PanicCheck, PanicResult]):
    name = "panic"
    setup_type = PanicCheck

    def card(self, setup: PanicCheck, result: PanicResult) -> Card:
        remarks = [result.outcome.effect]
        if result.outcome is not ANXIOUS:
            remarks.append("When it is over, tap Stress, then “Break is over”.")
        outcome = result.verdict.lower()
        return Card(
            result.verdict,
            result.total,
            (Face(6, result.face),),
            result.working,
            outcome,
            remarks=(*remarks,),
            line=f"{result}. {result.outcome.effect}",
        )

    def moves(
        self, table: Table, intent: Intent[PanicCheck], result: PanicResult
    ) -> Iterable[Move]:
        return [Move(intent.roller.id, ANXIOUS.name, 1)] if result.outcome is ANXIOUS else []

    def following(
        self, table: Table, intent: Intent[PanicCheck], was: Rolled, cause: Rolled
    ) -> Intent[PanicCheck] | None:
        return intent if isinstance(cause.result, CheckResult) and cause.result.panic else None


class _Relief(KindOnScreen[StressRelief, ReliefResult]):
    name = "relief"
    setup_type = StressRelief

    def card(self, setup: StressRelief, result: ReliefResult) -> Card:
        return Card(
            "Stress removed", result.removed, (Face(4, result.total),), f"{result.total} on a d4"
        )

    def final_card(self, card: Card, result: ReliefResult, resolved: ResolvedEntry) -> Card:
        change = resolved.change(STRESS)
        return card.with_amount(-change.amount) if change else card

    def moves(
        self, table: Table, intent: Intent[StressRelief], result: ReliefResult
    ) -> Iterable[Move]:
        return [Move(intent.roller.id, STRESS, -result.total)]


PANIC, RELIEF = _Panic(), _Relief()


@command
def panic(app: App, who: str) -> App:
    colonist = expect(Colonist, app.sheet(who))
    costs = [Move(who, sheet.PANIC, -1, Verb.PAID)] if colonist.panic else []
    if colonist.will_panic and not colonist.panic:
        # This is the scene's own Panic Check, so ending the scene must not call for another.
        costs = [Move(who, STRESS_GAINED, 0, Verb.SET)]
    intent = Intent(colonist, PanicCheck(stress=colonist.stress))
    cause = _cause(app, colonist) if colonist.panic else None
    return rolling.announce(*roll_steps.begin(app, PANIC, intent, costs=costs, parent=cause))


def _cause(app: App, colonist: Colonist) -> Entry | None:
    """The latest Push that has called for a Panic Check and not had it."""
    for entry in app.table.entries:
        calls = any(each.name == sheet.PANIC for each in entry.current.moves) and not entry.undone
        is_open = calls and entry.subject == colonist.id and not roll_steps.why_closed(app, entry)
        if is_open and not ledger.resolve(app.table, entry).follow_up(PANIC.name):
            return entry
    return None


@command
def relieve(app: App, who: str) -> App:
    colonist = expect(Colonist, app.sheet(who))
    colonist.require_stress()
    intent, cost = (
        Intent(colonist, StressRelief(stress=colonist.stress)),
        spend_inspiration(colonist),
    )
    return rolling.announce(*roll_steps.begin(app, RELIEF, intent, costs=[cost]))


@command
def end_break(app: App, who: str) -> App:
    colonist = app.sheet(who)
    after = app.put(colonist.set_by_hand(STRESS, 0))
    return after.can_undo(app, f"The break is over: Stress is 0 for {colonist.title}.")
