"""A bare roll such as 4d6+2, which no cap touches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tableside.rules.dice import Die, Source, replay
from tableside.rules.fields import Described, Field, Whole, tidy
from tableside.rules.woin.inputs import D6, DiceCount
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import added, signed

DAMAGE_DIE = Die("damage die", D6.sides)
_POOL = DiceCount("Damage dice")
_BONUS = Whole("Damage bonus", -100, 100)


class Damage(Described):
    pool: int = _POOL.default(2)
    bonus: int = _BONUS.default(0)

    def __init__(self, pool: int = 2, bonus: int = 0) -> None:
        super().__init__(pool=pool, bonus=bonus)

    @staticmethod
    def of(text: str) -> "Damage":
        return DAMAGE.read(text)

    def __str__(self) -> str:
        return f"{self.pool}d6{self.bonus:+}" if self.bonus else f"{self.pool}d6"

    @property
    def title(self) -> str:
        return f"Damage {self}"

    @property
    def mean(self) -> float:
        return self.pool * (D6.sides + 1) / 2 + self.bonus

    def roll(self, source: Source = None) -> "DamageResult":
        faces = DAMAGE_DIE.throws(self.pool, source)
        return DamageResult(self, faces, sum(faces) + self.bonus)

    def read(self, dice: Sequence[int] | str) -> "DamageResult":
        return replay(self.roll, dice)

    def read_total(self, total: int | str) -> "DamageResult":
        """The result of real dice that the player added up, before the bonus."""
        dice = Whole("Total", self.pool, D6.sides * self.pool).read(total)
        return DamageResult(self, (), dice + self.bonus)


@dataclass(frozen=True)
class DamageResult:
    damage: Damage
    faces: tuple[int, ...]
    total: int

    @property
    def working(self) -> str:
        dice = added(self.faces) or f"{self.total - self.damage.bonus} on the dice"
        return f"{dice}, {signed(self.damage.bonus)}" if self.damage.bonus else dice

    def __str__(self) -> str:
        return f"{self.total} damage ({self.working})"


class _Expression(Field[Damage]):
    # In a link, a plus sign arrives as a space.
    pattern = re.compile(r"(\d*) *d6(?: *([+ -] *\d+))?")

    def parse(self, value: object) -> Damage | None:
        if isinstance(value, Damage):
            return value
        if not isinstance(value, str) or not (match := self.pattern.fullmatch(tidy(value))):
            return None
        pool, bonus = _POOL.parse(match[1] or 1), _BONUS.parse(match[2] or 0)
        return None if pool is None or bonus is None else Damage(pool, bonus)

    def write(self, value: Damage) -> object:
        return str(value)


DAMAGE = _Expression("Damage", f"dice such as 4d6+2, up to {MOST_DICE}d6±{_BONUS.high}")
