"""Backing up, and the preview of an import."""

import htpy as h
from htpy import Node

from tableside.play.state import App
from tableside.rules.words import counted
from tableside.table.merging import Arrival, Incoming, Resolution
from tableside.table.table import Settings
from tableside.views import frame
from tableside.views.controls import button, hint, pairs, select
from tableside.views.regions import Group, Part

_TITLE = "Back up or import"
_RESOLUTIONS = (
    (Resolution.UPDATE, "Update mine"),
    (Resolution.KEEP, "Keep mine"),
    (Resolution.BOTH, "Keep both"),
)

_BACK_UP = frame.section(
    "back-up",
    "Back up",
    hint("Characters, the log, running tasks and settings, as one JSON file."),
    pairs(
        button("device.export", "Download a backup", style="primary", once=True),
        button("device.copy_backup", "Copy it as text"),
    ),
)
_IMPORT = frame.section(
    "bring-in",
    "Import",
    hint("You see what it holds before anything changes."),
    h.label(".button")[
        "Choose a backup file", h.input(".cover", type="file", data_do="device.open_file")
    ],
    h.label(".field.text")[
        h.span["Or paste a backup, a character or any Tableside link"],
        h.textarea("#pasted", data_wait=True, rows=3, autocomplete="off", spellcheck="false"),
    ],
    h.button(data_do="transfer.paste", data_takes="pasted")["Open what I pasted"],
)


def screen(app: App) -> Group:
    if app.incoming:
        return frame.page(app, _TITLE, "#menu", _preview(app, app.incoming))
    return frame.page(app, _TITLE, "#menu", _BACK_UP, _IMPORT)


def _preview(app: App, incoming: Incoming) -> Part:
    rolls = len(incoming.without_rolls(app.table.log).table.log)
    return frame.section(
        "preview",
        "Nothing has changed yet",
        h.ul(".list")[
            [h.li[_arrival(each)] for each in incoming.arrivals(app.table)],
            h.li[counted(rolls, "new roll") + " for the log"],
        ],
        pairs(
            button("transfer.confirm", "Import", style="primary", once=True),
            button("transfer.cancel", "Cancel"),
        ),
    )


def _arrival(arrival: Arrival) -> Node:
    theirs = arrival.theirs
    name = h.b[h.bdi[getattr(theirs, "title", "Table settings")]]
    if arrival.ours is None:
        return [
            name,
            " is new, among the deleted." if getattr(theirs, "deleted", False) else " is new.",
        ]
    if not arrival.differences:
        return [name, " is here already, unchanged."]
    options = _RESOLUTIONS[:2] if isinstance(theirs, Settings) else _RESOLUTIONS
    return [
        h.p[name, f" is here already. An update changes: {', '.join(arrival.differences)}."],
        select(f"transfer.resolve {theirs.id}", "What to do", arrival.resolution, options),
    ]
