"""IndexedDB: the browser's side of `storage.saving.database.Database`."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Self

from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js
from pyscript import window

from tableside.browser.bridge import JsObject, batches
from tableside.browser.data import unfinished
from tableside.storage import saved
from tableside.storage.saving.database import (
    HIDDEN,
    META,
    RECORDS,
    ROLLS,
    SLICE_ROLLS,
    Callback,
    Changes,
    ConflictError,
    StorageError,
    StorageTimeoutError,
    Stored,
)

NAME = "tableside"
# How long to wait for what a tap may be waiting on, for a connection, and for a walk of the log.
ANSWER_SECONDS, OPEN_SECONDS, WALK_SECONDS = 4, 8, 30

# Rolls are keyed by their id with every digit reversed, so that the newest come first.
_FLIP = str.maketrans("0123456789abcdef", "fedcba9876543210")
_start_write = batches.startWrite


def _on_end(target: JsObject, events: Iterable[str], handler: Callable[[JsObject], object]) -> None:
    """Call the handler on whichever of two final events comes, and then free it."""
    once = create_once_callable(handler)
    for event in events:
        setattr(target, f"on{event}", once)


async def _end_of(target: JsObject, *events: str, seconds: int) -> str:
    loop = asyncio.get_running_loop()
    # Pyodide's own futures each cost one more turn of the browser's event loop.
    ended: asyncio.Future[str] = asyncio.Future(loop=loop)

    # Seconds are counted one by one, so that time in which the page was frozen is not.
    def count_down(left: int) -> None:
        if ended.done():
            return
        if left:
            loop.call_later(1, count_down, left - 1)
        else:
            ended.set_exception(StorageTimeoutError())

    count_down(seconds)
    _on_end(target, events, lambda event: None if ended.done() else ended.set_result(event.type))
    return await ended


async def _finished(transaction: JsObject, seconds: int = ANSWER_SECONDS) -> None:
    try:
        end = await _end_of(transaction, "complete", "abort", seconds=seconds)
    except StorageTimeoutError:
        # The browser refuses once the transaction has begun to commit.
        with suppress(JsException):
            transaction.abort()
        raise
    if end == "abort":
        raise StorageError(transaction.error.name if transaction.error else "AbortError")


def _stored_key(store: str, key: object) -> str:
    return str(key).translate(_FLIP) if store == ROLLS else str(key)


def _taken(answers: JsObject) -> list[object]:
    """Empties a request's list, which would otherwise be held until a full garbage collection."""
    return list(answers.splice(0).to_py())


def _by_id(store: str, keys: JsObject, values: JsObject) -> Stored:
    """The answers to a `getAllKeys` and its `getAll`."""
    pairs = zip(_taken(keys.result), _taken(values.result), strict=True)
    return {_stored_key(store, key): value for key, value in pairs}


