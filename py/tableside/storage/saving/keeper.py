"""Keeps the table in storage: what to write, when not to, and what to tell the player."""

import json
import os
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import Record, new_id, without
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
from tableside.storage.saving import meta
from tableside.storage.saving.database import (
    META,
    RECORDS,
    ROLLS,
    SHELVED,
    Changes,
    ConflictError,
    Database,
    Meanwhile,
    SilenceError,
    StorageError,
    copy_key,
)

T = TypeVar("T")

# The log stops being saved this far short of the quota, so that characters still can be.
RESERVED_BYTES = 500_000

SET_ASIDE = "damaged "
_COPIES = [copy_key(version) for version in range(1, saved.VERSION)]
# Filler that is deleted when storage is full. Some browsers hide their real quota.
RESERVE = f"{SHELVED}reserve"

BLOCKED = "Not saving: this browser blocks storage. Back up from the menu before you close it."
LOST = "Not saving: the connection to storage is lost. Back up from the menu, and then reload."
SILENT = "Not saving yet: storage does not answer. Play on, and keep this page open until it does."
FULL = "Not saving: this phone’s storage is full. Free some space, or back up from the menu."
LOG_FULL = "Not saving new rolls: storage is nearly full. Characters are still saved."
NEWER = (
    "Not saving: the data here is from a newer Tableside, and is untouched. "
    "Back up from the menu, and then reload to update."
)
UNREADABLE = "Not saving: the data here is damaged. It is untouched."
PARTLY_DAMAGED = "Some saved data is damaged. It is untouched, and the rest is open."


_NO_CHANGES: Changes = {RECORDS: {}, ROLLS: {}}


class _Write(NamedTuple):
    """What storage holds after a write."""

    table: Table
    meta: str
    stamp: Stamp


