"""What every roll of every game can do."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from tableside.rules.dice import Source, replay
from tableside.rules.fields import Model


class Result(Protocol):
    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, in the order thrown."""


R = TypeVar("R", bound=Result, covariant=True)


class Setup(Model, Generic[R]):
    """A roll that is ready to throw, and gives a result of type R."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What the log calls it."""

    @property
    def problem(self) -> str | None:
        """Why this cannot be rolled as it stands, in words for a player."""
        return None

    @abstractmethod
    def roll(self, source: Source = None) -> R: ...

    def read(self, dice: Sequence[int] | str) -> R:
        """The result of dice already thrown, in the order that `roll` throws them."""
        return replay(self.roll, dice)
