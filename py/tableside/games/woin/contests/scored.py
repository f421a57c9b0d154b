"""Opposed checks, chases and extended tasks at the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

from tableside.core.model import ledger
from tableside.core.model.characters import Character
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry
from tableside.core.model.state import App, Control, Fixing, Intent, Own
from tableside.core.model.table import Table
from tableside.core.model.trackers import Tracker
from tableside.core.play import forms
from tableside.core.play.actions import command
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Fixable, Form, Totalled
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.contests import tracker_list
from tableside.games.woin.contests.opponents import OpponentPool
from tableside.games.woin.contests.trackers import (
    LOST,
    SCORE,
    WON,
    RunningChase,
    RunningTask,
    S,
    Tracked,
    score,
)
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.against import Opponent, Round
from tableside.games.woin.pools.picks import pool_of
from tableside.games.woin.pools.pool_fields import pool_size
from tableside.games.woin.pools.pool_kind import faces_of, pool_card
from tableside.games.woin.pools.seat import PoolForm, PoolSeat
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.dice import Source, Verdict
from tableside.rules.fields import Model
from tableside.rules.woin import ExtendedTask, Opposed, OpposedResult, Ties
from tableside.rules.woin.extended import TaskResult
from tableside.rules.woin.opposed import OPPONENT_DIE
from tableside.rules.words import percent
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, form_number, number, record_number
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.keypad import called_total
from tableside.ui.rolls.kinds import KindOnScreen, lead

R = TypeVar("R", OpposedResult, TaskResult)
ContestForm: TypeAlias = Form[S, Adventurer, PoolSeat]
ContestIntent: TypeAlias = Intent[S, Adventurer, Tracked]

# The count of a chase or a task that each outcome adds to. A tie adds to neither.
_SCORES = {Verdict.SUCCESS: WON, Verdict.FAILURE: LOST}


def tracker_of(app: App, form: PoolForm) -> Tracker | None:
    """The chase or task whose own screen this is, or which this seat has picked."""
    return form.seat.tracker(app.table) if form.seat else forms.shown_tracker(app)


def opponent_of(app: App, form: PoolForm) -> OpponentPool:
    """Whose pool the other side throws. A chase has one opponent for all who roll in it."""
    if isinstance(chase := tracker_of(app, form), RunningChase):
        return chase.opponent
    if form.seat and isinstance(form.seat.opposition, Opponent):
        return form.seat.opposition.opponent
    return OpponentPool()


def _own_side(app: App, form: PoolForm, dice: str) -> str:
    """The roller's dice in words: how a seat's pool is built, or just the dice."""
    if form.seat:
        return pool_of(app, form).building
    if tracker_of(app, form) and not app.character.is_nobody:
        return f"{dice} as set here, without your sheet,"
    return lead(app) + dice


def _other_side(app: App, form: ContestForm[Opposed]) -> str:
    if form.setup.against_total:
        return str(form.setup.against_total)
    opponent, dice = opponent_of(app, form), str(form.setup.against_dice_set)
    sheet, pool = opponent.sheet(app.table), opponent.pool(app.table)
    return f"{sheet.title}’s {pool.label or pool.tested} {dice}" if sheet and pool else dice


def _tracker_rows(app: App, form: ContestForm[S], kind: type[Tracker[S]]) -> list[Part]:
    if isinstance(app.mode, Fixing):
        return []
    sheet, own_pool = app.character, None
    if (tracker := tracker_of(app, form)) and not sheet.is_nobody:
        control = use_own_pool(sheet.id, tracker.id)
        own_pool = button(control, "Use", f"{sheet.title}’s pool", style="fit")
    return tracker_list.rows(app, form, kind, own_pool)


@command
def use_own_pool(app: App, who: str, key: str) -> App:
    """Go on with a task or a chase from a character's seat, where their own pool is rolled."""
    seat = app.seat_as(PoolSeat, app.sheet_as(Adventurer, who)).without_first_aid()
    opposition = Round(tracker=app.table.require(key, Tracker).id)
    return app.put(seat.but(opposition=opposition))._replace(mode=Own())


