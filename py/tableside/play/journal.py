"""Writing a roll and its side effects down together."""

from tableside.play.state import App
from tableside.rules.dice import Faces
from tableside.table.links import Result
from tableside.table.log import NO_CHANGE, Change, Entry, Reading, Step
from tableside.table.records import Record, new_id, now
from tableside.table.table import Stored


def reading(
    app: App, result: Result, step: Step = Step.ROLL, change: Change = NO_CHANGE
) -> Reading:
    return Reading.of(result, step, change, entered=was_entered(app))


def was_entered(app: App) -> bool:
    source, total = app.hand.source, app.hand.total
    return total is not None or (isinstance(source, Faces) and source.used > 0)


def begin(app: App, first: Reading, subject: Stored | None = None, *, show: bool = True) -> App:
    """Log a new roll, apply its change to its subject, and show it as this screen's result."""
    entry = Entry(
        id=new_id(after=max(app.table.log, default="0")),
        at=now(),
        who=getattr(subject, "name", ""),
        subject=subject.id if subject else "",
        readings=(first,),
    )
    app = written(app, entry, first.change)
    return showing(app, entry) if show else app


def showing(app: App, entry: Entry) -> App:
    shown = {**app.table.desk.shown, app.screen: entry.id}
    return app.on_desk(shown=shown)._replace(blank=False, shared=None, panel="")


def showing_last(app: App, subject: str, kind: type[Result], before: str = "") -> App:
    """Show a character's latest roll of this kind, if there is one."""
    for entry in app.table.entries:
        is_theirs = entry.subject == subject and (not before or entry.id < before)
        if is_theirs and isinstance(entry.current.result, kind):
            return showing(app, entry)
    return app


def amend(app: App, entry: Entry, later: Reading) -> App:
    """Add a step to a logged roll."""
    amended = entry.but(readings=(*entry.readings, later))
    return written(app, amended, later.change)._replace(panel="")


def written(app: App, entry: Entry, change: Change) -> App:
    table = app.table.logged(entry)
    subject = table.records.get(entry.subject)
    if change != NO_CHANGE and isinstance(subject, Record):
        table = table.put(change.applied(subject))
    return app._replace(table=table)
