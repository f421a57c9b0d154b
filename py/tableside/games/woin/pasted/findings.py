"""What a pasted sheet says about each stat, and why some of it cannot be used."""

from collections.abc import Mapping
from typing import Any, TypeVar

from tableside.games.woin.pasted.entries import StatEntry
from tableside.games.woin.pasted.stats import Stat
from tableside.rules.fields import InputError, quoted

K = TypeVar("K")
T = TypeVar("T")


class Findings:
    """The values found for each stat, which counts only if they all agree."""

    def __init__(self) -> None:
        # Each of these is keyed by a stat's label. A value maps to how it was first written.
        self.values: dict[str, dict[Any, str]] = {}
        self.refused: dict[str, str] = {}
        # These are reported only for a stat that has no clear value elsewhere.
        self.doubts: dict[str, str] = {}

    def add(self, entry: StatEntry) -> None:
        label = entry.stat.label
        if entry.value is None:
            self.doubts.setdefault(label, f"{label} is not clear from {quoted(entry.text)}.")
            return
        try:
            value = entry.stat.read(entry.value)
        except InputError as error:
            self.refused.setdefault(label, str(error))
        else:
            self.values.setdefault(label, {}).setdefault(value, entry.value)

    def get(self, stat: Stat[T]) -> T | None:
        values: list[T] = list(self.values.get(stat.label, ()))
        return values[0] if len(values) == 1 and stat.label not in self.refused else None

    def each(self, wanted: Mapping[K, Stat[T]]) -> dict[K, T]:
        return {key: value for key, stat in wanted.items() if (value := self.get(stat)) is not None}

    def left_out(self) -> tuple[str, ...]:
        conflicts = [
            f"{label} is given as {' and as '.join(map(quoted, list(values.values())[:3]))}."
            for label, values in self.values.items()
            if len(values) > 1
        ]
        settled = self.values.keys() | self.refused.keys()
        doubts = [doubt for label, doubt in self.doubts.items() if label not in settled]
        return (*self.refused.values(), *conflicts, *doubts)
