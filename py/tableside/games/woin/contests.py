"""Opposed checks, chases and extended tasks at the table."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from htpy import Node

from tableside.core import forms
from tableside.core.actions import command, panel
from tableside.core.counts import Move
from tableside.core.forms import Form
from tableside.core.kinds import Card, Rolled
from tableside.core.log import TRACKER
from tableside.core.state import App, Fixing, Own, Running, expect
from tableside.core.trackers import Tracker
from tableside.games.woin import group, luck, pool_fields, tracker_list
from tableside.games.woin.picks import pool_of
from tableside.games.woin.pool_kind import faces_of, pool_card
from tableside.games.woin.pool_view import pool_size
from tableside.games.woin.seat import PoolSeat
from tableside.games.woin.table_rules import rules_for
from tableside.games.woin.trackers import RunningChase, RunningTask
from tableside.rules.dice import Verdict
from tableside.rules.fields import Described
from tableside.rules.woin import ExtendedTask, Opposed, OpposedResult, Ties
from tableside.rules.woin.extended import TaskResult
from tableside.rules.woin.tables import static_value
from tableside.rules.words import percent
from tableside.ui import forecast, frame
from tableside.ui.controls import button, form_number, number, pairs, text
from tableside.ui.kinds import KindOnScreen, lead
from tableside.ui.regions import Group, Part, Region

S = TypeVar("S", Opposed, ExtendedTask)
R = TypeVar("R", OpposedResult, TaskResult)

# The count of a chase or a task that each outcome adds to. A tie adds to neither.
_SCORES: dict[Verdict | None, str] = {Verdict.SUCCESS: "won", Verdict.FAILURE: "lost"}


def _tracker(app: App, form: Form) -> Tracker | None:
    """The chase or task whose own screen this is, or which this seat has picked."""
    if not isinstance(form.seat, PoolSeat):
        return app.table.find(form.id, Tracker)
    picked = app.table.find(form.seat.contest, Tracker)
    return picked if picked and not picked.deleted else None


def _own_side(app: App, form: Form, plain: str) -> str:
    """How the roller's dice come about: from a seat's pool, or as plain dice."""
    if form.seat:
        return pool_of(app, form).building
    if isinstance(app.mode, Running) and not app.character.is_nobody:
        return f"{plain} as set here, without your sheet,"
    return lead(app) + plain


def _listed(app: App, form: Form, kind: type[Tracker]) -> list[Part]:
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
    tracker, seat = app.table.require(key, Tracker), app.seat(app.sheet(who))
    return app.put(seat.but(contest=tracker.id, victim="", patient=""))._replace(mode=Own())


def _their_side(form: Form, owner: str) -> tuple[Node, Node]:
    opposed = expect(Opposed, form.setup)
    return (
        number(forms.change(owner, "against"), opposed, "against", "Their d6"),
        form_number(form, "against_total", "Their total", static_value(opposed.against)),
    )


class _Contest(KindOnScreen[S, R]):
    """A roll that spends its roller's LUC, and may add to a running score."""

    can_fix = True

    def luck_thrown(self, setup: S) -> int:
        return setup.luck

    def keeps_score(self, setup: S) -> bool:
        return True

    def targets(self, app: App, form: Form) -> Mapping[str, str]:
        tracker = _tracker(app, form)
        return {TRACKER: tracker.id} if tracker else {}

    def moves(self, app: App, roll: Rolled[S, R]) -> Iterable[Move]:
        yield from luck.spent(app, roll.roller, self.luck_thrown(roll.setup))
        count = _SCORES.get(roll.result.outcome)
        if count and TRACKER in roll.targets and self.keeps_score(roll.setup):
            yield Move(roll.targets[TRACKER], count, 1, is_quiet=True)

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
        return setup.hand.luck

    def keeps_score(self, setup: Opposed) -> bool:
        return setup.is_chase

    def fields(self, app: App, form: Form) -> Iterable[Region]:
        opposed = expect(Opposed, form.setup)
        own_total = form_number(form, "pool_total", "Your total", static_value(opposed.pool))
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

    def forecast(self, app: App, form: Form) -> Group:
        opposed = expect(Opposed, form.setup)
        ours = (
            lead(app) + str(opposed.pool_total)
            if opposed.pool_total
            else _own_side(app, form, str(opposed.hand))
        )
        sentence = f"{ours} against {opposed.against_total or opposed.against_hand}"
        names = {Verdict.FAILURE: "Lose", Verdict.TIE: "Tie", Verdict.SUCCESS: "Win"}
        if opposed.is_chase:
            this_roll = percent(opposed.round_odds()[Verdict.SUCCESS])
            score = f"{opposed.title} at {opposed.score}, first to {opposed.wins}"
            sentence = forecast.phrase(sentence, score, f"this roll wins {this_roll}")
            names = {Verdict.FAILURE: "Lose the chase", Verdict.SUCCESS: "Win the chase"}
        return forecast.forecast(
            pool_size(sentence, opposed.pool), forecast.bar(opposed.odds(), names)
        )


