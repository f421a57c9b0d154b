"""Stress away from a check: the Panic Check, relief, and the end of a break."""

from collections.abc import Iterable

from tableside.core import journal, rolls
from tableside.core.actions import command
from tableside.core.counts import Move
from tableside.core.kinds import Card, Face, Rolled
from tableside.core.log import Entry
from tableside.core.records import new_id
from tableside.core.state import App, expect
from tableside.games.colonist.second_thoughts import PUSH, spend_inspiration
from tableside.games.colonist.sheet import STRESS_GAINED, Colonist, Effect
from tableside.rules.colonist import Attribute
from tableside.rules.colonist.panic import (
    ANXIOUS,
    ANXIOUS_PENALTY,
    PanicCheck,
    PanicResult,
    ReliefResult,
    StressRelief,
)
from tableside.ui.kinds import KindOnScreen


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
        )

    def line(self, setup: PanicCheck, result: PanicResult) -> str:
        return f"{result}. {result.outcome.effect}"

    def moves(self, app: App, roll: Rolled[PanicCheck, PanicResult]) -> Iterable[Move]:
        colonist = expect(Colonist, app.sheet(roll.roller))
        # Ruling 13: Anxious does not stack.
        if roll.result.outcome is not ANXIOUS or any(
            each.name == ANXIOUS.name for each in colonist.effects
        ):
            return ()
        anxious = Effect(
            id=new_id(), name=ANXIOUS.name, amount=ANXIOUS_PENALTY, attribute=Attribute.DEXTERITY
        )
        return [Move(roll.roller, "effects", 1, anxious)]


class _Relief(KindOnScreen[StressRelief, ReliefResult]):
    name = "relief"
    setup_type = StressRelief

    def card(self, setup: StressRelief, result: ReliefResult) -> Card:
        return Card(
            "Stress removed", result.removed, (Face(4, result.total),), f"{result.total} on a d4"
        )

    def moves(self, app: App, roll: Rolled[StressRelief, ReliefResult]) -> Iterable[Move]:
        return [Move(roll.roller, "stress", -roll.result.total)]


PANIC, RELIEF = _Panic(), _Relief()


@command
def panic(app: App, who: str) -> App:
    colonist = expect(Colonist, app.sheet(who))
    cause = _cause(app, colonist) if colonist.panic else None
    cost = Move(who, "panic", -min(colonist.panic, 1), is_quiet=True)
    if colonist.will_panic and not colonist.panic:
        # This is the scene's own Panic Check, so ending the scene must not call for another.
        cost = Move(who, STRESS_GAINED, -colonist.stress_gained, is_quiet=True)
    app, entry = journal.begin(
        app.put(colonist),
        PANIC,
        PanicCheck(stress=colonist.stress),
        colonist,
        costs=[cost],
        parent=cause,
        parent_step=PUSH,
    )
    return rolls.announce(app, entry)


def _cause(app: App, colonist: Colonist) -> Entry | None:
    """The latest Push that has called for a Panic Check and not had it."""
    for entry in app.table.entries:
        calls = any(each.count == "panic" and each.amount > 0 for each in entry.changes)
        if calls and entry.subject == colonist.id and not journal.follow_up(app, entry, PANIC.name):
            return entry
    return None


@command
def relieve(app: App, who: str) -> App:
    colonist = expect(Colonist, app.sheet(who))
    colonist.require_stress()
    setup, cost = StressRelief(stress=colonist.stress), spend_inspiration(colonist)
    return rolls.announce(*journal.begin(app, RELIEF, setup, colonist, costs=[cost]))


@command
def end_break(app: App, who: str) -> App:
    colonist = app.sheet(who)
    calm = colonist.set_by_hand("stress", 0, "a break has ended")
    return app.put(calm).can_undo(app, f"The break is over: Stress is 0 for {colonist.title}.")
