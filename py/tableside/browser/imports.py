"""The parts of an import that reach outside the page: reading the file, and storing its rolls."""

from contextlib import suppress
from functools import partial

from pyodide.ffi import JsException

from tableside.browser.bridge import JsObject
from tableside.browser.database import ROLLS, Database, StorageError
from tableside.browser.keeper import Keeper
from tableside.browser.progress import SLICE_ROLLS, Progress
from tableside.browser.steps import Step
from tableside.core.games import Games
from tableside.core.table import RECENT_ROLLS
from tableside.rules.fields import InputError
from tableside.storage import backup
from tableside.storage.merging import Plan
from tableside.ui import transfer


async def open_file(games: Games, field: JsObject) -> Step:
    with Progress("Reading the file") as progress:
        contents = await progress.run(backup.opening(games, await _read(field)))
    return partial(transfer.previewing, contents=contents)


async def _read(field: JsObject) -> bytes:
    if not (file := field.files.item(0)):
        raise InputError("No file was chosen.")
    try:
        backup.check_size(file.size)
        data: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException:
        raise InputError("That file could not be read. Choose it again.") from None
    finally:
        # Otherwise choosing the same file again, once mended, would report no change.
        field.value = ""
    return data


async def store(keeper: Keeper, plan: Plan) -> Step:
    """Store the new rolls, and return the step that takes in the records."""
    keys = sorted(plan.contents.rolls)
    if not keys or keeper.is_blocked:
        # With no storage to be had, the characters and the latest rolls can still be played with.
        added = keys[-RECENT_ROLLS:]
        recent = [plan.entry(key) for key in added]
    else:
        try:
            added = await _added(await keeper.reconnected(), plan, keys)
        except StorageError as error:
            cause = "is too full for it" if error.is_full else "could not be written to"
            raise InputError(f"Not imported: this phone’s storage {cause}.") from None
        recent = await keeper.rolls(added[-RECENT_ROLLS:])
    return partial(transfer.imported, plan=plan, new_rolls=set(added), recent=recent)


async def _added(database: Database, plan: Plan, keys: list[str]) -> list[str]:
    """Add the rolls that storage lacks. If one cannot be added, the others are taken out again."""
    added: list[str] = []
    with Progress("The import") as progress:
        try:
            for start in range(0, len(keys), SLICE_ROLLS):
                new = await database.rolls_lacking(keys[start : start + SLICE_ROLLS])
                await database.put({ROLLS: {key: plan.roll(key) for key in new}})
                added += new
                progress.reach(start / len(keys))
        except StorageError:
            with suppress(StorageError):
                for start in range(0, len(added), SLICE_ROLLS):
                    await database.put({ROLLS: dict.fromkeys(added[start : start + SLICE_ROLLS])})
            raise
    return added
