"""Opposed checks, chases and extended tasks at the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from tableside.core.model import ledger
from tableside.core.model.characters import Character
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import TRACKER, Entry
from tableside.core.model.state import App, Fixing, Intent, Own, Running
from tableside.core.model.table import Table, expect
from tableside.core.model.trackers import Tracker
from tableside.core.play import forms
from tableside.core.play.actions import command, panel
from tableside.core.play.kinds import Card, Fixable, Totalled
from tableside.games.woin.characters import luck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.contests import group, tracker_list
from tableside.games.woin.contests.trackers import LOST, WON, RunningChase, RunningTask
from tableside.games.woin.pools import pool_fields
from tableside.games.woin.pools.against import Round
from tableside.games.woin.pools.picks import pool_of
from tableside.games.woin.pools.pool_fields import pool_size
from tableside.games.woin.pools.pool_kind import faces_of, pool_card
from tableside.games.woin.pools.seat import PoolForm, PoolSeat, pool_form
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.dice import Source, Verdict
from tableside.rules.woin import ExtendedTask, Opposed, OpposedResult, Ties
from tableside.rules.woin.extended import TaskResult
from tableside.rules.woin.opposed import OPPONENT_DIE
from tableside.rules.words import percent
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, form_number, number, pairs, record_number, text
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.keypad import called_total
from tableside.ui.rolls.kinds import KindOnScreen, lead

S = TypeVar("S", Opposed, ExtendedTask)
R = TypeVar("R", OpposedResult, TaskResult)

# The count of a chase or a task that each outcome adds to. A tie adds to neither.
_SCORES = {Verdict.SUCCESS: WON, Verdict.FAILURE: LOST}


def _tracker(app: App, form: PoolForm) -> Tracker | None:
    """The chase or task whose own screen this is, or which this seat has picked."""
    if not isinstance(form.seat, PoolSeat):
        return app.table.find(form.id, Tracker)
    return form.seat.tracker(app.table)


def _own_side(app: App, form: PoolForm, plain: str) -> str:
    """How the roller's dice come about: from a seat's pool, or as plain dice."""
    if form.seat:
        return pool_of(app, form).building
    if isinstance(app.mode, Running) and not app.character.is_nobody:
        return f"{plain} as set here, without your sheet,"
    return lead(app) + plain


def _listed(app: App, form: PoolForm, kind: type[Tracker]) -> list[Part]:
    if isinstance(app.mode, Fixing):
        return []
    rows, sheet = tracker_list.rows(app, form, kind), app.character
    if isinstance(app.mode, Running) and not sheet.is_nobody:
        own_pool = button(take_up(sheet.id, form.id), f"Use {sheet.title}’s pool")
        rows.append(frame.field_row("take-up", own_pool))
    return rows


@command
def take_up(app: App, who: str, key: str) -> App:
    """Go on with a task or a chase from a character's seat, where their own pool is rolled."""
    tracker, seat = app.table.require(key, Tracker), expect(PoolSeat, app.seat(app.sheet(who)))
    return app.put(seat.without_first_aid().but(opposition=Round(tracker=tracker.id)))._replace(
        mode=Own()
    )


def _their_side(form: PoolForm, owner: str) -> tuple[Node, Node]:
    opposed = expect(Opposed, form.setup)
    return (
        number(forms.change(owner, "against"), opposed, "against", "Their d6"),
        called_total(form, "against_total", "Their total"),
    )


class _Contest(
    Fixable[S, R, Adventurer, Context, PoolSeat], KindOnScreen[S, R, Adventurer, Context, PoolSeat]
):
    """A roll that spends its roller's LUC, and may add to a running score."""

    def luck_thrown(self, setup: S) -> int:
        return setup.luck

    def keeps_score(self, setup: S) -> bool:
        return True

    def prepared(
        self, app: App, form: PoolForm, intent: Intent[S, Adventurer]
    ) -> tuple[App, Intent[S, Adventurer]]:
        tracker = _tracker(app, form)
        return app, intent._replace(targets={TRACKER: tracker.id}) if tracker else intent

    def costs(self, table: Table, intent: Intent[S, Adventurer]) -> Iterable[Move]:
        return luck.spent(table, intent.roller.id, self.luck_thrown(intent.setup))

    def moves(self, table: Table, intent: Intent[S, Adventurer], result: R) -> Iterable[Move]:
        """A move of 0 lets the card give the other side of the score too."""
        if not ((key := intent.targets.get(TRACKER)) and self.keeps_score(intent.setup)):
            return ()
        return [Move(key, name, int(result.outcome is each)) for each, name in _SCORES.items()]

    def final_card(self, card: Card, result: R, resolved: ResolvedEntry) -> Card:
        won, lost = resolved.change(WON), resolved.change(LOST)
        if not (won and lost):
            return card
        progress = result.setup.but(won=won.after, lost=lost.after).progress
        return card._replace(gains=progress, line=card.line.removesuffix(card.gains) + progress)

    def corrected(
        self, app: App, entry: Entry, before: S, intent: Intent[S, Adventurer]
    ) -> Intent[S, Adventurer]:
        """The form shows the score as it now stands before this roll."""
        table = ledger.as_it_stood(app.table, entry)
        if not (tracker := table.find(intent.targets.get(TRACKER, ""), Tracker)):
            return intent
        setup = intent.setup.but(won=tracker.value(WON), lost=tracker.value(LOST))
        return intent if setup.outcome else intent._replace(setup=setup)

    def after(self, setup: S, result: R) -> S:
        return expect(type(setup), result.after) if self.keeps_score(setup) else setup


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

    def throwers(self, table: Table, intent: Intent[Opposed]) -> Mapping[str, Character | None]:
        return {OPPONENT_DIE.name: None}

    def keeps_score(self, setup: Opposed) -> bool:
        return setup.is_chase

    def fields(self, app: App, form: PoolForm) -> Iterable[Region]:
        opposed = expect(Opposed, form.setup)
        own_total = called_total(form, "pool_total", "Your total")
        return (
            *(_listed(app, form, RunningChase) if opposed.is_chase else ()),
            frame.field_row("ours", form_number(form, "pool", "Your d6"), own_total),
            frame.field_row("theirs", *_their_side(form, form.id)),
            frame.field_row(
                "wins",
                pool_fields.luck_field(form, opposed.luck),
                form_number(form, "wins", "Wins needed"),
            ),
        )

    def forecast(self, app: App, form: PoolForm) -> Group:
        opposed = expect(Opposed, form.setup)
        ours = (
            lead(app) + str(opposed.pool_total)
            if opposed.pool_total
            else _own_side(app, form, str(opposed.dice_set))
        )
        sentence = f"{ours} against {opposed.against_total or opposed.against_dice_set}"
        sentence = forecast.phrase(
            sentence, not opposed.pool_total and pool_fields.caveats(app, form)
        )
        names = {Verdict.FAILURE: "Lose", Verdict.TIE: "Tie", Verdict.SUCCESS: "Win"}
        if opposed.is_chase:
            this_roll = percent(opposed.round_odds()[Verdict.SUCCESS])
            score = f"{opposed.title} at {opposed.score}, first to {opposed.wins}"
            sentence = forecast.phrase(sentence, score, f"this roll wins {this_roll}")
            names = {Verdict.FAILURE: "Lose the chase", Verdict.SUCCESS: "Win the chase"}
        return forecast.forecast(
            pool_size(sentence, opposed.pool), forecast.bar(opposed.odds(), names)
        )


