"""The connection to the database, which a browser may drop or leave hanging at any time."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from tableside.storage.saving.database import (
    NO_CHANGES,
    ConflictError,
    Database,
    StorageError,
    StorageTimeoutError,
)

T = TypeVar("T")


class Connection:
    """Opens the database when it is first needed, and again after any failure."""

    def __init__(self, connect: Callable[[], Awaitable[Database]]) -> None:
        # While this is set every use fails at once, so that no tap waits for a second timeout.
        self.has_timed_out = False
        self._connect = connect
        self._database: Database | None = None

    async def database(self) -> Database:
        """The database itself, for long work whose failure says nothing about saving."""
        if self.has_timed_out:
            raise StorageTimeoutError
        return await self._opened()

    async def _opened(self) -> Database:
        if self._database is None:
            self._database = await self._connect()
        return self._database

    async def use(self, work: Callable[[Database], Awaitable[T]]) -> T:
        """Try some work once. If it fails, the next use has a new connection."""
        if self.has_timed_out:
            raise StorageTimeoutError
        try:
            return await work(await self._opened())
        except StorageError as error:
            self._drop(error)
            raise

    async def read(self, work: Callable[[Database], Awaitable[T]]) -> T:
        """As `use`, with a second try if an old connection fails."""
        may_be_dropped = self._database is not None
        try:
            return await self.use(work)
        except StorageError:
            if not may_be_dropped:
                raise
        return await self.use(work)

    async def responds(self, meta: object) -> bool:
        """Whether a write gets an answer of any kind in time. This one changes nothing."""
        try:
            await (await self._opened()).write(NO_CHANGES, meta)
        except StorageError as error:
            self._drop(error)
            return not isinstance(error, StorageTimeoutError)
        except ConflictError:
            pass
        return True

    def _drop(self, error: StorageError) -> None:
        if isinstance(error, StorageTimeoutError):
            self.has_timed_out = True
            if self._database is not None:
                self._database.close()
        self._database = None
