"""What has happened to a record's counts, and the replay that derives them from it."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

# The source of a fact that no roll has made.
BY_HAND = ""


class Verb(StrEnum):
    MOVED = "moved"
    # A loss that can kill, where any other stops at the limit.
    HIT = "hit"
    # A cost that is checked once, when it is paid.
    PAID = "paid"
    SET = "set"
    # The most that a supply holds from here on.
    LIMIT = "limit"
    # A round, a fight or a scene is over. The record's replay works out what that does.
    ENDED = "ended"
    # A step has relied on this count, so the earlier rolls that moved it cannot be corrected.
    CLOSED = "closed"


class Fact(NamedTuple):
    """One thing that happened to a count.

    `source` names the log entry whose result this is, or the step whose cost it is. `order` is the
    id of the newest entry at that time, which places the fact among the rolls without a clock.
    """

    source: str
    verb: Verb
    name: str = ""
    amount: int = 0
    order: str = ""


class Move(NamedTuple):
    """A fact that a step asks for, on one of a record's counts."""

    record: str
    name: str
    amount: int
    verb: Verb = Verb.MOVED


class Wording(StrEnum):
    """How a roll words its change to a count."""

    NUMBERS = "numbers"
    # Gained or lost, as a condition is.
    HELD = "held"
    # By the amount alone, where the numbers before and after are not this phone's.
    AMOUNT = "amount"
    # By the new value alone, as in "Burning deals 4".
    VALUE = "value"
    # As a value, but after all else that the roll has to say.
    ADVICE = "advice"
    # Not at all, since the result says as much.
    QUIET = "quiet"


class Counter(NamedTuple):
    """Describes a count, which starts at `low`.

    With no `high` it is a supply, such as HP: a record stores what has been used of it, so that
    what is left follows a changed maximum.
    """

    label: str
    low: int = 0
    high: int | None = None
    wording: Wording = Wording.NUMBERS
    # Whether it goes below `low`, and is short, when a correction takes away what was spent.
    spendable: bool = False


class Delta(NamedTuple):
    """What a fact did to one count. It may have `wanted` more than the limits allowed."""

    name: str
    before: int
    after: int
    wanted: int


def limit_of(name: str) -> str:
    """The key under which a supply's maximum is stored."""
    return f"most {name}"


def _hidden(name: str) -> str:
    """The key for the part of a supply's loss that a lowered maximum has no room for."""
    return f"hidden {name}"


class Replay:
    """A record's counts part-way through its facts, and what each source has done to them."""

    def __init__(self, counter: Callable[[str], Counter], base: Mapping[str, int]) -> None:
        self._counter = counter
        self.stored = dict(base)
        self.deltas: dict[str, tuple[Delta, ...]] = {}

    def most(self, name: str) -> int:
        high = self._counter(name).high
        return self.stored.get(limit_of(name), 0) if high is None else high

    def value(self, name: str) -> int:
        _, low, high, _, spendable = self._counter(name)
        if high is not None:
            return self.stored.get(name, low)
        left = self.stored.get(limit_of(name), 0) - self.stored.get(name, 0)
        return left if spendable else max(left, low)

    def apply(self, fact: Fact) -> None:
        source, verb, name, amount, _ = fact
        if verb is Verb.LIMIT:
            self._limit(name, amount)
        elif verb is Verb.SET:
            self.move(source, name, amount - self.value(name))
            self.stored.pop(_hidden(name), None)
        elif verb not in (Verb.ENDED, Verb.CLOSED):
            self.move(source, name, amount)

    def move(self, source: str, name: str, amount: int) -> None:
        _, low, high, _, spendable = self._counter(name)
        before, most = self.value(name), self.most(name)
        after = min(before + amount if spendable else max(before + amount, low), max(most, before))
        if after != before:
            self.stored[name] = most - after if high is None else after
            if after == most:
                self.stored.pop(_hidden(name), None)
        self.deltas[source] = (*self.deltas.get(source, ()), Delta(name, before, after, amount))

    def _limit(self, name: str, most: int) -> None:
        """Change a supply's maximum. What has been lost stays lost, also where it cannot show."""
        rise = most - self.stored.get(limit_of(name), 0)
        self.stored[limit_of(name)] = most
        _, low, _, _, spendable = self._counter(name)
        lost = self.stored.get(name, 0) + self.stored.get(_hidden(name), 0)
        # Raising the maximum shows what was hidden before it gives anything back.
        hidden = max(self.stored.get(_hidden(name), 0) - max(rise, 0), 0)
        excess = max(lost - hidden - (most - low), 0)
        # What was short already stays in view.
        hidden += min(excess, max(-rise, 0)) if spendable else excess
        if hidden or _hidden(name) in self.stored:
            self.stored[name], self.stored[_hidden(name)] = lost - hidden, hidden

    def reset(self, *names: str) -> None:
        """Put some counts back to their start, without crediting that to any source."""
        for name in names:
            self.stored.pop(name, None)
            self.stored.pop(_hidden(name), None)
