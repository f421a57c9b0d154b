"""A dice pool: its fields, its odds and its result."""

from collections import Counter
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self, Unpack

from tableside.rules.dice import Source, Verdict
from tableside.rules.distribution import Distribution
from tableside.rules.fields import LABEL, Choice, Flag, InputError, Integer, Nullable
from tableside.rules.woin import inputs, odds, tables
from tableside.rules.woin.damage import DAMAGE, Damage
from tableside.rules.woin.inputs import Cap, Capped, Rated
from tableside.rules.woin.result import SingleThrow
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.sizing import Sizing
from tableside.rules.woin.tables import (
    SIXES_TO_HIT,
    Attribute,
    Benchmark,
    Gear,
    Modifier,
    Rating,
    Scale,
    Ties,
)
from tableside.rules.woin.throws import DiceSet
from tableside.rules.words import counted

if TYPE_CHECKING:
    from tableside.rules.woin.typed import PoolInputs


class Pool(PoolSetup["PoolResult"]):
    """A pool that is set up and ready to roll."""

    attribute: Rating = Rated("Attribute").default(Rating())
    skill: Rating = Rated("Skill").default(Rating())
    uses: Attribute | None = Nullable(inputs.ATTRIBUTE).default(None)
    trained: str = inputs.SKILL_NAME.default("")
    gear: Gear = Choice("Gear", Gear).default(Gear.STANDARD)
    grade: int = inputs.GRADE.default(tables.STARTING_GRADE)
    cap: Cap = Capped().default("grade")
    standing: int = inputs.STANDING.default(0)
    extra: int = inputs.EXTRA.default(0)
    modifiers: tuple[Modifier, ...] = inputs.MODIFIERS.default(())
    conditions: tuple[tuple[str, int], ...] = inputs.CONDITIONS.default(())
    luck: int = inputs.LUCK.default(0)
    target: int | None = Nullable(inputs.TARGET).default(None)
    attack: bool = Flag("Attack").default(False)
    damage: Damage | None = Nullable(DAMAGE).default(None)
    trade: int = inputs.TRADE.default(0)
    soak: int = inputs.SOAK.default(0)
    vital: int | None = Nullable(Integer("VITAL DEFENSE", 1, inputs.TARGET.high)).default(None)
    scale: Scale = inputs.SCALE.default(Scale.ACCURATE)
    ties: Ties = inputs.TIES.default(Ties.SUCCEED)
    gearmasters: bool = Flag("Gearmasters").default(False)
    cinematic: bool = Flag("Cinematic Mode").default(False)
    label: str = LABEL.default("")

    SITUATION = ("extra", "modifiers", "luck", "trade")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[PoolInputs]) -> None: ...
        def but(self, **changes: Unpack[PoolInputs]) -> Self: ...  # type: ignore[override]

    def __post_init__(self) -> None:
        vars(self)["target"] = self.target and inputs.on_scale(self.target, self.scale)
        if self._before_trade > tables.MOST_DICE:
            raise InputError(
                f"A pool holds {tables.MOST_DICE} dice at most, not {self._before_trade}. "
                "Lower the attribute, skill, cap or extra dice."
            )

    @property
    def tested(self) -> str:
        """The attribute and the skill by name, where they have one."""
        return " + ".join(filter(None, (self.uses and self.uses.upper(), self.trained)))

    @property
    def title(self) -> str:
        return self.label or self.tested or f"{self.size}d6"

    @cached_property
    def _sizing(self) -> Sizing:
        cap = tables.cap_for(self.grade) if self.cap == "grade" else self.cap
        return Sizing(
            self.attribute.dice,
            self.skill.dice,
            self.gear,
            cap=None if cap == "none" else cap,
            grade=self.grade if self.cap == "grade" else None,
            after_cap=(
                (self.standing, "exploit"),
                *((each.dice * n, each.label) for each, n in Counter(self.modifiers).items()),
                *((dice, name) for name, dice in self.conditions),
                (self.extra, "extra"),
            ),
            gearmasters=self.gearmasters,
            cinematic=self.cinematic,
        )

    @property
    def gear_dice(self) -> int:
        return self._sizing.gear_dice

    @cached_property
    def _before_trade(self) -> int:
        return self._sizing.size

    @property
    def traded(self) -> int:
        """The dice that go to damage. Only an attack trades."""
        return self.trade if self.attack else 0

    @property
    def most_trade(self) -> int:
        """The largest trade that can be made. It must leave one attack die (ruling 9)."""
        if not self.attack:
            return 0
        room = tables.MOST_DICE - (self.damage.pool if self.damage else 0)
        return max(min(self._before_trade - 1, tables.MOST_TRADED, room), 0)

    @cached_property
    def size(self) -> int:
        """The dice to throw after the trade, LUC dice aside."""
        return max(self._before_trade - self.traded, 0)

    @property
    def dice_set(self) -> DiceSet:
        return DiceSet(self.size, self.luck)

    @property
    def static_value(self) -> int:
        return tables.static_value(self.size)

    @cached_property
    def building(self) -> str:
        """How the pool comes to its size, in the order that the rules apply."""
        steps = ", ".join(self._sizing.steps(self.traded))
        return f"{steps}: {self.dice_set}" if steps else str(self.dice_set)

    @property
    def problem(self) -> str | None:
        if self.traded > self.most_trade:
            reason = (
                "A trade must leave one attack die"
                if not self.size
                else f"Damage holds {tables.MOST_DICE} dice at most"
            )
            most = counted(self.most_trade, "die", "dice")
            return f"{reason}, so this attack can trade {most}, not {self.trade}."
        if self.dice_set.is_empty:
            # Ruling 4: say why, and do not invent a die.
            return f"No dice to throw ({self.building}). Set an attribute, add dice or spend LUC."
        return None

    def totals(self, below: int) -> Distribution:
        """The distribution of totals. With LUC it is exact for those under `below`."""
        limit = Integer("Below", 1, tables.HIGHEST_TOTAL).read(below)
        return odds.totals(self.size, self.luck, limit)

    def chance(self, target: int | str) -> Fraction:
        """The chance to succeed against any target."""
        return 1 - self._falls_short(inputs.on_scale(inputs.TARGET.read(target), self.scale))

    def _falls_short(self, target: int) -> Fraction:
        needed = self.ties.needed(target)
        if self.attack:
            return odds.attack_misses(self.size, self.luck, needed)
        return odds.totals(self.size, self.luck, needed).below(needed)

    def odds(self) -> dict[str, Fraction]:
        """The chances against this pool's own target. Empty if it has none."""
        if self.target is None:
            return {}
        failure = self._falls_short(self.target)
        return {Verdict.SUCCESS: 1 - failure, Verdict.FAILURE: failure}

    @cached_property
    def damage_roll(self) -> Damage | None:
        """What a hit rolls: the weapon and the traded dice, against the victim's SOAK."""
        if self.damage is None or self.traded > self.most_trade:
            return None
        return self.damage.but(pool=self.damage.pool + self.traded, soak=self.soak)

    def mean_damage(self) -> Fraction | None:
        """The expected damage after SOAK, with a miss as 0. It takes a target and a damage roll."""
        if self.target is None or (damage := self.damage_roll) is None:
            return None
        return self.chance(self.target) * damage.mean()

    def trades(self) -> dict[int, Fraction]:
        """The expected damage for each trade that can be made, from 0 up."""
        return dict(_trades(self.but(trade=0)))

    @cached_property
    def best_trade(self) -> int | None:
        """The trade with the most expected damage. Of equals, it is the smallest."""
        means = self.trades()
        return max(means, key=means.__getitem__, default=None)

    def _throw(self, source: Source) -> "PoolResult":
        return PoolResult(self, self.dice_set.roll(source))

    def read_total(self, total: int | str) -> "PoolResult":
        """The result of real dice that the player added up."""
        self.require_rollable()
        return PoolResult(self, self.dice_set.read_total(total))


