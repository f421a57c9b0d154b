"""A dice pool: how it is built, its odds and its result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import chain

from tableside.rules.dice import Die, Source, Verdict, replay
from tableside.rules.distribution import Distribution, opposite
from tableside.rules.fields import LABEL, Choice, Described, Flag, InputError, Many, Maybe, Whole
from tableside.rules.woin import odds, tables
from tableside.rules.woin.damage import DAMAGE, Damage
from tableside.rules.woin.inputs import D6, GRADE, SKILL_NAME, TARGET, Cap, Capped, Rated
from tableside.rules.woin.tables import Attribute, Benchmark, Gear, Modifier, Rating, Scale
from tableside.rules.words import added, counted, signed

LUC_DIE = Die("LUC die", 6)
LUC_RETHROW = Die("rethrow of the LUC die", 6)
MOST_LUCK = 20
HIGHEST_TOTAL = 2000


class Ties(StrEnum):
    SUCCEED = "succeed"
    FAIL = "fail"


class Pool(Described):
    """A pool that is set up and ready to roll."""

    attribute: Rating = Rated("Attribute").default(Rating())
    skill: Rating = Rated("Skill").default(Rating())
    uses: Attribute | None = Maybe(Choice("Attribute used", Attribute)).default(None)
    trained: str = SKILL_NAME.default("")
    gear: Gear = Choice("Gear", Gear).default(Gear.STANDARD)
    grade: int = GRADE.default(tables.STARTING_GRADE)
    cap: Cap = Capped().default("grade")
    extra: int = Whole("Extra dice", -20, 20).default(0)
    modifiers: tuple[Modifier, ...] = Many("Modifiers", Choice("Modifier", Modifier), 24).default(
        ()
    )
    luck: int = Whole("Luck (LUC dice)", 0, MOST_LUCK).default(0)
    target: int | None = Maybe(TARGET).default(None)
    attack: bool = Flag("Attack").default(False)
    damage: Damage | None = Maybe(DAMAGE).default(None)
    scale: Scale = Choice("Scale", Scale).default(Scale.ACCURATE)
    ties: Ties = Choice("Ties", Ties).default(Ties.SUCCEED)
    gearmasters: bool = Flag("Gearmasters").default(False)
    cinematic: bool = Flag("Cinematic Mode").default(False)
    label: str = LABEL.default("")

    SITUATION = ("extra", "modifiers", "luck")

    def __post_init__(self) -> None:
        if self.size > tables.MOST_DICE:
            raise InputError(
                f"A pool holds {tables.MOST_DICE} dice at most, not {self.size}. "
                "Lower the attribute, skill, cap or extra dice."
            )

    @property
    def tested(self) -> str:
        """The attribute and the skill by name, where they have one."""
        return " + ".join(filter(None, (self.uses and self.uses.upper(), self.trained)))

    @property
    def title(self) -> str:
        return self.label or self.tested or f"{self.size}d6"

    @property
    def gear_dice(self) -> int:
        """Equipment gives no more dice than the skill does, outside Cinematic Mode."""
        return self.gear.dice if self.cinematic else min(self.gear.dice, self.skill.dice)

    @property
    def _before_cap(self) -> int:
        return self.attribute.dice + self.skill.dice + (0 if self.gearmasters else self.gear_dice)

    @property
    def _after_cap(self) -> int:
        cap = tables.cap_for(self.grade) if self.cap == "grade" else self.cap
        return self._before_cap if cap == "none" else min(self._before_cap, cap)

    @cached_property
    def size(self) -> int:
        """The dice to throw, LUC dice aside."""
        on_top = self.extra + (self.gear_dice if self.gearmasters else 0)
        return max(self._after_cap + on_top + sum(each.dice for each in self.modifiers), 0)

    @property
    def static_value(self) -> int:
        return tables.static_value(self.size)

    @property
    def building(self) -> str:
        """How the pool comes to its size, in the order that the rules apply."""
        held = f" ({self.gear.title()} held to skill)" if self.gear_dice < self.gear.dice else ""
        gear = f"{signed(self.gear_dice)} gear{held}" if self.gear.dice else ""
        base = added([self.attribute.dice, self.skill.dice])
        if gear and not self.gearmasters:
            base += f" {gear[0]} {gear[1:]}"
        steps = [f"{base} = {self._before_cap}".replace("-", "−")]
        if self._after_cap < self._before_cap:
            reason = f" by grade {self.grade}" if self.cap == "grade" else ""
            steps.append(f"capped at {self._after_cap}{reason}")
        if gear and self.gearmasters:
            steps.append(gear)
        steps += (
            f"{signed(modifier.dice * count)} {modifier.called}"
            for modifier, count in Counter(self.modifiers).items()
        )
        if self.extra:
            steps.append(f"{signed(self.extra)} extra")
        luck = f" + {self.luck} LUC" if self.luck else ""
        return f"{', '.join(steps)}: {self.size}d6{luck}"

    def needed(self, target: int) -> int:
        """The lowest total that succeeds. Rolls and odds both judge by it (ruling 1)."""
        return target + 1 if self.ties is Ties.FAIL else target

    def totals(self, below: int) -> Distribution:
        """The distribution of totals. With LUC it is exact for those under `below`."""
        return odds.totals(self.size, self.luck, Whole("Below", 1, HIGHEST_TOTAL).read(below))

    def chance(self, target: int) -> Fraction:
        """The chance to succeed against any target."""
        return opposite(self._falls_short(TARGET.read(target)))

    def _falls_short(self, target: int) -> Fraction:
        needed = self.needed(target)
        if self.attack:
            return odds.attack_misses(self.size, self.luck, needed)
        return odds.totals(self.size, self.luck, needed).below(needed)

    def odds(self) -> dict[Verdict, Fraction]:
        """The chances against this pool's own target. Empty if it has none."""
        if self.target is None:
            return {}
        failure = self._falls_short(self.target)
        return {Verdict.SUCCESS: opposite(failure), Verdict.FAILURE: failure}

    def roll(self, source: Source = None) -> "PoolResult":
        return self._complete((), (), source)

    def read(self, dice: Sequence[int] | str) -> "PoolResult":
        """The result of dice already thrown: the pool's, then each LUC die with its rethrows."""
        return replay(self.roll, dice)

    def read_total(self, total: int | str) -> "PoolResult":
        """The result of real dice that the player added up."""
        self._require_dice()
        highest = HIGHEST_TOTAL if self.luck else D6.sides * self.size
        return PoolResult(self, (), (), Whole("Total", self.size + self.luck, highest).read(total))

    def _require_dice(self) -> None:
        # Ruling 4: say why, and do not invent a die.
        if not self.size and not self.luck:
            raise InputError(
                f"No dice to throw ({self.building}). Set an attribute, add dice or spend LUC."
            )

    def _complete(
        self, own: tuple[int, ...], luck: tuple[tuple[int, ...], ...], source: Source
    ) -> "PoolResult":
        """Keep the dice that are on the table, and throw those that are missing."""
        self._require_dice()
        own = own[: self.size] + D6.throws(self.size - len(own), source)
        luck = luck[: self.luck] + tuple(_explode(source) for _ in range(self.luck - len(luck)))
        return PoolResult(self, own, luck, sum(own) + sum(map(sum, luck)))


