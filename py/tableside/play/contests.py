"""Opposed checks, extended tasks and countdowns at the table."""

from tableside.play import forms, journal, records
from tableside.play.dispatch import command, run
from tableside.play.state import App, Notice, expect
from tableside.rules.dice import Verdict
from tableside.rules.woin import Opposed
from tableside.table.log import Change, Counter
from tableside.table.trackers import RunningCountdown, RunningTask, Tracker


@command
def roll(app: App) -> App:
    form = app.form
    if isinstance(form, Opposed):
        return journal.begin(forms.cleared(app), journal.reading(app, form.roll(app.hand.source)))
    if isinstance(form, RunningTask):
        task = records.identified(form)
        task.require_rollable()
        result = app.hand.throw(task.attempt.roll, task.attempt.read_total)
        after = task.after(result)
        if after.outcome:
            ending = "is done" if after.outcome is Verdict.SUCCESS else "has failed"
            app = app._replace(notice=Notice(f"{task.title} {ending}."))
        counter = Counter.WON if after.won > task.won else Counter.LOST
        first = journal.reading(app, result, change=Change(counters={counter: 1}))
        return journal.begin(app.owning(task), first, task)
    countdown = records.identified(expect(RunningCountdown, form))
    turn = countdown.roll(app.hand.source)
    first = journal.reading(app, turn, change=Change(counters={Counter.REMOVED: turn.removed}))
    return journal.begin(app.owning(countdown), first, countdown)


def _tracker(app: App, key: str) -> Tracker:
    record = app.table.records.get(key)
    return record if isinstance(record, RunningTask) else expect(RunningCountdown, record)


@command
def select(app: App, key: str) -> App:
    return app._replace(typos={}).owning(_tracker(app, key))


@command
def advance(app: App, key: str) -> App:
    """Roll for one of several, in one tap."""
    return run(select(app, key), "rolls.roll")


@command
def new(app: App) -> App:
    kind = type(app.form)
    return app._replace(linked=kind().updated(app.table.settings.rules_for(kind)), typos={})


@command
def keep(app: App) -> App:
    """Start the draft without rolling it."""
    form = app.form
    return app.owning(records.identified(form)) if isinstance(form, Tracker) else app


@command
def left(app: App, value: str) -> App:
    """Put dice back, or take some out by hand."""
    countdown = app.form_as(RunningCountdown)
    return app.with_form(countdown.with_left(value))


@command
def remove(app: App, key: str) -> App:
    tracker = _tracker(app, key)
    app = app._replace(table=app.table.without(key), typos={})
    return app.undoable(f"{tracker.title} is removed.", tracker)
