"""Dice, and where their faces come from."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from random import Random, SystemRandom
from typing import Any, NamedTuple, TypeAlias, TypeVar

from tableside.rules.fields import Field, InputError, Integer, ListOf, quoted
from tableside.rules.words import counted

T = TypeVar("T")


class _Unread(Field[Any]):
    """A face as it was given. Its range is known only once a die asks for it."""

    def parse(self, value: object) -> object:
        return value


# Enough for the largest group, with its LUC dice and their rethrows.
MOST_FACES = 5000
FACES = ListOf("Dice", _Unread("Each of the dice", "a whole number"), most=MOST_FACES)


class Verdict(StrEnum):
    """How a total fares against a DC, a target or an opponent."""

    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"


class Die(NamedTuple):
    name: str
    sides: int

    def checked(self, face: object) -> int:
        if type(face) is int and 1 <= face <= self.sides:
            return face
        return Integer(f"Dice: the {self.name}", 1, self.sides).read(face)

    def throw(self, source: "Source" = None) -> int:
        return self.throws(1, source)[0]

    def throws(self, count: int, source: "Source" = None) -> tuple[int, ...]:
        if source is None:
            source = _SYSTEM
        if isinstance(source, DiceRecorder):
            return source.throws(self, count)
        if isinstance(source, Random):
            return self._drawn(count, source)
        if callable(source):
            return tuple(self.checked(source(self)) for _ in range(count))
        raise TypeError(
            f"A source of dice is a random.Random or a function, not {quoted(source)}. "
            "For a seed, pass Random(seed). For dice already thrown, use read()."
        )

    def _drawn(self, count: int, generator: Random) -> tuple[int, ...]:
        """One number, whose digits are the faces, because each call to the system is slow."""
        number, faces = generator.randrange(self.sides**count), []
        for _ in range(count):
            number, digit = divmod(number, self.sides)
            faces.append(digit + 1)
        return tuple(faces)


class Thrown(NamedTuple):
    die: Die
    face: int
    kept: bool = True


class DiceRecorder:
    """A source that gives back a roll's earlier dice, by name, before it draws new ones."""

    def __init__(self, source: "Source", kept: Iterable[tuple[str, Iterable[int]]] = ()) -> None:
        self._source = source
        self._kept: dict[str, list[int]] = {}
        for name, faces in kept:
            self._kept.setdefault(name, []).extend(faces)
        self.drawn: dict[Die, list[int]] = {}

    def throws(self, die: Die, count: int) -> tuple[int, ...]:
        kept = self._kept.get(die.name, [])
        again, self._kept[die.name] = kept[:count], kept[count:]
        if len(again) == count:
            return tuple(again)
        new = die.throws(count - len(again), self._source)
        self.drawn.setdefault(die, []).extend(new)
        return (*again, *new)


Source: TypeAlias = Random | DiceRecorder | Callable[[Die], int] | None
"""A generator, a function that is asked for each face, or None for the operating system."""

# It keeps no state, so a restored memory snapshot cannot repeat its rolls.
_SYSTEM = SystemRandom()


class MissingFaceError(InputError):
    """The faces ran out before the roll was complete."""

    def __init__(self, die: Die, given: int) -> None:
        # An exception is unpickled by calling its class with these arguments.
        super().__init__(die, given)
        self.die = die
        self.given = given

    def __str__(self) -> str:
        return f"Dice: {self.given} given, but the {self.die.name} is still missing."


class Faces:
    """A source that hands out faces that were already thrown."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self.faces = faces
        self.used = 0

    def __call__(self, die: Die) -> int:
        if self.used == len(self.faces):
            raise MissingFaceError(die, self.used)
        self.used += 1
        return self.faces[self.used - 1]


def replay(roll: Callable[[Source], T], dice: object) -> T:
    """Resolve a roll from given faces, which must be just the ones that it asks for."""
    source = Faces(FACES.read(dice))
    result = roll(source)
    if source.used < len(source.faces):
        takes = counted(source.used, "die", "dice")
        raise InputError(f"Dice: {len(source.faces)} given, but this roll takes {takes}.")
    return result
