"""A Colonist check, its odds and its result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations_with_replacement
from math import factorial
from typing import NamedTuple, Self, TypeAlias

from tableside.rules.colonist import tables
from tableside.rules.colonist.edges import MOST_EDGES, Leaning, leaning_of, sources
from tableside.rules.colonist.tables import Attribute, Skill, Tier
from tableside.rules.dice import Die, Source, Thrown, Verdict, replay
from tableside.rules.fields import LABEL, Choice, Described, InputError, Many, Maybe, Whole
from tableside.rules.words import added, signed

BASE_DIE = Die("Base Die", 10)
STORY_DIE = Die("Story Die", 10)
EXTRA_DIE = Die("extra die", 10)
PUSH_DIE = Die("Push die", 6)
INSPIRATION_DIE = Die("Inspiration die", 6)
PANIC_FACE = 1

ATTRIBUTE = Whole("Attribute", -5, 10)
POINTS = Whole("Skill points", 0, tables.MOST_POINTS)
_PUSH = Maybe(Whole("Push", 1, PUSH_DIE.sides))
_INSPIRATION = Many("Inspiration dice", Whole("Inspiration", 1, INSPIRATION_DIE.sides), most=9)

Outcome: TypeAlias = Tier | Verdict


class Mode(StrEnum):
    NORMAL = "normal"
    AUGMENTED = "augmented"
    IMPAIRED = "impaired"

    @property
    def dice(self) -> tuple[Die, ...]:
        return (BASE_DIE, STORY_DIE) if self is Mode.NORMAL else (BASE_DIE, STORY_DIE, EXTRA_DIE)

    def kept(self, ascending: Sequence[int]) -> Sequence[int]:
        """The two that count, of dice in order from lowest to highest."""
        return ascending[:2] if self is Mode.IMPAIRED else ascending[-2:]


class StoryDie(StrEnum):
    TWIST = "twist"
    COMPLICATION = "complication"

    @property
    def called(self) -> str:
        return "Twist of Fate" if self is StoryDie.TWIST else "Complication"


class Step(NamedTuple):
    """Something added to the two d10."""

    name: str
    amount: int

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.name}"


class Check(Described):
    """A check that is set up and ready to roll."""

    skill: Skill | None = Maybe(Choice("Skill", Skill)).default(None)
    uses: Attribute | None = Maybe(Choice("Attribute used", Attribute)).default(None)
    attribute: int = ATTRIBUTE.default(0)
    points: int = POINTS.default(0)
    edges: int = Whole("Edges", 0, MOST_EDGES).default(0)
    banes: int = Whole("Banes", 0, MOST_EDGES).default(0)
    mode: Mode = Choice("Mode", Mode).default(Mode.NORMAL)
    bonus: int = Whole("Bonus", -20, 20).default(0)
    effects: int = Whole("Effects", -200, 200).default(0)
    dc: int | None = Maybe(Whole("DC", 1, 50)).default(None)
    label: str = LABEL.default("")

    SITUATION = ("edges", "banes", "mode", "bonus", "dc")

    @property
    def tested(self) -> Attribute | None:
        """The skill's attribute, or the one named for a check with no skill."""
        return self.skill.attribute if self.skill else self.uses

    @property
    def title(self) -> str:
        return self.label or (self.skill or self.uses or "check").title()

    @cached_property
    def leaning(self) -> Leaning:
        # Ruling 2: Augmented and Impaired ignore every Edge and Bane.
        if self.mode is not Mode.NORMAL:
            return Leaning()
        return leaning_of(self.edges, self.banes, against_dc=self.dc is not None)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        steps = (
            (self.tested.title() if self.tested else "attribute", self.attribute),
            ("skill", tables.skill_modifier(self.points)),
            (self.leaning.name, self.leaning.bonus),
            ("bonus", self.bonus),
            ("effects", self.effects),
        )
        return tuple(Step(name, amount) for name, amount in steps if amount)

    @property
    def modifier(self) -> int:
        return sum(step.amount for step in self.steps)

    @property
    def mix(self) -> str:
        """What the Edges, Banes and mode come to, in words."""
        counts = sources(self.edges, self.banes)
        if self.mode is not Mode.NORMAL:
            keep = "best" if self.mode is Mode.AUGMENTED else "worst"
            ignored = f", {counts} ignored" if counts else ""
            return f"{self.mode.title()}: {keep} two of 3d10{ignored}"
        if self.edges == self.banes:
            return counts and f"{counts} cancel"
        if self.edges + self.banes == 1:
            return f"{counts}: {self.leaning.effect}"
        article = "one " if self.edges and self.banes else ""
        return f"{counts}: {article}{self.leaning.name}, {self.leaning.effect}"

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Every outcome of this kind of check, from worst to best."""
        return tables.TIERS if self.dc is None else (Verdict.FAILURE, Verdict.SUCCESS)

    def judge(self, total: int) -> Outcome:
        if self.dc is None:
            return tables.tier_of(total, self.leaning.shift)
        return Verdict.SUCCESS if total >= self.dc else Verdict.FAILURE

    def chances(self, weights: Mapping[int, int], plus: int) -> dict[Outcome, Fraction]:
        """The chance of each outcome, from how often some dice come to each sum."""
        tally = dict.fromkeys(self.outcomes, 0)
        for dice, weight in weights.items():
            tally[self.judge(dice + plus)] += weight
        throws = sum(tally.values())
        return {outcome: Fraction(weight, throws) for outcome, weight in tally.items()}

    def odds(self) -> dict[Outcome, Fraction]:
        return self.chances(_kept_sums(self.mode), self.modifier)

    def roll(self, source: Source = None) -> "CheckResult":
        return CheckResult(self, tuple(die.throw(source) for die in self.mode.dice))

    def read(
        self, dice: Sequence[int] | str, push: int | str | None = None, inspiration: object = ()
    ) -> "CheckResult":
        """The result of dice already thrown: Base, Story, and the extra die if there is one."""
        faces = replay(self.roll, dice).faces
        return CheckResult(self, faces, _PUSH.read(push), _INSPIRATION.read(inspiration))


@cache
def _kept_sums(mode: Mode) -> Mapping[int, int]:
    count = len(mode.dice)
    weights: Counter[int] = Counter()
    for faces in combinations_with_replacement(range(1, BASE_DIE.sides + 1), count):
        # With three dice at most, only one face can repeat.
        orders = factorial(count) // factorial(count + 1 - len(set(faces)))
        weights[sum(mode.kept(faces))] += orders
    return weights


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
        mode = self.check.mode
        kept = mode.kept(sorted(range(len(self.faces)), key=self.faces.__getitem__))
        return tuple(Thrown(die, self.faces[at], at in kept) for at, die in enumerate(mode.dice))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        inspired = (Step("Inspiration", face) for face in self.inspiration_faces)
        pushed = [Step("Push", self.push_face)] if self.push_face else []
        return (*self.check.steps, *inspired, *pushed)

    @cached_property
    def total(self) -> int:
        return sum(each.face for each in self.dice if each.kept) + sum(s.amount for s in self.steps)

    @property
    def outcome(self) -> Outcome:
        return self.check.judge(self.total)

    @property
    def story(self) -> StoryDie | None:
        """The Story Die's effect, which holds even when the die was dropped."""
        return {1: StoryDie.TWIST, 10: StoryDie.COMPLICATION}.get(self.faces[1])

    @property
    def panic(self) -> bool:
        return self.push_face == PANIC_FACE

    @property
    def meaning(self) -> str:
        outcome = self.outcome
        # Ruling 7: Animals is the one skill whose Struggle may not reach the goal.
        if self.check.skill is Skill.ANIMALS and outcome == self.check.outcomes[0]:
            return tables.ANIMAL_RESISTS
        return tables.MEANINGS[outcome] if isinstance(outcome, Tier) else ""

    @property
    def yields(self) -> tuple[tables.Yield, ...]:
        skill, outcome = self.check.skill, self.outcome
        # Ruling 8: a check against a DC has no yield.
        if skill is None or not isinstance(outcome, Tier):
            return ()
        return tables.yields(skill, outcome, legendary=self.story is StoryDie.COMPLICATION)

    @property
    def notes(self) -> tuple[str, ...]:
        """Any shift, and the rulings that bore on this outcome."""
        check, leaning = self.check, self.check.leaning
        notes = []
        if leaning.shift:
            before = tables.tier_of(self.total)
            moved = f"{leaning.effect} from" if before != self.outcome else "no tier beyond"
            notes.append(f"{leaning.name}: {moved} {before.title()}.")
        elif leaning.name.startswith("Double"):
            notes.append(f"Against a DC, a {leaning.name} counts as {leaning.effect}.")
        if check.mode is not Mode.NORMAL and (check.edges or check.banes):
            notes.append(f"{check.mode.title()} ignores Edges and Banes.")
        if self.total == check.dc:
            notes.append("A tie with the DC passes.")
        return tuple(notes)

    @property
    def verdict(self) -> str:
        if self.check.dc is None:
            return self.outcome.title()
        return f"{'Pass' if self.outcome is Verdict.SUCCESS else 'Fail'} vs DC {self.check.dc}"

    @property
    def working(self) -> str:
        dice = added(each.face for each in self.dice if each.kept)
        dropped = "".join(f" ({each.face} dropped)" for each in self.dice if not each.kept)
        return ", ".join([dice + dropped, *map(str, self.steps)])

    def __str__(self) -> str:
        shift = self.check.leaning.name if self.check.leaning.shift else ""
        extras = (shift, self.story and self.story.called, "Panic Check" if self.panic else "")
        return ", ".join(filter(None, (f"{self.total} {self.verdict} ({self.working})", *extras)))

    def push_odds(self) -> dict[Outcome, Fraction]:
        """The chance of each better outcome that a Push could reach. Empty if it cannot help."""
        if self.push_face:
            return {}
        chances = self.check.chances(Counter(range(1, PUSH_DIE.sides + 1)), self.total)
        better = self.check.outcomes[self.check.outcomes.index(self.outcome) + 1 :]
        return {outcome: chances[outcome] for outcome in better if chances[outcome]}

    def push(self, source: Source = None) -> Self:
        if self.push_face:
            raise InputError("Push: a check can be pushed only once.")
        return replace(self, push_face=PUSH_DIE.throw(source))

    def inspire(self, source: Source = None) -> Self:
        """Add the d6 that one Inspiration buys. Ruling 5: it never causes Panic."""
        faces = (*self.inspiration_faces, INSPIRATION_DIE.throw(source))
        return replace(self, inspiration_faces=_INSPIRATION.read(faces))

    def reroll(self, position: int, source: Source = None) -> Self:
        """Throw one die again: 0 is the Base Die, 1 the Story Die, 2 the extra die."""
        at = Whole("The die to reroll", 0, len(self.faces) - 1).read(position)
        face = self.dice[at].die.throw(source)
        return replace(self, faces=(*self.faces[:at], face, *self.faces[at + 1 :]))

    def fix(self, check: Check, source: Source = None) -> Self:
        """Read the same dice for a corrected check, adding or dropping the extra die."""
        needed = check.mode.dice
        more = (die.throw(source) for die in needed[len(self.faces) :])
        return replace(self, check=check, faces=(*self.faces[: len(needed)], *more))
