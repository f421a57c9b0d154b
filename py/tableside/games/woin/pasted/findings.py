"""What a pasted sheet says about each stat, and why some of it cannot be used."""

from collections.abc import Mapping
from typing import Any, TypeVar

from tableside.games.woin.pasted.stats import Stat
from tableside.rules.fields import InputError, quoted

K = TypeVar("K")
T = TypeVar("T")


class Findings:
    """The values found for each stat, which counts only if they all agree."""

    def __init__(self) -> None:
        # Each value of a stat, with how it was first written.
        self.values: dict[Stat[Any], dict[Any, str]] = {}
        # The reason for each stat or attack that cannot be used.
        self.refused: dict[object, str] = {}

    def add(self, stat: Stat[Any], written: str) -> str:
        """Record a value, or why it is refused. Returns the remark that was written with it."""
        try:
            value, remark = stat.read(written)
        except InputError as error:
            self.refused.setdefault(stat, str(error))
            return ""
        self.values.setdefault(stat, {}).setdefault(value, written)
        return remark

    def get(self, stat: Stat[T]) -> T | None:
        """The stat's value, or None if it is missing, refused or given in two ways."""
        values: list[T] = list(self.values.get(stat, ()))
        return values[0] if len(values) == 1 and stat not in self.refused else None

    def each(self, wanted: Mapping[K, Stat[T]]) -> dict[K, T]:
        return {key: value for key, stat in wanted.items() if (value := self.get(stat)) is not None}

    def problems(self) -> tuple[str, ...]:
        conflicts = [
            f"{stat.label} is given as {' and as '.join(map(quoted, list(values.values())[:3]))}."
            for stat, values in self.values.items()
            if len(values) > 1
        ]
        return (*self.refused.values(), *conflicts)
