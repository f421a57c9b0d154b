"""What the terms of every roll have in common.

Terms are read when a roll is thrown or fixed. Their `price` is what they cost, and their `ruling`
is what some dice come to. A follow-up's terms also say what becomes of them `following` a change.
"""

from collections import Counter
from typing import NamedTuple

from tests.support.referee.counts import HIT, Move


class Ruling(NamedTuple):
    """The card's hooks, the result's moves, and the follow-ups that it gives a reason for."""

    hooks: dict
    moves: tuple = ()
    reasons: frozenset = frozenset()


class Tray:
    """Every die that a roll has thrown, by its name. It notes how many of each a ruling reads."""

    def __init__(self, dice):
        self.dice, self.read = dice, Counter()

    def take(self, name, count=1):
        start = self.read[name]
        self.read[name] += count
        faces = self.dice.get(name, ())[start : start + count]
        assert len(faces) == count, f"the roll threw too few of the {name}"
        return faces

    def take_all(self, name):
        return self.take(name, len(self.dice.get(name, ())))

    def pool(self, name, size, luck=0, whose=""):
        """The total of some d6 with their LUC dice, and how many first throws are sixes."""
        faces = self.take(name + whose, size) + self.take(f"LUC die{whose}", luck)
        total, rethrows = sum(faces), faces[size:].count(6)
        while rethrows:
            (face,) = self.take(f"rethrow of the LUC die{whose}")
            total, rethrows = total + face, rethrows - (face != 6)
        return total, faces.count(6)


def hit(book, victim, damage):
    return [Move(victim, "hp", -damage, HIT)] if book.has_hit_points(victim) else []


def healed(book, patient, amount):
    return [Move(patient, "hp", amount)] if book.has_hit_points(patient) else []


class Event(NamedTuple):
    """A step with no dice that cannot be fixed. As a follow-up, it stands while its reason does."""

    moves: tuple
    reason: object = None
    # Whether it moves a guest too, as a note of what they report does.
    is_by_hand: bool = False

    def ruling(self, book, tray):
        return Ruling({}, self.moves)

    def following(self, was, cause):
        return self if self.reason in cause.ruling.reasons else None


class Dose(NamedTuple):
    """Medicine or a rest, which heals what its dice show."""

    patient: str
    die: str
    count: int = 1

    def ruling(self, book, tray):
        return Ruling({}, healed(book, self.patient, sum(tray.take(self.die, self.count))))
