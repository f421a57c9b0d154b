"""Keeps each record's facts in step with the log, and reads a roll's numbers back from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

from tableside.core.model.casts import Cast
from tableside.core.model.characters import NOBODY
from tableside.core.model.counts import KEPT_FACTS, MOST_FACTS, Change, Counted
from tableside.core.model.facts import BY_HAND, Fact, Move, Verb
from tableside.core.model.log import Entry, Step
from tableside.core.model.table import Table, replaced_keys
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

    def change(self, name: str, record: str = "") -> Change | None:
        """Its last change to a count of this name, on any record or on the one with this id."""
        named = (each for each in reversed(self.changes) if each.name == name)
        return next((each for each in named if record in ("", each.record)), None)

    def follow_up(self, kind: str) -> "ResolvedEntry | None":
        return next((each for each in self.follow_ups if each.entry.current.kind == kind), None)


@lru_cache(maxsize=64)
def _facts(entry: Entry) -> _Facts:
    if entry.is_void:
        return {}
    facts: dict[str, dict[str, list[Fact]]] = defaultdict(dict)
    for step in entry.standing:
        source = _cost_source(entry, step)
        for record, name, amount, verb in step.costs:
            if verb is Verb.PAID and amount > 0:
                _refund(facts[record].values(), name, amount)
            else:
                facts[record].setdefault(source, []).append(Fact(source, verb, name, amount))
    for record, name, amount, verb in entry.current.moves:
        facts[record].setdefault(entry.id, []).append(Fact(entry.id, verb, name, amount))
    return dict(facts)


def _cost_source(entry: Entry, step: Step) -> str:
    return f"{entry.id}{_STEP}{entry.readings.index(step)}"


def entry_of(source: str) -> str:
    """The id of the entry that a fact with this source belongs to."""
    return source.partition(_STEP)[0]


def _refund(steps: Iterable[list[Fact]], name: str, amount: int) -> None:
    """Lower the payments themselves, so that a refund after a refill adds nothing."""
    for facts in reversed(list(steps)):
        for at, fact in enumerate(facts):
            if fact.verb is Verb.PAID and fact.name == name:
                returned = min(amount, -fact.amount)
                facts[at], amount = fact._replace(amount=fact.amount + returned), amount - returned


def require_affordable(table: Table, costs: Iterable[Move]) -> None:
    """Refuse a payment that its count cannot cover."""
    for key, name, amount, verb in costs:
        if verb is Verb.PAID and amount < 0 and (record := table.find(key, Counted)):
            label, value, _, _ = record.count(name)
            if value + amount < 0:
                left = f"only {value}" if value > 0 else "no"
                raise InputError(f"{record.title} has {left} {label} left.")


def posted(table: Table, entry: Entry) -> Table:
    """The table with a new or changed entry in its log, and that entry's facts in its records."""
    is_new = entry.id not in table.log
    before, after = {} if is_new else _facts(table.log[entry.id]), _facts(entry)
    # The newest step pays now. All else belongs where the roll was thrown.
    paying, now = _cost_source(entry, entry.current), max(table.newest, entry.id)
    records = []
    for key in {**before, **after}:
        was, facts = before.get(key, {}), after.get(key, {})
        if was != facts and (record := table.find(key, Counted)):
            new = () if is_new else (it for it in facts if it not in (*was, paying))
            # An import may have brought them already, from the same Fix on another device.
            earlier = [it for it in new if it not in record.sources]
            if earlier:
                placed = (fact for source in earlier for fact in facts[source])
                record = record.with_earlier_facts(entry.id, _ordered(placed, entry.id))
            rest = {it: _ordered(facts[it], now) for it in facts if it not in earlier}
            records.append(record.with_facts(rest, dropped=was))
    table = table.put(*records)
    return table.logged(entry.but(changes=_replayed(table, entry)))


def _ordered(facts: Iterable[Fact], order: str) -> list[Fact]:
    return [Fact(source, verb, name, amount, order) for source, verb, name, amount, _ in facts]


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


def closer_of(table: Table, entry: Entry) -> str:
    """The id of a later entry that must be undone before this one can change. Mostly empty."""
    closers = (
        record.closer_of(each.id)
        for each in (entry, *table.follow_ups(entry))
        for key in _facts(each)
        if (record := table.find(key, Counted))
    )
    return max(closers, default="")


def why_closed(table: Table, entry: Entry) -> str:
    """Why an entry can never be changed or undone again. Empty while its records hold its facts."""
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
    keys = {*entry.records, entry.subject, *entry.targets.values()}
    return all(_held(table, key, entry) == facts.get(key, {}) for key in keys)


def _held(table: Table, key: str, entry: Entry) -> dict[str, list[Fact]]:
    """The facts that a record has from an entry and its steps, by source."""
    record, held = table.find(key, Counted), dict[str, list[Fact]]()
    for source, verb, name, amount, _ in record.facts if record else ():
        if source.startswith(entry.id):
            held.setdefault(source, []).append(Fact(source, verb, name, amount))
    return held


def as_it_stood(table: Table, entry: Entry) -> Table:
    """The table with all in play, and all that this entry moved, as they were just before it."""
    keys = {*_facts(entry), *(key for cast in table.every(Cast) for key in cast.members)}
    records = filter(None, (table.find(key, Counted) for key in keys))
    return table.put(*(each.before(entry.id) for each in records))


def due_for_folding(before: Table, after: Table) -> list[str]:
    """The ids of the records that a step has left with too many facts."""
    changed = (after.find(key, Counted) for key in replaced_keys(before.records, after.records))
    return [each.id for each in changed if each and len(each.facts) > MOST_FACTS]


def folded(table: Table, keys: Collection[str]) -> Table:
    """The table with these records' older facts folded into their bases."""
    records = filter(None, (table.find(key, Counted) for key in keys))
    return table.put(*(each.folded(KEPT_FACTS) for each in records))


def losing_facts(before: Table, after: Table) -> set[str]:
    """The ids of the entries whose facts a step has folded, replaced or dropped with a record."""
    lost: set[str] = set()
    for key in replaced_keys(before.records, after.records):
        if was := before.find(key, Counted):
            record = after.find(key, Counted)
            lost.update(map(entry_of, was.sources - record.sources if record else was.sources))
    # An entry that the step has changed, as an Undo does, has taken its own facts away.
    return {key for key in lost - {BY_HAND} if before.log.get(key) is after.log.get(key)}


def with_final_numbers(before: Table, after: Table, keys: Iterable[str]) -> Table:
    """The later table, in which these entries store the numbers that they had in the earlier."""
    entries = filter(None, map(after.log.get, keys))
    return after.logged(*(each.but(changes=changes(before, each)) for each in entries))
