"""From version 3. Its facts are folded, which closes the rolls that made them."""

from collections.abc import Mapping
from typing import Any

from tableside.core.model.records import JsonObject, is_generated, without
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
    steps, subject = _STEPS.read(fields.get("readings", ())), str(fields.get("subject", ""))
    return {**fields, "readings": [_with_twist_closed(_step(each), subject) for each in steps]}


def _with_twist_closed(step: _Fields, subject: str) -> _Fields:
    """A Push would now pay an old Twist, so a move that no sheet holds closes its roll."""
    dice = JsonObject("Faces").read(step.get("faces", {})).get("dice")
    is_twist = step.get("kind") == "check" and isinstance(dice, tuple) and dice[1:2] == (1,)
    if is_twist and subject and is_generated(subject) and not step.get("moves"):
        return step | {"moves": [[subject, "inspiration", 0, "moved"]]}
    return step


def _step(fields: Mapping[str, Any]) -> _Fields:
    # Steps that had no dice were saved as rolls of none.
    return without(fields, "faces") if fields.get("kind") in _EVENTS else dict(fields)
