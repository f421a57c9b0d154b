"""The log's own screen."""

import htpy as h
from htpy import Element, Node

from tableside.core import rolls, words
from tableside.core.actions import command
from tableside.core.games import Games
from tableside.core.log import Entry
from tableside.core.state import App, Log, expect
from tableside.core.table import RECENT_ROLLS
from tableside.ui import frame, log_lines
from tableside.ui.controls import button, hint, icon
from tableside.ui.regions import Group, Part, group, part, region


def screen(app: App) -> Group:
    log = expect(Log, app.screen)
    entries = app.table.entries[: log.length]
    lines = (
        _opened(app, each) if each.id == log.opened else _closed(app.games, each)
        for each in entries
    )
    more = button(show_older(), "Show older") if len(entries) == log.length else None
    ending = frame.section("older", "", more, None if entries else hint("Your rolls appear here."))
    return frame.page(app, "Log", group(log_lines.LOG, *lines), ending)


@command
def show_older(app: App) -> App:
    log = expect(Log, app.screen)
    return app._replace(screen=log._replace(length=log.length + 5 * RECENT_ROLLS))


@command
def open_line(app: App, key: str) -> App:
    log = expect(Log, app.screen)
    return app._replace(screen=log._replace(opened="" if log.opened == key else key))


@region
def _closed(games: Games, entry: Entry) -> Element:
    return log_lines.item(games, entry, _opener(entry.id, is_open=False))


def _opened(app: App, entry: Entry) -> Part:
    can_reopen = not entry.undone and words.resolved(app.games, entry.current)
    reopen = button(rolls.reopen(entry.id), "Reopen") if can_reopen else None
    options = log_lines.options(app, entry, reopen)
    return part(log_lines.item(app.games, entry, _opener(entry.id, is_open=True), options))


def _opener(key: str, *, is_open: bool) -> Node:
    return h.button(
        ".square",
        data_do=open_line(key),
        aria_label="Share or undo",
        aria_expanded=str(is_open).lower(),
    )[icon("dots")]
