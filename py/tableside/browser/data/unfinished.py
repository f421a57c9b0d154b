"""A browser abandons a write when its page goes away, so the next read finishes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pyscript import window

from tableside.browser.bridge import NO_WEB_STORAGE, JsObject
from tableside.storage import saved
from tableside.storage.saving.database import Changes, ConflictError, Database, StorageError

# The note is in `localStorage`, which takes a write at once and outlasts the tab.
_NOTE = "tableside:unfinished"
_under_way: list[tuple[Changes, object]] = []


@contextmanager
def watching(changes: Changes, expected: object) -> Iterator[None]:
    _under_way.append(write := (changes, expected))
    try:
        yield
    finally:
        _under_way.remove(write)


def leave_note(_: JsObject) -> None:
    """Call this as the page goes away. Any later write would conflict with the first."""
    if _under_way:
        with suppress(*NO_WEB_STORAGE):
            window.localStorage.setItem(_NOTE, json.dumps(_under_way[0]))


async def finish(database: Database) -> None:
    """Make the noted write. It conflicts if it was made after all, or if a later one was."""
    with suppress(*NO_WEB_STORAGE, StorageError):
        if note := window.localStorage.getItem(_NOTE):
            match saved.decoded(note):
                case [dict(changes), expected]:
                    with suppress(ConflictError):
                        await database.write(changes, expected)
            window.localStorage.removeItem(_NOTE)
