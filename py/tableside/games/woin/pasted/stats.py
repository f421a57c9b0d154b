"""The numbers that a pasted sheet can hold: what each is called, and how its value is read."""

import re
from collections.abc import Callable
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from tableside.games.woin.characters.counts import HEALTH
from tableside.games.woin.characters.sheet import DEFENSE
from tableside.rules.fields import InputError, Integer, quoted
from tableside.rules.woin import Attribute, Defense, Rating
from tableside.rules.woin.inputs import GRADE, SOAK, DiceCount, Rated
from tableside.rules.woin.tables import static_value

T = TypeVar("T")

# These only find where a value starts and ends. The fields of the rules say what it means.
DICE = r"\d{0,4} ?d\d{1,4}\b"
VALUE = (
    rf"(?:(?:{DICE}|[+−-]?\d{{1,9}}(?:[.,]\d{{1,9}})?+(?![\dd])|none\b)"
    rf"(?: ?[/+−–-] ?(?:{DICE}|\d{{1,9}})|,? ?(?<!\d){DICE}| ?[(\[][^()\[\]]{{0,120}}[)\]]){{0,4}}+"
    rf"|\({DICE}\)|immune\b|\(immune\))"
)
SEPARATOR = r"(?: ?[:=]| ?[–—-](?= )|\.{2,40})? ?"


class Stat(NamedTuple, Generic[T]):
    """One number of a sheet. `read` returns its value, and any remark that was written with it."""

    label: str
    read: Callable[[str], tuple[T, str]]


def _without_remark(value: str, remark: str) -> tuple[str, str]:
    """Split a value into what the pattern `remark` does not match, and what it does."""
    pattern = re.compile(remark, re.IGNORECASE)
    return pattern.sub("", value), "".join(pattern.findall(value))


def rating(label: str) -> Stat[Rating]:
    """An attribute or a skill, written `6`, `3d6`, `6 (3d6)` or `6 3d6`."""

    def read(value: str) -> tuple[Rating, str]:
        value, remark = _without_remark(value, r" ?[(\[][^\d()\[\]]*[)\]]")
        both = re.fullmatch(rf"(\d+)(?:,? | ?/ ?| [–-] )({DICE})", value, re.IGNORECASE)
        return Rated(label).read(f"{both[1]} ({both[2]})" if both else value), remark

    return Stat(label, read)


def _number(field: Integer) -> Stat[int]:
    """A printed number, such as `14`, `14 (4d6)`, `4d6 (14)` or `20/20`."""

    def read(value: str) -> tuple[int, str]:
        value = re.sub(rf"(?i)^({DICE}) ?\((\d+)\)$", r"\2 (\1)", value)
        value, remark = _without_remark(value, rf" ?[(\[].*[)\]]$|(?<=\d),? {DICE}$")
        # `20/20` is what is left and the most, which agree.
        value = re.sub(r"^(\d+) ?/ ?\1$", r"\1", value)
        number = field.read(0 if value.lower() == "none" else value)
        # The dice that the number is the static value of say nothing more.
        dice = DiceCount("Dice").parse(remark.strip(" ,")) if "d" in remark.lower() else None
        return number, "" if dice and static_value(dice) == number else remark

    return Stat(field.label, read)


def _pool(label: str, *, needs_dice: bool) -> Stat[int]:
    def read(value: str) -> tuple[int, str]:
        value, remark = _without_remark(value, r"(?<=\d) ?\(.*\)$")
        if needs_dice and value.isdecimal():
            raise InputError(f"{label}: {quoted(value)} could be dice or a rolled total.")
        return DiceCount(label).read(value), remark

    return Stat(label, read)


def _unnamed_defense(value: str) -> tuple[int, str]:
    raise InputError(f"DEFENSE {quoted(value)} does not say which of the four it is.")


ATTRIBUTES = {each: rating(each.name) for each in Attribute}
DEFENSES = {each: _number(Integer(each.label, DEFENSE.low, DEFENSE.high)) for each in Defense}
CAP = _pool("Cap", needs_dice=False)
GRADE_STAT = _number(GRADE)
HEALTH_STAT = _number(HEALTH)
INITIATIVE = _pool("INITIATIVE", needs_dice=True)
PERCEPTION = _pool("PERCEPTION", needs_dice=True)
SOAK_STAT = _number(SOAK)

_NAMES: dict[str, Stat[int] | Stat[Rating]] = {
    **{
        rf"(?:{each.full_name}|{each})(?: ?\((?:{each.full_name}|{each})\))?": stat
        for each, stat in ATTRIBUTES.items()
    },
    "will": ATTRIBUTES[Attribute.WIL],
    **{
        rf"{each}(?: def(?:en[sc]e)?)?|defen[sc]e \({each}\)": stat
        for each, stat in DEFENSES.items()
    },
    r"defen[sc]e": Stat("DEFENSE", _unnamed_defense),
    r"(?:max(?:imum)?\.? )?dice (?:pool|cap)|max(?:imum)?\.? (?:pool|dice)|mdp|cap": CAP,
    r"grade": GRADE_STAT,
    r"(?:max(?:imum)?\.? |total )?(?:health|hp)": HEALTH_STAT,
    r"init(?:iative)?": INITIATIVE,
    r"perception": PERCEPTION,
    r"(?:total )?soak": SOAK_STAT,
}
NAME = "(?:" + "|".join(_NAMES) + r")(?![^\W\d])"


@cache
def named(name: str) -> Stat[int] | Stat[Rating]:
    """The stat that a match of `NAME` stands for."""
    return next(stat for each, stat in _NAMES.items() if re.fullmatch(each, name, re.IGNORECASE))