def _count_fields(setup: Described, owner: str, **labels: str) -> list[Node]:
    """The steppers for what a contest needs, and then for its score so far."""
    labels |= {"won": "Won so far", "lost": "Lost so far"}
    return [number(forms.change(owner, name), setup, name, label) for name, label in labels.items()]


def _task_fields(task: ExtendedTask, owner: str) -> list[Node]:
    return _count_fields(task, owner, successes="Wins needed", failures="Losses to fail")


def _task_target(task: ExtendedTask, owner: str) -> Node:
    return number(
        forms.change(owner, "target"), task, "target", task.scale.name_of(task.target) or "Target"
    )


class _Task(_Contest[ExtendedTask, TaskResult]):
    name = "extended"
    setup_type = ExtendedTask
    face_keys = ("dice", "total")
    always = ("pool", "target", "scale", "ties")
    situation = ("luck",)
    tracker_type = RunningTask
    invitation = "Reach the successes before the failures."

    def blank(self, app: App) -> ExtendedTask:
        return ExtendedTask(**rules_for(app.table, ExtendedTask))

    def card(self, setup: ExtendedTask, result: TaskResult) -> Card:
        return pool_card(result.attempt)._replace(gains=result.progress)

    def fields(self, app: App, form: Form) -> Iterable[Region]:
        task = expect(ExtendedTask, form.setup)
        counts = _task_fields(task, form.id)
        return (
            *_listed(app, form, RunningTask),
            frame.field_row(
                "attempt", form_number(form, "pool", "d6"), _task_target(task, form.id)
            ),
            frame.field_row("needs", *counts[:2]),
            frame.field_row("so-far", *counts[2:]),
        )

    def forecast(self, app: App, form: Form) -> Group:
        task = expect(ExtendedTask, form.setup)
        sentence = forecast.phrase(
            f"{_own_side(app, form, str(task.attempt.hand))} against {task.target}",
            f"{task.title}: {task.won}/{task.successes} won, {task.lost}/{task.failures} lost",
            f"this roll succeeds {percent(task.round_odds()[Verdict.SUCCESS])}",
            task.ties is Ties.FAIL and "ties fail",
        )
        names = {Verdict.FAILURE: "Fail", Verdict.SUCCESS: "Finish"}
        return forecast.forecast(pool_size(sentence, task.pool), forecast.bar(task.odds(), names))


OPPOSED, TASK = _Opposed(), _Task()


def seat_row(app: App, form: Form) -> Part:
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
    form = forms.find(app, key)
    fields: list[Node] = []
    if tracker := _tracker(app, form):
        label = getattr(tracker, "label", "")
        fields += [text(forms.change(tracker.id, "label"), "Name", label, tracker.title)]
    if isinstance(tracker, RunningTask):
        fields += _task_fields(tracker, tracker.id)
    elif tracker:
        fields += _count_fields(tracker, tracker.id, wins="Wins needed")
    if isinstance(form.setup, Opposed):
        fields += [
            form_number(form, "pool_total", "Your total, if called", static_value(form.setup.pool))
        ]
    if tracker:
        fields += [button(tracker_list.remove(tracker.id), "Remove", "can be undone")]
    return frame.panel(form.kind.title(form.setup), frame.panel_body(pairs(*fields)))
