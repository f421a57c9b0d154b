"""From version 3. Its facts are folded, which closes the rolls that made them."""

from collections.abc import Mapping
from typing import Any

from tableside.core.model.records import JsonObject, without
from tableside.rules.fields import ListOf
from tableside.storage.migrations.version_3_counts import RANGES, Delta, Replay

_Fields = dict[str, Any]

_EVENTS = ("harm", "condition", "event", "turn")
_STEPS = ListOf("Steps", JsonObject("A step"), 100)


def record(data: Mapping[str, Any]) -> tuple[_Fields, Mapping[str, list[Delta]]]:
    """A record in today's form, and what each source of its facts did to its counts."""
    kind, fields = str(data.get("kind")), dict(data)
    if kind == "removed" and (owner_kind := fields.get("owner_kind")):
        copy = JsonObject("What was removed").read(fields.get("fields", {}))
        fields["fields"] = without(record({**copy, "kind": owner_kind})[0], "kind")
    if kind not in RANGES:
        return fields, {}
    replay = Replay(kind, fields)
    return without(fields, "facts") | {"base": replay.stored}, replay.deltas


def roll(fields: Mapping[str, Any]) -> _Fields:
    """A roll in today's form."""
    return {**fields, "readings": [_step(each) for each in _STEPS.read(fields.get("readings", ()))]}


def _step(fields: Mapping[str, Any]) -> _Fields:
    # Steps that had no dice were saved as rolls of none.
    return without(fields, "faces") if fields.get("kind") in _EVENTS else dict(fields)
