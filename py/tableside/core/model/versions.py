"""A record's ancestry, which tells whether one copy continues another without trusting a clock."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Self

from tableside.core.model.records import EMPTY, WORD, DictOf, Record
from tableside.rules.fields import Integer


class Stamp(NamedTuple):
    """One phone's mark on a change. Its `number` only rises, and is always even."""

    phone: str
    number: int = 0

    @property
    def next(self) -> "Stamp":
        return Stamp(self.phone, self.number + 2)


class Versioned(Record):
    """A record that may be changed on several phones."""

    NOT_COMPARED = ("version",)
    # Whether a phone that has never saved this record plays by its defaults.
    IS_IMPLIED: ClassVar[bool] = False

    # The last stamp of each phone that has changed it: a version vector.
    version: Mapping[str, int] = DictOf("Version", WORD, Integer("A stamp", 1, 2**53)).default(
        EMPTY
    )

    def stamped(self, stamp: Stamp) -> Self:
        return self.but(version={**self.version, stamp.phone: stamp.number})

    def as_partial(self) -> Self:
        """This copy, marked as lacking something: it falls just short of each of its stamps."""
        return self.but(version={key: (number - 1) | 1 for key, number in self.version.items()})

    def as_version_of(self, key: str) -> Self:
        """This record under another's id. Its stamps say nothing of that one, so are renamed."""
        version = {f"{self.id[-8:]}{phone[-12:]}": each for phone, each in self.version.items()}
        return self.but(id=key, version=version)

    def continues(self, other: "Versioned") -> bool:
        """Whether this has every change of the other, and more. No version proves nothing."""
        ours, theirs = self._changes, other._changes
        # Of two copies with the same changes, a whole one continues a partial one.
        if ours == theirs:
            ours, theirs = self.version, other.version
        has_all = all(ours.get(phone, 0) >= number for phone, number in theirs.items())
        return bool(theirs) and has_all and ours != theirs

    @property
    def _changes(self) -> Mapping[str, int]:
        """The version, without the marks of a partial copy."""
        return {phone: number + number % 2 for phone, number in self.version.items()}
