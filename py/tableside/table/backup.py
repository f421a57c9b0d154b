"""Moving data between phones: everything as a file, or one character as a link."""

import base64
import json
import re
import zlib

# Decoding finds these by name. Importing them tells the build to ship them.
from encodings import utf_8_sig, utf_16, utf_16_be, utf_16_le, utf_32, utf_32_be, utf_32_le  # noqa: F401
from itertools import accumulate, takewhile
from typing import NamedTuple

from tableside.rules.fields import InputError, quoted
from tableside.table import saved
from tableside.table.links import Link
from tableside.table.log import Entry
from tableside.table.table import Character, Stored, Table

FORMAT = "tableside"
MOST_BYTES = 32_000_000
MOST_LINK_BYTES = 200_000
DEEPEST = 20

_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)
_ENVELOPE_BYTES = 100


class Backup(NamedTuple):
    text: str
    rolls_left_out: int


def write(table: Table) -> Backup:
    """A file that always imports: past the size limit, the oldest rolls are left out."""
    records = [saved.dumps(record) for _, record in sorted(table.records.items())]
    rolls = [saved.dumps(entry) for entry in table.entries]
    sizes = accumulate(
        (len(line.encode()) + 2 for line in records + rolls), initial=_ENVELOPE_BYTES
    )
    fitting = sum(1 for _ in takewhile(MOST_BYTES.__ge__, sizes)) - 1
    kept = rolls[: max(fitting - len(records), 0)]
    lines = ",\n".join(records + kept)
    text = f'{{"format":"{FORMAT}","version":{saved.VERSION},"items":[\n{lines}\n]}}\n'
    return Backup(text, len(rolls) - len(kept))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"That is too large: a backup holds {MOST_BYTES // 10**6} MB at most.")


def read(data: bytes | str) -> Table:
    """Open a backup. Raises InputError, naming the cause, unless all of it is sound."""
    check_size(len(data))
    backup = _parsed(data)
    if not isinstance(backup, dict) or backup.get("format") != FORMAT:
        raise InputError("That is not a Tableside backup.")
    version, items = backup.get("version"), backup.get("items")
    if type(version) is int and version > saved.VERSION:
        raise InputError("That backup is from a newer version of Tableside. Update the app first.")
    if version != saved.VERSION:
        raise InputError(f"The backup’s version must be {saved.VERSION}, not {quoted(version)}.")
    if not isinstance(items, list):
        raise InputError("The backup has no list of items.")
    table = saved.table_of(_item(number, item) for number, item in enumerate(items, 1))
    if len(table.records) + len(table.log) < len(items):
        raise InputError("The backup has two items with the same id.")
    return table


def _parsed(data: bytes | str) -> object:
    try:
        text = data.decode(json.detect_encoding(data)) if isinstance(data, bytes) else data
    except UnicodeDecodeError:
        raise InputError("That file is not Unicode text. Save it as UTF-8.") from None
    # Deep nesting would overflow the browser's stack inside the parser, which Python cannot catch.
    depths = accumulate(1 if each in "[{" else -1 for each in _NOT_BRACKETS.sub("", text))
    if any(depth > DEEPEST for depth in depths):
        raise InputError(f"That is nested more than {DEEPEST} levels deep, so it is no backup.")
    try:
        return json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise InputError(
            f"That is not a whole JSON backup: it breaks at line {error.lineno}, "
            f"column {error.colno}."
        ) from None
    except ValueError:
        raise InputError("The backup holds a number with too many digits.") from None


def _item(number: int, data: object) -> Stored | Entry:
    try:
        return saved.load(data)
    except InputError as error:
        raise InputError(f"Item {number} of the backup: {error}") from None


def to_link(character: Character) -> Link:
    packed = zlib.compress(write(Table().put(character)).text.encode(), level=9)
    return Link("import", {"data": base64.urlsafe_b64encode(packed).decode().rstrip("=")})


def from_link(data: str) -> Table:
    damaged = InputError("That character link is cut short or damaged. Ask for it again.")
    unpacker = zlib.decompressobj()
    try:
        unpacked = unpacker.decompress(base64.urlsafe_b64decode(data + "=="), MOST_LINK_BYTES)
    except (ValueError, zlib.error):
        raise damaged from None
    if unpacker.unconsumed_tail:
        raise InputError(f"That link unpacks to more than {MOST_LINK_BYTES // 1000} kB.")
    if not unpacker.eof:
        raise damaged
    return read(unpacked)
