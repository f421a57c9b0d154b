"""What bears on a colonist's checks: the traits on their sheet, and the conditions of play."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from tableside.core.model.conditions import Condition, End
from tableside.core.model.records import NAME, Nested, Record
from tableside.rules.colonist import Attribute, Check, Skill, StoryDie
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.panic import ANXIOUS, ANXIOUS_PENALTY
from tableside.rules.colonist.traits import Broad, Scope
from tableside.rules.fields import LABEL, Choice, Flag, Integer, ListOf, Nullable
from tableside.rules.words import counted, signed

SKILL = Choice("Skill", Skill)
AID, INSPIRED = "Aid", "Inspiration"


class Effect(Record):
    """A trait, a piece of gear or a condition, and the checks that it bears on."""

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


class Ailment(Condition):
    """A colonist's condition. `words` say what it does, and `effects` do that to checks."""

    words: str = LABEL.default("")
    effects: tuple[Effect, ...] = ListOf("Effects", Nested("An effect", Effect), 3).default(())

    @property
    def effect_words(self) -> str:
        return self.words

    @property
    def changes_rolls(self) -> bool:
        return bool(self.effects) or self.name == CONCUSSION


def _banes(name: str, banes: int, *scopes: Skill | Attribute, most: int = 1) -> Ailment:
    places = ", ".join(each.title() for each in scopes)
    effects = tuple(effect_on(each, name, -banes) for each in scopes)
    return Ailment(
        name=name, words=f"{counted(banes, 'Bane')} on {places}", effects=effects, most=most
    )


BLEEDING, STUNNED, CONCUSSION, HEART = "Bleeding", "Stunned", "Concussion", "Heart"
_HANDIWORK = (Skill.SHOOTING, Skill.CRAFTING, Skill.MEDICAL)
_MANY = 20
# What each result of a Major Injury leaves, by its verdict. A severed head leaves its owner dead.
INJURIES = {
    "Bleeding": Ailment(name=BLEEDING, end=End.TENDED, damage=1, most=_MANY),
    "Stunned": Ailment(name=STUNNED, end=End.TURN, words="cannot act"),
    "Slowed": Ailment(name="Slowed", end=End.SCENE, words="moving costs more"),
    "Concussion": Ailment(
        name=CONCUSSION, end=End.TENDED, words="Mind checks are Impaired, with no skill", most=_MANY
    ),
    "Lung injury": _banes("Lung", 1, Attribute.VIGOR, most=2),
    "Heart injury": Ailment(name=HEART, words="bleeds out in half the time"),
    "Eye or ear injury": _banes("Eye or ear", 1, Skill.SHOOTING, most=4),
    "Severed hand": _banes("Lost hand", 1, *_HANDIWORK, most=2),
    "Severed arm": _banes("Lost arm", 2, *_HANDIWORK, most=2),
    "Severed leg": Ailment(name="Lost leg", words="cannot move", most=2),
}
# Ruling 13: Anxious does not stack.
_ANXIOUS = Ailment(
    name=ANXIOUS.name,
    end=End.SCENE,
    words=f"{signed(ANXIOUS_PENALTY)} on Dexterity",
    effects=(Effect(name=ANXIOUS.name, amount=ANXIOUS_PENALTY, attribute=Attribute.DEXTERITY),),
)
_WAITING = (
    Ailment(
        name=once.given_by(source),
        end=End.ROLL,
        effects=(Effect(name=source, edges=edges),),
        most=_MANY,
    )
    for once, edges, story in (
        (Once.EDGE, 1, StoryDie.TWIST),
        (Once.BANE, -1, StoryDie.COMPLICATION),
    )
    for source in (story.label, AID, INSPIRED)
)
CONDITIONS = {each.name: each for each in (*INJURIES.values(), _ANXIOUS, *_WAITING)}


def effects_of(conditions: Mapping[str, int]) -> Iterator[Effect]:
    """The effects of so many of each condition."""
    for name, condition in CONDITIONS.items():
        yield from condition.effects * min(conditions.get(name, 0), condition.most)
