"""A Colonist check and its result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Self, Unpack

from tableside.rules.colonist import tables
from tableside.rules.colonist.damage import Hit
from tableside.rules.colonist.dice import (
    INSPIRATION_DIE,
    PANIC_FACE,
    PUSH_DIE,
    Mode,
    Outcome,
    StoryDie,
    Term,
    kept_sums,
)
from tableside.rules.colonist.edges import MOST_EDGES, NetEdge, explained, net_edge, sources
from tableside.rules.colonist.influences import INFLUENCES, Influence
from tableside.rules.colonist.tables import Attribute, Skill, Tier
from tableside.rules.colonist.yields import USES, Resource, Use, Yield
from tableside.rules.dice import Faces, Source, Thrown, Verdict, replay
from tableside.rules.fields import (
    LABEL,
    Choice,
    Flag,
    InputError,
    Integer,
    ListOf,
    Nullable,
    quoted,
)
from tableside.rules.setup import Setup
from tableside.rules.words import added

if TYPE_CHECKING:
    from tableside.rules.colonist.typed import CheckInputs

CONCUSSED = "Concussion: Impaired, no skill"
ATTRIBUTE = Integer("Attribute", tables.LOWEST_ATTRIBUTE, tables.HIGHEST_ATTRIBUTE)
POINTS = Integer("Skill points", 0, tables.MOST_POINTS)
SKILL_MODIFIER = Integer("Skill modifier", 0, 10)
WEAPON = Integer("Weapon", 0, 100)
PIERCING = Integer("Piercing", 0, 100)
ARMOR = Integer("Armor", 0, 100)
HP = Integer("HP", 1, 999)
INSPIRATION = ListOf("Inspiration dice", Integer("Inspiration", 1, INSPIRATION_DIE.sides), most=9)
_SKILL = Choice("Skill", Skill, tables.SKILL_ALIASES)
_TESTED = Choice("Attribute used", Attribute, tables.ATTRIBUTE_ALIASES)
_USE = Choice("Use", Use, {use.label: use for use in Use})
_PUSH = Nullable(Integer("Push", 1, PUSH_DIE.sides))


class Check(Setup["CheckResult"]):
    """A check that is set up and ready to roll."""

    skill: Skill | None = Nullable(_SKILL).default(None)
    uses: Attribute | None = Nullable(_TESTED).default(None)
    attribute: int = ATTRIBUTE.default(0)
    points: int = POINTS.default(0)
    edges: int = Integer("Edges", 0, MOST_EDGES).default(0)
    banes: int = Integer("Banes", 0, MOST_EDGES).default(0)
    mode: Mode = Choice("Mode", Mode).default(Mode.NORMAL)
    bonus: int = Integer("Bonus", -20, 20).default(0)
    effects: int = Integer("Effects", -200, 200).default(0)
    dc: int | None = Nullable(Integer("DC", 1, 50)).default(None)
    label: str = LABEL.default("")
    use: Use | None = Nullable(_USE).default(None)
    influences: tuple[Influence, ...] = INFLUENCES.default(())

    # An attack: first the weapon, then its victim.
    weapon: int | None = Nullable(WEAPON).default(None)
    piercing: int = PIERCING.default(0)
    blunt: bool = Flag("Blunt").default(False)
    armor: int = ARMOR.default(0)
    tough: bool = Flag("Tough").default(False)
    hp: int | None = Nullable(HP).default(None)

    # Ruling 9: an enemy is printed with a modifier, which takes the place of points.
    skill_modifier: int | None = Nullable(SKILL_MODIFIER).default(None)
    enemy: bool = Flag("Enemy").default(False)
    # Ruling 16: a concussion makes Mind checks Impaired, and drops their skill modifier.
    concussed: bool = Flag("Concussed").default(False)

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
    def concussion_applies(self) -> bool:
        return self.concussed and self.tested is Attribute.MIND

    @cached_property
    def dice_mode(self) -> Mode:
        """The mode, with a concussion's Impaired counted in."""
        return self.mode.combined_with(Mode.IMPAIRED) if self.concussion_applies else self.mode

    @property
    def is_attack(self) -> bool:
        """Whether this check deals damage: it has a weapon, and is not a hunt."""
        return self.weapon is not None and self.use is not Use.HUNT

    @property
    def may_be_attack(self) -> bool:
        """With no weapon given, Shooting or Melee is an attack unless it is a hunt or has a DC."""
        can_attack = self.skill is not None and Use.ATTACK in USES[self.skill]
        return self.is_attack or (can_attack and self.use is not Use.HUNT and self.dc is None)

    @property
    def possible_uses(self) -> tuple[Use, ...]:
        """Ruling 8: the use that was chosen, or else all the skill's. A DC check has none."""
        if self.is_attack:
            return (Use.ATTACK,)
        if self.skill is None or self.dc is not None:
            return ()
        uses = USES[self.skill]
        if self.use in uses:
            return (self.use,)
        # Ruling 19: most Social checks have nothing to do with a faction.
        return () if self.skill is Skill.SOCIAL else uses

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
    def net_edge(self) -> NetEdge:
        # Ruling 2: Augmented and Impaired ignore every Edge and Bane.
        if self.dice_mode is not Mode.NORMAL:
            return NetEdge()
        return net_edge(self.all_edges, self.all_banes, against_dc=self.dc is not None)

    @cached_property
    def steps(self) -> tuple[Term, ...]:
        """Each named amount that is added to the dice."""
        skill = 0 if self.concussion_applies else self.skill_modifier
        terms = (
            Term(self.tested.title() if self.tested else "attribute", self.attribute),
            Term("skill", tables.skill_modifier(self.points) if skill is None else skill),
            Term(self.net_edge.name, self.net_edge.bonus),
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
        edges = explained(self.net_edge, self.all_edges, self.all_banes, self.sources)
        if self.dice_mode is not Mode.NORMAL:
            edges = self.dice_mode.explained + (f", {self.sources} ignored" if self.sources else "")
        concussion = CONCUSSED if self.concussion_applies else ""
        return "; ".join(filter(None, [edges, concussion, *map(str, self._flat_influences)]))

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Every outcome of this kind of check, from worst to best."""
        return tables.TIERS if self.dc is None else (Verdict.FAILURE, Verdict.SUCCESS)

    def tier_of(self, total: int) -> Tier:
        return tables.tier_of(total, self.net_edge.shift)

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
        return self.chances(kept_sums(self.dice_mode), self.modifier)

    def tier_odds(self) -> dict[Tier, Fraction]:
        """The chance of each tier, whether or not there is a DC."""
        weights, modifier = kept_sums(self.dice_mode), self.modifier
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

    def roll(self, source: Source = None) -> "CheckResult":
        return CheckResult(self, tuple(die.throw(source) for die in self.dice_mode.dice))

    def read(
        self, dice: Sequence[int] | str, push: int | str | None = None, inspiration: object = ()
    ) -> "CheckResult":
        """The result of dice already thrown: Base, Story, and the extra die if there is one."""
        result = replay(self.roll, dice)
        if push_face := _PUSH.read(push):
            result = result.push(Faces((push_face,)))
        for face in INSPIRATION.read(inspiration):
            result = result.inspire(Faces((face,)))
        return result


@dataclass(frozen=True)
class CheckResult:
    """The dice of a check, and all that follows from them."""

    check: Check
    faces: tuple[int, ...]
    push_face: int | None = None
    inspiration_faces: tuple[int, ...] = ()

    @cached_property
    def dice(self) -> tuple[Thrown, ...]:
        """The d10s, in the order thrown."""
        mode = self.check.dice_mode
        kept = mode.kept(sorted(range(len(self.faces)), key=self.faces.__getitem__))
        return tuple(Thrown(die, self.faces[at], at in kept) for at, die in enumerate(mode.dice))

    @cached_property
    def steps(self) -> tuple[Term, ...]:
        inspired = (Term("Inspiration", face) for face in self.inspiration_faces)
        pushed = [Term("Push", self.push_face)] if self.push_face else []
        return (*self.check.steps, *inspired, *pushed)

    @cached_property
    def total(self) -> int:
        on_the_dice = sum(each.face for each in self.dice if each.kept)
        return on_the_dice + sum(term.amount for term in self.steps)

    @cached_property
    def outcome(self) -> Outcome:
        return self.check.judge(self.total)

    @cached_property
    def tier(self) -> Tier:
        """The outcome, or against a DC the tier that the total would have reached."""
        return self.check.tier_of(self.total)

    @cached_property
    def story(self) -> StoryDie | None:
        """The Story Die's effect, which holds even when the die was dropped."""
        # Ruling 12: an enemy's Story Die has no effect.
        if self.check.enemy:
            return None
        return {1: StoryDie.TWIST, 10: StoryDie.COMPLICATION}.get(self.faces[1])

    @property
    def panic(self) -> bool:
        return self.push_face == PANIC_FACE

    @property
    def meaning(self) -> str:
        outcome = self.outcome
        # Ruling 7: Animals is the one skill whose Struggle may not reach the goal.
        if self.check.skill is Skill.ANIMALS and outcome == self.check.outcomes[0]:
            return tables.ANIMAL_STRUGGLE_MEANING
        if not isinstance(outcome, Tier):
            return ""
        meaning = tables.MEANINGS[outcome]
        return f"{meaning} {tables.ART_MEANING}" if self.check.skill is Skill.ARTISTIC else meaning

    @property
    def yields(self) -> tuple[Yield, ...]:
        legendary = self.story is StoryDie.COMPLICATION
        return tuple(use.yields(self.tier, legendary=legendary) for use in self.check.possible_uses)

    @property
    def goods(self) -> dict[Resource, int]:
        """The yield as numbers to bank."""
        return self.check.goods(self.tier)

    @cached_property
    def hit(self) -> Hit | None:
        return self.check.hit(self.tier)

    @property
    def damage(self) -> int | None:
        """What the victim loses, or None if this is not an attack."""
        return self.hit.damage if self.hit else None

    @property
    def damage_before_armor(self) -> int | None:
        return self.hit.before_armor if self.hit else None

    @property
    def damage_working(self) -> str:
        return self.hit.working if self.hit else ""

    @property
    def injures(self) -> bool:
        """Whether a Major Injury and a step of cover are due. Ruling 11: even at 0 damage."""
        return self.check.is_attack and self.tier is Tier.TRIUMPH

    @property
    def notes(self) -> tuple[str, ...]:
        """Any shift, and the rulings that bore on this outcome."""
        check, net_edge = self.check, self.check.net_edge
        notes = []
        if net_edge.shift:
            before = tables.tier_of(self.total)
            moved = f"{net_edge.effect} from" if before != self.outcome else "no tier beyond"
            notes.append(f"{net_edge.name}: {moved} {before.title()}.")
        elif net_edge.is_double:
            notes.append(f"Against a DC, a {net_edge.name} counts as {net_edge.effect}.")
        if check.dice_mode is not Mode.NORMAL and check.sources:
            notes.append(f"{check.dice_mode.title()} ignores Edges and Banes.")
        if self.total == check.dc:
            notes.append("A tie with the DC passes.")
        return tuple(notes)

    @property
    def verdict(self) -> str:
        if self.check.dc is None:
            return self.outcome.title()
        return f"{'Pass' if self.outcome is Verdict.SUCCESS else 'Fail'} vs DC {self.check.dc}"

    @cached_property
    def working(self) -> str:
        dice = added(each.face for each in self.dice if each.kept)
        dropped = "".join(f" ({each.face} dropped)" for each in self.dice if not each.kept)
        terms = ", ".join([dice + dropped, *map(str, self.steps)])
        if self.check.concussion_applies:
            terms += f"; {CONCUSSED}"
        if not any(each.edges for each in self.check.influences):
            return terms
        counts = "with" if self.check.dice_mode is Mode.NORMAL else "ignoring"
        return f"{terms}; {counts} {self.check.sources}"

    def __str__(self) -> str:
        shift = self.check.net_edge.name if self.check.net_edge.shift else ""
        damage = f"{self.damage} damage" if self.check.is_attack else ""
        story = self.story.label if self.story else ""
        extras = (shift, damage, story, "Panic Check" if self.panic else "")
        return ", ".join(filter(None, (f"{self.total} {self.verdict} ({self.working})", *extras)))

    def push_odds(self) -> dict[Outcome, Fraction]:
        """The chance of each better outcome that a Push could reach. Empty if it cannot help."""
        if self.push_face or self.check.enemy:
            return {}
        chances = self.check.chances(Counter(range(1, PUSH_DIE.sides + 1)), self.total)
        better = self.check.outcomes[self.check.outcomes.index(self.outcome) + 1 :]
        return {outcome: chances[outcome] for outcome in better if chances[outcome]}

    def push(self, source: Source = None) -> Self:
        self._refuse_an_enemy("Push")
        if self.push_face:
            raise InputError("Push: a check can be pushed only once.")
        return replace(self, push_face=PUSH_DIE.throw(source))

    def inspire(self, source: Source = None) -> Self:
        """Add the d6 that one Inspiration buys. Ruling 5: it never causes Panic."""
        self._refuse_an_enemy("Inspiration")
        if not self.can_inspire:
            raise InputError(f"{INSPIRATION.label}: {INSPIRATION.most} at most.")
        faces = (*self.inspiration_faces, INSPIRATION_DIE.throw(source))
        return replace(self, inspiration_faces=faces)

    @property
    def can_inspire(self) -> bool:
        return len(self.inspiration_faces) < INSPIRATION.most

    def _refuse_an_enemy(self, option: str) -> None:
        if self.check.enemy:
            raise InputError(f"An enemy has no {option}.")

    def reroll(self, position: int, source: Source = None) -> Self:
        """Throw one die again: 0 is the Base Die, 1 the Story Die, 2 the extra die."""
        at = Integer("The die to reroll", 0, len(self.faces) - 1).read(position)
        face = self.dice[at].die.throw(source)
        return replace(self, faces=(*self.faces[:at], face, *self.faces[at + 1 :]))

    def fix(self, check: Check, source: Source = None) -> Self:
        """Read the same dice for a corrected check, adding or dropping the extra die."""
        if not isinstance(check, type(self.check)):
            raise TypeError(f"A check's result is fixed with a Check, not {quoted(check)}.")
        needed = check.dice_mode.dice
        more = (die.throw(source) for die in needed[len(self.faces) :])
        return replace(self, check=check, faces=(*self.faces[: len(needed)], *more))
