"""Opposed checks, extended tasks and countdowns."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import mul
from typing import Self

from tableside.rules.dice import Die, Source, Verdict, replay
from tableside.rules.distribution import certain, summed
from tableside.rules.fields import LABEL, Choice, Described, InputError, Maybe, Whole
from tableside.rules.woin.inputs import D6, TARGET, DiceCount
from tableside.rules.woin.pool import HIGHEST_TOTAL, Pool, PoolResult, Ties
from tableside.rules.woin.tables import MOST_DICE, Rating, Scale
from tableside.rules.words import added, counted

OPPONENT_DIE = Die("opponent’s d6", 6)


class Opposed(Described):
    """Two pools. A side whose total was called out throws no dice here."""

    pool: int = DiceCount("Pool").default(3)
    against: int = DiceCount("Against").default(3)
    pool_total: int | None = Maybe(Whole("Your total", 1, HIGHEST_TOTAL)).default(None)
    against_total: int | None = Maybe(Whole("Their total", 1, HIGHEST_TOTAL)).default(None)
    label: str = LABEL.default("")

    SITUATION = ("pool_total", "against_total")

    @property
    def sides(self) -> str:
        ours = self.pool_total or f"{self.pool}d6"
        return f"{ours} against {self.against_total or f'{self.against}d6'}"

    @property
    def title(self) -> str:
        return self.label or "Opposed check"

    def odds(self) -> dict[Verdict, Fraction]:
        ours = certain(self.pool_total) if self.pool_total else summed(self.pool)
        theirs = certain(self.against_total) if self.against_total else summed(self.against)
        throws = ours.throws * theirs.throws
        ties = sum(map(mul, ours.weights, theirs.weights))
        losses = sum(map(mul, theirs.weights, _running(ours.weights, len(theirs.weights))))
        return {
            Verdict.SUCCESS: Fraction(throws - ties - losses, throws),
            Verdict.TIE: Fraction(ties, throws),
            Verdict.FAILURE: Fraction(losses, throws),
        }

    def roll(self, source: Source = None) -> "OpposedResult":
        ours = () if self.pool_total else D6.throws(self.pool, source)
        theirs = () if self.against_total else OPPONENT_DIE.throws(self.against, source)
        return OpposedResult(self, ours, theirs)

    def read(self, dice: Sequence[int] | str) -> "OpposedResult":
        return replay(self.roll, dice)


def _running(weights: tuple[int, ...], length: int) -> list[int]:
    """For each total up to `length`, the weight of all lower ones."""
    return list(accumulate(weights + (0,) * (length - len(weights)), initial=0))


@dataclass(frozen=True)
class OpposedResult:
    opposed: Opposed
    dice: tuple[int, ...]
    against_dice: tuple[int, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return self.dice + self.against_dice

    @property
    def total(self) -> int:
        return self.opposed.pool_total or sum(self.dice)

    @property
    def against_total(self) -> int:
        return self.opposed.against_total or sum(self.against_dice)

    @property
    def margin(self) -> int:
        return self.total - self.against_total

    @property
    def outcome(self) -> Verdict:
        """Ruling 7: a tie stays a tie, for the GM to read."""
        if not self.margin:
            return Verdict.TIE
        return Verdict.SUCCESS if self.margin > 0 else Verdict.FAILURE

    @property
    def verdict(self) -> str:
        word = "Won" if self.margin > 0 else "Lost"
        return f"{word} by {abs(self.margin)}" if self.margin else "Tie"

    def __str__(self) -> str:
        working = f"{added(self.dice) or 'called'} against {added(self.against_dice) or 'called'}"
        return f"{self.total} vs {self.against_total}: {self.verdict} ({working})"


class ExtendedTask(Described):
    """So many successes before so many failures. `won` and `lost` count the rolls so far."""

    pool: int = DiceCount("Pool").default(3)
    target: int = TARGET.default(10)
    successes: int = Whole("Successes", 1, 20).default(3)
    failures: int = Whole("Failures", 1, 20).default(3)
    won: int = Whole("Successes so far", 0, 20).default(0)
    lost: int = Whole("Failures so far", 0, 20).default(0)
    scale: Scale = Choice("Scale", Scale).default(Scale.ACCURATE)
    ties: Ties = Choice("Ties", Ties).default(Ties.SUCCEED)
    label: str = LABEL.default("")

    @property
    def title(self) -> str:
        return self.label or "Extended task"

    @property
    def attempt(self) -> Pool:
        """The pool that each roll of the task uses."""
        return Pool(
            attribute=Rating(self.pool, None),
            cap="none",
            target=self.target,
            scale=self.scale,
            ties=self.ties,
            label=self.title,
        )

    @property
    def outcome(self) -> Verdict | None:
        """None while the task goes on."""
        if self.won >= self.successes:
            return Verdict.SUCCESS
        return Verdict.FAILURE if self.lost >= self.failures else None

    def odds(self) -> dict[Verdict, Fraction]:
        """The chances for the whole task, from where things stand."""
        if self.outcome:
            success = Fraction(self.outcome is Verdict.SUCCESS)
        else:
            # Played out to its longest, the task is won just when enough of the rolls succeed.
            needed = self.successes - self.won
            rolls = needed + self.failures - self.lost - 1
            hits, throws = self.attempt.chance(self.target).as_integer_ratio()
            ways = sum(
                comb(rolls, won) * hits**won * (throws - hits) ** (rolls - won)
                for won in range(needed, rolls + 1)
            )
            success = Fraction(ways, throws**rolls)
        return {Verdict.SUCCESS: success, Verdict.FAILURE: 1 - success}

    def require_running(self) -> None:
        if self.outcome:
            raise InputError("This task is over. Start a new one, or change its counts.")

    def after(self, result: PoolResult) -> Self:
        """The task with one more roll counted."""
        self.require_running()
        if result.outcome is Verdict.SUCCESS:
            return self.but(won=self.won + 1)
        return self.but(lost=self.lost + 1)


class Speed(StrEnum):
    SLOW = "slow"
    MEDIUM = "medium"
    FAST = "fast"

    @property
    def removes_from(self) -> int:
        """The lowest face that takes a die out."""
        return {Speed.SLOW: 6, Speed.MEDIUM: 5, Speed.FAST: 4}[self]


class Countdown(Described):
    """A pool that is rolled once a turn until no dice remain."""

    pool: int = DiceCount("Pool").default(4)
    speed: Speed = Choice("Speed", Speed).default(Speed.SLOW)
    removed: int = Whole("Dice removed", 0, MOST_DICE).default(0)
    label: str = LABEL.default("")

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

    def roll(self, source: Source = None) -> "CountdownTurn":
        if not self.left:
            raise InputError("This countdown is over. Put a die back, or start a new one.")
        return CountdownTurn(self, D6.throws(self.left, source))

    def read(self, dice: Sequence[int] | str) -> "CountdownTurn":
        return replay(self.roll, dice)


@lru_cache(maxsize=64)
def _mean_turns(dice: int, safe_faces: int) -> Fraction:
    """The mean life of the longest-lived die, by inclusion and exclusion over groups of dice."""
    terms = (
        Fraction((-1) ** (group + 1) * comb(dice, group) * 6**group, 6**group - safe_faces**group)
        for group in range(1, dice + 1)
    )
    return sum(terms, Fraction())


@dataclass(frozen=True)
class CountdownTurn:
    countdown: Countdown
    faces: tuple[int, ...]

    def removes(self, face: int) -> bool:
        return face >= self.countdown.speed.removes_from

    @property
    def removed(self) -> int:
        return sum(map(self.removes, self.faces))

    @property
    def after(self) -> Countdown:
        return self.countdown.but(removed=self.countdown.removed + self.removed)

    @property
    def verdict(self) -> str:
        left = len(self.faces) - self.removed
        return f"{counted(left, 'die', 'dice')} left" if left else "Time is up"

    def __str__(self) -> str:
        return f"{self.removed} removed: {self.verdict} ({', '.join(map(str, self.faces))})"
