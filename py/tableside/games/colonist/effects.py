"""What bears on a colonist's checks: the traits on their sheet, and the conditions of play."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from tableside.core.records import NAME, Record
from tableside.rules.colonist import Attribute, Check, Skill, StoryDie
from tableside.rules.colonist.fights import INJURIES
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.panic import ANXIOUS, ANXIOUS_PENALTY
from tableside.rules.colonist.traits import Broad, Scope
from tableside.rules.fields import Choice, Flag, Maybe, Whole

SKILL = Choice("Skill", Skill)
AID, INSPIRED = "Aid", "Inspiration"


class Effect(Record):
    """A trait, a piece of gear or a condition, and the checks that it bears on."""

    name: str = NAME.default("")
    amount: int = Whole("Modifier", -10, 10).default(0)
    attribute: Attribute | None = Maybe(Choice("Attribute", Attribute)).default(None)
    skill: Skill | None = Maybe(SKILL).default(None)
    attacks: bool = Flag("On attacks").default(False)
    # Negative for Banes.
    edges: int = Whole("Edges", -2, 2).default(0)
    threshold: int = Whole("Change of threshold", -10, 10).default(0)
    tough: bool = Flag("Tough").default(False)

    @property
    def title(self) -> str:
        return self.name or "Modifier"

    def covers(self, check: Check) -> bool:
        if self.attacks and not check.may_be_attack:
            return False
        return self.attribute in (None, check.tested) and self.skill in (None, check.skill)


def effect_on(scope: Scope, name: str, edges: int) -> Effect:
    return Effect(
        name=name,
        edges=edges,
        skill=scope if isinstance(scope, Skill) else None,
        attribute=scope if isinstance(scope, Attribute) else None,
        attacks=scope is Broad.ATTACKS,
    )


def influences(effects: Iterable[Effect], check: Check) -> tuple[Influence, ...]:
    covering = (each for each in effects if (each.edges or each.amount) and each.covers(check))
    return tuple(Influence(each.name or "modifier", each.edges, each.amount) for each in covering)


class Once(StrEnum):
    EDGE = "edge"
    BANE = "bane"

    def given_by(self, source: str) -> str:
        """The name of the condition."""
        return f"{self.title()} from {source}"


class Condition(NamedTuple):
    """Something that play puts on a colonist. A sheet counts how many it has of each."""

    effect: Effect
    most: int = 20
    # Whether the next check uses it up.
    waits: bool = False


CONDITIONS: Mapping[str, Condition] = {
    # Ruling 13: Anxious does not stack.
    ANXIOUS.name: Condition(
        Effect(name=ANXIOUS.name, amount=ANXIOUS_PENALTY, attribute=Attribute.DEXTERITY), most=1
    ),
    **{
        each.name: Condition(effect_on(each.bane_on, each.name, -1))
        for each in INJURIES
        if each.bane_on
    },
    **{
        once.given_by(source): Condition(Effect(name=source, edges=edges), waits=True)
        for once, edges, story in (
            (Once.EDGE, 1, StoryDie.TWIST),
            (Once.BANE, -1, StoryDie.COMPLICATION),
        )
        for source in (story.label, AID, INSPIRED)
    },
}


def effects_of(conditions: Mapping[str, int]) -> Iterator[Effect]:
    """An effect for each of so many of each condition."""
    for name, condition in CONDITIONS.items():
        yield from [condition.effect] * min(conditions.get(name, 0), condition.most)
