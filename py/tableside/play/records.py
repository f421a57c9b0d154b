"""What all saved records share: getting an id, and being put back."""

from typing import TypeVar

from tableside.play.dispatch import command
from tableside.play.state import App, Notice
from tableside.table.records import Record, new_id

R = TypeVar("R", bound=Record)


def identified(record: R) -> R:
    """The record, ready to be saved. A blank character becomes real the first time it changes."""
    return record if record.id else record.but(id=new_id())


@command
def restore(app: App) -> App:
    before = app.notice and app.notice.before
    return app.put(before)._replace(notice=Notice("Undone.")) if before else app
