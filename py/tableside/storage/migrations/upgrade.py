"""The way from any earlier version of the saved format to today's."""

import json
import zlib

from tableside.core.model.counts import Counted
from tableside.core.model.games import Games
from tableside.core.model.records import Record
from tableside.core.model.table import Table
from tableside.core.model.versions import Stamp, Versioned
from tableside.rules.fields import InputError, quoted
from tableside.storage import saved
from tableside.storage.migrations import version_1, version_2, version_3, version_3_fights
from tableside.storage.migrations.version_3_counts import Delta

# A roll's `changes` in version 3, by their source and their record.
_Changes = dict[tuple[str, str], list[list[object]]]


class Upgrade:
    """Converts one database or backup: each record, then some rolls, and then the whole table."""

    def __init__(self, games: Games, version: int) -> None:
        self._games = games
        self._version = version
        self._changes: dict[str, _Changes] = {}

    def records(self, data: object) -> list[Record]:
        """What one old record becomes. Raises InputError if it is damaged."""
        if not isinstance(data, dict):
            raise InputError(f"A record must be a JSON object, not {quoted(data)}.")
        if self._version == 1:
            return [saved.checked(each) for each in version_1.records(self._games, data)]
        if data.get("kind") == version_3_fights.KIND:
            return [version_3_fights.record(data)]
        if data.get("owner_kind") == version_3_fights.KIND:
            # A copy of a fight that an import replaced has nothing left to be restored into.
            return []
        if self._version == 2:
            return [saved.checked(version_2.record(self._games, data))]
        fields, deltas = version_3.record(data)
        record = saved.load(self._games, fields)
        if isinstance(record, Counted):
            for source in filter(None, deltas):
                rows = [_change(record, source, each) for each in deltas[source]]
                self._changes.setdefault(source.partition("/")[0], {})[source, record.id] = rows
        return [record]

    @property
    def folded_rolls(self) -> set[str]:
        """The ids of the rolls whose facts the records held."""
        return set(self._changes)

    def with_final_numbers(self, key: str, text: str) -> str:
        """The saved text of one of `folded_rolls`, with the numbers that those facts gave it."""
        fields = saved.decoded(text)
        if not (isinstance(fields, dict) and isinstance(rows := fields.get("changes", []), list)):
            return text
        kept = [each for each in rows if not self._is_replaced(key, each)]
        final = [row for each in self._changes[key].values() for row in each]
        return saved.encode({**fields, "changes": [*kept, *final]})

    def _is_replaced(self, key: str, row: object) -> bool:
        match row:
            case [str(source), str(record), *_]:
                return (source, record) in self._changes[key]
        return False

    def table(self, table: Table) -> Table:
        """Converted records, with what only all of them together can say.

        The table's log need only hold the rolls that were on show.
        """
        if self._version == 1:
            table = version_1.seated(self._games, table)
        if self._version <= 2:
            table = version_2.with_copies_marked(table)
        table = version_3_fights.with_encounters(table)
        return table.put(*(_with_version(it) for it in table.every(Versioned) if not it.version))


def _with_version(record: Versioned) -> Versioned:
    """A first stamp that is named after the content, so that equal copies start in step."""
    content = json.dumps(record.dump(), sort_keys=True).encode()
    return record.stamped(Stamp(f"{zlib.crc32(content):08x}").next)


def _change(record: Counted, source: str, delta: Delta) -> list[object]:
    counter, (name, *numbers) = record.counter(delta.name), delta
    return [source, record.id, record.title, name, counter.label, counter.wording, *numbers]
