"""Reads the file that is chosen for an import."""

from functools import partial

from pyodide.ffi import JsException

from tableside.browser.bridge import JsObject
from tableside.browser.paint.progress import Progress
from tableside.core.model.games import Games
from tableside.rules.fields import InputError
from tableside.storage.moving import backup
from tableside.storage.saving.steps import Update
from tableside.ui.pages import transfer


async def open_file(games: Games, field: JsObject) -> Update:
    with Progress("Reading the file") as progress:
        contents = await progress.run(backup.opening(games, await _read(field)))
    return partial(transfer.previewing, contents=contents)


async def _read(field: JsObject) -> bytes:
    # An empty file is false to Python, so the list is asked.
    if not field.files.length:
        raise InputError("No file was chosen.")
    file = field.files.item(0)
    try:
        backup.check_size(file.size)
        data: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException:
        raise InputError("That file could not be read. Choose it again.") from None
    finally:
        # Otherwise choosing the same file again, once mended, would report no change.
        field.value = ""
    return data
