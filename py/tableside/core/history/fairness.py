"""Each character's luck: the faces that they threw, against what fair dice would give."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import erfc, sqrt
from typing import NamedTuple

from tableside.core.history.queries import LogPass, LogQuery, by_name
from tableside.core.model.log import Entry
from tableside.core.model.screens import Log
from tableside.core.model.state import App

# With fewer dice, their sum is too far from a bell curve for the chance to be right.
ENOUGH_DICE = 20
_OTHERS = "Opponents and others"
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


class Luck(LogQuery[tuple[Thrower, ...]]):
    """Counts every die once, for whoever threw it, whether or not its step was undone."""

    def __init__(self, app: App, log: Log) -> None:
        super().__init__(app, log)
        self._names: dict[str, str] = {}
        self._faces: dict[str, dict[tuple[bool, int], list[int]]] = {}

    @property
    def passes(self) -> tuple[LogPass, ...]:
        """A character also throws in the rolls of others, as in a group check."""
        return (LogPass((self.log.who,) if self.log.who else ()),)

    def see(self, entry: Entry) -> None:
        self._add(entry)

    def _add(self, entry: Entry) -> None:
        for reading in entry.readings:
            for each in reading.thrown:
                self._count(reading.entered, *each[1:])

    def skim(self, key: str, text: str) -> bool:
        if '"thrown"' not in text:
            return False
        # A damaged roll is skipped, as on any other page.
        with suppress(ValueError, TypeError, AttributeError, KeyError):
            for step in json.loads(text)["readings"]:
                for _, sides, faces, who, name in step.get("thrown", ()):
                    self._count(step.get("entered", False), sides, faces, who, name)
        return True

    def _count(self, entered: bool, sides: int, faces: Sequence[int], who: str, name: str) -> None:
        if faces and self.log.who in ("", who):
            # Dice that name no character go together, but for those that a player threw for others.
            key = who if name else "" if who else _OTHERS
            self._names.setdefault(key, name or key)
            self._faces.setdefault(key, {}).setdefault((entered, sides), []).extend(faces)

    def answer(self) -> tuple[Thrower, ...]:
        throwers = (
            Thrower(
                self._names[key],
                tuple(Sample(*dice, Counter(faces[dice])) for dice in sorted(faces)),
            )
            for key, faces in self._faces.items()
        )
        return tuple(sorted(throwers, key=lambda each: by_name(each.name)))
