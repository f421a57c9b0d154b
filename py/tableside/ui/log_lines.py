"""A roll as a line of the log, and what can be done with it."""

import time

import htpy as h
from htpy import Node
from markupsafe import Markup

from tableside.core import errands, rolls, words
from tableside.core.games import Games
from tableside.core.log import ROLL, Entry
from tableside.core.state import App
from tableside.core.table import RECENT_ROLLS
from tableside.ui.controls import button, isolated, row
from tableside.ui.kinds import view_of
from tableside.ui.regions import Group, group, region, rendered
from tableside.ui.stencils import stencil

TIME, _DAY_AND_TIME = "%H:%M", "%d %b %H:%M"
_LOG = h.ol("#log")
_ASIDE = h.aside("#recent", aria_label="Recent rolls", tabindex=0)


def recent(app: App) -> Group:
    """The log beside a form. A phone has no room for it, and shows it on its own screen."""
    lines = (_line(app.games, each) for each in app.table.entries[:RECENT_ROLLS])
    return group(_ASIDE, group(_LOG, *lines))


@region
def _line(games: Games, entry: Entry) -> Markup:
    return item(games, entry, _DAY_AND_TIME)


def item(games: Games, entry: Entry, clock: str, *more: Node) -> Markup:
    when = time.strftime(clock, time.localtime(entry.at // 1000))
    text = words.text(games, entry.current)
    earlier = (words.text(games, each) for each in entry.readings if each is not entry.current)
    replaced = dict.fromkeys(_without_repeat(each, text) for each in earlier if each != text)
    rest = [*map(_replaced, replaced), *more]
    return _item(
        entry.id,
        f"{when} · {isolated(words.heading(games, entry))} · {entry.origin}",
        _undone(text) if entry.undone else _outcome(entry.current.outcome, *text.partition(" (")),
        words.beside_text(games, entry),
        rendered(rest) if rest else None,
    )


@stencil
def _item(key: str, about: str, result: Markup, consequences: str, rest: Markup | None) -> Node:
    return h.li(id=f"roll-{key}")[
        h.p(".hint")[about, " "], result, consequences and h.p(".gains")[" ", consequences], rest
    ]


@stencil
def _outcome(outcome: str, verdict: str, bracket: str, working: str) -> Node:
    """The outcome stands out, and the working that follows it in brackets does not."""
    return h.p(".outcome")[h.b(class_=outcome or None)[verdict], bracket, working]


@stencil
def _undone(text: str) -> Node:
    return h.s[text]


@stencil
def _replaced(text: str) -> Node:
    return h.s(".hint")[" ", text]


def _without_repeat(earlier: str, text: str) -> str:
    """An earlier result, without its working if the standing result's working starts with it."""
    verdict, _, rest = earlier.partition(" (")
    working, _, notes = rest.rpartition(")")
    if not (working and any(f" ({working}{end}" in text for end in ",)")):
        return earlier
    return verdict if notes in text else verdict + notes


def options(app: App, entry: Entry, *more: Node) -> Node:
    step, found = entry.current.step, words.resolved(app.games, entry.current)
    undo = "Undo" if step == ROLL else f"Undo the {step}"
    return [
        row(
            button(errands.copy_roll(entry.id), "Copy as a line"),
            found and button(errands.share_roll(entry.id), "Share a link"),
            *more,
            not entry.undone and button(rolls.undo(entry.id), undo),
        ),
        found and not entry.undone and view_of(found.kind).options(app, entry, found.result),
    ]