def _explode(source: Source) -> tuple[int, ...]:
    faces = [LUC_DIE.throw(source)]
    while faces[-1] == LUC_DIE.sides:
        faces.append(LUC_RETHROW.throw(source))
    return tuple(faces)


@dataclass(frozen=True)
class PoolResult:
    """A pool's dice and all that follows from them. Given just a total, it holds no dice."""

    pool: Pool
    dice: tuple[int, ...]
    luck_dice: tuple[tuple[int, ...], ...]
    total: int

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """Every face, in the order thrown."""
        return (*self.dice, *chain.from_iterable(self.luck_dice))

    @cached_property
    def sixes(self) -> int:
        """Ruling 6: a LUC die's first throw counts, and its rethrows do not."""
        return self.dice.count(6) + sum(throws[0] == 6 for throws in self.luck_dice)

    def reaches(self, target: int) -> bool:
        return self.total >= self.pool.needed(target)

    @property
    def sure_hit(self) -> bool:
        return self.pool.attack and self.sixes >= tables.SIXES_TO_HIT

    @property
    def critical(self) -> bool:
        return self.sure_hit and self.pool.target is not None and self.reaches(self.pool.target)

    @property
    def outcome(self) -> Verdict | None:
        if self.pool.target is None:
            return None
        hit = self.sure_hit or self.reaches(self.pool.target)
        return Verdict.SUCCESS if hit else Verdict.FAILURE

    @property
    def margin(self) -> int | None:
        return None if self.pool.target is None else self.total - self.pool.target

    @cached_property
    def best(self) -> Benchmark | None:
        """The hardest benchmark that the total reaches."""
        benchmarks = reversed(self.pool.scale.benchmarks)
        return next((each for each in benchmarks if self.reaches(each.number)), None)

    @cached_property
    def verdict(self) -> str:
        if self.margin is None:
            return str(self.best or f"Below {self.pool.scale.benchmarks[0]}")
        good, bad = ("Hit", "Miss") if self.pool.attack else ("Success", "Failure")
        word = "Critical" if self.critical else good if self.outcome is Verdict.SUCCESS else bad
        if self.sure_hit and not self.critical:
            return f"{word} on sixes"
        return f"{word} by {abs(self.margin)}" if self.margin else f"{word} on a tie"

    @property
    def notes(self) -> tuple[str, ...]:
        """The attack's sixes, and the rulings that bore on this outcome."""
        pool, notes = self.pool, []
        if self.sure_hit:
            effect = "a critical hit" if self.critical else "a hit, whatever the total"
            notes.append(f"{counted(self.sixes, 'six', 'sixes')}: {effect}.")
        elif pool.attack and not self.faces:
            notes.append("Only the total is known, so sixes were not counted.")
        elif pool.attack and self.faces.count(6) >= tables.SIXES_TO_HIT:
            notes.append("A LUC rethrow is not one of the three sixes.")
        deciding = [pool.target] if pool.target else [each.number for each in pool.scale.benchmarks]
        if self.total in deciding and not self.sure_hit:
            notes.append(f"A tie {pool.ties}s at this table.")
        return tuple(notes)

    @cached_property
    def working(self) -> str:
        luck = (f"LUC {added(throws)}" for throws in self.luck_dice)
        return ", ".join(filter(None, (added(self.dice), *luck))) or "total only"

    def __str__(self) -> str:
        against = f" vs {self.pool.target}" if self.pool.target else ""
        return f"{self.total}{against}: {self.verdict} ({self.working})"

    def fix(self, pool: Pool, source: Source = None) -> "PoolResult":
        """Read the same dice for a corrected pool: throw those it lacks, or drop the last."""
        if self.faces:
            return pool._complete(self.dice, self.luck_dice, source)
        dice, luck = pool.size - self.pool.size, pool.luck - self.pool.luck
        if min(dice, luck) < 0:
            raise InputError(
                "Only the total was entered, so no die can be taken out. Undo, and enter it again."
            )
        more = chain(D6.throws(dice, source), *(_explode(source) for _ in range(luck)))
        return pool.read_total(self.total + sum(more))
