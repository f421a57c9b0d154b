"""Everything that one phone keeps."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import compress
from operator import is_not
from typing import NamedTuple, Self, TypeAlias, TypeVar

from tableside.core.model.counts import Counted
from tableside.core.model.log import Entry
from tableside.core.model.records import EMPTY, ID, WORD, DictOf, Record, without
from tableside.core.model.versions import Versioned
from tableside.rules.fields import Flag, InputError

R = TypeVar("R", bound=Record)
T = TypeVar("T")
# What `isinstance` takes. Unlike `type[T]`, mypy lets this be an abstract class.
ClassOf: TypeAlias = type[T] | tuple[type[T], ...]

RECENT_ROLLS = 20


class GoneError(InputError):
    """A tap outran the screen, or another tab has changed things since."""

    def __init__(self) -> None:
        super().__init__("That is no longer there. It may have changed in another tab.")


class NotLoadedError(GoneError):
    """A command needs an entry that storage may hold. The tab reads it, and tries again."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key


def expect(kind: ClassOf[T], value: object) -> T:
    """The value, narrowed to a class that it is known to have."""
    if not isinstance(value, kind):
        raise TypeError(f"Expected {kind}, not {type(value)}.")
    return value


class Settings(Versioned):
    """This phone's switches. A game's table rules are a record of that game."""

    KIND = "settings"
    IS_IMPLIED = True

    id: str = ID.default("phone-settings")
    real_dice: bool = Flag("Real dice").default(False)
    awake: bool = Flag("Keep the screen awake").default(False)
    buzz: bool = Flag("Buzz").default(True)


class Selection(Record):
    """Who is in use in each game. Each open tab has its own, and the last one saved is restored."""

    KIND = "desk"

    id: str = ID.default("phone-desk")
    in_use: Mapping[str, str] = DictOf("In use", WORD, ID).default(EMPTY)


class Unread:
    """A stored record that is read when it is first needed, so a full phone starts as quickly."""

    def __init__(
        self, kind: str, text: str, read: Callable[[], Record | None], *, deleted: bool = False
    ) -> None:
        self.deleted = deleted
        self.KIND = kind
        self.text = text
        self._read = read

    @cached_property
    def record(self) -> Record | None:
        """None if the text turns out to be damaged."""
        return self._read()

    def __eq__(self, other: object) -> bool:
        return self.text == other.text if isinstance(other, Unread) else self.record == other

    def __hash__(self) -> int:
        return hash(self.text)


def is_deleted(record: Record | Unread) -> bool:
    return bool(getattr(record, "deleted", False))


class Table(NamedTuple):
    """Every record by its id, and the part of the log that has been read from storage."""

    records: Mapping[str, Record | Unread] = EMPTY
    log: Mapping[str, Entry] = EMPTY
    # The ids of entries that were looked for in storage, and are not there.
    absent: frozenset[str] = frozenset()

    def find(self, key: str, kind: ClassOf[R]) -> R | None:
        stored = self.records.get(key)
        record = stored.record if type(stored) is Unread else stored
        return record if isinstance(record, kind) else None

    def require(self, key: str, kind: ClassOf[R]) -> R:
        if (record := self.find(key, kind)) is None:
            raise GoneError
        return record

    def get(self, blank: R) -> R:
        """The record with this blank one's id, or the blank one until something is saved."""
        return self.find(blank.id, type(blank)) or blank

    def every(self, kind: ClassOf[R]) -> list[R]:
        """The records of a class, oldest first. One that names no KIND has every record read."""
        names = {each.KIND for each in (kind if isinstance(kind, tuple) else (kind,))}
        keys = [key for key, each in self.records.items() if "" in names or each.KIND in names]
        return [record for key in sorted(keys) if (record := self.find(key, kind))]

    def undeleted(self, kind: ClassOf[R]) -> list[R]:
        """As `every`, but the deleted are left out unread, however many there are."""
        records = {key: each for key, each in self.records.items() if not is_deleted(each)}
        return Table(records).every(kind)

    @property
    def settings(self) -> Settings:
        return self.get(_SETTINGS)

    @property
    def selection(self) -> Selection:
        return self.get(_SELECTION)

    def put(self, *records: Record) -> Self:
        """The table with these records. A hand edit takes its place among the rolls here."""
        placed = {
            each.id: each.placed(self.newest)
            if isinstance(each, Counted) and each.has_unplaced_facts
            else each
            for each in records
        }
        return self._replace(records={**self.records, **placed})

    def without(self, *keys: str) -> Self:
        return self._replace(records=without(self.records, *keys))

    @property
    def entries(self) -> list[Entry]:
        """Newest first."""
        return [self.log[key] for key in sorted(self.log, reverse=True)]

    @property
    def newest(self) -> str:
        """The id of the newest entry. Ids rise with each entry, whatever the clock says."""
        return max(self.log, default="0")

    def entry(self, key: str) -> Entry:
        if not (entry := self.entry_if_kept(key)):
            raise GoneError
        return entry

    def entry_if_kept(self, key: str) -> Entry | None:
        """An entry of any age, for a command. None if it has been removed from the log."""
        if key and key not in self.log and key not in self.absent:
            raise NotLoadedError(key)
        return self.log.get(key)

    def without_absent(self) -> Self:
        """The table for when storage may have gained rolls, from an import or from another tab."""
        return self._replace(absent=frozenset())

    def follow_ups(self, entry: Entry) -> list[Entry]:
        """Those of a roll's follow-ups that are in memory and not undone, oldest first."""
        found = (self.log.get(key) for key in entry.follow_ups)
        return [each for each in found if each and not each.undone]

    def logged(self, *entries: Entry) -> Self:
        return self._replace(log={**self.log, **{entry.id: entry for entry in entries}})


_SETTINGS, _SELECTION = Settings(), Selection()


def replaced_keys(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """The ids whose items were added, removed or replaced, if only by an equal one."""
    if before is after:
        return set()
    # This runs several times in a tap, over hundreds of records, so the loop is left to C.
    others = set(compress(after, map(is_not, map(before.get, after), after.values())))
    has_all = len(after) - sum(key not in before for key in others) == len(before)
    return others if has_all else others | (before.keys() - after.keys())


def changed_keys(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """The ids whose items were added, changed or removed."""
    return {key for key in replaced_keys(before, after) if before.get(key) != after.get(key)}
