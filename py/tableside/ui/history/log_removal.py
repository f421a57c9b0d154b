"""Removing old rolls for good, and all that could still be restored."""

from collections.abc import Collection

from tableside.core.history import findings
from tableside.core.model.characters import Character
from tableside.core.model.records import Record, without
from tableside.core.model.screens import Log
from tableside.core.model.seats import Seat
from tableside.core.model.state import App, Control, Notice
from tableside.core.model.table import GoneError
from tableside.core.play import browser_actions
from tableside.core.play.actions import browser_action, command, field_command
from tableside.core.play.restoring import name_of, restorable
from tableside.core.text import days
from tableside.rules.words import counted
from tableside.storage.saving import history
from tableside.storage.saving.steps import OnProgress
from tableside.storage.saving.tab import Tab
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, link, pairs
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group
from tableside.ui.history import log_parts
from tableside.ui.pages import removed

_ROLLS, _DELETED = "rolls", "deleted"
_MOST_NAMED = 12
_BACK_UP = frame.section(
    "back-up",
    "Back up first",
    hint("What you remove here cannot be brought back, except from a backup."),
    button(browser_actions.download_backup(), "Download a backup", style="primary"),
)


def screen(app: App) -> Group:
    log = app.on_screen(Log)
    day = h.label(".field.text")[
        h.span["From before this day"], h.input(type="date", data_do=set_day(), value=log.day)
    ]
    return frame.page(
        app,
        "Clear out",
        _BACK_UP,
        frame.section("old-rolls", "Old rolls", day, _old_rolls(app, log)),
        frame.section("deleted", removed.TITLE, _deleted(app, log)),
        back=log_parts.address(log),
    )


def _old_rolls(app: App, log: Log) -> Node:
    if not log.day:
        return None
    found = findings.so_far(app)
    if not log.is_answered:
        return log_parts.progress("Counting", found)
    day = days.in_words(log.day)
    if not found.answer:
        return [hint(f"Nothing is older than {day}."), log_parts.gap(found)]
    what = counted(len(found.answer), "roll")
    return [
        hint(f"{what} will go. {day} and later days stay, and no character’s numbers change."),
        log_parts.gap(found),
        _in_two_taps(log, _ROLLS, what, remove_rolls()),
    ]


def _deleted(app: App, log: Log) -> Node:
    if not (deleted := restorable(app.table)):
        return hint("There are none.")
    names = ", ".join(name_of(app.games, each) for each in deleted[:_MOST_NAMED])
    rest = f" and {len(deleted) - _MOST_NAMED} more" if deleted[_MOST_NAMED:] else ""
    return [
        hint(f"{names}{rest} will go. Their rolls stay in the log."),
        link("#removed", "Restore some first"),
        _in_two_taps(
            log, _DELETED, _counted(deleted), remove_deleted(*(each.id for each in deleted))
        ),
    ]


def _in_two_taps(log: Log, key: str, what: str, control: Control) -> Node:
    if log.opened != key:
        return button(ask(key), f"Remove {what}")
    return [
        h.p[h.b[f"Remove {what} for good?"]],
        pairs(button(ask(key), "Keep them"), button(control, "Remove for good", style="final")),
    ]


def _counted(records: Collection[Record]) -> str:
    are_characters = all(isinstance(each, Character) for each in records)
    return counted(len(records), "character" if are_characters else "item")


@field_command
def set_day(app: App, value: str) -> App:
    return app._replace(
        screen=Log(app.on_screen(Log).query, view="remove", day=value and days.read(value))
    )


@command
def ask(app: App, key: str) -> App:
    log = app.on_screen(Log)
    return app._replace(screen=log._replace(opened="" if log.opened == key else key))


@browser_action
def remove_rolls(app: App) -> browser_actions.Request:
    log = app.on_screen(Log)
    if not (log.is_answered and log.opened == _ROLLS):
        raise GoneError
    return browser_actions.RemoveRolls(findings.so_far(app).answer)


async def carry_out(tab: Tab, ids: Collection[str], report_progress: OnProgress) -> None:
    await history.remove(tab.store, ids, report_progress)
    await tab.take(lambda app: _rolls_removed(app, ids))


def _rolls_removed(app: App, ids: Collection[str]) -> App:
    """The last step of a removal, once the rolls are out of storage."""
    log = without(app.table.log, *(key for key in app.table.log if key in ids))
    if isinstance(app.screen, Log):
        app = app._replace(screen=app.screen._replace(opened="", findings=None))
    app = app._replace(table=app.table._replace(log=log), alert="")
    return app.noting(f"Removed {counted(len(ids), 'roll')}.")


@command
def remove_deleted(app: App, *ids: str) -> App:
    """Remove those that the player was shown, unless another tab has restored them since."""
    records = [each for each in restorable(app.table) if each.id in ids]
    keys = [each.id for each in records]
    notice = Notice(
        f"Removed {_counted(records)}.",
        if_unsaved="Removed from this tab only: the change could not be saved.",
    )
    return app._replace(
        table=app.table.without(*keys, *map(Seat.id_for, keys)),
        screen=app.on_screen(Log)._replace(opened=""),
        notice=notice,
    )
