"""The screens for opposed checks, extended tasks and countdowns."""

import htpy as h
from htpy import Element

from tableside.play.state import App
from tableside.rules.dice import Verdict
from tableside.rules.woin import Opposed, Speed, Ties
from tableside.rules.woin.tables import MOST_DICE, static_value
from tableside.rules.words import counted, percent
from tableside.table.trackers import RunningCountdown, RunningTask, Tracker
from tableside.views import forecast, frame, pool_fields, roller
from tableside.views.controls import button, icon_button, number, select, stepper, text
from tableside.views.regions import Group, Part, region

_CHANGE = "forms.change"
_SPEEDS = tuple((each, f"{each.title()}: {each.removes_from}+ goes") for each in Speed)


def opposed(app: App) -> Group:
    form = app.form_as(Opposed)
    names = {Verdict.FAILURE: "Lose", Verdict.TIE: "Tie", Verdict.SUCCESS: "Win"}
    return roller.screen(
        app,
        bar=frame.page_bar("Opposed check", "#menu"),
        invitation="Both sides roll, and the higher total wins. Enter a total that was called out.",
        fields=(
            roller.shared_panel(app),
            frame.field_row(
                "ours",
                number(_CHANGE, form, "pool", "Your d6"),
                number(_CHANGE, form, "pool_total", "Or total", static_value(form.pool)),
            ),
            frame.field_row(
                "theirs",
                number(_CHANGE, form, "against", "Their d6"),
                number(_CHANGE, form, "against_total", "Their total", static_value(form.against)),
            ),
            frame.field_row("label", text(f"{_CHANGE} label", "Label", form.label, "What for")),
        ),
        forecast=forecast.forecast(
            forecast.sentence(f"Next: {form.sides}"), forecast.bar(form.odds(), names)
        ),
    )


def extended(app: App) -> Group:
    task = app.form_as(RunningTask)
    each_roll = f"each roll succeeds {percent(task.attempt.chance(task.target))}"
    ties = ", ties fail" * (task.ties is Ties.FAIL)
    return _tracker_screen(
        app,
        task,
        "Extended tasks",
        "Reach the successes before the failures. For a race, run two.",
        (
            frame.field_row("target", *pool_fields.target(task)),
            frame.field_row(
                "needs",
                number(_CHANGE, task, "successes", "Wins needed"),
                number(_CHANGE, task, "failures", "Losses to fail"),
            ),
            frame.field_row(
                "so-far",
                number(_CHANGE, task, "won", "Won so far"),
                number(_CHANGE, task, "lost", "Lost so far"),
            ),
        ),
        forecast.forecast(
            forecast.sentence(f"{task.title}: {_standing(task)}; {each_roll}{ties}"),
            forecast.bar(task.odds(), {Verdict.FAILURE: "Fail", Verdict.SUCCESS: "Finish"}),
        ),
    )


def countdown(app: App) -> Group:
    clock = app.form_as(RunningCountdown)
    turns = float(clock.mean_turns())
    outlook = f"About {turns:.1f} turns left · ends this turn {percent(clock.chance_to_end())}"
    left = stepper("contests.left", "Dice left", clock.left, 0, MOST_DICE)
    return _tracker_screen(
        app,
        clock,
        "Countdowns",
        "Each turn takes out the high dice. It ends when none are left.",
        (frame.field_row("pace", select(f"{_CHANGE} speed", "Speed", clock.speed, _SPEEDS), left),),
        forecast.forecast(
            forecast.sentence(f"{clock.title}: {_standing(clock)}"),
            forecast.remark(outlook if clock.left else "Time is up.", turns),
        ),
    )


def _standing(tracker: Tracker) -> str:
    if isinstance(tracker, RunningCountdown):
        return (
            f"{counted(tracker.left, 'die', 'dice')} left, {tracker.speed}"
            if tracker.left
            else "over"
        )
    score = f"{tracker.won}/{tracker.successes} won, {tracker.lost}/{tracker.failures} lost"
    if tracker.outcome is None:
        return score
    return f"{'done' if tracker.outcome is Verdict.SUCCESS else 'failed'} ({score})"


def _tracker_screen(
    app: App, form: Tracker, title: str, invitation: str, fields: tuple[Part, ...], odds: Group
) -> Group:
    running = (_running(each, chosen=each.id == form.id) for each in app.table.every(type(form)))
    add = button("contests.new", "New") if form.id else button("contests.keep", "Keep for later")
    name = text(f"{_CHANGE} label", "Name", form.label, form.title)
    return roller.screen(
        app,
        bar=frame.page_bar(title, "#menu"),
        invitation=invitation,
        buttons=(add,),
        fields=(
            roller.shared_panel(app),
            *running,
            frame.field_row("label", name, number(_CHANGE, form, "pool", "d6")),
            *fields,
        ),
        forecast=odds,
    )


@region
def _running(tracker: Tracker, *, chosen: bool) -> Element:
    is_over = bool(tracker.outcome) if isinstance(tracker, RunningTask) else not tracker.left
    return h.div(id=f"running-{tracker.id}", class_="row fields running")[
        h.button(
            ".chip", data_do=f"contests.select {tracker.id}", aria_pressed=str(chosen).lower()
        )[h.bdi[tracker.title], " ", h.small[_standing(tracker)]],
        button(
            f"contests.advance {tracker.id}", "Turn", style="square", once=True, disabled=is_over
        ),
        icon_button(f"contests.remove {tracker.id}", "close", f"Remove {tracker.title}"),
    ]
