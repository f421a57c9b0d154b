"""Numbers as players read them."""

from collections.abc import Iterable
from fractions import Fraction


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def added(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def percent(chance: Fraction, places: int = 0) -> str:
    """A percentage that reads 0% or 100% only when the outcome is impossible or certain."""
    part, whole = chance.as_integer_ratio()
    if part in (0, whole):
        return "100%" if part else "0%"
    scale = 10**places
    steps = (200 * scale * part + whole) // (2 * whole)
    shown = min(max(steps, 1), 100 * scale - 1)
    bound = "<" if steps < shown else ">" if steps > shown else ""
    return f"{bound}{shown / scale:.{places}f}%"
