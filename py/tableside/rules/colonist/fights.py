"""The small rolls of a fight: initiative, Major Injuries and medicine."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

from tableside.rules.colonist.damage import VIGOR
from tableside.rules.colonist.tables import Tier
from tableside.rules.dice import Die, Source, Thrown
from tableside.rules.fields import Choice
from tableside.rules.setup import Setup

if TYPE_CHECKING:
    from tableside.rules.colonist.typed import HealingInputs

INITIATIVE_DIE = Die("initiative die", 10)
PLAYERS_FIRST_FROM = 6
INJURY_DIE = Die("injury die", 10)
PART_DIE = Die("body part die", 4)
_TIER = Choice("The tier", Tier)


class Initiative(Setup["InitiativeResult"]):
    """One d10 for the whole group."""

    @property
    def title(self) -> str:
        return "Initiative"

    def roll(self, source: Source = None) -> "InitiativeResult":
        return InitiativeResult(self, INITIATIVE_DIE.throws(1, source))


class InitiativeResult(NamedTuple):
    setup: Initiative
    faces: tuple[int, ...]

    @property
    def dice(self) -> tuple[Thrown, ...]:
        return (Thrown(INITIATIVE_DIE, self.total),)

    @property
    def total(self) -> int:
        return self.faces[0]

    @property
    def players_first(self) -> bool:
        return self.total >= PLAYERS_FIRST_FROM

    @property
    def verdict(self) -> str:
        return "Players go first" if self.players_first else "Enemies go first"

    @property
    def working(self) -> str:
        return f"{self.total} on a d10, and the players need {PLAYERS_FIRST_FROM}"

    def __str__(self) -> str:
        return f"{self.verdict} ({self.working})"


class Injury(NamedTuple):
    """A row of the Major Injury table, from its `lowest` face."""

    lowest: int
    name: str
    effect: str


SEVERED = Injury(
    10,
    "Severed",
    "A d4 picks the part. A hand (1) is a Bane on Shooting, Crafting and Medical, and an arm (2) "
    "is two. Without a leg (3) they cannot move. The head (4) kills.",
)
INJURIES = (
    Injury(1, "Bleeding", "Takes 1 damage each round until tended."),
    Injury(4, "Stunned", "Loses the next turn."),
    Injury(5, "Slowed", "Moving costs more, for an hour."),
    Injury(
        6, "Concussion", "Mind checks are Impaired, and their skills add nothing, until tended."
    ),
    Injury(7, "Lung injury", "Vigor checks take a Bane."),
    Injury(8, "Heart injury", "Bleeds out in half the time."),
    Injury(9, "Eye or ear injury", "Shooting takes a lasting Bane."),
    SEVERED,
)
BODY_PARTS = ("hand", "arm", "leg", "head")


def wounds_tended(tier: Tier | str) -> int | None:
    """How many wounds a Medical check tends. None is all of them."""
    return {Tier.STRUGGLE: 1, Tier.SUCCESS: 2, Tier.TRIUMPH: None}[_TIER.read(tier)]


def hours_to_bleed_out(vigor: int | str, *, has_heart_injury: bool = False) -> float:
    """How long the Downed live unless they are tended."""
    return max(VIGOR.read(vigor), 1) / (2 if has_heart_injury else 1)


class MajorInjury(Setup["InjuryResult"]):
    """The d10 that an attack's Triumph earns, and on a 10 a d4 for the part."""

    @property
    def title(self) -> str:
        return "Major Injury"

    def roll(self, source: Source = None) -> "InjuryResult":
        face = INJURY_DIE.throw(source)
        part = PART_DIE.throws(1, source) if face == SEVERED.lowest else ()
        return InjuryResult(self, (face, *part))


class InjuryResult(NamedTuple):
    setup: MajorInjury
    faces: tuple[int, ...]

    @property
    def dice(self) -> tuple[Thrown, ...]:
        return tuple(map(Thrown, (INJURY_DIE, PART_DIE), self.faces))

    @property
    def total(self) -> int:
        return self.faces[0]

    @property
    def outcome(self) -> Injury:
        return max(row for row in INJURIES if self.total >= row.lowest)

    @property
    def part(self) -> str | None:
        return BODY_PARTS[self.faces[1] - 1] if self.outcome is SEVERED else None

    @property
    def verdict(self) -> str:
        return f"{self.outcome.name} {self.part}" if self.part else self.outcome.name

    @property
    def working(self) -> str:
        return ", then ".join(f"{each.face} on a d{each.die.sides}" for each in self.dice)

    def __str__(self) -> str:
        return f"{self.verdict} ({self.working})"


class Medicine(StrEnum):
    HERBAL = "herbal"
    INDUSTRIAL = "industrial"
    GLITTERWORLD = "glitterworld"

    @property
    def die(self) -> Die:
        sides = {Medicine.HERBAL: 4, Medicine.INDUSTRIAL: 8, Medicine.GLITTERWORLD: 12}
        return Die("medicine die", sides[self])


class Healing(Setup["HealingResult"]):
    """The HP that a dose of medicine restores."""

    medicine: Medicine = Choice("Medicine", Medicine).default(Medicine.HERBAL)

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[HealingInputs]) -> None: ...
        def but(self, **changes: Unpack[HealingInputs]) -> Self: ...  # type: ignore[override]

    @property
    def title(self) -> str:
        return f"{self.medicine.title()} medicine"

    def roll(self, source: Source = None) -> "HealingResult":
        return HealingResult(self, self.medicine.die.throws(1, source))


class HealingResult(NamedTuple):
    setup: Healing
    faces: tuple[int, ...]

    @property
    def dice(self) -> tuple[Thrown, ...]:
        return (Thrown(self.setup.medicine.die, self.total),)

    @property
    def total(self) -> int:
        return self.faces[0]

    @property
    def verdict(self) -> str:
        return f"Heals {self.total} HP"

    @property
    def working(self) -> str:
        return f"{self.total} on a d{self.setup.medicine.die.sides}"

    def __str__(self) -> str:
        return f"{self.verdict} ({self.working})"
