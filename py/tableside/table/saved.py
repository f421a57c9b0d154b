"""The saved format: each record and each logged roll is one JSON object."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tableside.rules.fields import InputError, quoted
from tableside.table.adventurers import Adventurer
from tableside.table.colonists import Colonist
from tableside.table.log import Entry
from tableside.table.records import Nested
from tableside.table.table import Desk, Settings, Stored, Table
from tableside.table.trackers import RunningCountdown, RunningTask

VERSION = 1

KINDS: Mapping[str, type[Stored | Entry]] = {
    "colonist": Colonist,
    "adventurer": Adventurer,
    "task": RunningTask,
    "countdown": RunningCountdown,
    "settings": Settings,
    "desk": Desk,
    "roll": Entry,
}
_NAMES = {kind: name for name, kind in KINDS.items()}
_FIELDS = {name: Nested(f"The {name}", kind) for name, kind in KINDS.items()}
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def dumps(item: Stored | Entry) -> str:
    return _encode({"kind": _NAMES[type(item)], **item.written()})


def load(data: object) -> Stored | Entry:
    if not isinstance(data, dict):
        raise InputError(f"A record must be a JSON object, not {quoted(data)}.")
    fields = dict(data)
    kind = fields.pop("kind", None)
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise InputError(f"Kind must be one of {', '.join(KINDS)}, not {quoted(kind)}.")
    return _FIELDS[kind].read(fields)


def table_of(items: Iterable[Stored | Entry]) -> Table:
    records, log = {}, {}
    for item in items:
        if isinstance(item, Entry):
            log[item.id] = item
        else:
            records[item.id] = item
    return Table(records, log)


class Restored(NamedTuple):
    table: Table
    damaged: Mapping[str, object]


def restore(texts: Mapping[str, object]) -> Restored:
    """Open what storage holds by id. A damaged item is set aside, and the rest still opens."""
    items = {key: _readable(key, text) for key, text in texts.items()}
    damaged = {key: texts[key] for key, item in items.items() if item is None}
    return Restored(table_of(filter(None, items.values())), damaged)


def _readable(key: str, text: object) -> Stored | Entry | None:
    try:
        item = load(json.loads(text if isinstance(text, str) else ""))
    except (ValueError, RecursionError):
        return None
    return item if item.id == key else None


def changes(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """The ids whose items were added, changed or removed."""
    return {
        key
        for key in before.keys() | after.keys()
        if before.get(key) is not after.get(key) and before.get(key) != after.get(key)
    }


def version_of(meta: object) -> int | None:
    """The format version that storage's `meta` record names, if it can be read."""
    try:
        version = json.loads(meta if isinstance(meta, str) else "")["version"]
    except (ValueError, KeyError, TypeError):
        return None
    return version if type(version) is int else None


def rebased(ours: Table, base: Table, theirs: Table) -> Table:
    """What another tab saved, with this tab's desk and whatever it changed but could not save."""
    untouched = changes(base.records, ours.records) - changes(base.records, theirs.records)
    table = theirs.put(*(ours.records[key] for key in untouched & ours.records.keys()))
    unsaved = changes(base.log, ours.log) & ours.log.keys()
    table = table.logged(*(ours.log[key] for key in unsaved))
    return table.put(ours.desk) if Desk.id in ours.records else table.without(Desk.id)