class Keeper:
    def __init__(self, games: Games, connect: Callable[[], Awaitable[Database]]) -> None:
        self.problem = ""
        self.damaged: dict[str, object] = {}
        # Whether storage was emptied while this tab was open.
        self.was_cleared = False
        self._games = games
        # What the next write must add, to bring storage up to this version.
        self._upgrade: Changes = _NO_CHANGES
        self._database: Database | None = None
        self._connect = connect
        self._saved = Table()
        self._meta: object = None
        # The phone's last stamp, and the tab's own, which stands in while nothing can be saved.
        self._stamp, self._unsaved_stamp = meta.first_stamp(), meta.first_stamp()
        # A write that got no answer. The next read shows whether it was made.
        self._in_doubt: _Write | None = None
        self._was_read = False
        self._log_has_room = True
        self._reserve_is_spent = False

    @property
    def is_locked(self) -> bool:
        """Whether storage holds data that this version must not write over."""
        return self.problem in (NEWER, UNREADABLE)

    @property
    def is_blocked(self) -> bool:
        """Whether nothing can be written, however small."""
        return self.is_locked or not self._was_read

    @property
    def is_silent(self) -> bool:
        """Whether storage has missed a deadline. Nothing waits for it again until `try_again`."""
        return self.problem == SILENT

    @property
    def is_saving(self) -> bool:
        """Whether changes to the records reach storage."""
        return self.problem in ("", LOG_FULL)

    @property
    def damage_report(self) -> str:
        is_news = any(not key.startswith(SET_ASIDE) for key in self.damaged)
        return PARTLY_DAMAGED if is_news else ""

    @property
    def revision(self) -> object:
        """It differs after each write, by any tab, as far as this one has seen."""
        return self._meta

    def next_stamp(self) -> Stamp:
        """The stamp for the changes that the next save will hold."""
        if self.is_saving:
            return self._stamp.next
        self._unsaved_stamp = self._unsaved_stamp.next
        return self._unsaved_stamp

    async def answers(self) -> bool:
        """Whether a write would get an answer of any kind in time. This one changes nothing."""
        try:
            self._database = database = self._database or await self._connect()
            await database.write({RECORDS: {}, ROLLS: {}}, self._meta)
        except (StorageError, ConflictError) as error:
            return not isinstance(error, SilenceError)
        return True

    def try_again(self) -> None:
        """End the silence. A `load` must come before the next save."""
        self.problem = ""

    def _problem_of(self, error: StorageError) -> str:
        if error.is_full:
            return FULL
        return LOST if self._was_read else BLOCKED

    async def connected(self) -> Database:
        if self.is_silent:
            raise SilenceError
        if self._database is None:
            self._database = await self._connect()
        return self._database

    async def _ask(self, read: Callable[[Database], Awaitable[T]]) -> T:
        """Read from storage. A browser may drop a connection without a word, so this reconnects."""
        may_be_dropped = self._database is not None
        try:
            return await read(await self.connected())
        except SilenceError:
            self.problem = self.problem if self.is_locked else SILENT
            raise
        except StorageError:
            self._database = None
            if not may_be_dropped:
                raise
        return await self._ask(read)

    async def _stored_meta(self) -> object:
        return (await self._ask(lambda database: database.get(RECORDS, [META]))).get(META)

    def _was_emptied(self, stored_meta: object) -> bool:
        """Whether storage is not the one that this tab last read. Another may have begun anew."""
        ours, theirs = meta.stamp_of(self._meta), meta.stamp_of(stored_meta)
        if ours and theirs:
            return ours.phone != theirs.phone
        return self._meta is not None and stored_meta is None

    async def finds_storage_cleared(self) -> bool:
        with suppress(StorageError):
            return not self.is_blocked and self._was_emptied(await self._stored_meta())
        return False

    async def reconnected(self) -> Database:
        """A connection that works, for long work."""
        self.was_cleared |= self._was_emptied(await self._stored_meta())
        return await self.connected()

    async def load(self, table: Table | None = None, length: int = RECENT_ROLLS) -> Table:
        """What storage holds now, with this tab's desk and unsaved changes on top."""
        try:
            stored = await self._ask(lambda database: self._read(database, length))
        except StorageError as error:
            self.problem = self.problem or self._problem_of(error)
            stored = None
        if stored is None:
            return table or Table()
        before, self._saved, self._was_read = self._saved, stored, True
        if table is None:
            return stored
        # Each tab has its own desk. If that counted as unsaved, two tabs would save in turns.
        if own_desk := before.find(Selection.id, Selection):
            self._saved = stored.put(own_desk)
        return saved.rebased(table, before, stored)

    async def _read(self, database: Database, length: int) -> Table | None:
        if not {RECORDS, ROLLS} <= set(database.stores):
            self.problem = UNREADABLE
            return None
        texts = await database.read_for_start(length)
        records = texts[RECORDS]
        stored_meta = records.pop(META, None)
        if self._in_doubt and self._in_doubt.meta == stored_meta:
            self._saved, self._meta, self._stamp = self._in_doubt
        self._in_doubt = None
        if self._was_emptied(stored_meta):
            # All that the tab holds is unsaved again, and the stamps that were used are unknown.
            self.was_cleared, self._saved, self._stamp = True, Table(), meta.first_stamp()
        self._meta, self._stamp = stored_meta, meta.stamp_of(stored_meta) or self._stamp
        is_empty = stored_meta is None and not records
        version = saved.VERSION if is_empty else meta.version_of(stored_meta) or 0
        if not 1 <= version <= saved.VERSION:
            self.problem = NEWER if version > saved.VERSION else UNREADABLE
            return None
        sound = without(self._saved.records, *self.damaged)
        self.damaged, self._upgrade = {}, _NO_CHANGES
        if version < saved.VERSION:
            from tableside.storage.migrations.database import upgraded

            self.damaged = {
                key: records.pop(key) for key in [*records] if key.startswith(SET_ASIDE)
            }
            table, self._upgrade = await upgraded(
                self._games, database, texts, version, self._on_damage
            )
            return table
        log = {entry.id: entry for entry in self._entries(texts[ROLLS])}
        found = {key: self._record(key, text, sound.get(key)) for key, text in records.items()}
        return Table({key: each for key, each in found.items() if each is not None}, log)

    def _record(
        self, key: str, text: object, known: Record | Unread | None
    ) -> Record | Unread | None:
        if key.startswith(SET_ASIDE):
            self._on_damage(key, text)
            return None
        if known is not None and saved.dumps(known) == text:
            return known
        return saved.restore_later(self._games, key, text, self._on_damage)

    def _on_damage(self, key: str, text: object) -> None:
        self.damaged[key] = text

    def _entries(self, texts: Mapping[str, object]) -> list[Entry]:
        entries = []
        for key, text in texts.items():
            if isinstance(entry := saved.restore(self._games, key, text), Entry):
                entries.append(entry)
            else:
                self._on_damage(key, text)
        return entries

    async def rolls(self, ids: Collection[str]) -> list[Entry]:
        """Those of these rolls that storage has and that can be read."""
        if self.is_locked:
            return []
        try:
            texts = await self._ask(lambda database: database.get(ROLLS, ids))
        except StorageError:
            return []
        entries = self._entries(
            {key: self._upgrade[ROLLS].get(key, it) for key, it in texts.items()}
        )
        self._saved = self._saved.logged(*entries)
        return entries

    async def save(self, table: Table, meanwhile: Meanwhile) -> bool:
        """Write what changed, as one transaction. Returns whether anything was written.

        Raises ConflictError if another tab has written since this one read.
        """
        if self.is_blocked or self.is_silent:
            return False
        # The second try has a new connection, in case the browser dropped the first. Where space
        # is short, it leaves out the log, which gives way to the characters.
        with_log = self._log_has_room
        for _ in range(2):
            written = table if with_log else table._replace(log=self._saved.log)
            try:
                if with_log:
                    await self._refill_reserve()
                wrote = await self._write(written, meanwhile)
            except SilenceError:
                self.problem = SILENT
                break
            except StorageError as error:
                self._database, self.problem = None, self._problem_of(error)
                if error.is_full:
                    with_log = False
                    await self._spend_reserve()
            else:
                self.problem = "" if with_log else LOG_FULL
                return wrote
        return False

    async def _write(self, table: Table, meanwhile: Meanwhile) -> bool:
        before = self._saved
        changed = _to_write(before, table)
        logged = changed_keys(before.log, table.log) & table.log.keys()
        if not (changed or logged or self._upgrade[RECORDS]):
            return False
        # The next start opens on the desk of the tab that saved last.
        changed |= table.records.keys() & {Selection.id}
        records = {**self._upgrade[RECORDS], **{key: _text(table, key) for key in changed}}
        rolls = {**self._upgrade[ROLLS], **{key: saved.dumps(table.log[key]) for key in logged}}
        # What is damaged is moved out of the way, never written over.
        moved = (changed | logged) & self.damaged.keys()
        records |= {f"{SET_ASIDE}{key} {new_id()}": str(self.damaged[key]) for key in moved}
        stamp = self._stamp.next
        write = _Write(table, meta.dump(stamp), stamp)
        database = await self.connected()
        if removed := changed - table.records.keys():
            records |= await self._old_records_without(removed)
        changes: Changes = {RECORDS: {**records, META: write.meta}, ROLLS: rolls}
        try:
            await database.write(changes, self._meta, meanwhile)
        except SilenceError:
            self._in_doubt = write
            raise
        self._saved, self._meta, self._stamp = write
        self._upgrade = _NO_CHANGES
        self.damaged = {
            SET_ASIDE + key if key in moved else key: text for key, text in self.damaged.items()
        }
        return True

    async def revise(self, rolls: Mapping[str, str | None]) -> None:
        """Write rolls outside any step. A new revision makes every tab read before it writes."""
        while True:
            found = await self._stored_meta()
            records = {META: revised} if (revised := meta.revised(found)) else {}
            with suppress(ConflictError):
                database = await self.connected()
                return await database.write({RECORDS: records, ROLLS: rolls}, found)

    async def _old_records_without(self, keys: Iterable[str]) -> dict[str, str]:
        """The changes that take removed records out of the copies kept from earlier versions."""
        stored = await (await self.connected()).get(RECORDS, _COPIES)
        changes = {}
        for name in _COPIES:
            old = saved.decoded({**stored, **self._upgrade[RECORDS]}.get(name))
            if isinstance(old, dict) and not old.keys().isdisjoint(keys):
                changes[name] = json.dumps(without(old, *keys))
        return changes

    async def _spend_reserve(self) -> None:
        self._reserve_is_spent = True
        with suppress(StorageError):
            await (await self.connected()).put({RECORDS: {RESERVE: None}})

    async def _refill_reserve(self) -> None:
        """Take back the spent reserve, so that the log cannot use it up."""
        if not self._reserve_is_spent:
            return
        # Cleared first, so that a save meanwhile does not wait for a second refill of its own.
        self._reserve_is_spent = False
        # Random, since a browser may compress what it stores.
        filler = os.urandom(RESERVED_BYTES // 2).hex()
        try:
            await (await self.connected()).put({RECORDS: {RESERVE: filler}})
        except StorageError:
            self._reserve_is_spent = True
            raise

    async def check_room(self, free_bytes: int | None) -> None:
        """Set room aside for the characters, once the phone has something to keep."""
        if free_bytes is not None:
            self._log_has_room = free_bytes > RESERVED_BYTES
        if self._meta is not None and self._log_has_room and not self.is_locked:
            with suppress(StorageError):
                self._reserve_is_spent = RESERVE not in await (await self.connected()).shelved()
                await self._refill_reserve()


def _text(table: Table, key: str) -> str | None:
    return saved.dumps(table.records[key]) if key in table.records else None


def _to_write(before: Table, after: Table) -> set[str]:
    """The ids of the records that differ, if only in their version."""
    replaced = replaced_keys(before.records, after.records)
    changed = changed_keys(before.records, after.records)
    return changed | {key for key in replaced - changed if _text(before, key) != _text(after, key)}
