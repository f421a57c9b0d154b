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
    # It changes nothing, and keeps the place of a roll that may come to matter again.
    PLACE = "place"


class Fact(NamedTuple):
    """`source` names the roll whose result this is, or the step whose cost it is."""

    source: str
    verb: Verb
    name: str = ""
    amount: int = 0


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


class Delta(NamedTuple):
    """What a fact did to one count. It may have `wanted` more than the limits allowed."""

    name: str
    before: int
    after: int
    wanted: int


def limit_of(name: str) -> str:
    """The key under which a supply's maximum is stored."""
    return f"most {name}"


class Replay:
    """A record's counts on their way through its facts, and what each source did to them."""

    def __init__(self, counter: Callable[[str], Counter], base: Mapping[str, int]) -> None:
        self._counter = counter
        self.stored = dict(base)
        self.deltas: dict[str, tuple[Delta, ...]] = {}

    def most(self, name: str) -> int:
        high = self._counter(name).high
        return self.stored.get(limit_of(name), 0) if high is None else high

    def value(self, name: str) -> int:
        _, low, high, _ = self._counter(name)
        if high is None:
            return max(self.most(name) - self.stored.get(name, 0), low)
        return self.stored.get(name, low)

    def apply(self, fact: Fact) -> None:
        source, verb, name, amount = fact
        if verb is Verb.LIMIT:
            self.stored[limit_of(name)] = amount
        elif verb is Verb.SET:
            self.move(source, name, amount - self.value(name))
            if self._counter(name).high is None:
                # What was used past a maximum that has since been cut is forgotten too.
                self.stored[name] = self.most(name) - self.value(name)
        elif verb is not Verb.PLACE:
            self.move(source, name, amount)

    def move(self, source: str, name: str, amount: int) -> None:
        _, low, high, _ = self._counter(name)
        before, most = self.value(name), self.most(name)
        after = min(max(before + amount, low), max(most, before))
        if after != before:
            self.stored[name] = most - after if high is None else after
        self.deltas[source] = (*self.deltas.get(source, ()), Delta(name, before, after, amount))

    def reset(self, *names: str) -> None:
        """Put some counts back to their start, as nobody's doing."""
        for name in names:
            self.stored.pop(name, None)
