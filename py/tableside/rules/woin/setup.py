"""What every setup of this game can do."""

from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from tableside.rules.dice import Source, replay
from tableside.rules.fields import Described, InputError

R = TypeVar("R")


class Setup(Described, Generic[R]):
    """A roll that is set up, and gives a result of type R."""

    @property
    def problem(self) -> str | None:
        """Why this cannot be rolled as it stands, in words for a player."""
        return None

    def require_rollable(self) -> None:
        if self.problem:
            raise InputError(self.problem)

    def roll(self, source: Source = None) -> R:
        self.require_rollable()
        return self._throw(source)

    def read(self, dice: Sequence[int] | str) -> R:
        """The result of dice already thrown. Each LUC die is followed by its rethrows."""
        return replay(self.roll, dice)

    def _throw(self, source: Source) -> R:
        raise NotImplementedError

    def require_correction(self, corrected: Self) -> None:
        """Refuse a fix to another kind of setup, or to one that cannot be rolled."""
        if not isinstance(corrected, type(self)):
            raise TypeError(f"Expected a {type(self).__name__}, not a {type(corrected).__name__}.")
        corrected.require_rollable()
