"""The book's traits, and the checks that they apply to."""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

from tableside.rules.colonist.check import Check
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.tables import Attribute, Skill


class CheckGroup(StrEnum):
    ATTACKS = "attacks"
    EVERYTHING = "everything"


Scope: TypeAlias = Skill | Attribute | CheckGroup
"""The checks that a trait or a condition applies to."""


def covers(scope: Scope, check: Check) -> bool:
    if scope is CheckGroup.ATTACKS:
        return check.may_be_attack
    return scope in (CheckGroup.EVERYTHING, check.skill, check.tested)


class Trait(NamedTuple):
    """One of the book's traits.

    `edges` pairs a scope with its Edges, negative for Banes. `threshold` is added to the Stress at
    which a colonist breaks.
    """

    name: str
    edges: tuple[tuple[Scope, int], ...] = ()
    threshold: int = 0
    tough: bool = False

    def influences(self, check: Check) -> tuple[Influence, ...]:
        """What this trait gives to a check, which is often nothing."""
        return tuple(
            Influence(self.name, edges) for scope, edges in self.edges if covers(scope, check)
        )


_CHARMING = ((Skill.SOCIAL, 1),)
_OFF_PUTTING = ((Skill.SOCIAL, -1),)

TRAITS = {
    trait.name: trait
    for trait in (
        Trait("Abrasive", _OFF_PUTTING),
        Trait("Annoying Voice", _OFF_PUTTING),
        Trait("Beautiful", _CHARMING),
        Trait("Brawler", ((Skill.MELEE, 1), (Skill.SHOOTING, -1))),
        Trait("Creepy Breathing", _OFF_PUTTING),
        Trait("Dull", _OFF_PUTTING),
        Trait("Hard Worker", ((Skill.CRAFTING, 1),)),
        Trait("Industrious", ((Skill.CONSTRUCTION, 1),)),
        Trait("Iron-Willed", threshold=2),
        Trait("Nervous", threshold=-1),
        Trait("Neurotic", threshold=-1),
        Trait("Pretty", _CHARMING),
        Trait("Staggeringly Ugly", _OFF_PUTTING),
        Trait("Steadfast", threshold=1),
        Trait("Too Smart", threshold=-1),
        Trait("Tough", tough=True),
        Trait("Trigger-Happy", ((CheckGroup.ATTACKS, -1),)),
        Trait("Ugly", _OFF_PUTTING),
        Trait("Very Neurotic", threshold=-2),
        Trait("Volatile", threshold=-2),
    )
}
