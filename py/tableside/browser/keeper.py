"""Keeps the table in storage: what to write, when not to, and what to tell the player."""

import asyncio
import json
import os
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from pyodide.ffi import JsException

from tableside.browser.bridge import navigator, offers
from tableside.browser.database import META, RECORDS, ROLLS, Database, StorageError
from tableside.table import saved
from tableside.table.records import new_id
from tableside.table.table import RECENT_ROLLS, Table

OPEN_SECONDS = 8
# The log stops being saved this far short of the quota, so that characters still can be.
RESERVED_BYTES = 500_000

SET_ASIDE = "damaged "

BLOCKED = "Not saving: this browser blocks storage. Back up from the menu before you close it."
FULL = "Not saving: this phone’s storage is full. Free some space, or back up from the menu."
LOG_FULL = "Not saving new rolls: storage is nearly full. Characters are still saved."
NEWER = "Not saving: the data here is from a newer Tableside, and is untouched. Reload to update."
UNREADABLE = "Not saving: the data here is damaged. It is untouched."
PARTLY_DAMAGED = "Some saved data is damaged. It is untouched, and the rest is open."


class Keeper:
    def __init__(self) -> None:
        self.problem = ""
        self.damaged: Mapping[str, object] = {}
        self._database: Database | None = None
        self._saved = Table()
        self._meta: object = None
        self._was_read = False
        self._log_has_room = True

    @property
    def is_locked(self) -> bool:
        """Whether storage holds data that this version must not write over."""
        return self.problem in (NEWER, UNREADABLE)

    @property
    def damage_report(self) -> str:
        is_news = any(not key.startswith(SET_ASIDE) for key in self.damaged)
        return PARTLY_DAMAGED if is_news else ""

    async def _connected(self) -> Database:
        if self._database is None:
            try:
                self._database = await asyncio.wait_for(Database.open(), OPEN_SECONDS)
            except TimeoutError:
                raise StorageError("TimeoutError") from None
        return self._database

    async def load(self, table: Table | None = None, length: int = RECENT_ROLLS) -> Table:
        """What storage holds now, with this tab's desk and unsaved changes on top."""
        try:
            stored = await self._read(table, length)
        except StorageError:
            self._database, self.problem = None, self.problem or BLOCKED
            stored = None
        if stored is None:
            return table or Table()
        before, self._saved, self._was_read = self._saved, stored, True
        return stored if table is None else saved.rebased(table, before, stored)

    async def _read(self, table: Table | None, length: int) -> Table | None:
        database = await self._connected()
        if not {RECORDS, ROLLS} <= set(database.stores):
            self.problem = UNREADABLE
            return None
        texts = await database.read({RECORDS: None, ROLLS: length})
        self._meta = texts[RECORDS].pop(META, None)
        if self._meta is None and not texts[RECORDS]:
            # If storage was cleared under an open tab, all that the tab holds is unsaved again.
            self._saved = Table()
        elif (version := saved.version_of(self._meta)) != saved.VERSION:
            self.problem = NEWER if version and version > saved.VERSION else UNREADABLE
            return None
        records, rolls = saved.restore(texts[RECORDS]), saved.restore(texts[ROLLS])
        stored = Table(records.table.records, rolls.table.log)
        self.damaged = {**rolls.damaged, **records.damaged}
        if older := set((table or stored).desk.shown.values()) - stored.log.keys():
            stored = stored.logged(*saved.restore(await database.rolls(older)).table.log.values())
        return stored

    async def save(self, table: Table, meanwhile: Callable[[], object]) -> bool:
        """Write what changed, as one transaction. Returns whether anything was written.

        Raises ConflictError if another tab has written since this one read.
        """
        if self.is_locked or not self._was_read:
            return False
        # The second try has a new connection, in case the browser dropped the first. Where space
        # is short, it leaves out the log, which gives way to the characters.
        with_log = self._log_has_room
        for _ in range(2):
            written = table if with_log else table._replace(log=self._saved.log)
            try:
                wrote = await self._write(written, meanwhile)
            except StorageError as error:
                self._database, self.problem = None, FULL if error.is_full else BLOCKED
                with_log = with_log and not error.is_full
            else:
                self.problem = "" if with_log else LOG_FULL
                return wrote
        return False

    async def _write(self, table: Table, meanwhile: Callable[[], object]) -> bool:
        before = self._saved
        changed = saved.changes(before.records, table.records)
        logged = saved.changes(before.log, table.log) & table.log.keys()
        if not changed and not logged:
            return False
        records = {
            key: saved.dumps(table.records[key]) if key in table.records else None
            for key in changed
        }
        rolls = {key: saved.dumps(table.log[key]) for key in logged}
        # What is damaged is moved out of the way, never written over.
        moved = (changed | logged) & self.damaged.keys()
        records |= {f"{SET_ASIDE}{key} {new_id()}": str(self.damaged[key]) for key in moved}
        meta = json.dumps({"version": saved.VERSION, "revision": os.urandom(8).hex()})
        database = await self._connected()
        await database.write(
            {RECORDS: {**records, META: meta}, ROLLS: rolls}, self._meta, meanwhile
        )
        self._saved, self._meta = table, meta
        self.damaged = {
            SET_ASIDE * (key in moved) + key: text for key, text in self.damaged.items()
        }
        return True

    async def check_room(self) -> None:
        if offers("storage"):
            with suppress(JsException):
                estimate = await navigator.storage.estimate()
                self._log_has_room = estimate.quota - estimate.usage > RESERVED_BYTES

    async def stored_among(self, ids: Collection[str]) -> Collection[str]:
        """Which of these rolls storage has already."""
        try:
            return await (await self._connected()).rolls(ids)
        except StorageError:
            return ()

    async def with_whole_log(self, table: Table) -> Table:
        """The table with every readable roll in storage, for a backup."""
        if self.is_locked or self._meta is None:
            return table
        texts = await (await self._connected()).read({ROLLS: None})
        return table._replace(log={**saved.restore(texts[ROLLS]).table.log, **table.log})

    async def raw(self) -> str:
        """All of storage just as it is, for data that this version cannot read."""
        database = await self._connected()
        everything = await database.read(dict.fromkeys(database.stores))
        return json.dumps(everything, indent=1, default=repr)
