"""Exact distributions of dice totals, in whole-number weights."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple


class Distribution(NamedTuple):
    """`weights[total]` out of `throws` equally likely throws come to that total.

    Exploding dice have no highest total, so their weights stop at a limit and are exact up to it.
    """

    weights: tuple[int, ...]
    throws: int

    def below(self, total: int) -> Fraction:
        return Fraction(sum(self.weights[: max(total, 0)]), self.throws)

    def shortfall(self, total: int) -> Fraction:
        """The mean amount by which a throw falls short of a total. One that reaches it counts 0."""
        lower = enumerate(self.weights[: max(total, 0)])
        return Fraction(sum((total - each) * weight for each, weight in lower), self.throws)


def certain(total: int) -> Distribution:
    return Distribution((0,) * total + (1,), 1)


@lru_cache(maxsize=64)
def summed(dice: int, sides: int = 6) -> Distribution:
    """The total of some equal dice."""
    # The weights are the coefficients of ((1 - x**sides) / (1 - x)) ** dice. Differentiating that
    # gives each from three earlier ones, so the work is linear in the dice, not quadratic.
    spread = dice * (sides - 1)
    weights = [0] * sides + [1]
    for step in range(1, spread // 2 + 1):
        weights.append(
            (
                (dice + step - 1) * weights[-1]
                + (step - sides - dice * sides) * weights[-sides]
                + (spread + sides + 1 - step) * weights[-sides - 1]
            )
            // step
        )
    rising = weights[sides:]
    falling = rising[: (spread + 1) // 2][::-1]
    return Distribution((0,) * dice + tuple(rising + falling), sides**dice)


@lru_cache(maxsize=64)
def with_exploding(base: Distribution, dice: int, limit: int) -> Distribution:
    """Add d6s that are thrown again on every 6. The result is exact for totals below `limit`."""
    if not dice:
        return base
    # No total below the limit has more rethrows than this, so every division below is exact.
    scale = 6 ** (limit // 6)
    weights = [weight * scale for weight in base.weights[:limit]]
    weights += [0] * (limit - len(weights))
    for _ in range(dice):
        following = [0] * 6
        one_to_five = 0
        for entering, leaving in zip(weights, [0] * 5 + weights, strict=False):
            following.append(one_to_five + following[-6] // 6)
            one_to_five += entering - leaving
        weights = following[6:]
    return Distribution(tuple(weights), base.throws * scale * 6**dice)
