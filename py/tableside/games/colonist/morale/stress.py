"""Stress away from a check: the Panic Check, relief, and the end of a break."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from tableside.core.model.facts import Move, Verb
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Message
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Evaluation
from tableside.games.colonist.characters.counts import PANIC, SCENE_CHECK, SCENES, SPREE, STRESS
from tableside.games.colonist.characters.sheet import Colonist, colonists
from tableside.games.colonist.checks.faces import faces_of
from tableside.games.colonist.checks.later_steps import spend_inspiration
from tableside.games.colonist.events import EVENT
from tableside.rules.colonist import CheckResult
from tableside.rules.colonist.panic import (
    ANXIOUS,
    EXTREME_BREAK,
    INSULTING_SPREE,
    PanicCheck,
    PanicResult,
    ReliefResult,
    StressRelief,
)
from tableside.rules.fields import InputError
from tableside.ui.drawing.controls import button
from tableside.ui.drawing.html import Node
from tableside.ui.rolls.kinds import KindOnScreen

_PanicIntent: TypeAlias = Intent[PanicCheck, Colonist]


class _Panic(KindOnScreen[PanicCheck, PanicResult, Colonist]):
    name = "panic"
    setup_type = PanicCheck

    def card(self, setup: PanicCheck, result: PanicResult) -> Card:
        remarks = [result.outcome.effect]
        if result.outcome is not ANXIOUS:
            remarks.append("When it is over, tap Stress, then “Break is over”.")
        return Card(
            result.verdict,
            result.total,
            faces_of(result.dice),
            result.working,
            result.verdict.lower(),
            remarks=tuple(remarks),
            worded=(ANXIOUS.name,),
            line=f"{result}. {result.outcome.effect}",
            is_harm=True,
        )

    def moves(self, table: Table, intent: _PanicIntent, result: PanicResult) -> Iterator[Move]:
        if result.outcome is ANXIOUS:
            yield Move(intent.roller.id, ANXIOUS.name, 1)
        if result.outcome is EXTREME_BREAK and _has_allies_here(table, intent.roller):
            yield Move(intent.roller.id, SPREE, 1)

    def messages(
        self, table: Table, intent: _PanicIntent, result: PanicResult
    ) -> Iterator[Message]:
        if result.outcome is EXTREME_BREAK and not _has_allies_here(table, intent.roller):
            spree = INSULTING_SPREE
            yield Message("your allies", spree.stress, "Stress", (spree.name.lower(),))

    def following(
        self, table: Table, intent: _PanicIntent, was: Evaluation, cause: Evaluation
    ) -> _PanicIntent | None:
        return intent if isinstance(cause.result, CheckResult) and cause.result.panic else None


def _has_allies_here(table: Table, sheet: Colonist) -> bool:
    return not sheet.is_nobody and any(each.id != sheet.id for each in colonists(table))


class _Relief(KindOnScreen[StressRelief, ReliefResult]):
    name = "relief"
    setup_type = StressRelief

    def card(self, setup: StressRelief, result: ReliefResult) -> Card:
        return Card(
            "Stress removed", result.removed, faces_of(result.dice), f"{result.total} on a d4"
        )

    def final_card(self, card: Card, result: ReliefResult, resolved: ResolvedEntry) -> Card:
        change = resolved.change(STRESS)
        return card.with_amount(-change.amount) if change else card

    def moves(
        self, table: Table, intent: Intent[StressRelief], result: ReliefResult
    ) -> Iterable[Move]:
        return [Move(intent.roller.id, STRESS, -result.total)]


PANIC_CHECK, RELIEF = _Panic(), _Relief()


def due_button(sheet: Colonist) -> Node:
    return sheet.panic > 0 and button(panic(sheet.id), "Panic", "due", style="alarm")


@command
def panic(app: App, who: str) -> App:
    """Roll the Panic Check that is due: a Push's first, then a scene's. Else it is one more."""
    colonist = app.sheet_as(Colonist, who)
    if colonist.state:
        raise InputError(f"{colonist.title} is {colonist.state_label}, and makes no Panic Check.")
    push, costs = None, []
    if colonist.panic:
        push = _unanswered_push(app, colonist)
        for_scene = Move(who, SCENE_CHECK, colonist.value(SCENES))
        costs.append(Move(who, PANIC, -1, Verb.PAID) if push else for_scene)
    intent = Intent(colonist, PanicCheck(stress=colonist.stress))
    return rolling.announce(*roll_steps.begin(app, PANIC_CHECK, intent, costs=costs, parent=push))


def _unanswered_push(app: App, colonist: Colonist) -> Entry | None:
    """The latest Push whose 1 has not had its Panic Check, however far back in the log it is."""
    calls = (it for it in reversed(colonist.facts) if it.name == PANIC and it.amount > 0)
    for entry in filter(None, (app.table.entry_if_kept(each.source) for each in calls)):
        follow_ups = filter(None, map(app.table.entry_if_kept, entry.follow_ups))
        if all(each.is_void or each.current.kind != PANIC_CHECK.name for each in follow_ups):
            return entry
    return None


@command
def relieve(app: App, who: str) -> App:
    colonist = app.sheet_as(Colonist, who)
    if not colonist.stress:
        raise InputError(f"{colonist.title} has no Stress to relieve.")
    intent = Intent(colonist, StressRelief(stress=colonist.stress))
    costs = [spend_inspiration(colonist)]
    return rolling.announce(*roll_steps.begin(app, RELIEF, intent, costs=costs))


@command
def end_break(app: App, who: str) -> App:
    moves = [Move(who, STRESS, 0, Verb.SET)]
    return EVENT.record(app, "Break", "Break is over", moves, app.sheet(who))
