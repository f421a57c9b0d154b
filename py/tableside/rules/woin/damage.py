"""A damage roll such as 4d6+2, which no cap touches."""

from fractions import Fraction
from typing import TYPE_CHECKING, Self, TypedDict, Unpack

from tableside.rules.dice import Die, Source
from tableside.rules.fields import LABEL, Field, InputError, Integer
from tableside.rules.woin import odds
from tableside.rules.woin.inputs import LUCK, SOAK, DiceCount, d6_and_bonus
from tableside.rules.woin.result import SingleThrow
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.woin.throws import DiceSet
from tableside.rules.words import signed

DAMAGE_DIE = Die("damage die", 6)
_POOL = DiceCount("Damage dice")
BONUS = Integer("Damage bonus", -100, 100)


def after_soak(damage: int, soak: int) -> int:
    return max(damage - soak, 0)


class DamageInputs(TypedDict, total=False):
    pool: int | str
    bonus: int | str
    luck: int | str
    soak: int | str
    label: str


class Damage(PoolSetup["DamageResult"]):
    """Damage dice and a bonus, with any LUC dice and the victim's SOAK."""

    pool: int = _POOL.default(2)
    bonus: int = BONUS.default(0)
    luck: int = LUCK.default(0)
    soak: int = SOAK.default(0)
    label: str = LABEL.default("")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[DamageInputs]) -> None: ...
        def but(self, **changes: Unpack[DamageInputs]) -> Self: ...  # type: ignore[override]

    @staticmethod
    def of(text: str) -> "Damage":
        return DAMAGE.read(text)

    def __str__(self) -> str:
        return f"{self.pool}d6{self.bonus:+}" if self.bonus else f"{self.pool}d6"

    @property
    def title(self) -> str:
        return self.label or f"Damage {self}"

    @property
    def dice_set(self) -> DiceSet:
        return DiceSet(self.pool, self.luck, DAMAGE_DIE)

    def mean(self) -> Fraction:
        """The expected damage after SOAK."""
        absorbed = self.soak - self.bonus
        mean = self.dice_set.mean() - absorbed
        if absorbed <= self.pool + self.luck:
            return mean
        # That mean counts the low throws as negative damage, so add back what they fall short by.
        return mean + odds.totals(self.pool, self.luck, absorbed).shortfall(absorbed)

    def _throw(self, source: Source) -> "DamageResult":
        return DamageResult(self, self.dice_set.roll(source))

    def read_total(self, total: int | str) -> "DamageResult":
        """The result of real dice that the player added up, before the bonus."""
        return DamageResult(self, self.dice_set.read_total(total))


class DamageResult(SingleThrow[Damage]):
    """Rolled damage."""

    __slots__ = ()

    @property
    def total(self) -> int:
        """The damage before SOAK. It stops at 0 (ruling 8)."""
        return max(self.throw.total + self.setup.bonus, 0)

    @property
    def dealt(self) -> int:
        """The damage after SOAK, which comes off HEALTH."""
        return after_soak(self.total, self.setup.soak)

    @property
    def outcome(self) -> None:
        return None

    @property
    def verdict(self) -> str:
        return f"{self.dealt} damage"

    @property
    def notes(self) -> tuple[str, ...]:
        if self.throw.total + self.setup.bonus < 0:
            return ("Damage stops at 0.",)
        return ("SOAK stops all of it.",) if self.total and not self.dealt else ()

    @property
    def working(self) -> str:
        steps = [self.throw.working or f"{self.throw.total} on the dice"]
        if self.setup.bonus:
            steps.append(signed(self.setup.bonus))
        if self.setup.soak:
            steps.append(f"{signed(-self.setup.soak)} SOAK")
        return ", ".join(steps)

    def __str__(self) -> str:
        return f"{self.verdict} ({self.working})"

    def fix(self, damage: Damage, source: Source = None) -> "DamageResult":
        """Read the same dice for corrected damage: throw those it lacks, or drop the last."""
        self.setup.require_correction(damage)
        return DamageResult(damage, self.throw.fix(damage.dice_set, source))


class _WeaponDamage(Field[Damage]):
    """Damage as a sheet prints it: just dice and a bonus."""

    def parse(self, value: object) -> Damage | None:
        if isinstance(value, Damage):
            if value.luck or value.soak or value.label:
                raise InputError("A weapon’s damage is dice and a bonus: no LUC, SOAK or label.")
            return value
        if not isinstance(value, str) or not (written := d6_and_bonus(value, self.label)):
            return None
        pool, bonus = _POOL.parse(written[0]), BONUS.parse(written[1])
        return None if pool is None or bonus is None else Damage(pool=pool, bonus=bonus)

    def write(self, value: Damage) -> object:
        return str(value)


DAMAGE = _WeaponDamage("Damage", f"dice such as 4d6+2, up to {MOST_DICE}d6±{BONUS.high}")
