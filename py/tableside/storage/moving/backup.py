"""Moving data between phones: everything as a file, or one character as a link."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from tableside.core.model.characters import Character
from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import EMPTY, ID, Record, is_generated
from tableside.core.model.seats import Seat
from tableside.core.model.table import RECENT_ROLLS, Table, Unread
from tableside.core.text import packed
from tableside.core.text.links import Link
from tableside.rules.fields import InputError, quoted
from tableside.rules.words import counted
from tableside.storage import saved
from tableside.storage.jobs import Job, finish, scaled
from tableside.storage.moving import envelope

FORMAT = "tableside"
MOST_BYTES = 100_000_000

# Cutting a backup into items is about this much of the work of opening it.
_SPLITTING = 0.1


class Writer:
    """Writes a backup piece by piece: `start`, then `rolls` from the newest on, then `end`.

    The file always imports. Past the size limit, the oldest rolls are left out.
    """

    def __init__(self, table: Table, damaged: Mapping[str, object] = EMPTY) -> None:
        self._table = table
        self._damaged = dict(damaged)
        self._left_out = 0
        self._size = 0
        self._separator = "\n"

    def start(self) -> bytes:
        lines = []
        for key, record in sorted(self._table.records.items()):
            if isinstance(record, Unread) and record.record is None:
                self._damaged[key] = record.text
            else:
                lines.append(saved.dumps(record))
        opening = f'{{"format":"{FORMAT}","version":{saved.VERSION},"items":['.encode()
        self._size = len(opening) + len(self.end())
        # The tab's own rolls may be newer than storage's, or all that there is.
        return opening + self._items(lines) + self._fitting(map(saved.dumps, self._table.entries))

    def rolls(self, stored: Mapping[str, object]) -> bytes:
        """Stored rolls go in as the texts that they are."""
        lines = []
        for key, text in stored.items():
            if key in self._table.log:
                continue
            match saved.decoded(text):
                case {"kind": Entry.KIND, "id": found, "readings": [{}, *_]} if found == key:
                    lines.append(str(text))
                case _:
                    self._damaged[key] = text
                    self._size += len(json.dumps({key: text}, default=repr))
        return self._fitting(lines)

    def end(self) -> bytes:
        damaged = f',"damaged":{json.dumps(self._damaged, default=repr)}' if self._damaged else ""
        return f"\n]{damaged}}}\n".encode()

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self._damaged:
            warnings.append(f"It holds {counted(len(self._damaged), 'damaged item')} as raw data.")
        if self._left_out:
            warnings.append(f"To fit, it leaves out the {counted(self._left_out, 'oldest roll')}.")
        return warnings

    def _fitting(self, lines: Iterable[str]) -> bytes:
        pieces = []
        for line in lines:
            if self._left_out or self._size + len(line.encode()) + len(",\n") > MOST_BYTES:
                self._left_out += 1
            else:
                pieces.append(self._items([line]))
        return b"".join(pieces)

    def _items(self, lines: list[str]) -> bytes:
        if not lines:
            return b""
        piece = (self._separator + ",\n".join(lines)).encode()
        self._separator = ",\n"
        self._size += len(piece)
        return piece


def write(table: Table) -> str:
    """A backup of what is in memory."""
    writer = Writer(table)
    return (writer.start() + writer.end()).decode()


class Contents(NamedTuple):
    """An opened backup. Its rolls were checked and stay in the file, as there may be very many."""

    records: Mapping[str, Record | Unread]
    rolls: Mapping[str, memoryview]
    # Why each roll that is left out could not be read.
    faults: tuple[str, ...] = ()
    # How many items were damaged already when the backup was made.
    damaged: int = 0

    def roll(self, key: str) -> str:
        """A roll's text as the app writes it, however the file was laid out."""
        return saved.encode(json.loads(bytes(self.rolls[key])))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"That is too large: a backup holds {MOST_BYTES // 10**6} MB at most.")


def opening(games: Games, data: bytes | str) -> Job[Contents]:
    """Open a backup. Raises InputError, naming the cause, unless all of its records are sound."""
    check_size(len(data))
    if not data or data.isspace():
        raise InputError("That file is empty.")
    outer, texts = yield from scaled(envelope.split(envelope.as_utf_8(data)), 0, _SPLITTING)
    version, damaged = _version(outer), outer.get("damaged")
    # Whatever is still in the list is no object, and is refused below.
    texts += (memoryview(json.dumps(each).encode()) for each in outer["items"])
    if version == saved.VERSION:
        checking = _checked(games, texts, _Reader(games).records)
    else:
        checking = _upgraded(games, texts, version)
    contents = yield from scaled(checking, _SPLITTING, 1)
    return contents._replace(damaged=len(damaged) if isinstance(damaged, dict) else 0)


