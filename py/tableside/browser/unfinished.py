"""A browser abandons a write when its page goes away, so the next read finishes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pyscript import window

from tableside.browser.bridge import NO_WEB_STORAGE, JsObject, on
from tableside.browser.database import Changes, ConflictError, Database, Meanwhile, StorageError
from tableside.storage import saved

_NOTE = "tableside:unfinished"


class UnfinishedWrites:
    """The note is in `localStorage`, which takes a write at once and outlasts the tab."""

    def __init__(self) -> None:
        self._under_way: tuple[Changes, object] | None = None
        on(window, "pagehide", self._leave_note)

    @contextmanager
    def watching(self, changes: Changes, expected: object) -> Iterator[None]:
        self._under_way = changes, expected
        try:
            yield
        finally:
            self._under_way = None

    def _leave_note(self, _: JsObject) -> None:
        if self._under_way:
            with suppress(*NO_WEB_STORAGE):
                window.localStorage.setItem(_NOTE, json.dumps(self._under_way))

    async def finish(self, database: Database) -> None:
        """Make the noted write. It conflicts if it was made after all, or if a later one was."""
        with suppress(*NO_WEB_STORAGE, StorageError):
            if note := window.localStorage.getItem(_NOTE):
                match saved.decoded(note):
                    case [dict(changes), expected]:
                        with suppress(ConflictError):
                            await database.write(changes, expected, Meanwhile())
                window.localStorage.removeItem(_NOTE)
