"""The page that lists all that can be restored."""

from contextlib import suppress

from tableside.core.model.records import Record, created_at
from tableside.core.model.removed import Removed
from tableside.core.model.state import App
from tableside.core.play import restoring
from tableside.core.text import days
from tableside.rules.fields import InputError
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import hint, link
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group

TITLE = "Deleted and replaced"


def screen(app: App) -> Group:
    lines = [_line(app, each) for each in restoring.restorable(app.table)]
    ending = hint("These stay until you clear them out."), link("#log?view=remove", "Clear out")
    return frame.page(
        app,
        TITLE,
        frame.section("removed", "", lines or hint("Nothing has been deleted or replaced.")),
        frame.section("clearing", "", ending) if lines else None,
        back="#characters",
    )


def _line(app: App, record: Record) -> Node:
    name = restoring.name_of(app.games, record)
    return h.div(id=f"removed-{record.id}", class_="row")[
        h.p[h.bdi[name], " ", h.small[_what_happened(app, record)]],
        h.button(".fit", data_do=restoring.restore(record.id), aria_label=f"Restore {name}")[
            "Restore"
        ],
    ]


def _replaced(app: App, removed: Removed) -> str:
    """When a copy was replaced, and how it differs from the present one."""
    from tableside.storage.moving.differences import differences, listed

    moment = created_at(removed.id)
    when = f"replaced on {days.in_words(days.of(moment))} at {days.Clock.now('%H:%M').at(moment)}"
    with suppress(InputError):
        copy = restoring.copy_in(app.games, removed)
        present = app.table.find(removed.owner, type(copy))
        if present and (changes := differences(present, copy)):
            return f"{when}. Restoring it would change: {listed(changes)}."
    return when


def _what_happened(app: App, record: Record) -> str:
    if not isinstance(record, Removed):
        return "deleted"
    if not record.items:
        return _replaced(app, record)
    sheet = app.table.find(record.owner, Record)
    return f"removed from {sheet.title if sheet else 'a sheet that is gone'}"
