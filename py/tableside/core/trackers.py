"""Things that run over several rolls, such as a countdown."""

from typing import Self

from tableside.core.counts import Counted
from tableside.core.records import vars_of
from tableside.core.table import Table
from tableside.rules.fields import Described, Flag


class Tracker(Counted):
    """A setup that is saved, because its rolls change it."""

    deleted: bool = Flag("Deleted").default(False)

    @classmethod
    def started(cls, key: str, setup: Described, table: Table) -> Self | None:
        """A tracker that goes on from a link's setup. None if that is over after one roll."""
        return cls(id=key).but(**vars_of(setup))

    def setup(self, table: Table) -> Described:
        """The roll that it asks for next."""
        raise NotImplementedError

    @property
    def standing(self) -> str:
        """How far it has come, in words."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        raise NotImplementedError
