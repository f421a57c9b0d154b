"""Loads a table from the database, and saves what has changed in it."""

import json
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import Record, without
from tableside.core.model.removed import Removed
from tableside.core.model.table import (
    RECENT_ROLLS,
    Selection,
    Table,
    Unread,
    changed_keys,
    replaced_keys,
)
from tableside.core.model.versions import Stamp
from tableside.storage import saved
from tableside.storage.saving import meta, reserve
from tableside.storage.saving.connection import Connection
from tableside.storage.saving.damage import DamagedItems
from tableside.storage.saving.database import (
    META,
    NO_CHANGES,
    RECORDS,
    ROLLS,
    Callback,
    ConflictError,
    Database,
    StorageError,
    StorageTimeoutError,
    Stored,
    copy_key,
)
from tableside.storage.saving.rebasing import rebased
from tableside.storage.saving.status import Status


class _Snapshot(NamedTuple):
    """What storage holds, as far as this tab knows. `stamp` is the phone's last one."""

    table: Table
    meta: object
    stamp: Stamp


class Store:
    def __init__(self, games: Games, connect: Callable[[], Awaitable[Database]]) -> None:
        self.connection = Connection(connect)
        self.damaged = DamagedItems()
        # Unsaved copies that gave way to another tab's, until the player has been told.
        self._conflicts: list[Removed] = []
        # Whether storage was emptied while this tab was open.
        self.was_cleared = False
        self._games = games
        self._reserve = reserve.Reserve(self.connection)
        self._status = Status.SAVING
        self._saved = _Snapshot(Table(), None, meta.first_stamp())
        # A write that timed out. The next read shows whether it was made.
        self._in_doubt: _Snapshot | None = None
        # What the next write must add, to bring storage up to this version.
        self._upgrade = NO_CHANGES
        # The tab's own stamp, which stands in for the phone's while nothing can be saved.
        self._unsaved_stamp = meta.first_stamp()
        self._was_read = False
        self._log_has_room = True

    @property
    def status(self) -> Status:
        has_timed_out = self.connection.has_timed_out and not self._status.is_locked
        return Status.TIMED_OUT if has_timed_out else self._status

    @property
    def is_blocked(self) -> bool:
        """Whether nothing can be written, however small."""
        return self._status.is_locked or not self._was_read

    @property
    def revision(self) -> object:
        """It differs after each write, by any tab, as far as this one has seen."""
        return self._saved.meta

    def take_conflicts(self) -> list[Removed]:
        conflicts, self._conflicts = self._conflicts, []
        return conflicts

    def next_stamp(self) -> Stamp:
        """The stamp for the changes that the next save will hold."""
        if self.status.saves_records:
            return self._saved.stamp.next
        self._unsaved_stamp = self._unsaved_stamp.next
        return self._unsaved_stamp

    def _note(self, error: StorageError) -> None:
        if error.is_full:
            self._status = Status.FULL
        elif not isinstance(error, StorageTimeoutError):
            self._status = Status.DISCONNECTED if self._was_read else Status.BLOCKED

    async def _stored_meta(self) -> object:
        stored = await self.connection.read(lambda database: database.get(RECORDS, [META]))
        return stored.get(META)

    async def finds_storage_cleared(self) -> bool:
        with suppress(StorageError):
            return not self.is_blocked and meta.is_of_another(
                self.revision, await self._stored_meta()
            )
        return False

    async def checked_database(self) -> Database:
        """The database for long work, on a connection that has just answered."""
        self.was_cleared |= meta.is_of_another(self.revision, await self._stored_meta())
        return await self.connection.database()

    # Reading.

    async def load(self, table: Table | None = None, length: int = RECENT_ROLLS) -> Table:
        """What storage holds now, with this tab's selection and unsaved changes on top."""
        try:
            stored = await self.connection.read(partial(self._read, length=length))
        except StorageError as error:
            if self._status is Status.SAVING:
                self._note(error)
            stored = None
        if stored is None:
            return table or Table()
        before, self._was_read = self._saved.table, True
        # If a tab's own selection counted as unsaved, two tabs would save in turns.
        own_selection = before.find(Selection.id, Selection)
        self._saved = self._saved._replace(
            table=stored.put(own_selection) if own_selection else stored
        )
        if table is None:
            return stored
        table, conflicts = rebased(table, before, stored)
        self._conflicts += conflicts
        return table

    async def _read(self, database: Database, length: int) -> Table | None:
        if not {RECORDS, ROLLS} <= set(database.stores):
            self._status = Status.UNREADABLE
            return None
        texts = await database.read_for_start(length)
        records = texts[RECORDS]
        self._note_meta(stored_meta := records.pop(META, None))
        is_empty = stored_meta is None and not records
        version = saved.VERSION if is_empty else meta.version_of(stored_meta) or 0
        if not 1 <= version <= saved.VERSION:
            self._status = Status.TOO_NEW if version > saved.VERSION else Status.UNREADABLE
            return None
        known = without(self._saved.table.records, *self.damaged.items)
        self.damaged.start_over(records)
        self._upgrade = NO_CHANGES
        if version < saved.VERSION:
            from tableside.storage.migrations.database import upgraded

            table, self._upgrade = await upgraded(
                self._games, database, texts, version, self.damaged
            )
            return table
        log = {entry.id: entry for entry in self._entries(texts[ROLLS])}
        found = {key: self._record(key, text, known.get(key)) for key, text in records.items()}
        return Table({key: each for key, each in found.items() if each is not None}, log)

    def _note_meta(self, stored: object) -> None:
        if self._in_doubt and self._in_doubt.meta == stored:
            self._saved = self._in_doubt
        self._in_doubt = None
        table, known, stamp = self._saved
        if meta.is_of_another(known, stored):
            # All that the tab holds is unsaved again, and the stamps that were used are unknown.
            self.was_cleared, table, stamp = True, Table(), meta.first_stamp()
        self._saved = _Snapshot(table, stored, meta.stamp_of(stored) or stamp)

    def _record(
        self, key: str, text: object, known: Record | Unread | None
    ) -> Record | Unread | None:
        if known is not None and saved.dumps(known) == text:
            return known
        return saved.restore_later(self._games, key, text, self.damaged.note)

    def _entries(self, texts: Stored) -> list[Entry]:
        entries = []
        for key, text in texts.items():
            current = self._upgrade[ROLLS].get(key, text)
            if isinstance(entry := saved.restore(self._games, key, current), Entry):
                entries.append(entry)
            else:
                self.damaged.note(key, text)
        return entries

    async def rolls(self, ids: Collection[str]) -> list[Entry]:
        """Those of these rolls that storage has and that can be read."""
        if self._status.is_locked:
            return []
        try:
            texts = await self.connection.read(lambda database: database.get(ROLLS, ids))
        except StorageError:
            return []
        entries = self._entries(texts)
        self._saved = self._saved._replace(table=self._saved.table.logged(*entries))
        return entries

    # Writing.

    async def save(self, table: Table, on_start: Callback) -> bool:
        """Write what changed, as one transaction. Returns whether anything was written.

        Raises ConflictError if another tab has written since this one read.
        """
        if self.is_blocked:
            return False
        # The second try has a new connection, in case the browser dropped the first. Where space
        # is short, it leaves out the log, which gives way to the characters.
        with_log = self._log_has_room
        for _ in range(2):
            try:
                write = partial(self._write, table, on_start, with_log=with_log)
                wrote = await self.connection.use(write)
            except StorageError as error:
                self._note(error)
                if error.is_full:
                    with_log = False
                    await self._reserve.spend()
            else:
                self._status = Status.SAVING if with_log else Status.LOG_FULL
                return wrote
        return False

    async def _write(
        self, table: Table, on_start: Callback, database: Database, *, with_log: bool
    ) -> bool:
        before, expected, stamp = self._saved
        if with_log:
            await self._reserve.refill()
        else:
            table = table._replace(log=before.log)
        changed = _records_to_write(before, table)
        logged = changed_keys(before.log, table.log) & table.log.keys()
        if not (changed or logged or self._upgrade[RECORDS]):
            return False
        # The next start opens on the selection of the tab that saved last.
        changed |= table.records.keys() & {Selection.id}
        records = {**self._upgrade[RECORDS], **{key: _text(table, key) for key in changed}}
        rolls = {**self._upgrade[ROLLS], **{key: saved.dumps(table.log[key]) for key in logged}}
        records |= self.damaged.copies(changed | logged)
        if removed := changed - table.records.keys():
            records |= await self._copies_without(database, removed)
        records[META] = meta.dump(stamp.next)
        after = _Snapshot(table, records[META], stamp.next)
        try:
            await database.write({RECORDS: records, ROLLS: rolls}, expected, on_start)
        except StorageTimeoutError:
            self._in_doubt = after
            raise
        self._saved, self._upgrade = after, NO_CHANGES
        self.damaged.note_copied(changed | logged)
        return True

    async def _copies_without(self, database: Database, keys: Iterable[str]) -> dict[str, str]:
        """The changes that take removed records out of the copies that upgrades have kept."""
        names = [copy_key(version) for version in range(1, saved.VERSION)]
        stored, changes = {**await database.get(RECORDS, names), **self._upgrade[RECORDS]}, {}
        for name in names:
            old = saved.decoded(stored.get(name))
            if isinstance(old, dict) and not old.keys().isdisjoint(keys):
                changes[name] = json.dumps(without(old, *keys))
        return changes

    async def write_rolls(self, rolls: Mapping[str, str | None]) -> None:
        """Write rolls outside any step. A new revision makes every tab read before it writes."""
        while True:
            found = await self._stored_meta()
            records = {META: revised} if (revised := meta.revised(found)) else {}
            with suppress(ConflictError):
                database = await self.connection.database()
                return await database.write({RECORDS: records, ROLLS: rolls}, found)

    async def check_room(self, free_bytes: int | None) -> None:
        """Set room aside for the characters, once the phone has something to keep."""
        if free_bytes is not None:
            self._log_has_room = free_bytes > reserve.SIZE
        if self.revision is not None and self._log_has_room and not self._status.is_locked:
            await self._reserve.create()


def _text(table: Table, key: str) -> str | None:
    return saved.dumps(table.records[key]) if key in table.records else None


def _records_to_write(before: Table, after: Table) -> set[str]:
    """The ids of the records that differ, if only in their version."""
    replaced = replaced_keys(before.records, after.records)
    changed = changed_keys(before.records, after.records)
    return changed | {key for key in replaced - changed if _text(before, key) != _text(after, key)}
