"""The trips to storage that a backup and an import make."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tableside.core.model.table import RECENT_ROLLS, Table
from tableside.rules.fields import InputError
from tableside.storage.moving.backup import Writer
from tableside.storage.moving.merging import Plan
from tableside.storage.saving.database import ROLLS, SLICE_ROLLS, Database, StorageError
from tableside.storage.saving.steps import OnProgress
from tableside.storage.saving.store import Store

_LOCKED = "It holds only what this tab has. “Download the saved data” gives the rest."
_UNREAD = "Storage could not be read, so it may lack older rolls."
_CLEARED = "Storage was cleared while this tab was open, so it may lack older rolls."


async def back_up(
    table: Table, store: Store, write: Callable[[bytes], object], report_progress: OnProgress
) -> list[str]:
    """Write a backup piece by piece, with all that can be had. Returns what it lacks, in words."""
    writer, lacks = Writer(table, store.damaged.items), [_LOCKED] if store.status.is_locked else []
    write(writer.start())
    try:
        if not store.status.is_locked:
            database = await store.checked_database()
            done, total = 0, await database.count_rolls()
            async for rolls in database.every_roll():
                write(writer.rolls(rolls))
                done += len(rolls)
                report_progress(done / max(total, done))
    except StorageError:
        lacks.append(_UNREAD)
    if store.was_cleared:
        lacks.append(_CLEARED)
    write(writer.end())
    return lacks + writer.warnings


class StoredRolls(NamedTuple):
    """Which of an import's rolls storage lacked, and which it has in another form."""

    new: list[str]
    differing: list[str]


async def store_rolls(store: Store, plan: Plan, report_progress: OnProgress) -> StoredRolls:
    """Add the rolls that storage lacks. If one cannot be added, the others are taken out again."""
    keys, rolls = sorted(plan.contents.rolls), StoredRolls([], [])
    if not keys or store.is_blocked:
        # With no storage to be had, the characters and the latest rolls can still be played with.
        return StoredRolls(keys[-RECENT_ROLLS:], [])
    try:
        database = await store.checked_database()
        for start in range(0, len(keys), SLICE_ROLLS):
            await _store_slice(database, plan, keys[start : start + SLICE_ROLLS], rolls)
            report_progress(start / len(keys))
        if rolls.new:
            await store.write_rolls({})
    except StorageError as error:
        await _take_out(store, rolls.new)
        cause = "is too full for it" if error.is_full else "could not be written to"
        raise InputError(f"Not imported: this phone’s storage {cause}.") from None
    return rolls


async def _store_slice(database: Database, plan: Plan, keys: list[str], rolls: StoredRolls) -> None:
    new = await database.rolls_lacking(keys)
    known = await database.get(ROLLS, set(keys).difference(new))
    rolls.differing.extend(key for key, text in known.items() if text != plan.contents.roll(key))
    await database.put({ROLLS: {key: plan.roll(key) for key in new}})
    rolls.new.extend(new)


async def _take_out(store: Store, keys: list[str]) -> None:
    with suppress(StorageError):
        for start in range(0, len(keys), SLICE_ROLLS):
            database = await store.connection.database()
            await database.put({ROLLS: dict.fromkeys(keys[start : start + SLICE_ROLLS])})
