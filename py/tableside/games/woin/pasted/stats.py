"""The numbers that a pasted sheet can hold: what each is called, and how its value is read."""

import re
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from tableside.games.woin.characters.counts import HEALTH
from tableside.games.woin.characters.sheet import DEFENSE
from tableside.rules.fields import InputError, Integer, quoted
from tableside.rules.woin import Attribute, Defense, Rating
from tableside.rules.woin.inputs import GRADE, SOAK, DiceCount, Rated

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
    label: str
    read: Callable[[str], T]
    # The values that say nothing more than what is read from them.
    plain: re.Pattern[str] = re.compile(rf"\d+|none|{DICE}", re.IGNORECASE)


def rating(label: str) -> Stat[Rating]:
    """An attribute or a skill, written `6`, `3d6`, `6 (3d6)` or `6 3d6`."""

    def read(value: str) -> Rating:
        # A remark with no number in it, such as `(racial)`, changes nothing.
        value = re.sub(r" ?[(\[][^\d()\[\]]*[)\]]", "", value)
        both = re.fullmatch(rf"(\d+)(?:,? | ?/ ?| [–-] )({DICE})", value, re.IGNORECASE)
        return Rated(label).read(f"{both[1]} ({both[2]})" if both else value)

    return Stat(label, read, re.compile(r"[\dd ,/()\[\]–-]+", re.IGNORECASE))


def _number(field: Integer) -> Stat[int]:
    """A number as printed, without the dice that it came from or a remark in brackets."""

    def read(value: str) -> int:
        if after_dice := re.fullmatch(rf"{DICE} ?\((\d+)\)", value, re.IGNORECASE):
            return field.read(after_dice[1])
        value = re.sub(rf"(?i) ?[(\[].*[)\]]$|(?<=\d),? {DICE}$", "", value)
        # `20/20` is what is left and the most, which agree.
        value = re.sub(r"^(\d+) ?/ ?\1$", r"\1", value)
        return field.read(0 if value.lower() == "none" else value)

    return Stat(field.label, read)


def _pool(label: str, *, needs_dice: bool) -> Stat[int]:
    def read(value: str) -> int:
        value = re.sub(r"(?<=\d) ?\(.*\)$", "", value)
        if needs_dice and value.isdecimal():
            raise InputError(f"{label}: {quoted(value)} could be dice or a rolled total.")
        return DiceCount(label).read(value)

    return Stat(label, read)


def _unnamed_defense(value: str) -> int:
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


def named(name: str) -> Stat[int] | Stat[Rating]:
    """The stat that a match of `NAME` stands for."""
    return next(stat for each, stat in _NAMES.items() if re.fullmatch(each, name, re.IGNORECASE))
