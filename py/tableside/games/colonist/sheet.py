"""A colonist's sheet, and what it brings to a check."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from tableside.core.characters import Character
from tableside.core.records import EMPTY, NAME, Keyed, Nested, Record
from tableside.rules.colonist import Attribute, Check, Skill
from tableside.rules.colonist.check import ATTRIBUTE, POINTS
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.panic import BREAK_THRESHOLD, STRESS
from tableside.rules.fields import Choice, InputError, Many, Maybe, Whole

# The list itself holds more, so that a roll can always add what it brings.
MOST_EFFECTS = 20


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

    @property
    def title(self) -> str:
        return f"{self.once.title()} from {self.name}" if self.once else self.name or "Modifier"

    @property
    def influence(self) -> Influence:
        edges = {Once.EDGE: 1, Once.BANE: -1, None: 0}[self.once]
        return Influence(self.name or "modifier", edges, self.amount)

    def covers(self, check: Check) -> bool:
        return self.attribute in (None, check.tested) and self.skill in (None, check.skill)


def influences(effects: Iterable[Effect], check: Check) -> tuple[Influence, ...]:
    return tuple(effect.influence for effect in effects if effect.covers(check))


class Colonist(Character):
    KIND = "colonist"
    GAME = "check"
    COUNTS = (*Character.COUNTS, "stress", "inspiration", "panic")

    attributes: Mapping[Attribute, int] = Keyed(
        "Attributes", Choice("Attribute", Attribute), ATTRIBUTE
    ).default(EMPTY)
    skills: Mapping[Skill, int] = Keyed("Skills", Choice("Skill", Skill), POINTS).default(EMPTY)
    stress: int = STRESS.default(0)
    threshold: int = Whole("Break threshold", 1, 30).default(BREAK_THRESHOLD)
    inspiration: int = Whole("Inspiration", 0, 999).default(0)
    panic: int = Whole("Panic Checks due", 0, 999).default(0)
    effects: tuple[Effect, ...] = Many("Effects", Nested("An effect", Effect), 60).default(())

    @property
    def at_threshold(self) -> bool:
        return self.stress >= self.threshold

    def numbers(self, check: Check) -> dict[str, int]:
        """This sheet's attribute and points for a check. On nobody's sheet, a blank is unknown."""
        blank = None if self.is_nobody else 0
        numbers = {
            "attribute": self.attributes.get(check.tested, blank) if check.tested else blank,
            "points": self.skills.get(check.skill, blank) if check.skill else blank,
        }
        return {name: number for name, number in numbers.items() if number is not None}

    def require_stress(self) -> None:
        if not self.stress:
            raise InputError(f"{self.title} has no Stress to relieve.")

    def require_room_for_an_effect(self) -> None:
        if len(self.effects) >= MOST_EFFECTS:
            raise InputError(f"{self.title} has {MOST_EFFECTS} modifiers. Remove one first.")
