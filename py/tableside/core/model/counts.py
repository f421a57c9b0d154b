"""Counts are the numbers that play moves, such as HP. Each is replayed from its record's facts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple, Self

from tableside.core.model.facts import BY_HAND, Counter, Fact, Move, Replay, Verb, Wording, limit_of
from tableside.core.model.records import EMPTY, WORD, DictOf, Rows
from tableside.core.model.versions import Stamp, Versioned
from tableside.rules.fields import Integer

AMOUNT = Integer("An amount", -1_000_000, 1_000_000)
# Older facts are folded into the base, some at a time, and their rolls can then not be changed.
KEPT_FACTS, MOST_FACTS = 100, 120
# For a fact that names a count which its record does not have.
_UNKNOWN = Counter("", high=0, wording=Wording.QUIET)
_FORECAST = "forecast"


class Count(NamedTuple):
    label: str
    value: int
    low: int
    high: int


class Change(NamedTuple):
    """What one fact did to a count. `wanted` is its amount before the limits applied."""

    source: str
    record: str
    whose: str
    name: str
    label: str
    wording: Wording
    before: int
    after: int
    wanted: int

    @property
    def amount(self) -> int:
        return self.after - self.before

    def __str__(self) -> str:
        if not self.amount or self.wording is Wording.QUIET:
            return ""
        if self.wording is Wording.HELD:
            return f"{self.label} {'gained' if self.amount > 0 else 'gone'}"
        if self.wording in (Wording.VALUE, Wording.ADVICE):
            return f"{self.label} {self.after}"
        numbers = f"{self.before} → {self.after}"
        if self.wording is Wording.AMOUNT:
            numbers = f"{self.amount:+}"
        return f"{self.label} {numbers.replace('-', '−')}"


class Counted(Versioned):
    """A record with counts. The order of its facts is the list's, and never the clock's."""

    COUNTS: ClassVar[Mapping[str, Counter]] = EMPTY

    base: Mapping[str, int] = DictOf("Counts", WORD, AMOUNT).default(EMPTY)
    facts: tuple[Fact, ...] = Rows("Facts", Fact, str, Verb, str, int, str).default(())

    def counter(self, name: str) -> Counter:
        return self.COUNTS.get(name, _UNKNOWN)

    @property
    def count_names(self) -> Iterable[str]:
        return self.COUNTS

    @property
    def limits(self) -> Mapping[str, int]:
        """The present maximum of each count whose `Counter` has no fixed `high`."""
        return EMPTY

    @property
    def state_label(self) -> str:
        """A state that the counts have come to, such as `finished`. Mostly there is none."""
        return ""

    def apply(self, replay: Replay, fact: Fact) -> None:
        """Replay one fact. Override this where one count affects another."""
        replay.apply(fact)

    def _replayed(self, facts: Iterable[Fact], earlier: Replay | None = None) -> Replay:
        replay = Replay(self.counter, earlier.stored if earlier else self.base)
        replay.deltas.update(earlier.deltas if earlier else ())
        for fact in facts:
            self.apply(replay, fact)
        return replay

    @cached_property
    def _replay(self) -> Replay:
        return self._replayed((*self.facts, *self._new_limits(self.facts)))

    def _new_limits(self, facts: Sequence[Fact]) -> list[Fact]:
        """A fact for each maximum that has changed since the last of these."""
        known = {each.name: each.amount for each in facts if each.verb is Verb.LIMIT}
        return [
            Fact(BY_HAND, Verb.LIMIT, name, most)
            for name, most in self.limits.items()
            if most != known.get(name, self.base.get(limit_of(name), 0))
        ]

    def value(self, name: str) -> int:
        return self._replay.value(name)

    def is_set(self, name: str) -> bool:
        """Whether a count has left its start."""
        return self.value(name) != self.counter(name).low

    def count(self, name: str) -> Count:
        counter, value = self.counter(name), self.value(name)
        low, high = min(counter.low, value), max(self._replay.most(name), value)
        return Count(counter.label, value, low, high)

    @cached_property
    def sources(self) -> frozenset[str]:
        """The rolls and steps whose facts are not folded yet."""
        return frozenset(each.source for each in self.facts)

    def changes(self, source: str) -> list[Change]:
        changes = []
        for name, *numbers in self._replay.deltas.get(source, ()):
            label, _, _, wording, _ = self.counter(name)
            changes.append(Change(source, self.id, self.title, name, label, wording, *numbers))
        return changes

    def with_facts(
        self, by_source: Mapping[str, Sequence[Fact]], dropped: Collection[str] = ()
    ) -> Self:
        """Replace each source's facts where they stand, or else add them at the end."""
        waiting, facts = dict(by_source), list[Fact]()
        for fact in self.facts:
            if fact.source in by_source:
                facts += (it._replace(order=fact.order) for it in waiting.pop(fact.source, ()))
            elif fact.source not in dropped:
                facts.append(fact)
        return self._with_added(facts, list(chain.from_iterable(waiting.values())))

    def with_earlier_facts(self, entry: str, earlier: Sequence[Fact]) -> Self:
        """Add facts at the place of the entry with this id, before all that has happened since."""
        at = self._place_of(entry)
        if at == len(self.facts):
            return self._with_added([*self.facts], earlier)
        return self.but(facts=(*self.facts[:at], *earlier, *self.facts[at:]))

    def before(self, entry: str) -> Self:
        """The record with its counts as they stood just before the entry with this id."""
        at = self._place_of(entry)
        return self if at == len(self.facts) else self.but(facts=self.facts[:at])

    def _place_of(self, entry: str) -> int:
        later = (at for at, fact in enumerate(self.facts) if fact.order >= entry)
        return next(later, len(self.facts))

    def closer_of(self, entry: str) -> str:
        """The id of the newest entry that has closed a count which this one moved, if any has."""
        moved, closer = set[str](), ""
        for source, verb, name, _, _ in self.facts:
            if source.startswith(entry):
                moved.add(name)
            elif verb is Verb.CLOSED and name in moved:
                closer = source
        return closer

    @property
    def has_unplaced_facts(self) -> bool:
        """Whether it has been edited by hand since it was last put on a table."""
        return bool(self.facts) and not self.facts[-1].order

    def placed(self, order: str) -> Self:
        """The record with its newest hand edits placed after the entry with this id."""
        record = self.but(
            facts=[
                fact if fact.order or fact.verb is Verb.LIMIT else fact._replace(order=order)
                for fact in self.facts
            ]
        )
        record._keep(self._replay)
        return record

    def after(self, moves: Iterable[Move]) -> Self:
        """The record as these moves would leave it, for a forecast."""
        facts = [Fact(_FORECAST, each.verb, each.name, each.amount) for each in moves]
        return self._with_added([*self.facts], facts)

    def _with_added(self, facts: list[Fact], added: Sequence[Fact]) -> Self:
        # A maximum is read from the record, and becomes a fact only once a move depends on it.
        while facts and facts[-1].verb is Verb.LIMIT:
            facts.pop()
        if not added:
            return self.but(facts=facts)
        record = self.but(facts=(*facts, *self._new_limits(facts), *added))
        if tuple(facts) == self.facts:
            # Nothing earlier has changed, so the replay goes on from where it stood.
            record._keep(record._replayed(added, self._replay))
        return record

    def stamped(self, stamp: Stamp) -> Self:
        record = super().stamped(stamp)
        record._keep(self._replay)
        return record

    def _keep(self, replay: Replay) -> None:
        """Cache a replay that is already known, so that this copy need not run it again."""
        vars(self)["_replay"] = replay

    def moved_by_hand(self, name: str, amount: int) -> Self:
        _, value, low, high = self.count(name)
        amount = min(max(value + amount, low), high) - value
        if not amount:
            return self
        return self._with_added([*self.facts], [Fact(BY_HAND, Verb.MOVED, name, amount)])

    def set_by_hand(self, name: str, value: int) -> Self:
        """Set a count outright, so that no change to an earlier roll moves it."""
        return self._with_added([*self.facts], [Fact(BY_HAND, Verb.SET, name, value)])

    def with_field(self, name: str, typed: object) -> Self:
        if name not in self.COUNTS:
            return super().with_field(name, typed)
        label, value, low, high = self.count(name)
        return self.moved_by_hand(name, Integer(label, low, high).read(typed) - value)

    def folded(self, kept: int = 0) -> Self:
        """The record with all but its `kept` newest facts added into its base."""
        cut = max(len(self.facts) - kept, 0)
        while 0 < cut < len(self.facts) and (
            BY_HAND != self.facts[cut].source == self.facts[cut - 1].source
        ):
            cut -= 1
        return self.but(base=self._replayed(self.facts[:cut]).stored, facts=self.facts[cut:])

    def folded_without(self, *names: str) -> Self:
        """The record with its counts folded, and those named back at their start."""
        base = self.folded().base
        return self.but(base={key: base[key] for key in base if key not in names}, facts=())