def _by_id(records: Iterable[Record]) -> dict[str, Record]:
    return {each.id: each for each in records}


class _Reader:
    """Reads records. The deleted and their seats stay unread, since a GM may have hundreds."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._seats_to_skip: set[str] = set()

    def records(self, fields: object, text: str) -> Mapping[str, Record | Unread]:
        match fields:
            case {"id": str(key), "deleted": True} if is_generated(key) and ID.parse(key):
                self._seats_to_skip.add(Seat.id_for(key))
            case {"id": str(key)} if key in self._seats_to_skip:
                pass
            case _:
                return _by_id([saved.load(self._games, fields)])
        # Damage in one shows when it is first used, as it does in a stored record.
        unread = saved.restore_later(self._games, key, text, lambda *_: None)
        return {key: unread or saved.load(self._games, fields)}


def _checked(
    games: Games,
    texts: list[memoryview],
    read_record: Callable[[object, str], Mapping[str, Record | Unread]],
) -> Job[Contents]:
    """Read each item. A roll that is damaged is left out, and a record that is stops the work."""
    records: dict[str, Record | Unread] = {}
    rolls: dict[str, memoryview] = {}
    faults = []
    for number, text in enumerate(texts, 1):
        decoded = envelope.decoded(text)
        fields = envelope.loads(decoded, f"Item {number} of the backup is not whole JSON")
        is_roll = isinstance(fields, dict) and fields.get("kind") == Entry.KIND
        try:
            items = _by_id([saved.load(games, fields)]) if is_roll else read_record(fields, decoded)
        except InputError as error:
            faults.append(f"Item {number} of the backup: {error}")
            if is_roll:
                continue
            raise InputError(faults[-1]) from None
        for key, item in items.items():
            if key in records or key in rolls:
                raise InputError("The backup has two items with the same id.")
            if is_roll:
                rolls[key] = text
            else:
                records[key] = item
        yield number / len(texts)
    return Contents(records, rolls, tuple(faults))


def _version(outer: object) -> int:
    if not isinstance(outer, dict) or outer.get("format") != FORMAT:
        raise InputError("That is not a Tableside backup.")
    version = outer.get("version")
    if type(version) is not int or version < 1:
        raise InputError(
            f"The backup’s version must be from 1 to {saved.VERSION}, not {quoted(version)}."
        )
    if version > saved.VERSION:
        raise InputError("That backup is from a newer version of Tableside. Update the app first.")
    if not isinstance(outer.get("items"), list):
        raise InputError("The backup has no list of items.")
    return version


def _upgraded(games: Games, texts: list[memoryview], version: int) -> Job[Contents]:
    from tableside.storage.migrations.upgrade import Upgrade

    upgrade = Upgrade(games, version)
    contents = yield from _checked(games, texts, lambda each, _: _by_id(upgrade.records(each)))
    rolls = dict(contents.rolls)
    for key in upgrade.folded_rolls & rolls.keys():
        rolls[key] = memoryview(upgrade.with_final_numbers(key, contents.roll(key)).encode())
    recent = {key: rolls[key] for key in sorted(rolls)[-RECENT_ROLLS:]}
    table = upgrade.table(_table(Contents(contents.records, recent)))
    return contents._replace(records={each.id: each for each in table.every(Record)}, rolls=rolls)


def _table(contents: Contents) -> Table:
    if contents.faults:
        raise InputError(contents.faults[0])
    log = {key: saved.load_roll(contents.roll(key)) for key in contents.rolls}
    return Table(contents.records, log)


def read(games: Games, data: bytes | str) -> Table:
    """All of a backup in memory. Raises InputError, naming the cause, unless all of it is sound."""
    return _table(finish(opening(games, data)))


def to_link(character: Character) -> Link:
    sent = character.for_link()
    # A copy that lacks something must not pass for the whole record.
    sent = sent if sent == character else sent.as_partial()
    return Link("import", {"data": packed.pack(write(Table().put(sent)))})
