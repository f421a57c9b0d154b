"""Marks the records that a step has changed with this phone's stamp."""

from collections.abc import Collection

from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.table import Table, replaced_keys
from tableside.core.model.versions import Stamp, Versioned


def stamped(before: Table, after: Table, stamp: Stamp, only: Collection[str] | None) -> Table:
    """The table after a step, with the stamp on each record that differs from the one before."""
    keys, records = replaced_keys(before.records, after.records), []
    moved = _enemies_moved(before, after, keys)
    for key in keys | moved if only is None else keys.intersection(only):
        if record := after.find(key, Versioned):
            # An equal one may be an earlier copy, as after a draft, with an earlier version.
            earlier = before.find(key, Versioned)
            is_same = earlier == record and key not in moved
            records.append(earlier if earlier and is_same else record.stamped(stamp))
    return after.put(*records) if records else after


def _enemies_moved(before: Table, after: Table, keys: set[str]) -> set[str]:
    """Entering or leaving play is a change to an enemy, so that it reaches a GM's other device."""
    moved = set[str]()
    for key in keys:
        if cast := after.find(key, Cast):
            moved |= set(cast.members) ^ set(before.get(cast.but(members=())).members)
    return {key for key in moved if (sheet := after.find(key, Character)) and sheet.is_enemy}
