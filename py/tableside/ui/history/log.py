"""The log's own screen: its rolls by day, a search and a filter."""

from collections import defaultdict
from collections.abc import Iterator

from tableside.core.history import findings
from tableside.core.history.queries import SEARCHED_IN_FULL
from tableside.core.model.games import Games
from tableside.core.model.ledger import ResolvedEntry, resolve
from tableside.core.model.log import Entry
from tableside.core.model.screens import Findings, Log
from tableside.core.model.state import App
from tableside.core.model.table import RECENT_ROLLS
from tableside.core.play import rolling, words
from tableside.core.play.actions import command, field_command
from tableside.core.text import days
from tableside.rules.fields import LABEL
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, icon, link, row, text
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, group, part, region
from tableside.ui.history import log_lines, log_luck, log_parts, log_removal, log_summary
from tableside.ui.rolls.hit_points import fix_button

_VIEWS = {"summary": log_summary.screen, "luck": log_luck.screen, "remove": log_removal.screen}
_DAYS = h.div("#log")


def screen(app: App) -> Group:
    log = app.on_screen(Log)
    if log.view:
        return _VIEWS[log.view](app)
    found = findings.so_far(app)
    entries = [app.table.log[key] for key in found.answer if key in app.table.log]
    finding = row(text(search(), "Search", log.query), log_parts.character_filter(app))
    more = row(
        link(log_parts.address(log, "luck"), "Luck"),
        link(log_parts.address(log, "remove"), "Clear out"),
    )
    return frame.page(
        app,
        "Log",
        frame.section("finding", "", finding, more),
        group(_DAYS, *_by_day(app, log, entries)),
        frame.section("older", "", _ending(log, found, len(entries))),
    )


def _ending(log: Log, found: Findings, shown: int) -> Node:
    if found.progress < 1 or found.question != log.question:
        return log_parts.progress("Searching" if log.keys else "Reading", found)
    if shown == log.length:
        return button(show_older(), "Show older")
    if not log.keys:
        return log_parts.gap(found) or (not shown and hint("Your rolls appear here."))
    ending = [hint("No more matches." if shown else "Nothing matches."), log_parts.gap(found)]
    if log.query and found.stored > SEARCHED_IN_FULL and not log.reads_all:
        skimmed = (
            f"Past the newest {SEARCHED_IN_FULL:,} rolls, this looked only at names, skills, "
            "labels, totals, outcomes and yields."
        )
        ending += [hint(skimmed), button(read_all(), "Search every word", "slower")]
    return ending


def _by_day(app: App, log: Log, entries: list[Entry]) -> Iterator[Group | Part]:
    lines, clock = defaultdict(list), days.Clock.now(log_lines.TIME)
    for entry in entries:
        roll = resolve(app.table, entry)
        is_open = entry.id == log.opened
        line = _opened(app, roll, clock) if is_open else _collapsed(app.games, roll, clock)
        lines[days.of(entry.at)].append(line)
    for day, its_lines in lines.items():
        yield _heading(day, log_parts.address(log, "summary", day=day))
        yield group(h.ol(id=f"rolls-{day}"), *its_lines)


@region
def _heading(day: str, summary: str) -> Element:
    return h.div(id=f"day-{day}", class_="day")[
        h.h2[days.in_words(day)], link(summary, "Summary", style="fit")
    ]


@field_command
def search(app: App, value: str) -> App:
    log = app.on_screen(Log)
    query = LABEL.read(value)
    return app if query == log.query else app._replace(screen=Log(query, log.who))


@command
def show_older(app: App) -> App:
    log = app.on_screen(Log)
    return app._replace(screen=log._replace(length=log.length + 5 * RECENT_ROLLS))


@command
def read_all(app: App) -> App:
    return app._replace(screen=app.on_screen(Log)._replace(reads_all=True))


@command
def open_line(app: App, key: str) -> App:
    log = app.on_screen(Log)
    return app._replace(screen=log._replace(opened="" if log.opened == key else key))


@region
def _collapsed(games: Games, roll: ResolvedEntry, clock: days.Clock) -> h.Element:
    return log_lines.item(games, roll, clock, _opener(roll.entry.id, is_open=False))


def _opened(app: App, roll: ResolvedEntry, clock: days.Clock) -> Part:
    entry = roll.entry
    can_reopen = not (entry.is_void or entry.is_event) and words.evaluate(app.games, entry.current)
    reopen = button(rolling.reopen(entry.id), "Reopen") if can_reopen else fix_button(app, entry)
    more = _opener(entry.id, is_open=True), log_lines.options(app, entry, reopen)
    return part(log_lines.item(app.games, roll, clock, *more))


def _opener(key: str, *, is_open: bool) -> Node:
    return h.button(
        ".icon-button",
        data_do=open_line(key),
        aria_label="Share or undo",
        aria_expanded=str(is_open).lower(),
    )[icon("dots")]
