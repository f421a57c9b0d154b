"""Some d6 with exploding LUC dice: what every roll of this game throws."""

from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from tableside.rules.dice import FACES, Die, Source
from tableside.rules.fields import InputError, Integer
from tableside.rules.woin.tables import HIGHEST_TOTAL
from tableside.rules.words import added

D6 = Die("d6", 6)
LUC_DIE = Die("LUC die", 6)
LUC_RETHROW = Die("rethrow of the LUC die", 6)

_D6_MEAN = Fraction(7, 2)
# A LUC die is thrown 6/5 times on average.
LUC_MEAN = _D6_MEAN * Fraction(6, 5)


class DiceSet(NamedTuple):
    """How many d6 and LUC dice to throw."""

    size: int
    luck: int = 0
    die: Die = D6
    # Where several throw at once, this goes after the name of each die, as in ` for Kara`.
    whose: str = ""

    def __str__(self) -> str:
        return f"{self.size}d6 + {self.luck} LUC" if self.luck else f"{self.size}d6"

    @property
    def is_empty(self) -> bool:
        return not (self.size or self.luck)

    @property
    def named_dice(self) -> tuple[Die, ...]:
        """Its ordinary die, its LUC die, and the rethrow of that."""
        dice = self.die, LUC_DIE, LUC_RETHROW
        return tuple(Die(it.name + self.whose, it.sides) for it in dice) if self.whose else dice

    def mean(self) -> Fraction:
        return self.size * _D6_MEAN + self.luck * LUC_MEAN

    def roll(self, source: Source) -> "Throw":
        return self.complete((), (), source)

    def complete(
        self, dice: tuple[int, ...], luck: tuple[tuple[int, ...], ...], source: Source
    ) -> "Throw":
        """Keep the dice that are on the table, and throw those that are missing."""
        die, first, again = self.named_dice
        dice = dice[: self.size] + die.throws(max(self.size - len(dice), 0), source)
        more = (_explode(first, again, source) for _ in range(self.luck - len(luck)))
        luck = (*luck[: self.luck], *more)
        return Throw(self, dice, luck, sum(dice) + sum(map(sum, luck)))

    def read_total(self, total: int | str) -> "Throw":
        highest = HIGHEST_TOTAL if self.luck else self.die.sides * self.size
        return Throw(self, (), (), Integer("Total", self.size + self.luck, highest).read(total))


def _explode(first: Die, again: Die, source: Source) -> tuple[int, ...]:
    faces = [first.throw(source)]
    while faces[-1] == LUC_DIE.sides:
        # No fair die gets this far, and a source that only gives sixes would never stop.
        if len(faces) == FACES.most:
            raise InputError(
                f"A LUC die showed {FACES.most:,} sixes in a row. "
                "It is thrown again on each 6, so its source must give another face."
            )
        faces.append(again.throw(source))
    return tuple(faces)


class Throw(NamedTuple):
    """Dice as they fell. Given just a total, it holds no dice."""

    dice_set: DiceSet
    dice: tuple[int, ...]
    luck_dice: tuple[tuple[int, ...], ...]
    total: int

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, in the order thrown."""
        return (*self.dice, *chain.from_iterable(self.luck_dice))

    @property
    def working(self) -> str:
        """The faces as a sum. Empty if there are none."""
        luck = (f"LUC {added(throws)}" for throws in self.luck_dice)
        return ", ".join(filter(None, (added(self.dice), *luck)))

    def fix(self, dice_set: DiceSet, source: Source) -> "Throw":
        """The same dice for a corrected set: throw those it lacks, or drop the last."""
        if self.faces or self.dice_set.is_empty:
            return dice_set.complete(self.dice, self.luck_dice, source)
        more = dice_set._replace(
            size=dice_set.size - self.dice_set.size, luck=dice_set.luck - self.dice_set.luck
        )
        if more.size < 0 or more.luck < 0:
            raise InputError(
                "Only the total was entered, so no die can be taken out. Undo, and enter it again."
            )
        return dice_set.read_total(self.total + more.roll(source).total)
