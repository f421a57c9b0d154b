"""Editing a sheet's groups of numbers, such as its attributes, and lists, such as its weapons."""

from collections.abc import Iterable
from typing import TypeVar

from tableside.core.model.records import Record, label_of, new_id, without
from tableside.core.model.removed import Removed
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play.actions import command, field_command
from tableside.rules.fields import InputError

R = TypeVar("R", bound=Record)


@field_command
def set_number(app: App, value: str, who: str, group: str, key: str) -> App:
    """Set one number of a group. An emptied field takes the number off the sheet."""
    return app.put(with_number(app.sheet(who), group, key, value))


def with_number(sheet: R, group: str, key: str, value: str) -> R:
    numbers = getattr(sheet, group)
    numbers = {**numbers, key: value} if value.strip() else without(numbers, key)
    try:
        return sheet.but(**{group: numbers})
    except InputError as error:
        # The field's own message names the group, not the number.
        raise InputError(f"{label_of(key)}: {error}") from None


def add_item(app: App, who: str, items: str, blank: Record) -> App:
    sheet = app.sheet(who)
    return app.put(sheet.but(**{items: (*getattr(sheet, items), blank.but(id=new_id()))}))


def item(items: Iterable[R], key: str) -> R:
    """The item with this id, from one of a sheet's lists."""
    for each in items:
        if each.id == key:
            return each
    raise GoneError


def find_item(app: App, who: str, items: str, key: str) -> Record:
    found: Record = item(getattr(app.sheet(who), items), key)
    return found


def with_item(app: App, who: str, items: str, item: Record) -> App:
    """The state with the item of this id replaced."""
    sheet = app.sheet(who)
    replaced = [item if each.id == item.id else each for each in getattr(sheet, items)]
    return app.put(sheet.but(**{items: replaced}))


@field_command
def change_item(app: App, value: str, who: str, items: str, key: str, name: str) -> App:
    return with_item(app, who, items, find_item(app, who, items, key).with_field(name, value))


@command
def remove_item(app: App, who: str, items: str, key: str) -> App:
    sheet, item = app.sheet(who), find_item(app, who, items, key)
    rest = [each for each in getattr(sheet, items) if each.id != key]
    after = app.put(sheet.but(**{items: rest}), Removed.item(sheet, items, item))
    return after._replace(refused_text={}).with_undo(app, f"{item.title} is removed.")
