"""The arithmetic behind the odds of pools and contests."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from tableside.rules.dice import Verdict
from tableside.rules.distribution import Distribution, summed, with_exploding
from tableside.rules.woin.tables import SIXES_TO_HIT

# Nearby targets round up to the same limit, and so share a cached distribution.
_LIMIT_STEP = 48


def _limit(total: int) -> int:
    return -(-total // _LIMIT_STEP) * _LIMIT_STEP


def totals(dice: int, luck: int, below: int) -> Distribution:
    """The totals of a pool with its LUC dice, exact at least for those under `below`."""
    return with_exploding(summed(dice), luck, _limit(below)) if luck else summed(dice)


def reaches(dice: int, luck: int, needed: int) -> Fraction:
    """The chance of a total of `needed` or more."""
    return 1 - totals(dice, luck, needed).below(needed)


@lru_cache(maxsize=256)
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


def race(chance: Fraction, successes: int, failures: int) -> Fraction:
    """The chance of so many successes before so many failures, given that of one success."""
    if successes <= 0 or failures <= 0:
        return Fraction(successes <= 0)
    # Played out to its longest, the race is won just when enough of the rolls succeed.
    rolls = successes + failures - 1
    hits, throws = chance.as_integer_ratio()
    ways = sum(
        comb(rolls, won) * hits**won * (throws - hits) ** (rolls - won)
        for won in range(successes, rolls + 1)
    )
    return Fraction(ways, throws**rolls)


def either_way(success: Fraction) -> dict[str, Fraction]:
    """The odds of something that cannot end in a tie."""
    return {Verdict.SUCCESS: success, Verdict.FAILURE: 1 - success}
