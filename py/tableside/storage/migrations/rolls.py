"""Converts an old roll. Stored rolls outlast an upgrade, so this runs whenever one is read."""

from collections.abc import Mapping
from typing import Any

from tableside.core.model.log import Entry
from tableside.core.model.records import Nested
from tableside.storage.migrations import version_1, version_2, version_3


def converted(fields: Mapping[str, Any]) -> Entry:
    """It comes out the same each time, ids and all.

    An old roll does not name its version, which shows in what its first step lacks.
    """
    match fields.get("readings"):
        case [dict() as first, *_] if "id" not in first:
            fields = version_2.roll(version_1.roll(fields))
        case [dict() as first, *_] if "thrown" not in first:
            fields = version_2.roll(fields)
    return Nested("The roll", Entry).read(version_3.roll(fields))
