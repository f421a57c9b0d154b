"""What play puts on a character for a time, in any game. A sheet counts how many it has of each."""

from enum import StrEnum

from tableside.core.model.facts import Counter, Wording
from tableside.rules.fields import Choice, Integer, Model, Text

CONDITION_NAME = Text("A condition’s name", 30)


class End(StrEnum):
    """What lifts a condition. Any can also be lifted by hand."""

    ROLL = "roll"
    TURN = "turn"
    FIGHT = "fight"
    SCENE = "scene"
    TENDED = "tended"
    HAND = "hand"

    @property
    def words(self) -> str:
        return {
            End.ROLL: "used on the next roll",
            End.TURN: "for one turn",
            End.FIGHT: "until the fight ends",
            End.SCENE: "until the scene ends",
            End.TENDED: "until tended",
            End.HAND: "until lifted",
        }[self]


class Condition(Model):
    """Its name is that of its count too. A game's subclass adds what it does to rolls."""

    name: str = CONDITION_NAME.default("")
    end: End = Choice("End", End).default(End.HAND)
    damage: int = Integer("Damage each round", 0, 99).default(0)
    # How many of it one character can have.
    most: int = Integer("Most", 1, 99).default(1)

    @property
    def counter(self) -> Counter:
        return Counter(self.name, 0, self.most, Wording.HELD)

    @property
    def effect_words(self) -> str:
        """What it does, apart from its damage."""
        return ""

    def __str__(self) -> str:
        damage = f"{self.damage} damage a round" if self.damage else ""
        return ", ".join(filter(None, (self.effect_words, damage, self.end.words)))
