"""What the screen says after a correction."""

from collections.abc import Iterator

from tableside.core.model.counts import Counted
from tableside.core.model.log import Entry
from tableside.core.model.screens import Roller
from tableside.core.model.state import App
from tableside.core.model.table import Table, changed_keys
from tableside.core.play import messages, words


def after_correction(before: App, app: App, entry: Entry) -> App:
    """The state with all that a change to this entry has done beyond its own card."""
    correction = messages.corrections(before.table, app.table)
    sentences = (
        *_follow_ups(before, app, entry),
        app.notice.text if app.notice and app.notice is not before.notice else "",
        *_states(before.table, app.table),
        # Other screens have no card to say it on.
        "" if isinstance(app.screen, Roller) else correction,
    )
    app, text = app._replace(correction=correction), " ".join(filter(None, sentences))
    return app.noting(text) if text else app._replace(notice=None)


def _follow_ups(before: App, app: App, entry: Entry) -> Iterator[str]:
    for was in before.table.follow_ups(entry):
        now, title = app.table.log[was.id], words.title(app.games, was.current)
        if now.is_void and not was.is_void:
            yield f"{title} is {'undone too' if now.undone else 'set aside'}."
        elif was.is_void and not now.is_void:
            yield f"{title} counts again."


def _states(before: Table, after: Table) -> Iterator[str]:
    """Whom it has brought down or back, and what it has finished or reopened."""
    for key in sorted(changed_keys(before.records, after.records)):
        was, now = before.find(key, Counted), after.find(key, Counted)
        if was and now and was.state_label != now.state_label:
            state = f"now {now.state_label}" if now.state_label else f"no longer {was.state_label}"
            yield f"{now.title} is {state}."
