"""The colony's work: its stockpile, and how long a project takes."""

from collections import deque
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import ceil, gcd, lcm

from tableside.rules.colonist.check import Check
from tableside.rules.colonist.yields import Resource
from tableside.rules.fields import Integer

MEALS_A_DAY = 2
MOST_PROJECT_POINTS = 9999
_POINTS_LEFT = Integer("Points left", 0, MOST_PROJECT_POINTS)
_EATERS, _MEALS = Integer("Colonists", 0, 999), Integer("Meals", 0, 1_000_000)


# What each of the book's buildings costs in CP.
BUILDINGS = {
    "Wood wall": 5,
    "Sandbags": 5,
    "Stone wall": 10,
    "Barracks": 20,
    "Bedroom": 40,
    "Kitchen": 50,
    "Mini turret": 50,
    "Rec room": 60,
    "Workshop": 80,
    "Mortar": 80,
    "Hospital": 100,
    "Research lab": 100,
    "Battery": 100,
    "Wood generator": 150,
    "Solar panel": 200,
}


def meals_missed(eaters: int | str, meals: int | str) -> list[int]:
    """How many Meals each colonist misses in a day. Those that there are go round evenly."""
    eaters, meals = _EATERS.read(eaters), _MEALS.read(meals)
    each, spare = divmod(min(meals, eaters * MEALS_A_DAY), max(eaters, 1))
    return [MEALS_A_DAY - each - (at < spare) for at in range(eaters)]


class Era(StrEnum):
    """A stage of research."""

    NEOLITHIC = "neolithic"
    MEDIEVAL = "medieval"
    INDUSTRIAL = "industrial"
    SPACER = "spacer"

    @property
    def costs(self) -> tuple[int, ...]:
        """The RP that each level costs, from level 1."""
        rate, levels = _RESEARCH[self]
        return tuple(rate * level for level in range(1, levels + 1))


# The RP for each level, and the number of levels.
_RESEARCH = {
    Era.NEOLITHIC: (100, 4),
    Era.MEDIEVAL: (300, 5),
    Era.INDUSTRIAL: (600, 6),
    Era.SPACER: (1000, 7),
}


def can_bank(goods: Mapping[Resource, int], stockpile: Mapping[Resource, int]) -> bool:
    """Ruling 13: work that spends more than the stockpile holds banks nothing."""
    return all(stockpile.get(resource, 0) + amount >= 0 for resource, amount in goods.items())


def rolls_left(check: Check, points: int) -> Fraction | None:
    """The expected number of plain rolls of this check that earn so many CP or RP.

    It is None if the check earns neither.
    """
    gains = tuple(
        (amount, chance)
        for use in check.possible_uses
        for tier, chance in check.tier_odds().items()
        for resource, amount in use.goods(tier).items()
        if resource.is_points
    )
    return _mean_rolls(gains, _POINTS_LEFT.read(points)) if gains else None


@lru_cache(maxsize=32)
def _mean_rolls(gains: tuple[tuple[int, Fraction], ...], points: int) -> Fraction:
    """Solve mean(n) = 1 + the sum of chance * mean(n - gain), where mean(n) is 0 up to n = 0."""
    # Research comes in tens, so counting in tens saves nine steps in ten.
    unit = gcd(*(gain for gain, _ in gains))
    steps = ceil(points / unit)
    # Each mean(n) is held times throws**n. That is a whole number, so no step reduces a fraction.
    throws = lcm(*(chance.denominator for _, chance in gains))
    factors = [(gain // unit, int(chance * throws ** (gain // unit))) for gain, chance in gains]
    longest = max(back for back, _ in factors)
    recent, scale = deque([0] * longest, maxlen=longest), 1
    for _ in range(steps):
        scale *= throws
        recent.append(scale + sum(factor * recent[-back] for back, factor in factors))
    return Fraction(recent[-1], scale)
