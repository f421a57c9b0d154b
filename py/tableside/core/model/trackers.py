"""Things that run over several rolls, such as a countdown."""

from abc import abstractmethod
from typing import Generic, Self

from tableside.core.model.counts import Counted
from tableside.core.model.generics import TypeVar
from tableside.core.model.records import Nested
from tableside.core.model.table import Table
from tableside.rules.fields import Flag, Model
from tableside.rules.setup import Result, Setup

S = TypeVar("S", bound=Setup[Result], default=Setup[Result])


class Tracker(Counted, Generic[S]):
    """A roll that is made again and again. Its counts say how far it has come."""

    deleted: bool = Flag("Deleted").default(False)
    # Its setup, but for the counts. A subclass says of which class.
    terms: Model = Nested("Terms", Model).default(Model())

    @classmethod
    @abstractmethod
    def started(cls, key: str, setup: S, table: Table) -> Self | None:
        """A tracker that goes on from a link's setup. None if that is over after one roll."""

    @abstractmethod
    def setup(self, table: Table) -> S:
        """The roll that it asks for next."""

    @property
    @abstractmethod
    def progress(self) -> str:
        """How far it has come, in words."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    def state_label(self) -> str:
        return "over" if self.is_over else ""

    def with_field(self, name: str, typed: object) -> Self:
        if name in self.COUNTS:
            return super().with_field(name, typed)
        return self.but(terms=self.terms.but(**{name: typed}))
