"""The roll log, and what can be done with one of its entries."""

import htpy as h
from htpy import Element, Node

from tableside.play.state import App
from tableside.rules.colonist import StoryDie
from tableside.table.log import Entry, Step, Summary
from tableside.views.controls import button, icon, isolated, row
from tableside.views.regions import Group, group, part, region

_LOG = h.ol("#log")
_ASIDE = h.aside("#recent", aria_label="Recent rolls", tabindex=0)
_REPLACED = h.s(".hint")
_ABOUT = h.p(".hint")


def recent(app: App) -> Group:
    """The log beside a form. A phone has no room for it, and shows it on its own screen."""
    return group(_ASIDE, group(_LOG, *(_line(each.summary) for each in _listed(app))))


def in_full(app: App) -> Group:
    lines = (
        part(_item(each.summary, _opener(each.id, is_open=True), options(each)))
        if each.id == app.panel
        else _line_with_opener(each.summary)
        for each in _listed(app)
    )
    return group(_LOG, *lines)


def _listed(app: App) -> list[Entry]:
    return app.table.entries[: app.log_length]


def _item(line: Summary, *more: Node) -> Element:
    return h.li(id=f"roll-{line.id}")[
        _ABOUT[f"{line.when} · {isolated(line.heading)} · {line.origin} "],
        (h.s if line.undone else h.p)[line.text],
        *(_REPLACED[f" {text}"] for text in line.replaced),
        *more,
    ]


@region
def _line(line: Summary) -> Element:
    return _item(line)


@region
def _line_with_opener(line: Summary) -> Element:
    return _item(line, _opener(line.id, is_open=False))


def _opener(key: str, *, is_open: bool) -> Node:
    return h.button(
        ".square",
        data_do=f"forms.panel {key}",
        aria_label="Share or undo",
        aria_expanded=str(is_open).lower(),
    )[icon("dots")]


def options(entry: Entry) -> Node:
    current = entry.current
    undo = "Undo" if current.step is Step.ROLL else f"Undo the {current.step}"
    return row(
        button(f"device.copy {entry.id}", "Copy as a line"),
        current.link and button(f"device.share_roll {entry.id}", "Share a link"),
        entry.open_offer is StoryDie.TWIST
        and button(f"colonist.take inspiration {entry.id}", "Take 1 Inspiration", once=True),
        not entry.undone and button(f"rolls.undo {entry.id}", undo, once=True),
    )
