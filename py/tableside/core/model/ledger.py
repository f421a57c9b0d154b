"""Keeps each record's facts in step with the log, and reads a roll's numbers back from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

from tableside.core.model.characters import NOBODY
from tableside.core.model.counts import KEPT_FACTS, MOST_FACTS, Change, Counted
from tableside.core.model.facts import BY_HAND, Fact, Move, Verb
from tableside.core.model.log import Entry
from tableside.core.model.table import Table, changed_keys
from tableside.rules.fields import InputError

# The source of a step's costs is its roll's id, this mark and the step's position.
_STEP = "/"
# A roll's facts, by record and then by source.
_Facts: TypeAlias = Mapping[str, Mapping[str, list[Fact]]]


class ResolvedEntry(NamedTuple):
    """A roll with its changes as the replay has them now, and the follow-ups that stand."""

    entry: Entry
    changes: tuple[Change, ...] = ()
    follow_ups: tuple["ResolvedEntry", ...] = ()

    def change(self, name: str) -> Change | None:
        """Its last change to a count of this name."""
        return next((each for each in reversed(self.changes) if each.name == name), None)

    def follow_up(self, kind: str) -> "ResolvedEntry | None":
        return next((each for each in self.follow_ups if each.entry.current.kind == kind), None)


@lru_cache(maxsize=64)
def _facts(entry: Entry) -> _Facts:
    facts: dict[str, dict[str, list[Fact]]] = defaultdict(dict)
    for reading in entry.standing:
        step = f"{entry.id}{_STEP}{entry.readings.index(reading)}"
        for record, name, amount, verb in reading.costs:
            if verb is Verb.PAID and amount > 0:
                _refund(facts[record].values(), name, amount)
            else:
                facts[record].setdefault(step, []).append(Fact(step, verb, name, amount))
        for move in reading.moves:
            facts[move.record].setdefault(entry.id, [Fact(entry.id, Verb.PLACE)])
    moves = () if entry.undone else entry.current.moves
    for record in dict.fromkeys(each.record for each in moves):
        own = (each for each in moves if each.record == record)
        facts[record][entry.id] = [Fact(entry.id, it.verb, it.name, it.amount) for it in own]
    return dict(facts)


def _refund(steps: Iterable[list[Fact]], name: str, amount: int) -> None:
    """Lower the payments themselves, so that a refund after a refill adds nothing."""
    for facts in reversed(list(steps)):
        for at, fact in enumerate(facts):
            if fact.verb is Verb.PAID and fact.name == name:
                returned = min(amount, -fact.amount)
                facts[at], amount = fact._replace(amount=fact.amount + returned), amount - returned


def require_means(table: Table, costs: Iterable[Move]) -> None:
    """Refuse a payment that its count cannot cover."""
    for cost in costs:
        if cost.verb is Verb.PAID and (record := table.find(cost.record, Counted)):
            label, value, _, _ = record.count(cost.name)
            if value + cost.amount < 0:
                raise InputError(f"{record.title} has only {value} {label} left.")


def posted(table: Table, entry: Entry) -> Table:
    """The table with a new or changed roll in its log, and that roll's facts in its records."""
    before = _facts(table.log[entry.id]) if entry.id in table.log else {}
    after = _facts(entry)
    for key in {**before, **after}:
        was, now = before.get(key, {}), after.get(key, {})
        if was != now and (record := table.find(key, Counted)):
            if entry.id in table.log and entry.id in now.keys() - record.sources:
                record = _with_place(record, entry.id)
            table = table.put(record.with_facts(now, dropped=was))
    return table.logged(entry.but(changes=_replayed(table, entry)))


def _with_place(record: Counted, roll: str) -> Counted:
    """A roll that is corrected onto another record goes before the rolls made since.

    A phone's ids rise with each roll, whatever its clock says.
    """
    for at, fact in enumerate(facts := record.facts):
        if fact.source.partition(_STEP)[0] > roll:
            return record.but(facts=(*facts[:at], Fact(roll, Verb.PLACE), *facts[at:]))
    return record


def _replayed(table: Table, entry: Entry) -> tuple[Change, ...]:
    changes = (_changes_to(key, table.find(key, Counted), entry) for key in _facts(entry))
    return tuple(chain.from_iterable(changes))


@lru_cache(maxsize=512)
def _changes_to(key: str, record: Counted | None, entry: Entry) -> tuple[Change, ...]:
    changes: list[Change] = []
    for source in _facts(entry)[key]:
        if record and source in record.sources:
            changes += record.changes(source)
        else:
            changes += (it for it in entry.changes if (it.record, it.source) == (key, source))
    return tuple(changes)


def changes(table: Table, entry: Entry) -> tuple[Change, ...]:
    return _replayed(table, entry)


def resolve(table: Table, entry: Entry) -> ResolvedEntry:
    standing = (each for each in table.follow_ups(entry) if not each.is_void)
    return ResolvedEntry(
        entry, changes(table, entry), tuple(resolve(table, each) for each in standing)
    )


def why_closed(table: Table, entry: Entry) -> str:
    """Why a roll can no longer be changed or undone. Empty while it can."""
    if entry.subject and entry.subject not in table.records and NOBODY not in entry.subject:
        return f"{entry.who or 'Its roller'} is no longer on this phone, so this roll is closed."
    for each in (entry, *table.follow_ups(entry)):
        if not all(key in table.records for key in _facts(each)):
            return "This roll is closed: something that it changed is no longer on this phone."
        if not _is_open(table, each):
            return "This roll is closed: it is too old, or was made on another copy of a sheet."
    return ""


def _is_open(table: Table, entry: Entry) -> bool:
    """Whether its records hold just its facts. An import may bring those of other steps."""
    facts = _facts(entry)
    keys = {*facts, entry.subject, *entry.targets.values()}
    return all(_held(table, key, entry) == facts.get(key, {}) for key in keys)


def _held(table: Table, key: str, entry: Entry) -> dict[str, list[Fact]]:
    """The facts that a record has from a roll and its steps, by source."""
    record, held = table.find(key, Counted), dict[str, list[Fact]]()
    for fact in record.facts if record else ():
        if fact.source.startswith(entry.id):
            held.setdefault(fact.source, []).append(fact)
    return held


def as_it_stood(table: Table, entry: Entry) -> Table:
    """The table with each record that a roll's result has moved as it was just before."""
    for key in _facts(entry):
        if (record := table.find(key, Counted)) and entry.id in record.sources:
            at = [each.source for each in record.facts].index(entry.id)
            table = table.put(record.but(facts=record.facts[:at]))
    return table


def overgrown(before: Table, after: Table) -> list[str]:
    """The ids of the records that a step has left with too many facts."""
    changed = (after.find(key, Counted) for key in changed_keys(before.records, after.records))
    return [each.id for each in changed if each and len(each.facts) > MOST_FACTS]


def closing(table: Table, keys: Iterable[str]) -> set[str]:
    """The ids of the rolls that folding these records would close."""
    records = filter(None, (table.find(key, Counted) for key in keys))
    sources = (each.source for record in records for each in record.facts[:-KEPT_FACTS])
    return {each.partition(_STEP)[0] for each in sources if each != BY_HAND}


def folded(table: Table, keys: Collection[str]) -> Table:
    """Fold these records' older facts, once their rolls have taken their final numbers."""
    entries = filter(None, map(table.log.get, closing(table, keys)))
    table = table.logged(*(each.but(changes=changes(table, each)) for each in entries))
    records = filter(None, (table.find(key, Counted) for key in keys))
    return table.put(*(each.folded(KEPT_FACTS) for each in records))
