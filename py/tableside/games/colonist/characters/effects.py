"""Standing modifiers: what a trait, a piece of gear or a condition does to checks."""

from collections.abc import Iterable

from tableside.core.model.records import NAME, Record
from tableside.rules.colonist import Attribute, Check, Skill
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.traits import CheckGroup, Scope
from tableside.rules.fields import Choice, Flag, Integer, Nullable

SKILL = Choice("Skill", Skill)


class Effect(Record):
    """A named modifier. It applies to every check, unless a skill, attribute or attacks is set."""

    name: str = NAME.default("")
    amount: int = Integer("Modifier", -10, 10).default(0)
    attribute: Attribute | None = Nullable(Choice("Attribute", Attribute)).default(None)
    skill: Skill | None = Nullable(SKILL).default(None)
    attacks: bool = Flag("On attacks").default(False)
    # Negative for Banes.
    edges: int = Integer("Edges", -2, 2).default(0)
    threshold: int = Integer("Change of threshold", -10, 10).default(0)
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
        attacks=scope is CheckGroup.ATTACKS,
    )


def influences(effects: Iterable[Effect], check: Check) -> tuple[Influence, ...]:
    """Those of the effects that apply to a check, as the rules take them."""
    covering = (each for each in effects if (each.edges or each.amount) and each.covers(check))
    return tuple(Influence(each.name or "modifier", each.edges, each.amount) for each in covering)
