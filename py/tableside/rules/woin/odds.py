"""The chance that a pool falls short."""

from fractions import Fraction
from math import comb

from tableside.rules.distribution import Distribution, summed, with_exploding
from tableside.rules.woin.tables import SIXES_TO_HIT

# Nearby targets round up to the same limit, and so share a cached distribution.
_LIMIT_STEP = 48


def _limit(total: int) -> int:
    return -(-total // _LIMIT_STEP) * _LIMIT_STEP


def totals(dice: int, luck: int, below: int) -> Distribution:
    """The totals of a pool with its LUC dice, exact at least for those under `below`."""
    return with_exploding(summed(dice), luck, _limit(below)) if luck else summed(dice)


def attack_misses(dice: int, luck: int, needed: int) -> Fraction:
    """The chance of a total under `needed` with too few sixes to hit anyway."""
    chance = Fraction()
    for own in range(min(dice + 1, SIXES_TO_HIT)):
        for lucky in range(min(luck + 1, SIXES_TO_HIT - own)):
            # Every other die shows 1 to 5, and each lucky six starts a fresh exploding die.
            others = dice + luck - own - lucky
            ways = comb(dice, own) * comb(luck, lucky) * 5**others
            rest = with_exploding(summed(others, 5), lucky, _limit(needed))
            chance += ways * rest.below(needed - 6 * (own + lucky))
    return chance / Fraction(6 ** (dice + luck))