@lru_cache(maxsize=64)
def _trades(pool: Pool) -> dict[int, Fraction]:
    means = {trade: pool.but(trade=trade).mean_damage() for trade in range(pool.most_trade + 1)}
    return {trade: mean for trade, mean in means.items() if mean is not None}


class PoolResult(SingleThrow[Pool]):
    """A rolled pool."""

    __slots__ = ()

    @property
    def sixes(self) -> int:
        """Ruling 6: a LUC die's first throw counts, and its rethrows do not."""
        return self.dice.count(6) + sum(throws[0] == 6 for throws in self.luck_dice)

    def reaches(self, target: int) -> bool:
        return self.total >= self.setup.ties.needed(target)

    @property
    def reaches_vital(self) -> bool | None:
        """Whether the total reaches VITAL DEFENSE. None if that is not known."""
        return None if self.setup.vital is None else self.reaches(self.setup.vital)

    @property
    def sure_hit(self) -> bool:
        return self.setup.attack and self.sixes >= SIXES_TO_HIT

    @property
    def critical(self) -> bool:
        return self.sure_hit and self.setup.target is not None and self.reaches(self.setup.target)

    @property
    def inflicts(self) -> bool:
        """Whether the GM names a condition: after a critical, or a called shot with effect."""
        return self.critical or (self._tests_vital and self.reaches_vital is not False)

    @property
    def outcome(self) -> Verdict | None:
        if self.setup.target is None:
            return None
        hit = self.sure_hit or self.reaches(self.setup.target)
        return Verdict.SUCCESS if hit else Verdict.FAILURE

    @property
    def margin(self) -> int | None:
        return None if self.setup.target is None else self.total - self.setup.target

    @property
    def best(self) -> Benchmark | None:
        """The hardest benchmark that the total reaches."""
        benchmarks = reversed(self.setup.scale.benchmarks)
        return next((each for each in benchmarks if self.reaches(each.number)), None)

    @property
    def verdict(self) -> str:
        if self.margin is None:
            return str(self.best or f"Below {self.setup.scale.benchmarks[0]}")
        if self.sure_hit and not self.critical:
            return "Hit on sixes"
        how = f"by {abs(self.margin)}" if self.margin else "on a tie"
        return f"{self._outcome_name} {how}"

    @property
    def _outcome_name(self) -> str:
        if self.critical:
            return "Critical"
        good, bad = ("Hit", "Miss") if self.setup.attack else ("Success", "Failure")
        return good if self.outcome is Verdict.SUCCESS else bad

    @property
    def notes(self) -> tuple[str, ...]:
        """The attack's sixes, a called shot's effect, and the rulings that bore on this outcome."""
        return tuple(filter(None, (self._sixes_note, self._called_shot_note, self._tie_note)))

    @property
    def _sixes_note(self) -> str | None:
        if self.sure_hit:
            effect = "a critical hit" if self.critical else "a hit, whatever the total"
            return f"{counted(self.sixes, 'six', 'sixes')}: {effect}."
        if self.setup.attack and not self.faces:
            return "Only the total is known, so sixes were not counted."
        if self.setup.attack and self.faces.count(6) >= SIXES_TO_HIT:
            return "A LUC rethrow is not one of the three sixes."
        return None

    @property
    def _tests_vital(self) -> bool:
        """Whether this is a called shot that has not missed."""
        return Modifier.CALLED_SHOT in self.setup.modifiers and self.outcome is not Verdict.FAILURE

    @property
    def _called_shot_note(self) -> str | None:
        if not self._tests_vital:
            return None
        if self.setup.vital is None:
            return f"The called shot has its effect only if {self.total} reaches VITAL DEFENSE."
        if self.reaches_vital:
            return f"The called shot reaches VITAL DEFENSE {self.setup.vital}: its effect applies."
        return f"The called shot does not reach VITAL DEFENSE {self.setup.vital}: no effect."

    @property
    def _tie_note(self) -> str | None:
        pool = self.setup
        deciding = [pool.target] if pool.target else [each.number for each in pool.scale.benchmarks]
        ties_target = self.total in deciding and not self.sure_hit
        ties_vital = self._tests_vital and self.total == pool.vital
        return pool.ties.note if ties_target or ties_vital else None

    def __str__(self) -> str:
        against = f" vs {self.setup.target}" if self.setup.target else ""
        return f"{self.total}{against}: {self.verdict} ({self.working})"

    def fix(self, pool: Pool, source: Source = None) -> "PoolResult":
        """Read the same dice for a corrected pool: throw those it lacks, or drop the last."""
        self.setup.require_correction(pool)
        return PoolResult(pool, self.throw.fix(pool.dice_set, source))
