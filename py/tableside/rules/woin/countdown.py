"""Countdowns."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

from tableside.rules.dice import Source
from tableside.rules.fields import LABEL, Choice, Integer
from tableside.rules.woin.inputs import DiceCount
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.woin.throws import D6
from tableside.rules.words import counted

if TYPE_CHECKING:
    from tableside.rules.woin.typed import CountdownInputs


class Speed(StrEnum):
    SLOW = "slow"
    MEDIUM = "medium"
    FAST = "fast"

    @property
    def removes_from(self) -> int:
        """The lowest face that takes a die out."""
        return {Speed.SLOW: 6, Speed.MEDIUM: 5, Speed.FAST: 4}[self]


class Countdown(PoolSetup["CountdownTurn"]):
    """A pool that is rolled once a turn until no dice remain."""

    pool: int = DiceCount("Pool").default(4)
    speed: Speed = Choice("Speed", Speed).default(Speed.SLOW)
    removed: int = Integer("Dice removed", 0, MOST_DICE).default(0)
    label: str = LABEL.default("")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[CountdownInputs]) -> None: ...
        def but(self, **changes: Unpack[CountdownInputs]) -> Self: ...  # type: ignore[override]

    @property
    def title(self) -> str:
        return self.label or "Countdown"

    @property
    def left(self) -> int:
        return max(self.pool - self.removed, 0)

    def with_left(self, dice: int | str) -> Self:
        """The countdown with dice put back or taken out by hand. It may outgrow its first pool."""
        left = DiceCount("Dice left", low=0).read(dice)
        pool = max(self.pool, left)
        return self.but(pool=pool, removed=pool - left)

    def mean_turns(self) -> Fraction:
        return _mean_turns(self.left, self.speed.removes_from - 1)

    def chance_to_end(self) -> Fraction:
        """The chance that the next turn removes every die."""
        return Fraction(D6.sides + 1 - self.speed.removes_from, D6.sides) ** self.left

    @property
    def problem(self) -> str | None:
        return None if self.left else "This countdown is over. Put a die back, or start a new one."

    def _throw(self, source: Source) -> "CountdownTurn":
        return CountdownTurn(self, D6.throws(self.left, source))


@lru_cache(maxsize=64)
def _mean_turns(dice: int, safe_faces: int) -> Fraction:
    """The mean life of the longest-lived die, by inclusion and exclusion over groups of dice."""
    terms = (
        Fraction((-1) ** (group + 1) * comb(dice, group) * 6**group, 6**group - safe_faces**group)
        for group in range(1, dice + 1)
    )
    return sum(terms, Fraction())


def dice_left(dice: int) -> str:
    return f"{counted(dice, 'die', 'dice')} left" if dice else "Time is up"


class CountdownTurn(NamedTuple):
    setup: Countdown
    faces: tuple[int, ...]

    def removes(self, face: int) -> bool:
        return face >= self.setup.speed.removes_from

    @property
    def removed(self) -> int:
        return sum(map(self.removes, self.faces))

    @property
    def after(self) -> Countdown:
        return self.setup.but(removed=self.setup.removed + self.removed)

    @property
    def total(self) -> int:
        """The dice that are left."""
        return len(self.faces) - self.removed

    @property
    def outcome(self) -> None:
        return None

    @property
    def verdict(self) -> str:
        return dice_left(self.total)

    @property
    def notes(self) -> tuple[str, ...]:
        return ()

    @property
    def working(self) -> str:
        return ", ".join(map(str, self.faces))

    def __str__(self) -> str:
        return f"{self.removed} removed: {self.verdict} ({self.working})"
