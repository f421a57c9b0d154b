"""What saving needs of a database: JSON texts by id, in two stores."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from typing import Protocol, TypeAlias

RECORDS, ROLLS = "records", "rolls"
META = "meta"
# Keys that start with this sort after every id, and a start does not read them.
HIDDEN = "~"
# How many rolls one trip to storage carries.
SLICE_ROLLS = 250

# For each store, the text to put under each id, or None to delete it.
Changes: TypeAlias = Mapping[str, Mapping[str, str | None]]
# What is stored under each id. It is text, unless it is damaged.
Stored: TypeAlias = dict[str, object]
Callback: TypeAlias = Callable[[], object] | None


NO_CHANGES: Changes = {RECORDS: {}, ROLLS: {}}


def copy_key(version: int) -> str:
    """The key under which an upgrade keeps the records as they were."""
    return f"{HIDDEN}version {version}"


class StorageError(Exception):
    """Carries the browser's error as text, since Pyodide loses the name of some DOMExceptions."""

    @property
    def is_full(self) -> bool:
        return "QuotaExceededError" in str(self)


class StorageTimeoutError(StorageError):
    """No answer came in time. A write is called off, though it may be too late for that."""


class ConflictError(Exception):
    """Another tab has saved since this one last read."""


class Database(Protocol):
    """One connection. Each call is one transaction, and may raise StorageError."""

    @property
    def stores(self) -> Collection[str]: ...

    def close(self) -> None: ...

    async def read_for_start(self, rolls: int) -> dict[str, Stored]:
        """By store, the records that are not hidden and so many of the newest rolls."""

    async def get(self, store: str, ids: Iterable[str]) -> Stored:
        """Those of these items that are stored."""

    async def hidden_keys(self) -> list[str]:
        """The keys of the hidden records."""

    async def count_rolls(self) -> int: ...

    async def rolls_lacking(self, ids: Collection[str]) -> list[str]:
        """Those of these rolls that are not stored. It is quickest if the ids are close in time."""

    def every_roll(self) -> AsyncIterator[Stored]:
        """The whole log in slices, newest first."""

    def matching_rolls(
        self, patterns: Iterable[str], sizes: Iterable[int]
    ) -> AsyncIterator[tuple[int, list[str]]]:
        """For each slice of the log, newest first: its size, and the texts with every pattern."""

    async def write(self, changes: Changes, expected: object, on_start: Callback = None) -> None:
        """Make the changes, and call `on_start` once they are under way.

        Raises ConflictError unless `meta` is as expected.
        """

    async def put(self, changes: Changes) -> None:
        """Write what no other tab can disagree with, such as rolls that are new to the phone."""
