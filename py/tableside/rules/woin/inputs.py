"""The inputs that are particular to d6 pools: dice counts, scores, caps and targets."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

from tableside.rules import notation
from tableside.rules.fields import (
    Choice,
    Field,
    InputError,
    Integer,
    JsonList,
    ListOf,
    Text,
    match_key,
    normalized,
    quoted,
)
from tableside.rules.woin.tables import (
    MOST_DICE,
    MOST_LUCK,
    MOST_TRADED,
    Attribute,
    Modifier,
    Rating,
    Scale,
    Ties,
    dice_for,
)

Cap: TypeAlias = int | Literal["grade", "none"]


def d6_and_bonus(text: str, label: str) -> tuple[int, int] | None:
    """How many d6 some dice notation holds, and its bonus. None if it holds no dice."""
    written = notation.parse(text, label)
    if any(sides != 6 for _, sides in written.dice):
        raise InputError(f"{label}: cannot use {quoted(text)}. This game throws only d6.")
    return (sum(count for count, _ in written.dice), written.bonus) if written.dice else None


class DiceCount(Integer):
    """A number of dice, written `5` or `5d6`."""

    def __init__(self, label: str, low: int = 1, high: int = MOST_DICE) -> None:
        super().__init__(label, low, high)
        self.accepts = f"{low} to {high} dice, such as 5 or 5d6"

    def parse(self, value: object) -> int | None:
        if (count := super().parse(value)) is not None or not isinstance(value, str):
            return count
        # This field's own message says best what it takes.
        with suppress(InputError):
            match d6_and_bonus(value, self.label):
                case (dice, 0):
                    return super().parse(dice)
        return None


class Rated(Field[Rating]):
    """An attribute or a skill. A bare number is a score, `3d6` is dice, and `6 (3d6)` is both."""

    score = Integer("Score", 0, 500)
    count = DiceCount("Dice", low=0)
    both = re.compile(r"([^(\[]+)[(\[]([^)\]]+)[)\]]")

    def __init__(self, label: str) -> None:
        super().__init__(label, f"a score from 0 to {self.score.high}, or dice up to {MOST_DICE}d6")

    def parse(self, value: object) -> Rating | None:
        if isinstance(value, Rating):
            value = self.write(value)
        if isinstance(value, str) and (parts := self.both.fullmatch(normalized(value))):
            return self._agreed(parts[1], parts[2]) or self._agreed(parts[2], parts[1])
        if (score := self.score.parse(value)) is not None:
            return Rating(dice_for(score), score)
        dice = self.count.parse(value)
        return None if dice is None else Rating(dice, None)

    def _agreed(self, written_score: str, written_dice: str) -> Rating | None:
        score, dice = self.score.parse(written_score), self.count.parse(written_dice)
        if score is None or dice is None:
            return None
        if dice != dice_for(score):
            raise InputError(
                f"{self.label}: a score of {score} gives {dice_for(score)}d6, not {dice}d6. "
                "Give just the score, or just the dice."
            )
        return Rating(dice, score)

    def write(self, value: Rating) -> object:
        return str(value) if value.score is None else value.score


class Capped(Field[Cap]):
    count = DiceCount("Cap")

    def __init__(self) -> None:
        super().__init__("Cap", f"a whole number from 1 to {MOST_DICE}, or none")

    def parse(self, value: object) -> Cap | None:
        word = normalized(value) if isinstance(value, str) else value
        if word in ("", "grade"):
            return "grade"
        return "none" if word in (None, "none") else self.count.parse(value)


class _NamedTarget(int):
    """A target given as a benchmark's name. `on_scale` settles its number."""

    name: str


class Target(Integer):
    """A number, or a benchmark as `Difficult` or `Difficult 16`."""

    brackets = str.maketrans("", "", "()[]")

    def __init__(self) -> None:
        super().__init__("Target", 1, 500)
        self.accepts += ", or a benchmark such as Difficult"

    def parse(self, value: object) -> int | None:
        if isinstance(value, _NamedTarget):
            return value
        if (number := super().parse(value)) is not None or not isinstance(value, str):
            return number
        written = match_key(value).translate(self.brackets)
        if written == "trivial":
            raise InputError("Target: a Trivial task needs no roll.")
        for benchmark in (each for scale in Scale for each in scale.benchmarks):
            if written == match_key(str(benchmark)):
                return benchmark.number
            if written == match_key(benchmark.name):
                target = _NamedTarget(benchmark.number)
                target.name = benchmark.name
                return target
        return None


def on_scale(target: int, scale: Scale) -> int:
    """A target's number on a scale, since the scales give the same name different numbers."""
    if not isinstance(target, _NamedTarget):
        return target
    numbers = [each.number for each in scale.benchmarks if each.name == target.name]
    if not numbers:
        raise InputError(f"Target: the {scale} scale has no {target.name}. Give a number.")
    if len(numbers) > 1:
        choices = " or ".join(map(str, numbers))
        raise InputError(f"Target: {target.name} is {choices} on the {scale} scale. Give a number.")
    return numbers[0]


def told_apart(names: Sequence[str]) -> list[str]:
    """The names, with its position after any that stands twice."""
    return [
        name if names.count(name) == 1 else f"{name} ({at})" for at, name in enumerate(names, 1)
    ]


class _NamedDice(Field[tuple[str, int]]):
    def parse(self, value: object) -> tuple[str, int] | None:
        match value:
            case [name, dice]:
                return Text("A condition’s name", 60).read(name), EXTRA.read(dice)
        return None


CONDITIONS = JsonList("Conditions", _NamedDice("A condition", "[name, dice]"), 50, '[["Dazed",-1]]')
ATTRIBUTE = Choice("Attribute used", Attribute, {each.full_name: each for each in Attribute})
EXTRA = DiceCount("Extra dice", -20, 20)
GRADE = Integer("Grade", 1, 100)
LUCK = DiceCount("Luck (LUC dice)", 0, MOST_LUCK)
MODIFIERS = ListOf("Modifiers", Choice("Modifier", Modifier), 24)
NAMES = JsonList("Names", Text("Each name", 60), 100, '["Kara","Bo"]')
SCALE = Choice("Scale", Scale)
SKILL_NAME = Text("Skill name", 60)
SOAK = Integer("SOAK", 0, 100)
STANDING = DiceCount("Standing dice", 0, 20)
TARGET = Target()
TIES = Choice("Ties", Ties)
TRADE = DiceCount("Trade", 0, MOST_TRADED)
