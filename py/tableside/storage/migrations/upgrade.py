"""The way from any earlier version of the saved format to today's."""

from collections.abc import Mapping

from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import Nested, Record
from tableside.core.model.table import Table
from tableside.rules.fields import InputError, quoted
from tableside.storage.migrations import version_1, version_2


def records(games: Games, data: object, version: int) -> list[Record]:
    """What one old record becomes, on its own. `joined` then fits them together."""
    if not isinstance(data, dict):
        raise InputError(f"A record must be a JSON object, not {quoted(data)}.")
    return version_1.records(games, data) if version == 1 else [version_2.record(games, data)]


def joined(games: Games, table: Table, version: int) -> Table:
    """Converted records with what only all of them together can say.

    The table's log need only hold the rolls that were on show.
    """
    return version_2.with_copies_marked(version_1.seated(games, table) if version == 1 else table)


def roll(fields: Mapping[str, object]) -> Entry:
    """An old roll as today's. It comes out the same each time, ids and all."""
    match fields.get("readings"):
        case [dict() as first, *_] if "id" not in first:
            fields = version_1.roll(fields)
    return Nested("The roll", Entry).read(version_2.roll(fields))
