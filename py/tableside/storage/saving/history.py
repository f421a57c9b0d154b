"""Work on the whole stored log: answering the log screen's questions, and removing old rolls."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from typing import Any

from tableside.core.history import findings
from tableside.core.history.queries import SEARCHED_IN_FULL, LogPass, LogQuery
from tableside.core.model.log import Entry
from tableside.core.model.screens import Findings, Log
from tableside.core.model.state import App
from tableside.rules.fields import InputError
from tableside.storage import saved
from tableside.storage.jobs import SLICE_SECONDS
from tableside.storage.saving.database import SLICE_ROLLS, Database, StorageError
from tableside.storage.saving.steps import OnProgress
from tableside.storage.saving.store import Store
from tableside.storage.saving.tab import KEEP_ADDRESS, Tab

# Rolls are sifted by the browser itself, so one trip to storage can carry many.
_ROLLS_A_TRIP = 8000
_REPORT_SECONDS = 0.7
# Counting a long log slows the reading of it, so a quick job goes without a total.
_COUNT_AFTER_SECONDS = 2


class _CancelledError(Exception):
    """The screen has stopped asking."""


class QueryRunner:
    """Keeps one query running for as long as the screen waits for its answer."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._changes_seen = 0
        self._running: _Run | None = None

    async def follow(self) -> None:
        app = self._tab.app
        log = app.screen
        if not isinstance(log, Log) or log.is_answered:
            return
        is_current = self._changes_seen == self._tab.sync.changes_seen
        if self._running and self._running.is_answering(log) and is_current:
            return
        if not (query := findings.query(app)):
            return
        self._changes_seen = self._tab.sync.changes_seen
        run = self._running = _Run(query, self._report)
        with suppress(_CancelledError):
            await run.through(app.table.entries, self._tab.store)
        # A run that fails stays in place, so that it is not started again and again.
        if self._running is run:
            self._running = None

    async def _report(self, run: "_Run", found: Findings | None) -> None:
        log = self._tab.app.screen
        if self._running is not run or not isinstance(log, Log) or log.question != run.question:
            raise _CancelledError
        if found:
            await self._tab.take(partial(self._reported, run, found), KEEP_ADDRESS)
        await asyncio.sleep(0)

    def _reported(self, run: "_Run", found: Findings, app: App) -> App:
        """Findings are dropped if storage has changed since their run began."""
        is_current = self._running is run and self._changes_seen == self._tab.sync.changes_seen
        return findings.reported(app, found) if is_current else app


class _Run:
    """One query on its way through the log, in slices between which the page answers."""

    def __init__(
        self, query: LogQuery[Any], report: Callable[["_Run", Findings | None], Awaitable[None]]
    ) -> None:
        self.question = query.log.question
        self._query = query
        self._report = report
        self._seen: set[str] = set()
        self._share = 0.0
        self._total = self._deepest = 0
        self._has_shown_any = self._has_answered = False
        self._started = self._paused = self._reported = time.monotonic()

    def is_answering(self, log: Log) -> bool:
        return self.question == log.question and not self._has_answered

    async def through(self, in_memory: list[Entry], store: Store) -> None:
        # These come first: they may be newer than their stored copies, or have none.
        for entry in in_memory:
            self._seen.add(entry.id)
            self._query.see(entry)
        lacks_stored = False
        try:
            if not store.is_blocked:
                await self._through_storage(await store.checked_database())
        except StorageError:
            lacks_stored = True
        found = Findings(self.question, self._query.answer(), 1, self._deepest, lacks_stored)
        await self._report(self, found)
        self._has_answered = True

    async def _through_storage(self, database: Database) -> None:
        passes = self._query.passes
        for number, log_pass in enumerate(passes):
            await self._read_pass(database, log_pass, number / len(passes), 1 / len(passes))

    async def _read_pass(
        self, database: Database, log_pass: LogPass, start: float, width: float
    ) -> None:
        query, done = self._query, 0

        async def pause(rolls: float, *, is_due: bool = False) -> None:
            if not self._total and time.monotonic() > self._started + _COUNT_AFTER_SECONDS:
                self._total = await database.count_rolls()
            if self._total:
                self._share = start + width * rolls / min(
                    self._total, log_pass.depth or self._total
                )
            await self._pause(is_due=is_due)

        sizes = chain([SEARCHED_IN_FULL], repeat(_ROLLS_A_TRIP))
        async for size, texts in database.matching_rolls(log_pass.patterns, sizes):
            for at, text in enumerate(texts):
                key = saved.roll_id(text)
                if key and query.is_settled_at(key):
                    return
                if key and key not in self._seen:
                    self._read(key, text)
                if time.monotonic() > self._paused + SLICE_SECONDS:
                    await pause(done + size * at / len(texts))
            done += size
            self._deepest = max(self._deepest, done)
            if log_pass.depth and done >= log_pass.depth:
                return
            await pause(done, is_due=bool(texts) and self._has_first_match())

    def _read(self, key: str, text: str) -> None:
        self._seen.add(key)
        query = self._query
        if not query.skim(key, text):
            entry = saved.restore(query.games, key, text)
            if isinstance(entry, Entry):
                query.see(entry)

    def _has_first_match(self) -> bool:
        return not self._has_shown_any and bool(self._query.answer())

    async def _pause(self, *, is_due: bool = False) -> None:
        found = None
        if is_due or time.monotonic() > self._reported + _REPORT_SECONDS:
            # Only the last report may say that the work is whole.
            found = Findings(self.question, self._query.answer(), min(self._share, 0.99))
            self._has_shown_any = bool(found.answer)
        await self._report(self, found)
        self._paused = time.monotonic()
        if found:
            self._reported = self._paused


async def remove(store: Store, ids: Collection[str], report_progress: OnProgress) -> None:
    """Delete rolls from storage, oldest first, so that a removal cut short leaves no gap."""
    if store.is_blocked:
        return
    keys = sorted(ids)
    try:
        for start in range(0, len(keys), SLICE_ROLLS):
            await store.write_rolls(dict.fromkeys(keys[start : start + SLICE_ROLLS]))
            report_progress(start / len(keys))
    except StorageError:
        raise InputError("Storage failed, so some of those rolls are still there.") from None
