"""Each character's luck: the faces that they threw, against what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import erfc, sqrt
from typing import NamedTuple

from tableside.core import words
from tableside.core.games import Games
from tableside.core.kinds import Face
from tableside.core.log import FIX, Entry, Reading
from tableside.core.state import Log
from tableside.core.surveys import Survey, by_name, roller_key

# With fewer dice, their sum is too far from a bell curve for the chance to be right.
ENOUGH_DICE = 20
_UNUSUAL, _RAREST = 20, 1000


class Sample(NamedTuple):
    """How often each face of one size of die came up."""

    entered: bool
    sides: int
    counts: Mapping[int, int]

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in self.counts.items()) / self.size

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def chance(self) -> float:
        """How often as many fair dice add up to something this far from even, high or low."""
        # Sums are whole numbers, so the bell curve is cut half a step short.
        gap = max(abs(self.mean - self.fair_mean) * self.size - 0.5, 0)
        variance = self.size * (self.sides**2 - 1) / 12
        return erfc(gap / sqrt(2 * variance)) if gap else 1

    def __str__(self) -> str:
        average = f"Their average is {self.mean:.2f}, against {self.fair_mean:g} for fair dice."
        return f"{average} {self._verdict()}"

    def _verdict(self) -> str:
        if self.size < ENOUGH_DICE:
            return "Too few dice to say more."
        side, chance = "high" if self.mean > self.fair_mean else "low", self.chance
        if chance > 1 / 2:
            return "That average is ordinary: fair dice usually stray as far."
        if chance < 1 / _RAREST:
            often = f"less than 1 time in {_RAREST:,}"
        else:
            often = f"about 1 time in {float(f'{round(1 / chance):.2g}'):,.0f}"
        verdict = f"unusually {side}" if chance < 1 / _UNUSUAL else f"{side}, but ordinary"
        return f"That average is {verdict}: fair dice stray as far, up or down, {often}."


class Thrower(NamedTuple):
    name: str
    samples: tuple[Sample, ...]


class Luck(Survey[tuple[Thrower, ...]]):
    def __init__(self, games: Games, log: Log) -> None:
        super().__init__(games, log)
        self._names: dict[str, str] = {}
        self._counts: dict[str, dict[tuple[bool, int], Counter[int]]] = defaultdict(
            lambda: defaultdict(Counter)
        )

    def _add(self, entry: Entry) -> None:
        key = roller_key(entry)
        self._names.setdefault(key, entry.who)
        for reading, die in thrown(self.games, entry):
            self._counts[key][reading.entered, die.sides][die.face] += 1

    def answer(self) -> tuple[Thrower, ...]:
        throwers = (
            Thrower(
                self._names[key],
                tuple(Sample(*dice, dict(counts[dice])) for dice in sorted(counts)),
            )
            for key, counts in self._counts.items()
        )
        return tuple(sorted(throwers, key=lambda each: by_name(each.name)))


def thrown(games: Games, entry: Entry) -> Iterator[tuple[Reading, Face]]:
    """Every die of a roll once, with the step that threw it, whether or not that was undone."""
    readings = entry.readings
    for at, reading in enumerate(readings):
        if found := words.resolved(games, reading):
            guesses = (
                found.kind.thrown(
                    reading.step, [words.card(games, each) for each in steps], found.card
                )
                for steps in _histories(readings[:at], reading)
            )
            yield from ((reading, die) for die in min(guesses, key=len))


def _histories(earlier: tuple[Reading, ...], reading: Reading) -> Iterator[list[Reading]]:
    """The steps that may have stood when this one was taken.

    The log does not say in which order steps were undone. The caller takes the history that
    explains the dice with the fewest throws.
    """
    standing = [each for each in earlier if not each.undone] or [*earlier[:1]]
    yield standing
    if reading.undone and standing:
        for each in earlier[earlier.index(standing[-1]) + 1 :]:
            is_retry = each.step == reading.step != FIX and each.faces == reading.faces
            if not is_retry:
                yield [*standing, each]
