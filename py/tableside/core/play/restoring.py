"""All that was deleted, replaced or removed: listing it, and bringing it back."""

from tableside.core.model.characters import Character
from tableside.core.model.games import Games
from tableside.core.model.records import Nested, Record
from tableside.core.model.removed import Removed
from tableside.core.model.state import App
from tableside.core.model.table import GoneError, Table, is_deleted
from tableside.core.play import cast
from tableside.core.play.actions import command
from tableside.core.play.names import with_free_name


def name_of(games: Games, record: Record) -> str:
    """What a list of records calls one. A "nobody" sheet's title is only for a roll's words."""
    if isinstance(record, Character) and record.is_nobody:
        return f"The numbers for no character ({games[record.GAME].name})"
    return record.title


def restorable(table: Table) -> list[Record]:
    """The deleted records and the `Removed`, newest first."""
    everything = reversed(table.every(Record))
    return [each for each in everything if isinstance(each, Removed) or is_deleted(each)]


def copy_in(games: Games, removed: Removed) -> Record:
    """The record that was replaced."""
    return Nested("That copy", games.record_type(removed.owner_kind)).read(removed.fields)


def replacing(games: Games, table: Table, old: Record | None, new: Record) -> Table:
    """The table with a record in place of another of its id, which can then be restored."""
    if old is None or old == new:
        return table.put(new)
    return table.put(new, Removed.record(old, name_of(games, old)))


@command
def restore(app: App, key: str) -> App:
    record = app.table.require(key, Record)
    if isinstance(record, Removed):
        after = app._replace(table=app.table.without(key))
        after = _with_item(after, record) if record.items else _with_record(after, record)
        key = "" if record.items else record.owner
    elif is_deleted(record):
        after = _undeleted(app, record)
    else:
        raise GoneError
    name, sheet = name_of(app.games, record), after.table.find(key, Character)
    new_name = f", as {sheet.title}" if sheet and name_of(app.games, sheet) != name else ""
    return after.with_undo(app, f"Restored: {name}{new_name}.")


def _undeleted(app: App, record: Record) -> App:
    if isinstance(record, Character):
        return cast.returned(app, record)
    return app.put(record.updated({"deleted": False}))


def _with_record(app: App, removed: Removed) -> App:
    """The copy that it displaces can be restored in its turn."""
    record = copy_in(app.games, removed)
    if isinstance(record, Character):
        record = with_free_name(record, app.table.undeleted(type(record)))
    current = app.table.find(record.id, type(record))
    app = app._replace(table=replacing(app.games, app.table, current, record))
    was_gone = current is None or is_deleted(current) or is_deleted(record)
    return _undeleted(app, record) if was_gone and "deleted" in record.model_fields() else app


def _with_item(app: App, removed: Removed) -> App:
    sheet = app.sheet(removed.owner)
    items = getattr(sheet, removed.items, None)
    if removed.items not in sheet.model_fields() or not isinstance(items, tuple):
        raise GoneError
    # An import may have brought the item back already.
    if any(each.id == removed.fields.get("id") for each in items):
        return app
    return app.put(sheet.but(**{removed.items: (*items, removed.fields)}))
