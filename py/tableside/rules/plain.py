"""Plain dice, which belong to neither game."""

from typing import TYPE_CHECKING, NamedTuple, Self, TypedDict, Unpack

from tableside.rules.dice import Die, Source, Thrown
from tableside.rules.fields import LABEL, Field, Integer
from tableside.rules.notation import Notation, parse
from tableside.rules.setup import Setup
from tableside.rules.words import signed


class DiceInputs(TypedDict, total=False):
    """What `Dice` and its `but` accept."""

    notation: Notation | str
    label: str


class _Roll(Field[Notation]):
    """Notation that has at least one die."""

    def parse(self, value: object) -> Notation | None:
        if not isinstance(value, str | Notation):
            return None
        notation = parse(str(value), self.label)
        dice = tuple((count, sides) for count, sides in notation.dice if count)
        # What is written must read back as the same value, within the same limits.
        return parse(str(Notation(dice, notation.bonus)), self.label) if dice else None

    def write(self, value: Notation) -> object:
        return str(value)


NOTATION = _Roll("Roll", "at least one die, such as d20 or 2d10+1d4+3")


class Dice(Setup["DiceResult"]):
    """Any sum of dice and numbers, such as `Dice(notation="2d10+1d4+3")`."""

    notation: Notation = NOTATION.default(Notation(((1, 6),)))
    label: str = LABEL.default("")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[DiceInputs]) -> None: ...
        def but(self, **changes: Unpack[DiceInputs]) -> Self: ...  # type: ignore[override]

    @property
    def title(self) -> str:
        return self.label or str(self.notation)

    @property
    def signed_dice(self) -> tuple[tuple[int, Die], ...]:
        """Each die in the order thrown, after 1 if it is added or -1 if it is subtracted."""
        return tuple(
            (1 if count > 0 else -1, Die(f"d{sides}", sides))
            for count, sides in self.notation.dice
            for _ in range(abs(count))
        )

    @property
    def lowest(self) -> int:
        faces = (min(sign, sign * die.sides) for sign, die in self.signed_dice)
        return sum(faces) + self.notation.bonus

    @property
    def highest(self) -> int:
        faces = (max(sign, sign * die.sides) for sign, die in self.signed_dice)
        return sum(faces) + self.notation.bonus

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2

    def roll(self, source: Source = None) -> "DiceResult":
        thrown = [(sign, die.throw(source)) for sign, die in self.signed_dice]
        total = sum(sign * face for sign, face in thrown) + self.notation.bonus
        return DiceResult(self, tuple(face for _, face in thrown), total)

    def read_total(self, total: int | str) -> "DiceResult":
        """The result of real dice that the player added up, before the bonus."""
        bonus = self.notation.bonus
        on_the_dice = Integer("Total", self.lowest - bonus, self.highest - bonus).read(total)
        return DiceResult(self, (), on_the_dice + bonus)


class DiceResult(NamedTuple):
    """The total of some plain dice. It has no faces if only the total was entered."""

    setup: Dice
    faces: tuple[int, ...]
    total: int

    @property
    def dice(self) -> tuple[Thrown, ...]:
        pairs = zip(self.setup.signed_dice, self.faces, strict=False)
        return tuple(Thrown(die, face) for (_, die), face in pairs)

    @property
    def working(self) -> str:
        bonus = self.setup.notation.bonus
        pairs = zip(self.setup.signed_dice, self.faces, strict=False)
        faces = " ".join(f"{'+' if sign > 0 else '−'} {face}" for (sign, _), face in pairs)
        dice = faces.removeprefix("+ ") or f"{self.total - bonus} on the dice"
        return f"{dice}, {signed(bonus)}" if bonus else dice

    def __str__(self) -> str:
        return f"{self.total} on {self.setup.notation} ({self.working})"
