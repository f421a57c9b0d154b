"""Numbers as players read them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import lcm


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, as `1 die` or `2 dice`. `many` is for a plural not made with s."""
    plural = many or f"{one}s"
    return f"{number} {one if number == 1 else plural}"


def added(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def percent(chance: Fraction, places: int = 0) -> str:
    """A percentage that reads 0% or 100% only when the outcome is impossible or certain."""
    return _shown(chance, _rounded(chance.numerator * 100 * 10**places, chance.denominator), places)


def percents(chances: Iterable[Fraction], places: int = 0) -> list[str]:
    """The chances of all the outcomes of a roll, as percentages that add up to 100.

    Each is rounded down, and what is left goes to those that lost most. Equal chances read
    the same wherever the sum allows it.
    """
    chances = list(chances)
    # Over a common denominator all is whole numbers, which are far quicker than fractions.
    common = lcm(*(chance.denominator for chance in chances))
    exact = [each.numerator * (common // each.denominator) * 100 * 10**places for each in chances]
    steps = [share // common for share in exact]
    spare = _rounded(sum(exact), common) - sum(steps)
    equals = Counter(share for share in exact if share % common)
    # A chance that reads "<1%" alone is the last to be rounded up.
    order = sorted(
        equals, key=lambda share: (2 * share < common, -(share % common) * equals[share])
    )
    for may_part_equals in (False, True):
        for share in order:
            waiting = [at for at, each in enumerate(exact) if each == share > steps[at] * common]
            if may_part_equals or len(waiting) <= spare:
                for at in waiting[:spare]:
                    steps[at] += 1
                    spare -= 1
    return [_shown(chance, each, places) for chance, each in zip(chances, steps, strict=True)]


def _rounded(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def _shown(chance: Fraction, steps: int, places: int) -> str:
    """A chance that was rounded to `steps` units of its last decimal place."""
    if chance in (0, 1):
        return "100%" if chance else "0%"
    scale = 10**places
    least, most = 1, 100 * scale - 1
    if steps < least:
        return f"<{least / scale:.{places}f}%"
    if steps > most:
        return f">{most / scale:.{places}f}%"
    return f"{steps / scale:.{places}f}%"
