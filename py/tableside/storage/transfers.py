"""The trips to storage that a backup and an import make."""

from collections.abc import Callable
from contextlib import suppress

from tableside.core.log import Entry
from tableside.core.table import RECENT_ROLLS, Table
from tableside.rules.fields import InputError
from tableside.storage.backup import Writer
from tableside.storage.database import ROLLS, SLICE_ROLLS, Database, StorageError
from tableside.storage.keeper import Keeper
from tableside.storage.merging import Plan
from tableside.storage.steps import Reach

_LOCKED = "It holds only what this tab has. “Download the saved data” gives the rest."
_UNREAD = "Storage could not be read, so it may lack older rolls."
_CLEARED = "Storage was cleared while this tab was open, so it may lack older rolls."


async def back_up(
    table: Table, keeper: Keeper, write: Callable[[bytes], object], reach: Reach
) -> list[str]:
    """Write a backup piece by piece, with all that can be had. Returns what it lacks, in words."""
    writer, lacks = Writer(table, keeper.damaged), [_LOCKED] if keeper.is_locked else []
    write(writer.start())
    try:
        if not keeper.is_locked:
            database = await keeper.reconnected()
            done, total = 0, await database.count_rolls()
            async for rolls in database.every_roll():
                write(writer.rolls(rolls))
                done += len(rolls)
                reach(done / max(total, done))
    except StorageError:
        lacks.append(_UNREAD)
    if keeper.was_cleared:
        lacks.append(_CLEARED)
    write(writer.end())
    return lacks + writer.warnings


async def store_rolls(keeper: Keeper, plan: Plan, reach: Reach) -> tuple[set[str], list[Entry]]:
    keys = sorted(plan.contents.rolls)
    if not keys or keeper.is_blocked:
        # With no storage to be had, the characters and the latest rolls can still be played with.
        added = keys[-RECENT_ROLLS:]
        return set(added), [plan.entry(key) for key in added]
    try:
        added = await _added(await keeper.reconnected(), plan, keys, reach)
    except StorageError as error:
        cause = "is too full for it" if error.is_full else "could not be written to"
        raise InputError(f"Not imported: this phone’s storage {cause}.") from None
    return set(added), await keeper.rolls(added[-RECENT_ROLLS:])


async def _added(database: Database, plan: Plan, keys: list[str], reach: Reach) -> list[str]:
    """Add the rolls that storage lacks. If one cannot be added, the others are taken out again."""
    added: list[str] = []
    try:
        for start in range(0, len(keys), SLICE_ROLLS):
            new = await database.rolls_lacking(keys[start : start + SLICE_ROLLS])
            await database.put({ROLLS: {key: plan.roll(key) for key in new}})
            added += new
            reach(start / len(keys))
    except StorageError:
        with suppress(StorageError):
            for start in range(0, len(added), SLICE_ROLLS):
                await database.put({ROLLS: dict.fromkeys(added[start : start + SLICE_ROLLS])})
        raise
    return added
