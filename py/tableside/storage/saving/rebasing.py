"""Puts what a tab has changed but could not save on top of what another tab has saved."""

from typing import NamedTuple

from tableside.core.model.counts import Counted
from tableside.core.model.records import Record, values_of
from tableside.core.model.removed import Removed
from tableside.core.model.table import Selection, Table, changed_keys
from tableside.core.model.versions import Versioned


class Rebased(NamedTuple):
    """`conflicts` are this tab's copies of the records that could not be merged."""

    table: Table
    conflicts: tuple[Removed, ...]


def rebased(ours: Table, base: Table, theirs: Table) -> Rebased:
    """`base` is what this tab last read or wrote. Each tab keeps its own selection."""
    records, conflicts = dict(theirs.records), []
    for key in changed_keys(base.records, ours.records) | {Selection.id}:
        if key == Selection.id or base.records.get(key) == theirs.records.get(key):
            records.pop(key, None)
            records |= {key: ours.records[key]} if key in ours.records else {}
        elif (own := ours.find(key, Versioned)) and (other := theirs.find(key, type(own))):
            if merged := _merged(own, base.find(key, type(own)) or type(own)(id=key), other):
                records[key] = merged
            else:
                conflicts.append(Removed.record(own, own.title))
    unsaved = (ours.log[key] for key in changed_keys(base.log, ours.log) & ours.log.keys())
    return Rebased(Table(records, theirs.log).put(*conflicts).logged(*unsaved), tuple(conflicts))


def _merged(ours: Versioned, base: Versioned, theirs: Versioned) -> Record | None:
    """Their record with our changes. None if the two have changed one field in different ways."""
    own, old, other = values_of(ours), values_of(base), values_of(theirs)
    changes = {name: each for name, each in own.items() if each not in (old[name], other[name])}
    clashes = {name for name in changes if other[name] != old[name]} - {"version"}
    if isinstance(ours, Counted) and changes.keys() & {"base", "facts"}:
        shared = len(old["facts"])
        has_only_added = (
            (each["base"], each["facts"][:shared]) == (old["base"], old["facts"])
            for each in (own, other)
        )
        if all(has_only_added):
            changes["facts"] = (*other["facts"], *own["facts"][shared:])
            clashes.discard("facts")
        elif (other["base"], other["facts"]) != (old["base"], old["facts"]):
            return None
    phones = {*ours.version, *theirs.version}
    version = {it: max(ours.version.get(it, 0), theirs.version.get(it, 0)) for it in phones}
    return None if clashes else theirs.updated({**changes, "version": version})
