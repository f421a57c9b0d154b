"""The inputs that are particular to d6 pools: dice counts, scores and caps."""

import re
from typing import Literal, TypeAlias

from tableside.rules.dice import Die
from tableside.rules.fields import Field, Text, Whole, tidy
from tableside.rules.woin.tables import MOST_DICE, Rating, dice_for

D6 = Die("d6", 6)
TARGET = Whole("Target", 1, 500)
SKILL_NAME = Text("Skill name", 60)
GRADE = Whole("Grade", 1, 100)

Cap: TypeAlias = int | Literal["grade", "none"]


class DiceCount(Whole):
    """A number of dice, written `5` or `5d6`."""

    pattern = re.compile(r"(\+?) *(\d{1,15})(?: *d6)?")

    def __init__(self, label: str, low: int = 1) -> None:
        super().__init__(label, low, MOST_DICE)
        self.accepts = f"{low} to {MOST_DICE} dice, such as 5 or 5d6"


class Rated(Field[Rating]):
    """An attribute or a skill: a bare number is a score, and `3d6` is dice."""

    score = Whole("Score", 0, 500)
    count = DiceCount("Dice", low=0)

    def __init__(self, label: str) -> None:
        super().__init__(label, f"a score from 0 to {self.score.high}, or dice up to {MOST_DICE}d6")

    def parse(self, value: object) -> Rating | None:
        if isinstance(value, Rating):
            value = self.write(value)
        if (score := self.score.parse(value)) is not None:
            return Rating(dice_for(score), score)
        dice = self.count.parse(value)
        return None if dice is None else Rating(dice, None)

    def write(self, value: Rating) -> object:
        return str(value) if value.score is None else value.score


class Capped(Field[Cap]):
    count = DiceCount("Cap")

    def __init__(self) -> None:
        super().__init__("Cap", f"a whole number from 1 to {MOST_DICE}, or none")

    def parse(self, value: object) -> Cap | None:
        word = tidy(value) if isinstance(value, str) else value
        if word in ("", "grade"):
            return "grade"
        return "none" if word in (None, "none") else self.count.parse(value)
