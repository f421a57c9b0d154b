"""The tables of What's OLD is NEW."""

from enum import StrEnum
from math import isqrt
from typing import NamedTuple

STARTING_GRADE = 5
SMALLEST_CAP = 3
MOST_DICE = 100
MOST_LUCK = 20
MOST_TRADED = 20
HIGHEST_TOTAL = 2000
SIXES_TO_HIT = 3


class Attribute(StrEnum):
    STR = "str"
    AGI = "agi"
    END = "end"
    INT = "int"
    LOG = "log"
    WIL = "wil"
    CHA = "cha"
    LUC = "luc"
    REP = "rep"
    MAG = "mag"
    CHI = "chi"
    PSI = "psi"

    @property
    def full_name(self) -> str:
        return _FULL_NAMES[self]


_FULL_NAMES = {
    Attribute.STR: "Strength",
    Attribute.AGI: "Agility",
    Attribute.END: "Endurance",
    Attribute.INT: "Intuition",
    Attribute.LOG: "Logic",
    Attribute.WIL: "Willpower",
    Attribute.CHA: "Charisma",
    Attribute.LUC: "Luck",
    Attribute.REP: "Reputation",
    Attribute.MAG: "Magic",
    Attribute.CHI: "Chi",
    Attribute.PSI: "Psionics",
}

POWERS = (Attribute.MAG, Attribute.CHI, Attribute.PSI)


def lowest_score(dice: int) -> int:
    """Each die costs one point more than the last: 1, 3, 6, 10 and so on."""
    return dice * (dice + 1) // 2


def dice_for(score: int) -> int:
    """The dice that a score gives. This inverts `lowest_score`."""
    return (isqrt(8 * score + 1) - 1) // 2


def static_value(dice: int) -> int:
    """3.5 for each die, rounded up."""
    return (7 * dice + 1) // 2


def cap_for(grade: int) -> int:
    """The largest pool of a player character."""
    if grade < STARTING_GRADE:
        return max(grade, SMALLEST_CAP)
    return STARTING_GRADE + dice_for(grade - STARTING_GRADE)


class Rating(NamedTuple):
    """An attribute's or a skill's dice, with the score if it was given as one."""

    dice: int = 0
    score: int | None = 0

    def __str__(self) -> str:
        return f"{self.dice}d6" if self.score is None else str(self.score)


class Gear(StrEnum):
    IMPROVISED = "improvised"
    STANDARD = "standard"
    HIGH = "high"
    EXCEPTIONAL = "exceptional"
    MASTERCRAFT = "mastercraft"
    ARTISANAL = "artisanal"
    LEGENDARY = "legendary"

    @property
    def dice(self) -> int:
        return _GEAR_DICE[self]


_GEAR_DICE = {
    Gear.IMPROVISED: -2,
    Gear.STANDARD: 0,
    Gear.HIGH: 1,
    Gear.EXCEPTIONAL: 2,
    Gear.MASTERCRAFT: 3,
    Gear.ARTISANAL: 4,
    Gear.LEGENDARY: 5,
}


class Modifier(StrEnum):
    AIM = "aim"
    HIGH_GROUND = "high-ground"
    COVER = "cover"
    CALLED_SHOT = "called-shot"
    HELPER = "helper"
    RANGE = "range"
    FLANKING = "flanking"
    CROSSFIRE = "crossfire"
    INTO_MELEE = "into-melee"

    @property
    def dice(self) -> int:
        return _MODIFIER_DICE[self]

    @property
    def label(self) -> str:
        return self.replace("-", " ")

    @property
    def stacks(self) -> bool:
        """Whether it applies once for each helper, range increment or ally."""
        return self in (Modifier.HELPER, Modifier.RANGE, Modifier.CROSSFIRE)


_MODIFIER_DICE = {
    Modifier.AIM: 1,
    Modifier.HIGH_GROUND: 1,
    Modifier.COVER: -2,
    Modifier.CALLED_SHOT: -2,
    Modifier.HELPER: 1,
    Modifier.RANGE: -1,
    Modifier.FLANKING: 1,
    Modifier.CROSSFIRE: 1,
    Modifier.INTO_MELEE: -2,
}


class Ties(StrEnum):
    SUCCEED = "succeed"
    FAIL = "fail"

    def needed(self, target: int) -> int:
        """The lowest total that succeeds. Rolls and odds both judge by it (ruling 1)."""
        return target + 1 if self is Ties.FAIL else target

    @property
    def note(self) -> str:
        return f"A tie {self}s at this table."


class Benchmark(NamedTuple):
    name: str
    number: int

    def __str__(self) -> str:
        return f"{self.name} {self.number}"


class Scale(StrEnum):
    ACCURATE = "accurate"
    SIMPLE = "simple"

    @property
    def benchmarks(self) -> tuple[Benchmark, ...]:
        return _BENCHMARKS[self]

    def name_of(self, number: int) -> str:
        """The benchmarks with this number, or "" if none has it. Two may share one (ruling 5)."""
        return " / ".join(str(each) for each in self.benchmarks if each.number == number)


_BENCHMARKS = {
    Scale.ACCURATE: (
        Benchmark("Easy", 7),
        Benchmark("Routine", 10),
        Benchmark("Challenging", 13),
        Benchmark("Difficult", 16),
        Benchmark("Demanding", 21),
        Benchmark("Strenuous", 25),
        Benchmark("Severe", 29),
        Benchmark("Herculean", 33),
        Benchmark("Superhuman", 37),
        Benchmark("Impossible", 40),
        Benchmark("Legendary", 40),
        Benchmark("Mythical", 45),
    ),
    Scale.SIMPLE: (
        Benchmark("Easy", 10),
        Benchmark("Challenging", 15),
        Benchmark("Difficult", 20),
        Benchmark("Very Difficult", 25),
        Benchmark("Herculean", 30),
        Benchmark("Superhuman", 35),
        Benchmark("Superhuman", 40),
        Benchmark("Mythical", 45),
    ),
}
