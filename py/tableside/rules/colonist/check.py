"""A Colonist check, and its odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Self, Unpack

from tableside.rules.colonist import tables
from tableside.rules.colonist.damage import Hit
from tableside.rules.colonist.edges import MOST_EDGES, Leaning, leaning_of, sources
from tableside.rules.colonist.influences import INFLUENCES, Influence
from tableside.rules.colonist.parts import PUSH_DIE, Mode, Outcome, Term, kept_sums
from tableside.rules.colonist.result import INSPIRATION, CheckResult
from tableside.rules.colonist.tables import Attribute, Skill, Tier
from tableside.rules.colonist.yields import USES, Resource, Use
from tableside.rules.dice import Faces, Source, Verdict, replay
from tableside.rules.fields import LABEL, Choice, Flag, Maybe, Whole
from tableside.rules.setup import Setup

if TYPE_CHECKING:
    from tableside.rules.colonist.typed import CheckInputs

ATTRIBUTE = Whole("Attribute", -5, 10)
POINTS = Whole("Skill points", 0, tables.MOST_POINTS)
SKILL_MODIFIER = Whole("Skill modifier", 0, 10)
WEAPON = Whole("Weapon", 0, 100)
PIERCING = Whole("Piercing", 0, 100)
ARMOR = Whole("Armor", 0, 100)
HP = Whole("HP", 1, 999)
_SKILL = Choice("Skill", Skill, tables.SKILL_ALIASES)
_TESTED = Choice("Attribute used", Attribute, tables.ATTRIBUTE_ALIASES)
_USE = Choice("Use", Use, {use.label: use for use in Use})
_PUSH = Maybe(Whole("Push", 1, PUSH_DIE.sides))


class Check(Setup[CheckResult]):
    """A check that is set up and ready to roll."""

    skill: Skill | None = Maybe(_SKILL).default(None)
    uses: Attribute | None = Maybe(_TESTED).default(None)
    attribute: int = ATTRIBUTE.default(0)
    points: int = POINTS.default(0)
    edges: int = Whole("Edges", 0, MOST_EDGES).default(0)
    banes: int = Whole("Banes", 0, MOST_EDGES).default(0)
    mode: Mode = Choice("Mode", Mode).default(Mode.NORMAL)
    bonus: int = Whole("Bonus", -20, 20).default(0)
    effects: int = Whole("Effects", -200, 200).default(0)
    dc: int | None = Maybe(Whole("DC", 1, 50)).default(None)
    label: str = LABEL.default("")
    use: Use | None = Maybe(_USE).default(None)
    influences: tuple[Influence, ...] = INFLUENCES.default(())

    # An attack: first the weapon, then its victim.
    weapon: int | None = Maybe(WEAPON).default(None)
    piercing: int = PIERCING.default(0)
    blunt: bool = Flag("Blunt").default(False)
    armor: int = ARMOR.default(0)
    tough: bool = Flag("Tough").default(False)
    hp: int | None = Maybe(HP).default(None)

    # Ruling 9: an enemy is printed with a modifier, which takes the place of points.
    skill_modifier: int | None = Maybe(SKILL_MODIFIER).default(None)
    enemy: bool = Flag("Enemy").default(False)

    SITUATION = ("edges", "banes", "mode", "bonus", "dc")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[CheckInputs]) -> None: ...
        def but(self, **changes: Unpack[CheckInputs]) -> Self: ...  # type: ignore[override]

    @property
    def tested(self) -> Attribute | None:
        """The skill's attribute, or the one named for a check with no skill."""
        return self.skill.attribute if self.skill else self.uses

    @property
    def title(self) -> str:
        return self.label or (self.skill or self.uses or "check").title()

    @property
    def is_attack(self) -> bool:
        """Whether this check deals damage: it has a weapon, and is not a hunt."""
        return self.weapon is not None and self.use is not Use.HUNT

    @property
    def may_be_attack(self) -> bool:
        """With no weapon given, Shooting or Melee is an attack unless it is a hunt."""
        can_attack = self.skill is not None and Use.ATTACK in USES[self.skill]
        return self.is_attack or (can_attack and self.use is not Use.HUNT)

    @property
    def possible_uses(self) -> tuple[Use, ...]:
        """Ruling 8: the use that was chosen, or else all the skill's. A DC check has none."""
        if self.is_attack:
            return (Use.ATTACK,)
        if self.skill is None or self.dc is not None:
            return ()
        uses = USES[self.skill]
        return (self.use,) if self.use in uses else uses

    @property
    def all_edges(self) -> int:
        return self.edges + sum(each.edges for each in self.influences if each.edges > 0)

    @property
    def all_banes(self) -> int:
        return self.banes - sum(each.edges for each in self.influences if each.edges < 0)

    @property
    def sources(self) -> str:
        """The Edges and Banes in words, with the influences that gave them."""
        named = [(each.name, each.edges) for each in self.influences]
        return sources(self.edges, self.banes, named)

    @cached_property
    def leaning(self) -> Leaning:
        # Ruling 2: Augmented and Impaired ignore every Edge and Bane.
        if self.mode is not Mode.NORMAL:
            return Leaning()
        return leaning_of(self.all_edges, self.all_banes, against_dc=self.dc is not None)

    @cached_property
    def steps(self) -> tuple[Term, ...]:
        """All that is added to the dice."""
        skill = self.skill_modifier
        terms = (
            Term(self.tested.title() if self.tested else "attribute", self.attribute),
            Term("skill", tables.skill_modifier(self.points) if skill is None else skill),
            Term(self.leaning.name, self.leaning.bonus),
            Term("bonus", self.bonus),
            Term("effects", self.effects),
            *self._flat_influences,
        )
        return tuple(term for term in terms if term.amount)

    @property
    def _flat_influences(self) -> list[Term]:
        return [Term(each.name, each.amount) for each in self.influences if each.amount]

    @property
    def modifier(self) -> int:
        return sum(term.amount for term in self.steps)

    @property
    def mix(self) -> str:
        """What the Edges, Banes, mode and influences come to, in words."""
        return "; ".join(filter(None, [self._mixed_edges, *map(str, self._flat_influences)]))

    @property
    def _mixed_edges(self) -> str:
        edges, banes, counts = self.all_edges, self.all_banes, self.sources
        if self.mode is not Mode.NORMAL:
            keep = "best" if self.mode is Mode.AUGMENTED else "worst"
            ignored = f", {counts} ignored" if counts else ""
            return f"{self.mode.title()}: {keep} two of 3d10{ignored}"
        if edges == banes:
            return f"{counts} cancel" if counts else ""
        if edges + banes == 1:
            return f"{counts}: {self.leaning.effect}"
        article = "one " if edges and banes else ""
        return f"{counts}: {article}{self.leaning.name}, {self.leaning.effect}"

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Every outcome of this kind of check, from worst to best."""
        return tables.TIERS if self.dc is None else (Verdict.FAILURE, Verdict.SUCCESS)

    def tier_of(self, total: int) -> Tier:
        return tables.tier_of(total, self.leaning.shift)

    def judge(self, total: int) -> Outcome:
        if self.dc is None:
            return self.tier_of(total)
        return Verdict.SUCCESS if total >= self.dc else Verdict.FAILURE

    def chances(self, weights: Mapping[int, int], plus: int) -> dict[Outcome, Fraction]:
        """The chance of each outcome, from how often some dice come to each sum."""
        tally = dict.fromkeys(self.outcomes, 0)
        for dice, weight in weights.items():
            tally[self.judge(dice + plus)] += weight
        throws = sum(tally.values())
        return {outcome: Fraction(weight, throws) for outcome, weight in tally.items()}

    def odds(self) -> dict[Outcome, Fraction]:
        return self.chances(kept_sums(self.mode), self.modifier)

    def tier_odds(self) -> dict[Tier, Fraction]:
        """The chance of each tier, whether or not there is a DC."""
        weights, modifier = kept_sums(self.mode), self.modifier
        tally = dict.fromkeys(tables.TIERS, 0)
        for dice, weight in weights.items():
            tally[self.tier_of(dice + modifier)] += weight
        return {tier: Fraction(weight, sum(tally.values())) for tier, weight in tally.items()}

    def goods(self, tier: Tier) -> dict[Resource, int]:
        """What a tier yields, as numbers. It is empty until a skill with two uses is given one."""
        uses = self.possible_uses
        return uses[0].goods(tier) if len(uses) == 1 else {}

    def hit(self, tier: Tier) -> Hit | None:
        """What this attack does at a tier, or None if it is not an attack."""
        if self.weapon is None or not self.is_attack:
            return None
        return Hit(self.weapon, tier, self.armor, self.piercing, self.blunt, self.tough)

    @cached_property
    def _damage_odds(self) -> list[tuple[int, Fraction]]:
        odds = self.tier_odds().items()
        return [(hit.damage, chance) for tier, chance in odds if (hit := self.hit(tier))]

    def mean_damage(self) -> Fraction:
        """The expected damage after armor, which is 0 if this is not an attack."""
        return sum((damage * chance for damage, chance in self._damage_odds), Fraction())

    def chance_to_down(self) -> Fraction | None:
        """The chance that this attack takes all of `hp`, or None without a weapon and `hp`."""
        if self.hp is None or not self.is_attack:
            return None
        enough = (chance for damage, chance in self._damage_odds if damage >= self.hp)
        return sum(enough, Fraction())

    def roll(self, source: Source = None) -> CheckResult:
        return CheckResult(self, tuple(die.throw(source) for die in self.mode.dice))

    def read(
        self, dice: Sequence[int] | str, push: int | str | None = None, inspiration: object = ()
    ) -> CheckResult:
        """The result of dice already thrown: Base, Story, and the extra die if there is one."""
        result = replay(self.roll, dice)
        if push_face := _PUSH.read(push):
            result = result.push(Faces((push_face,)))
        for face in INSPIRATION.read(inspiration):
            result = result.inspire(Faces((face,)))
        return result