def _needs(terms: ExtendedTask | Opposed, owner: str) -> list[Node]:
    labels = {"wins": "Wins needed", "successes": "Wins needed", "failures": "Losses to fail"}
    names = (name for name in labels if name in terms.model_fields())
    return [number(forms.change(owner, name), terms, name, labels[name]) for name in names]


def _so_far(app: App, form: PoolForm) -> list[Node]:
    if tracker := _tracker(app, form):
        return [record_number(tracker, name) for name in tracker.COUNTS]
    return [form_number(form, name, each.label) for name, each in RunningTask.COUNTS.items()]


def _task_target(task: ExtendedTask, owner: str) -> Node:
    return number(
        forms.change(owner, "target"), task, "target", task.scale.name_of(task.target) or "Target"
    )


class _Task(
    _Contest[ExtendedTask, TaskResult],
    Totalled[ExtendedTask, TaskResult, Adventurer, Context, PoolSeat],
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

    def fields(self, app: App, form: PoolForm) -> Iterable[Region | None]:
        task = expect(ExtendedTask, form.setup)
        is_tracked = isinstance(app.mode, Fixing) and TRACKER in app.mode.intent.targets
        return (
            *_listed(app, form, RunningTask),
            frame.field_row(
                "attempt", form_number(form, "pool", "d6"), _task_target(task, form.id)
            ),
            frame.field_row("needs", *_needs(task, form.id)),
            None if is_tracked else frame.field_row("so-far", *_so_far(app, form)),
        )

    def forecast(self, app: App, form: PoolForm) -> Group:
        task = expect(ExtendedTask, form.setup)
        sentence = forecast.phrase(
            f"{_own_side(app, form, str(task.attempt.dice_set))} against {task.target}",
            pool_fields.caveats(app, form),
            f"{task.title}: {task.won}/{task.successes} won, {task.lost}/{task.failures} lost",
            f"this roll succeeds {percent(task.round_odds()[Verdict.SUCCESS])}",
            task.ties is Ties.FAIL and "ties fail",
        )
        names = {Verdict.FAILURE: "Fail", Verdict.SUCCESS: "Finish"}
        return forecast.forecast(pool_size(sentence, task.pool), forecast.bar(task.odds(), names))


OPPOSED, TASK = _Opposed(), _Task()


def seat_row(app: App, form: PoolForm) -> Part:
    """The row that a contest adds to a seat's own fields."""
    tracker = _tracker(app, form)
    owner = tracker.id if tracker else form.id
    details = button(contest_panel(form.id), "Edit", style="square")
    match form.setup:
        case Opposed():
            return frame.field_row("contest", *_their_side(form, owner), details)
        case ExtendedTask() as task:
            return frame.field_row("contest", _task_target(task, owner), details)
        case _:
            return group.seat_row(form)


@panel
def contest_panel(app: App, key: str) -> Group:
    form = pool_form(app, key)
    fields: list[Node] = []
    if tracker := _tracker(app, form):
        terms = (
            expect(ExtendedTask, form.setup)
            if isinstance(tracker, RunningTask)
            else expect(Opposed, form.setup)
        )
        fields += [text(forms.change(tracker.id, "label"), "Name", terms.label, tracker.title)]
        fields += [*_needs(terms, tracker.id), *_so_far(app, form)]
    if isinstance(form.setup, Opposed):
        fields += [called_total(form, "pool_total", "Your total")]
    if tracker:
        fields += [button(tracker_list.remove(tracker.id), "Remove", "can be undone")]
    return frame.panel(form.setup.title, frame.panel_body(pairs(*fields)))
