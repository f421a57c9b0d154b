"""The dice of a check, the modes of throwing them, and the terms that are added to them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from tableside.rules.colonist.tables import Tier
from tableside.rules.dice import Die, Verdict
from tableside.rules.words import signed

BASE_DIE = Die("Base Die", 10)
STORY_DIE = Die("Story Die", 10)
EXTRA_DIE = Die("extra die", 10)
PUSH_DIE = Die("Push die", 6)
INSPIRATION_DIE = Die("Inspiration die", 6)
PANIC_FACE = 1

Outcome: TypeAlias = Tier | Verdict


class Mode(StrEnum):
    NORMAL = "normal"
    AUGMENTED = "augmented"
    IMPAIRED = "impaired"

    def combined_with(self, other: "Mode") -> "Mode":
        """Ruling 2: Augmented and Impaired together make a plain check."""
        modes = {self, other} - {Mode.NORMAL}
        return modes.pop() if len(modes) == 1 else Mode.NORMAL

    @property
    def explained(self) -> str:
        """What Augmented or Impaired does, in words."""
        return f"{self.title()}: {'best' if self is Mode.AUGMENTED else 'worst'} two of 3d10"

    @property
    def dice(self) -> tuple[Die, ...]:
        return (BASE_DIE, STORY_DIE) if self is Mode.NORMAL else (BASE_DIE, STORY_DIE, EXTRA_DIE)

    def kept(self, ascending: Sequence[int]) -> Sequence[int]:
        """The two that count, of dice in order from lowest to highest."""
        return ascending[:2] if self is Mode.IMPAIRED else ascending[-2:]


class StoryDie(StrEnum):
    TWIST = "twist"
    COMPLICATION = "complication"

    @property
    def label(self) -> str:
        return "Twist of Fate" if self is StoryDie.TWIST else "Complication"


class Term(NamedTuple):
    """Something added to the two d10."""

    name: str
    amount: int

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.name}"


@cache
def kept_sums(mode: Mode) -> Mapping[int, int]:
    """How many of the possible throws keep each sum."""
    throws = product(*(range(1, die.sides + 1) for die in mode.dice))
    return Counter(sum(mode.kept(sorted(faces))) for faces in throws)
