"""Moves counts for a roll, and moves them again when the roll is changed or undone.

A roll's changes are worked out anew for each step. The records then move by the difference, so
that later rolls keep their own effect.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import takewhile

from tableside.core.counts import Change, Count, Counted, Move, Pin
from tableside.core.log import Entry
from tableside.core.table import RECENT_ROLLS, Table
from tableside.rules.fields import InputError

Changes = tuple[Change, ...]


def planned(
    table: Table,
    standing: Changes,
    step: str,
    *,
    from_result: Iterable[Move],
    costs: Iterable[Move],
) -> Changes:
    """A roll's changes after a step. `costs` add up, and `from_result` replace the last."""
    earlier = {change.key: change for change in standing}
    changes = {key: change for key, change in earlier.items() if not change.follows_result}
    for move in from_result:
        if change := _change(table, earlier.get(move.key), move, step):
            changes[move.key] = change.but(follows_result=True)
    totals: dict[object, Move] = {}
    for move in costs:
        paid = earlier[move.key].wanted if move.key in earlier else 0
        so_far = totals[move.key].amount if move.key in totals else paid
        totals[move.key] = move._replace(amount=so_far + move.amount)
    for move in totals.values():
        changes.pop(move.key, None)
        if move.amount and (change := _change(table, earlier.get(move.key), move, step)):
            changes[move.key] = change
    return tuple(changes.values())


def as_it_stood(table: Table, changes: Changes) -> Table:
    """The table with each count that follows a roll's result as it was before that roll."""
    for change in changes:
        record = table.find(change.record, Counted)
        if not (record and change.count in record.COUNTS):
            continue
        if change.follows_result and change.before is not None:
            table = table.put(record.with_count(change.count, change.before))
    return table


def _change(table: Table, earlier: Change | None, move: Move, step: str) -> Change | None:
    if earlier and earlier.wanted == move.amount:
        return earlier
    if not (record := table.find(move.record, Counted)):
        return None
    change = earlier or Change(
        record=move.record,
        count=move.name,
        item=move.item.written() if move.item else {},
        whose=record.title,
        overshoot=record.overshoot(move.name),
        earlier_pin=record.pins.get(move.name),
    )
    count = _count(record, change)
    # Start from the value without this roll. Past a limit, only the value back then is known.
    start = change.before if change.reached_limit else None
    start = count.value - change.amount if start is None else start
    amount = move.amount
    if count.low <= start <= count.high:
        amount = count._replace(value=start).moved(move.amount) - start
    if move.is_payment and amount != move.amount:
        raise InputError(f"{record.title} has only {count.value} {count.label} left.")
    label = move.item.title if move.item else count.label
    return change.but(
        label="" if move.is_quiet else label,
        before=start if change.before is None else change.before,
        wanted=move.amount,
        amount=amount,
        step=step,
    )


def _count(record: Counted, change: Change) -> Count:
    if not change.item:
        return record.count(change.count)
    is_there = any(each.id == change.item.get("id") for each in getattr(record, change.count))
    return Count(change.label, int(is_there), 0, 1)


def _with_count(record: Counted, change: Change, value: int) -> Counted:
    if not change.item:
        is_as_before = value == change.before
        return record.with_count(change.count, value - change.overshoot if is_as_before else value)
    others = [each for each in getattr(record, change.count) if each.id != change.item.get("id")]
    # The item is saved data, which only the record's own field can read.
    unsorted = record.but(**{change.count: [*others, change.item] if value else others})
    items = getattr(unsorted, change.count)
    return record.but(**{change.count: sorted(items, key=lambda each: each.id)})


def shifted(table: Table, old: Changes, entry: Entry, name_of: Callable[[Entry], str]) -> Table:
    """The table with a roll's old changes replaced by its present ones.

    Raises InputError, naming the later step, where moving a count by the difference would be wrong.
    """
    before, after = {each.key: each for each in old}, {each.key: each for each in entry.changes}
    for key, change in (before | after).items():
        was, now = before.get(key), after.get(key)
        record = table.find(change.record, Counted)
        if was == now or not record or not _has(record, change):
            continue
        count = _count(record, change)
        value = count.value + (now.amount if now else 0) - (was.amount if was else 0)
        pin = _later_pin(record, was)
        if value != count.value:
            reason = pin.reason if pin else _obstacle(table, entry, was or change, value, name_of)
            if reason:
                raise InputError(
                    f"{record.title}: {count.label} cannot follow, because {reason} since."
                )
            record = _with_count(record, change, value)
        if not pin and not change.item:
            new_pin = change.earlier_pin
            if now and now.reached_limit:
                new_pin = Pin(
                    step=change.step, reason=f"{name_of(entry)} has taken it to its limit"
                )
            record = record.pinned(change.count, new_pin)
        table = table.put(record)
    return table


def _obstacle(
    table: Table, entry: Entry, change: Change, value: int, name_of: Callable[[Entry], str]
) -> str:
    """What another roll has done that keeps a count from taking this value, if anything."""
    record = table.require(change.record, Counted)
    count, entries = _count(record, change), table.entries
    others = [
        (other, each.amount)
        for other in entries
        if other.id != entry.id
        for each in other.changes
        if each.key == change.key
    ]
    if not count.low <= value <= count.high:
        return f"{name_of(others[0][0]) if others else 'a later step'} has changed it"
    # Walk back through the later rolls, with the value that each started from and now would.
    stood, would_be = count.value, value
    is_critical = partial(record.is_critical, change.count)
    for other, amount in takewhile(lambda each: each[0].id > entry.id, others):
        stood, would_be = stood - amount, would_be - amount
        if amount < 0 and is_critical(stood) != is_critical(would_be):
            return f"{name_of(other)} has depended on it"
    # Past the newest rolls, memory may lack a later one that depends on this. If the sum does
    # not add up, that cannot be ruled out.
    is_old = len(entries) > RECENT_ROLLS and entry.id < entries[RECENT_ROLLS - 1].id
    has_gap = is_old and change.before is not None and stood != change.before + change.amount
    if has_gap and (is_critical(stood) or is_critical(would_be)):
        return "other steps have changed it"
    return ""


def _has(record: Counted, change: Change) -> bool:
    """An imported roll may name a count that this record does not have."""
    if change.item:
        return change.count in record.declared() and isinstance(
            getattr(record, change.count), tuple
        )
    return change.count in record.COUNTS


def _later_pin(record: Counted, change: Change | None) -> Pin | None:
    if change is None or not (pin := record.pins.get(change.count)):
        return None
    known = change.earlier_pin.step if change.earlier_pin else ""
    return pin if pin.step > known and pin.step != change.step else None
