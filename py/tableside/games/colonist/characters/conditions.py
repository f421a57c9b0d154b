"""The conditions that play gives a colonist: injuries, Anxious, and Edges and Banes that wait."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from tableside.core.model.conditions import Condition, End
from tableside.core.model.records import Nested
from tableside.games.colonist.characters.effects import Effect, effect_on
from tableside.rules.colonist import Attribute, Skill, StoryDie
from tableside.rules.colonist.panic import ANXIOUS, ANXIOUS_PENALTY
from tableside.rules.fields import LABEL, ListOf
from tableside.rules.words import counted, signed

AID, INSPIRED = "Aid", "Inspiration"


class NextCheck(StrEnum):
    """What waits for a colonist's next check."""

    EDGE = "edge"
    BANE = "bane"

    def given_by(self, source: str) -> str:
        """The name of the condition."""
        return f"{self.title()} from {source}"


class ColonistCondition(Condition):
    """`words` describe the condition, and `effects` are the modifiers that it gives to checks."""

    words: str = LABEL.default("")
    effects: tuple[Effect, ...] = ListOf("Effects", Nested("An effect", Effect), 3).default(())

    @property
    def effect_words(self) -> str:
        return self.words


def _banes(name: str, banes: int, *scopes: Skill | Attribute, most: int = 1) -> ColonistCondition:
    places = ", ".join(each.title() for each in scopes)
    effects = tuple(effect_on(each, name, -banes) for each in scopes)
    return ColonistCondition(
        name=name, words=f"{counted(banes, 'Bane')} on {places}", effects=effects, most=most
    )


BLEEDING, STUNNED, CONCUSSION, HEART = "Bleeding", "Stunned", "Concussion", "Heart"
_NEED_HANDS = (Skill.SHOOTING, Skill.CRAFTING, Skill.MEDICAL)
_MANY = 20
# What each result of a Major Injury leaves, by its verdict. A severed head leaves its owner dead.
INJURIES = {
    "Bleeding": ColonistCondition(name=BLEEDING, end=End.TENDED, damage=1, most=_MANY),
    "Stunned": ColonistCondition(name=STUNNED, end=End.TURN, words="cannot act"),
    "Slowed": ColonistCondition(name="Slowed", end=End.SCENE, words="moving costs more"),
    "Concussion": ColonistCondition(
        name=CONCUSSION, end=End.TENDED, words="Mind checks are Impaired, with no skill", most=_MANY
    ),
    "Lung injury": _banes("Lung", 1, Attribute.VIGOR, most=2),
    "Heart injury": ColonistCondition(name=HEART, words="bleeds out in half the time"),
    "Eye or ear injury": _banes("Eye or ear", 1, Skill.SHOOTING, most=4),
    "Severed hand": _banes("Lost hand", 1, *_NEED_HANDS, most=2),
    "Severed arm": _banes("Lost arm", 2, *_NEED_HANDS, most=2),
    "Severed leg": ColonistCondition(name="Lost leg", words="cannot move", most=2),
}
# Ruling 13: Anxious does not stack.
_ANXIOUS = ColonistCondition(
    name=ANXIOUS.name,
    end=End.SCENE,
    words=f"{signed(ANXIOUS_PENALTY)} on Dexterity",
    effects=(Effect(name=ANXIOUS.name, amount=ANXIOUS_PENALTY, attribute=Attribute.DEXTERITY),),
)
_WAITING = (
    ColonistCondition(
        name=gift.given_by(source),
        end=End.ROLL,
        effects=(Effect(name=source, edges=edges),),
        most=_MANY,
    )
    for gift, edges, story in (
        (NextCheck.EDGE, 1, StoryDie.TWIST),
        (NextCheck.BANE, -1, StoryDie.COMPLICATION),
    )
    for source in (story.label, AID, INSPIRED)
)
CONDITIONS = {each.name: each for each in (*INJURIES.values(), _ANXIOUS, *_WAITING)}


def effects_of(conditions: Mapping[str, int]) -> Iterator[Effect]:
    """The effects of some conditions, given by name and count. Repeated injuries stack."""
    for name, condition in CONDITIONS.items():
        yield from condition.effects * min(conditions.get(name, 0), condition.most)