class IndexedDb:
    def __init__(self, connection: JsObject) -> None:
        self._connection = connection

    @classmethod
    async def open(cls) -> Self:
        """Open whatever version is there. The format's own version is in the `meta` record."""
        try:
            request = window.indexedDB.open(NAME)
        except (JsException, AttributeError) as error:
            raise StorageError("SecurityError") from error

        def create_stores(_: JsObject) -> None:
            for store in (RECORDS, ROLLS):
                request.result.createObjectStore(store)

        request.onupgradeneeded = create_proxy(create_stores)
        if await _end_of(request, "success", "error", seconds=OPEN_SECONDS) == "error":
            raise StorageError(request.error.name)
        # Staying open would block a later version's upgrade, or the user's clearing of the data.
        request.result.onversionchange = request.result.close.bind(request.result)
        return cls(request.result)

    @property
    def stores(self) -> list[str]:
        return list(self._connection.objectStoreNames)

    def close(self) -> None:
        self._connection.close()

    def _transaction(self, stores: Iterable[str]) -> JsObject:
        try:
            return self._connection.transaction(to_js(list(stores)))
        except JsException as error:
            raise StorageError(str(error)) from error

    async def read(
        self, limits: Mapping[str, int | None], keys: JsObject = None
    ) -> dict[str, Stored]:
        """The first so many items of each named store within a key range, all as of one moment."""
        transaction = self._transaction(limits)
        requests = {}
        for name, limit in limits.items():
            store = transaction.objectStore(name)
            requests[name] = store.getAllKeys(keys, limit), store.getAll(keys, limit)
        await _finished(transaction)
        return {name: _by_id(name, *answers) for name, answers in requests.items()}

    async def read_for_start(self, rolls: int) -> dict[str, Stored]:
        await unfinished.finish(self)
        visible = window.IDBKeyRange.upperBound(HIDDEN, True)
        return await self.read({RECORDS: None, ROLLS: rolls}, visible)

    async def get(self, store: str, ids: Iterable[str]) -> Stored:
        transaction = self._transaction([store])
        items = transaction.objectStore(store)
        requests = {key: items.get(_stored_key(store, key)) for key in ids}
        await _finished(transaction)
        return {key: each.result for key, each in requests.items() if each.result is not None}

    async def hidden_keys(self) -> list[str]:
        keys = await self._ask(RECORDS, "getAllKeys", window.IDBKeyRange.lowerBound(HIDDEN))
        return [str(key) for key in keys]

    async def count_rolls(self) -> int:
        return int(await self._ask(ROLLS, "count"))

    async def every_roll(self) -> AsyncIterator[Stored]:
        last = None
        while rolls := await self._rolls_past(last, SLICE_ROLLS):
            yield rolls
            last = _stored_key(ROLLS, next(reversed(rolls)))

    async def _rolls_past(self, key: str | None, limit: int) -> Stored:
        """Keys that were read stay in memory for long, so the texts' ids stand in where they can.

        They can if they are in order, and as many rolls are stored up to the last of them.
        """
        rest = None if key is None else window.IDBKeyRange.lowerBound(key, True)
        texts = _taken(await self._ask(ROLLS, "getAll", rest, limit))
        ids = [saved.roll_id(str(text)) for text in texts]
        keys = [key or "", *(_stored_key(ROLLS, each) for each in ids)]
        if texts and keys == sorted(set(keys)):
            span = window.IDBKeyRange.bound(keys[0], keys[-1], True)
            if await self._ask(ROLLS, "count", span) == len(texts):
                return dict(zip(ids, texts, strict=True))
        return (await self.read({ROLLS: limit}, rest))[ROLLS]

    async def matching_rolls(
        self, patterns: Iterable[str], sizes: Iterable[int]
    ) -> AsyncIterator[tuple[int, list[str]]]:
        """The browser matches them, since handing each text to Python would take far longer."""
        tests = [window.RegExp.new(each, "i") for each in patterns]
        rest = None
        for size in sizes:
            texts, next_key = await self._slice(rest, size)
            found = texts
            for each in tests:
                found = found.filter(each.test.bind(each))
            yield texts.length, [text for text in found.to_py() if isinstance(text, str)]
            if next_key is None:
                return
            rest = window.IDBKeyRange.lowerBound(next_key)

    async def _slice(self, keys: JsObject, size: int) -> tuple[JsObject, object]:
        """The first so many rolls of a key range, and the key of the next one, if there is one."""
        transaction = self._transaction([ROLLS])
        store = transaction.objectStore(ROLLS)
        # A cursor skips to that key far sooner than all of the keys could be read.
        cursor, texts = store.openKeyCursor(keys), store.getAll(keys, size)

        def skip(_: JsObject) -> None:
            cursor.onsuccess = cursor.onerror = None
            if cursor.result:
                cursor.result.advance(size)

        _on_end(cursor, ("success", "error"), skip)
        await _finished(transaction, WALK_SECONDS)
        return texts.result, cursor.result.key if cursor.result else None

    async def _ask(self, store: str, method: str, *arguments: object) -> JsObject:
        transaction = self._transaction([store])
        request = getattr(transaction.objectStore(store), method)(*arguments)
        await _finished(transaction, WALK_SECONDS)
        return request.result

    async def rolls_lacking(self, ids: Collection[str]) -> list[str]:
        span = window.IDBKeyRange.bound(_stored_key(ROLLS, max(ids)), _stored_key(ROLLS, min(ids)))
        stored = set((await self._ask(ROLLS, "getAllKeys", span)).to_py())
        return [key for key in ids if _stored_key(ROLLS, key) not in stored]

    async def put(self, changes: Changes) -> None:
        await _finished(self._start_write(changes))

    async def write(self, changes: Changes, expected: object, on_start: Callback = None) -> None:
        transaction = self._start_write({RECORDS: {}, **changes}, (RECORDS, META), expected)
        if on_start:
            on_start()
        try:
            with unfinished.watching(changes, expected):
                await _finished(transaction)
        except StorageError:
            if getattr(transaction, "hasConflict", False):
                raise ConflictError from None
            raise

    def _start_write(
        self, changes: Changes, guard: tuple[str, str] | None = None, expected: object = None
    ) -> JsObject:
        """A transaction that makes the changes, if the item at `guard` is as expected."""
        items = [
            (store, _stored_key(store, key), text)
            for store, texts in changes.items()
            for key, text in texts.items()
        ]
        try:
            return _start_write(self._connection, to_js([list(changes), items, guard]), expected)
        except JsException as error:
            raise StorageError(str(error)) from error
