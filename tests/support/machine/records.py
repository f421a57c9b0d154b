"""Ways to compare the records and the rolls of two tables."""

import re

from tableside.core.model.counts import Counted
from tableside.core.model.table import changed_keys

ID = re.compile(r"0[0-9a-f]{19}|nobody-[a-z]+|check-colony")


def saved(table):
    """Every record, but for those that hold nothing yet."""
    records = {key: table.find(key, object) for key in table.records}
    return {key: each for key, each in records.items() if each != type(each)(id=key)}


def differing(one, other):
    """The ids of the records that are not the same in two tables."""
    keys = changed_keys(one.records, other.records)
    return {key for key in keys if _or_none(one, key) != _or_none(other, key)}


def _or_none(table, key):
    record = table.find(key, object)
    return None if record is None or record == type(record)(id=key) else record


def meaning(record):
    """A record's fields and counts, however many of its facts are folded."""
    if not isinstance(record, Counted):
        return record
    counts = {name: record.value(name) for name in record.count_names if record.is_set(name)}
    return record.but(base={}, facts=()), counts


def history(entry):
    """The steps that a roll has had, and the undoing of any of them."""
    undone = (f"undo {each.id}" for each in entry.readings if each.undone)
    return frozenset((*(each.id for each in entry.readings), *undone))


def stepped(before, after):
    """The rolls that have begun or gained a step, oldest first."""
    return [
        entry
        for key, entry in sorted(after.log.items())
        if key > before.newest or len(entry.readings) > len(before.log.get(key, entry).readings)
    ]
