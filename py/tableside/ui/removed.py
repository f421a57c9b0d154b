"""The page that lists all that can be restored."""

import htpy as h
from htpy import Node

from tableside.core import days, restoring
from tableside.core.records import Record, made_at
from tableside.core.removed import Removed
from tableside.core.state import App
from tableside.ui import frame
from tableside.ui.controls import hint, isolated, link
from tableside.ui.regions import Group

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
        h.p[h.bdi[name], " ", h.small[_fate(app, record)]],
        h.button(".fit", data_do=restoring.restore(record.id), aria_label=f"Restore {name}")[
            "Restore"
        ],
    ]


def _fate(app: App, record: Record) -> str:
    if not isinstance(record, Removed):
        return "deleted"
    if not record.items:
        return f"replaced on {days.in_words(days.of(made_at(record.id)))}"
    sheet = app.table.find(record.owner, Record)
    return f"removed from {isolated(sheet.title) if sheet else 'a sheet that is gone'}"
