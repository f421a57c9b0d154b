"""The result of a Colonist check, and the ways to amend it."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Self

from tableside.rules.colonist import tables
from tableside.rules.colonist.damage import Hit
from tableside.rules.colonist.parts import (
    INSPIRATION_DIE,
    PANIC_FACE,
    PUSH_DIE,
    Mode,
    Outcome,
    StoryDie,
    Term,
)
from tableside.rules.colonist.tables import Skill, Tier
from tableside.rules.colonist.yields import Resource, Yield
from tableside.rules.dice import Source, Thrown, Verdict
from tableside.rules.fields import InputError, Many, Whole, quoted
from tableside.rules.words import added

if TYPE_CHECKING:
    from tableside.rules.colonist.check import Check

INSPIRATION = Many("Inspiration dice", Whole("Inspiration", 1, INSPIRATION_DIE.sides), most=9)


@dataclass(frozen=True)
class CheckResult:
    """The dice of a check, and all that follows from them."""

    check: "Check"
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
            return tables.ANIMAL_RESISTS
        return tables.MEANINGS[outcome] if isinstance(outcome, Tier) else ""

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
        check, leaning = self.check, self.check.leaning
        notes = []
        if leaning.shift:
            before = tables.tier_of(self.total)
            moved = f"{leaning.effect} from" if before != self.outcome else "no tier beyond"
            notes.append(f"{leaning.name}: {moved} {before.title()}.")
        elif leaning.is_double:
            notes.append(f"Against a DC, a {leaning.name} counts as {leaning.effect}.")
        if check.mode is not Mode.NORMAL and check.sources:
            notes.append(f"{check.mode.title()} ignores Edges and Banes.")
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
        if not any(each.edges for each in self.check.influences):
            return terms
        counts = "with" if self.check.mode is Mode.NORMAL else "ignoring"
        return f"{terms}; {counts} {self.check.sources}"

    def __str__(self) -> str:
        shift = self.check.leaning.name if self.check.leaning.shift else ""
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
        at = Whole("The die to reroll", 0, len(self.faces) - 1).read(position)
        face = self.dice[at].die.throw(source)
        return replace(self, faces=(*self.faces[:at], face, *self.faces[at + 1 :]))

    def fix(self, check: "Check", source: Source = None) -> Self:
        """Read the same dice for a corrected check, adding or dropping the extra die."""
        if not isinstance(check, type(self.check)):
            raise TypeError(f"A check's result is fixed with a Check, not {quoted(check)}.")
        needed = check.mode.dice
        more = (die.throw(source) for die in needed[len(self.faces) :])
        return replace(self, check=check, faces=(*self.faces[: len(needed)], *more))