class _Contest(
    Fixable[S, R, Adventurer, Tracked, PoolSeat], KindOnScreen[S, R, Adventurer, Tracked, PoolSeat]
):
    """A roll that spends its roller's LUC, and may add to a running score."""

    context_type = Tracked

    def luck_thrown(self, setup: S) -> int:
        return setup.luck

    def keeps_score(self, setup: S) -> bool:
        return True

    def prepared(
        self, app: App, form: ContestForm[S], intent: ContestIntent[S]
    ) -> tuple[App, ContestIntent[S]]:
        tracker = tracker_of(app, form)
        return app, intent._replace(context=Tracked(tracker=tracker.id)) if tracker else intent

    def costs(self, table: Table, intent: ContestIntent[S]) -> Iterable[Move]:
        return luck.spent(table, intent.roller.id, self.luck_thrown(intent.setup))

    def moves(self, table: Table, intent: ContestIntent[S], result: R) -> Iterable[Move]:
        """A move of 0 lets the card give the other side of the score too."""
        if not ((key := intent.context.tracker) and self.keeps_score(intent.setup)):
            return ()
        return [Move(key, name, int(result.outcome is each)) for each, name in _SCORES.items()]

    def final_card(self, card: Card, result: R, resolved: ResolvedEntry) -> Card:
        won, lost = resolved.change(WON), resolved.change(LOST)
        if not (won and lost):
            return card
        progress = result.setup.but(won=won.after, lost=lost.after).progress
        return card._replace(gains=progress, line=card.line.removesuffix(card.gains) + progress)

    def corrected(
        self, app: App, entry: Entry, before: S, intent: ContestIntent[S]
    ) -> ContestIntent[S]:
        """The form shows the score as it now stands before this roll."""
        table = ledger.as_it_stood(app.table, entry)
        if not (tracker := table.find(intent.context.tracker, Tracker)):
            return intent
        setup = intent.setup.but(won=tracker.value(WON), lost=tracker.value(LOST))
        return intent if setup.outcome else intent._replace(setup=setup)


class _Opposed(_Contest[Opposed, OpposedResult]):
    name = "opposed"
    setup_type = Opposed
    always = ("pool", "against")
    situation = Opposed.SITUATION
    tracker_type = RunningChase
    invitation = "Both sides roll, and the higher total wins."

    def card(self, setup: Opposed, result: OpposedResult) -> Card:
        dice = (*faces_of(result.throw), *faces_of(result.against_throw, "theirs"))
        working = f"{result.total} against {result.against_total} ({result.working})"
        return Card(
            result.verdict,
            result.total,
            dice,
            working,
            result.outcome,
            result.progress,
            remarks=result.notes,
        )

    def luck_thrown(self, setup: Opposed) -> int:
        """A side whose total was called out throws none."""
        return setup.dice_set.luck

    def fix(
        self, earlier: Sequence[OpposedResult], setup: Opposed, source: Source
    ) -> OpposedResult:
        return earlier[0].fix(setup, source)

    def throwers(
        self, table: Table, intent: ContestIntent[Opposed]
    ) -> Mapping[str, Character | None]:
        return {OPPONENT_DIE.name: None}

    def keeps_score(self, setup: Opposed) -> bool:
        return setup.is_chase

    def after(self, setup: Opposed, result: OpposedResult) -> Opposed:
        return result.after if setup.is_chase else setup

    def fields(self, app: App, form: ContestForm[Opposed]) -> Iterable[Region]:
        opposed = form.setup
        own_total = called_total(form, "pool_total", "Your total")
        their_total = called_total(form, "against_total", "Their total")
        return (
            *(_tracker_rows(app, form, RunningChase) if opposed.is_chase else ()),
            frame.field_row("ours", form_number(form, "pool", "Your d6"), own_total),
            frame.field_row("theirs", form_number(form, "against", "Their d6"), their_total),
            frame.field_row(
                "wins",
                pool_fields.luck_field(form, opposed.luck),
                form_number(form, "wins", "Wins needed"),
            ),
        )

    def forecast(self, app: App, form: ContestForm[Opposed]) -> Group:
        opposed = form.setup
        ours = (
            lead(app) + str(opposed.pool_total)
            if opposed.pool_total
            else _own_side(app, form, str(opposed.dice_set))
        )
        sentence = forecast.phrase(
            f"{ours} against {_other_side(app, form)}",
            not opposed.pool_total and pool_fields.caveats(app, form),
        )
        names = {Verdict.FAILURE: "Lose", Verdict.TIE: "Tie", Verdict.SUCCESS: "Win"}
        if opposed.is_chase:
            this_roll = percent(opposed.round_odds()[Verdict.SUCCESS])
            so_far = f"{opposed.title} at {score(opposed)}"
            sentence = forecast.phrase(sentence, so_far, f"this roll wins {this_roll}")
            names = {Verdict.FAILURE: "Lose the chase", Verdict.SUCCESS: "Win the chase"}
        return forecast.forecast(
            pool_size(sentence, opposed.pool), forecast.bar(opposed.odds(), names)
        )


