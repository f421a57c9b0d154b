"""A colonist's sheet, and what it brings to a check."""

from collections.abc import Mapping
from enum import StrEnum

from tableside.rules.colonist import Attribute, Check, Skill
from tableside.rules.colonist.check import ATTRIBUTE, POINTS
from tableside.rules.colonist.edges import MOST_EDGES
from tableside.rules.colonist.panic import BREAK_THRESHOLD, STRESS
from tableside.rules.fields import Choice, Flag, Many, Maybe, Whole
from tableside.rules.words import signed
from tableside.table.records import NAME, Keyed, Nested, Record


class Once(StrEnum):
    EDGE = "edge"
    BANE = "bane"


class Effect(Record):
    """A standing modifier or, with `once`, an Edge or a Bane that waits for the next roll."""

    name: str = NAME.default("")
    amount: int = Whole("Modifier", -10, 10).default(0)
    attribute: Attribute | None = Maybe(Choice("Attribute", Attribute)).default(None)
    skill: Skill | None = Maybe(Choice("Skill", Skill)).default(None)
    once: Once | None = Maybe(Choice("Once", Once)).default(None)

    def covers(self, attribute: Attribute | None, skill: Skill | None) -> bool:
        return self.attribute in (None, attribute) and self.skill in (None, skill)

    def __str__(self) -> str:
        if self.once:
            return f"{self.once.title()} from {self.name}"
        return f"{self.name or 'Modifier'} {signed(self.amount)}"


EFFECTS = Many("Effects", Nested("An effect", Effect), most=20)


class Colonist(Record):
    name: str = NAME.default("")
    attributes: Mapping[Attribute, int] = Keyed(
        "Attributes", Choice("Attribute", Attribute), ATTRIBUTE
    ).default({})
    skills: Mapping[Skill, int] = Keyed("Skills", Choice("Skill", Skill), POINTS).default({})
    stress: int = STRESS.default(0)
    threshold: int = Whole("Break threshold", 1, 30).default(BREAK_THRESHOLD)
    inspiration: int = Whole("Inspiration", 0, 999).default(0)
    panic: int = Whole("Panic Checks owed", 0, 999).default(0)
    effects: tuple[Effect, ...] = EFFECTS.default(())
    deleted: bool = Flag("Deleted").default(False)

    @property
    def title(self) -> str:
        return self.name or "Unnamed colonist"

    @property
    def at_threshold(self) -> bool:
        return self.stress >= self.threshold

    @property
    def numbers(self) -> object:
        """All that a form takes from this sheet."""
        return self.attributes, self.skills

    def filled(self, check: Check) -> Check:
        """The check with this colonist's numbers for its skill and attribute."""
        if check.tested is None:
            return check
        points = self.skills.get(check.skill, 0) if check.skill else 0
        return check.but(attribute=self.attributes.get(check.tested, 0), points=points)

    def differs_from(self, check: Check) -> bool:
        return self.filled(check).steps != check.steps

    def missing(self, check: Check) -> tuple[str, ...]:
        """The fields of a check that this sheet has no number for. On a named sheet, blank is 0."""
        known = {
            "attribute": check.tested in self.attributes,
            "points": check.skill is None or check.skill in self.skills,
        }
        return (
            () if self.name or not check.tested else tuple(key for key in known if not known[key])
        )

    def effects_on(self, check: Check) -> tuple[Effect, ...]:
        return tuple(each for each in self.effects if each.covers(check.tested, check.skill))

    def affected(self, check: Check) -> Check:
        """The check with the effects that apply to it counted in."""
        if not (effects := self.effects_on(check)):
            return check
        waiting = [effect.once for effect in effects]
        return check.but(
            effects=sum(effect.amount for effect in effects),
            edges=min(check.edges + waiting.count(Once.EDGE), MOST_EDGES),
            banes=min(check.banes + waiting.count(Once.BANE), MOST_EDGES),
        )
