"""Stress: the Panic Check, and the relief that Inspiration buys."""

from dataclasses import dataclass
from typing import NamedTuple

from tableside.rules.dice import Die, Source
from tableside.rules.fields import Described, Whole

PANIC_DIE = Die("Panic die", 6)
RELIEF_DIE = Die("Stress relief die", 4)
STRESS = Whole("Stress", 0, 9999)
BREAK_THRESHOLD = 6
ANXIOUS_PENALTY = -2


class Break(NamedTuple):
    lowest: int
    name: str
    effect: str


ANXIOUS = Break(1, "Anxious", "Dexterity rolls take −2 for an hour.")
BREAKS = (
    ANXIOUS,
    Break(7, "Minor Break", "A binge uses up 3 meals or drugs."),
    Break(10, "Major Break", "A tantrum takes 10 CP from a structure or an item."),
    Break(13, "Extreme Break", "An insulting spree gives each ally 1 Stress."),
)


@dataclass(frozen=True)
class PanicResult:
    stress: int
    face: int

    @property
    def total(self) -> int:
        return self.face + self.stress

    @property
    def outcome(self) -> Break:
        return max(row for row in BREAKS if self.total >= row.lowest)

    @property
    def working(self) -> str:
        return f"{self.face} + {self.stress} Stress"

    def __str__(self) -> str:
        return f"{self.total} {self.outcome.name} ({self.working})"


class PanicCheck(Described):
    stress: int = STRESS.default(0)

    def roll(self, source: Source = None) -> PanicResult:
        return PanicResult(self.stress, PANIC_DIE.throw(source))
