"""Counts are the numbers that rolls move, such as hit points. A change is one such movement."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from tableside.core.records import EMPTY, ID, WORD, Keyed, Nested, Plain, Record, new_id, without
from tableside.core.versions import Versioned
from tableside.rules.fields import LABEL, Described, Flag, Maybe, Text, Whole

AMOUNT = Whole("An amount", -1_000_000, 1_000_000)


class Count(NamedTuple):
    label: str
    value: int
    low: int
    high: int

    def moved(self, amount: int) -> int:
        """The value after a movement, which stops at the limits."""
        return min(max(self.value + amount, self.low), self.high)


class Pin(Described):
    """The last step that set a count outright, or ran it into a limit.

    A roll from before that step can no longer move the count by a difference.
    """

    step: str = ID.default("")
    reason: str = Text("Reason", 400).default("")


PIN = Nested("A pin", Pin)


class Counted(Versioned):
    """A record with counts. By default each one in `COUNTS` is a whole-number field."""

    COUNTS: ClassVar[tuple[str, ...]] = ()

    pins: Mapping[str, Pin] = Keyed("Pins", WORD, PIN).default(EMPTY)

    def count(self, name: str) -> Count:
        field, _ = self.declared()[name]
        if not isinstance(field, Whole):
            raise TypeError(f"{name} is not a count.")
        return Count(field.label, getattr(self, name), field.low, field.high)

    def with_count(self, name: str, value: int) -> Self:
        return self.but(**{name: value})

    def overshoot(self, name: str) -> int:
        """How far below its lowest a derived count would be, as HP can once their most is cut."""
        return 0

    def is_critical(self, name: str, value: int) -> bool:
        """Whether a loss from this value of a count has other effects besides."""
        return False

    def pinned(self, name: str, pin: Pin | None) -> Self:
        if pin == self.pins.get(name):
            return self
        return self.but(pins={**self.pins, name: pin} if pin else without(self.pins, name))

    def with_field(self, name: str, typed: object) -> Self:
        if name in self.COUNTS:
            return self.set_by_hand(name, typed)
        return super().with_field(name, typed)

    def set_by_hand(
        self, name: str, typed: object, reason: str = "it has been set by hand"
    ) -> Self:
        label, before, low, high = self.count(name)
        value = Whole(label, low, high).read(typed)
        if value == before:
            return self
        return self.with_count(name, value).pinned(name, Pin(step=new_id(), reason=reason))


class Move(NamedTuple):
    """What a step asks for. With an `item`, +1 adds it to the list `name`, and −1 takes it out."""

    record: str
    name: str
    amount: int
    item: Record | None = None
    # A payment is refused where the count falls short. Any other move stops at the limit.
    is_payment: bool = False
    # A quiet move is left out of the words for a roll, whose result says as much already.
    is_quiet: bool = False

    @property
    def key(self) -> tuple[str, str, str]:
        return self.record, self.name, self.item.id if self.item else ""


class Change(Described):
    """What a roll has done to one count, with the names that its words need.

    `amount` falls short of `wanted` where the count reached a limit. A quiet one has no `label`.
    """

    record: str = ID.default("")
    count: str = WORD.default("")
    item: Mapping[str, Any] = Plain("An item").default(EMPTY)
    whose: str = LABEL.default("")
    label: str = LABEL.default("")
    before: int | None = Maybe(AMOUNT).default(None)
    # The count's overshoot before this roll, which Undo puts back.
    overshoot: int = AMOUNT.default(0)
    wanted: int = AMOUNT.default(0)
    amount: int = AMOUNT.default(0)
    # Damage or a yield follows the result through a Push or a fix. A cost stays as it was paid.
    follows_result: bool = Flag("Follows the result").default(False)
    step: str = ID.default("")
    earlier_pin: Pin | None = Maybe(PIN).default(None)

    @cached_property
    def key(self) -> tuple[str, str, str]:
        return self.record, self.count, str(self.item.get("id", ""))

    @property
    def reached_limit(self) -> bool:
        return self.amount != self.wanted

    def __str__(self) -> str:
        if self.item:
            return f"{self.label} {'gained' if self.amount > 0 else 'used'}"
        if self.before is None:
            return f"{self.label} {self.amount:+}".replace("-", "−")
        return f"{self.label} {self.before} → {self.before + self.amount}".replace("-", "−")
