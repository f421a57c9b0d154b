"""Stress: the Panic Check, and the relief that Inspiration buys."""

from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

from tableside.rules.dice import Die, Source, Thrown
from tableside.rules.fields import Integer
from tableside.rules.setup import R, Setup

if TYPE_CHECKING:
    from tableside.rules.colonist.typed import StressInputs

PANIC_DIE = Die("Panic die", 6)
RELIEF_DIE = Die("Stress relief die", 4)
STRESS = Integer("Stress", 0, 9999)
BREAK_THRESHOLD = 6
ANXIOUS_PENALTY = -2

WOUND_STRESS = 1


class Hardship(NamedTuple):
    """What gives Stress to several colonists at once. One that is `witnessed` spares the Downed."""

    name: str
    stress: int = 1
    witnessed: bool = True


COLONISTS_DEATH = Hardship("A colonist's death", 3)
INSULTING_SPREE = Hardship("An insulting spree")
HARDSHIPS = (
    Hardship("A missed meal", witnessed=False),
    Hardship("A bad night", witnessed=False),
    Hardship("A stranger's death"),
    COLONISTS_DEATH,
    INSULTING_SPREE,
)


class Break(NamedTuple):
    lowest: int
    name: str
    effect: str


ANXIOUS = Break(1, "Anxious", "Dexterity rolls take −2 for an hour.")
EXTREME_BREAK = Break(13, "Extreme Break", "An insulting spree gives each ally 1 Stress.")
BREAKS = (
    ANXIOUS,
    Break(7, "Minor Break", "A binge uses up 3 meals or drugs."),
    Break(10, "Major Break", "A tantrum takes 10 CP from a structure or an item."),
    EXTREME_BREAK,
)


class _StressRoll(Setup[R]):
    stress: int = STRESS.default(0)

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[StressInputs]) -> None: ...
        def but(self, **changes: Unpack[StressInputs]) -> Self: ...  # type: ignore[override]


class PanicCheck(_StressRoll["PanicResult"]):
    """A d6 plus Stress."""

    @property
    def title(self) -> str:
        return "Panic Check"

    def roll(self, source: Source = None) -> "PanicResult":
        return PanicResult(self, PANIC_DIE.throws(1, source))


class PanicResult(NamedTuple):
    setup: PanicCheck
    faces: tuple[int, ...]

    @property
    def stress(self) -> int:
        return self.setup.stress

    @property
    def face(self) -> int:
        return self.faces[0]

    @property
    def dice(self) -> tuple[Thrown, ...]:
        return (Thrown(PANIC_DIE, self.face),)

    @property
    def total(self) -> int:
        return self.face + self.stress

    @property
    def outcome(self) -> Break:
        return max(row for row in BREAKS if self.total >= row.lowest)

    @property
    def verdict(self) -> str:
        return self.outcome.name

    @property
    def working(self) -> str:
        return f"{self.face} + {self.stress} Stress"

    def __str__(self) -> str:
        return f"{self.total} {self.verdict} ({self.working})"


class StressRelief(_StressRoll["ReliefResult"]):
    """The d4 of Stress that one Inspiration removes."""

    @property
    def title(self) -> str:
        return "Stress relief"

    def roll(self, source: Source = None) -> "ReliefResult":
        return ReliefResult(self, RELIEF_DIE.throws(1, source))


class ReliefResult(NamedTuple):
    setup: StressRelief
    faces: tuple[int, ...]

    @property
    def dice(self) -> tuple[Thrown, ...]:
        return (Thrown(RELIEF_DIE, self.total),)

    @property
    def total(self) -> int:
        return self.faces[0]

    @property
    def removed(self) -> int:
        return min(self.total, self.setup.stress)

    @property
    def verdict(self) -> str:
        return f"Removes {self.removed} Stress"

    @property
    def working(self) -> str:
        before = self.setup.stress
        return f"{self.total} on a d4, Stress {before} to {before - self.removed}"

    def __str__(self) -> str:
        return f"{self.verdict} ({self.working})"
