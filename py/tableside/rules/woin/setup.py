"""What every setup of this game can do."""

from abc import abstractmethod
from typing import Self, TypeVar

from tableside.rules.dice import Source
from tableside.rules.fields import InputError
from tableside.rules.setup import Result, Setup

R = TypeVar("R", bound=Result, covariant=True)


class PoolSetup(Setup[R]):
    """A roll of d6 that may lack dice. In its faces, each LUC die is followed by its rethrows."""

    def require_rollable(self) -> None:
        if self.problem:
            raise InputError(self.problem)

    def roll(self, source: Source = None) -> R:
        self.require_rollable()
        return self._throw(source)

    @abstractmethod
    def _throw(self, source: Source) -> R: ...

    def require_correction(self, corrected: Self) -> None:
        """Refuse a fix to another kind of setup, or to one that cannot be rolled."""
        if not isinstance(corrected, type(self)):
            raise TypeError(f"Expected a {type(self).__name__}, not a {type(corrected).__name__}.")
        corrected.require_rollable()
