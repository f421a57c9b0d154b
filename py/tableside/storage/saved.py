"""The saved format: each record and each logged roll is one JSON object."""

import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from tableside.core.model.counts import Counted
from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import Nested, Record, without
from tableside.core.model.removed import Removed
from tableside.core.model.table import Selection, Settings, Unread
from tableside.rules.fields import InputError, quoted

R = TypeVar("R", bound=Record)

VERSION = 4

_AS_WRITTEN = re.compile(r'\{"kind":"([a-z-]+)"')
_ID = re.compile(r'"id":"([^"]+)"')
encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def dumps(record: Record | Unread) -> str:
    if isinstance(record, Unread):
        return record.text
    # Stored rolls outlast an upgrade as they are, so each names the version that wrote it.
    mark = {"format": VERSION} if isinstance(record, Entry) else {}
    return encode({"kind": record.KIND, **mark, **record.dump()})


def load(games: Games, data: object) -> Record:
    """The record or the roll that a JSON object holds. Raises InputError, naming what is wrong."""
    if not isinstance(data, dict):
        raise InputError(f"A record must be a JSON object, not {quoted(data)}.")
    fields = dict(data)
    kind = fields.pop("kind", None)
    if kind == Entry.KIND:
        return _roll(fields)
    record_type = games.record_type(kind)
    return checked(Nested(f"The {record_type.KIND}", record_type).read(fields))


def load_roll(text: str) -> Entry:
    """The roll in a text that is known to be sound."""
    return _roll(without(json.loads(text), "kind"))


def _roll(fields: Mapping[str, object]) -> Entry:
    if fields.get("format") == VERSION:
        return checked(Nested("The roll", Entry).read(without(fields, "format")))
    from tableside.storage.migrations import rolls

    return rolls.converted(fields)


def checked(record: R) -> R:
    """Refuse a record that the app could not have written, though each of its fields is sound."""
    # A record under another kind's fixed id would be written over, or would hide that record.
    is_misplaced = record.id in (Selection.id, Settings.id) and record.id != type(record).id
    if is_misplaced or type(record).id not in ("", record.id):
        raise InputError(f"The {record.KIND} cannot have the id {quoted(record.id)}.")
    if isinstance(record, Counted):
        for name, (label, low, _, _, spendable) in record.COUNTS.items():
            if record.base.get(name, low) < low and not spendable:
                raise InputError(f"{label} must be {low} or more.")
    return record


def decoded(text: object) -> object:
    """What a stored text holds, or None if it is not JSON."""
    try:
        return json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        return None


def restore(games: Games, key: str, text: object) -> Record | None:
    """What is stored under an id, or None if it is damaged."""
    try:
        record = load(games, decoded(text))
    except InputError:
        return None
    return record if record.id == key else None


def restore_later(
    games: Games, key: str, text: object, on_damage: Callable[[str, object], None]
) -> Record | Unread | None:
    """A stored record, left unread if its kind shows without parsing it."""
    read = partial(_restore_or_report, games, key, text, on_damage)
    if isinstance(text, str) and text.endswith("}") and (start := _AS_WRITTEN.match(text)):
        # A player's text cannot look like this, since its quotation marks are escaped.
        deleted = '"deleted":true' in text and start[1] != Removed.KIND
        return Unread(start[1], text, read, deleted=deleted)
    return read()


def _restore_or_report(
    games: Games, key: str, text: object, on_damage: Callable[[str, object], None]
) -> Record | None:
    if (record := restore(games, key, text)) is None:
        on_damage(key, text)
    return record


def roll_id(text: str) -> str:
    """The id in a roll's saved text, without parsing the rest. Empty if the text is damaged."""
    return found[1] if (found := _ID.search(text)) else ""