def goal_fields(terms: Model, control: Callable[[str], Control]) -> list[Node]:
    """Steppers for the wins, and any losses, that end a task or a chase."""
    labels = {"wins": "Wins needed", "successes": "Wins needed", "failures": "Losses to fail"}
    names = (name for name in labels if name in terms.model_fields())
    return [number(control(name), terms, name, labels[name]) for name in names]


def score_fields(app: App, form: PoolForm) -> list[Node]:
    if tracker := tracker_of(app, form):
        return [record_number(tracker, name) for name in tracker.COUNTS]
    return [form_number(form, name, each.label) for name, each in SCORE.items()]


class _Task(
    _Contest[ExtendedTask, TaskResult],
    Totalled[ExtendedTask, TaskResult, Adventurer, Tracked, PoolSeat],
):
    name = "extended"
    setup_type = ExtendedTask
    always = ("pool", "target", "scale", "ties")
    situation = ("luck",)
    tracker_type = RunningTask
    invitation = "Reach the successes before the failures."

    def blank(self, app: App) -> ExtendedTask:
        return ExtendedTask().updated(rules_for(app.table, ExtendedTask))

    def card(self, setup: ExtendedTask, result: TaskResult) -> Card:
        return pool_card(result.attempt)._replace(gains=result.progress)

    def read_total(self, setup: ExtendedTask, total: str) -> TaskResult:
        return setup.read_total(total)

    def entered_total(self, result: TaskResult) -> int:
        return result.total

    def fix(self, earlier: Sequence[TaskResult], setup: ExtendedTask, source: Source) -> TaskResult:
        return earlier[0].fix(setup, source)

    def after(self, setup: ExtendedTask, result: TaskResult) -> ExtendedTask:
        return result.after

    def fields(self, app: App, form: ContestForm[ExtendedTask]) -> Iterable[Region | None]:
        task = form.setup
        # A tracked roll's score follows from the rolls before it, so a Fix cannot set it.
        is_tracked = form.id == forms.FIX and forms.being_fixed(app, self)[1].context.tracker
        return (
            *_tracker_rows(app, form, RunningTask),
            frame.field_row(
                "attempt",
                form_number(form, "pool", "d6"),
                pool_fields.target_field(task, forms.change(form.id, "target")),
            ),
            frame.field_row("needs", *goal_fields(task, partial(forms.change, form.id))),
            None if is_tracked else frame.field_row("so-far", *score_fields(app, form)),
        )

    def forecast(self, app: App, form: ContestForm[ExtendedTask]) -> Group:
        task = form.setup
        sentence = forecast.phrase(
            f"{_own_side(app, form, str(task.attempt.dice_set))} against {task.target}",
            pool_fields.caveats(app, form),
            f"{task.title}: {score(task)}",
            f"this roll succeeds {percent(task.round_odds()[Verdict.SUCCESS])}",
            task.ties is Ties.FAIL and "ties fail",
        )
        names = {Verdict.FAILURE: "Fail", Verdict.SUCCESS: "Finish"}
        return forecast.forecast(pool_size(sentence, task.pool), forecast.bar(task.odds(), names))


OPPOSED, TASK = _Opposed(), _Task()
