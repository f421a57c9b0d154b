"""Backups. One always succeeds with all that can be had, and says what it lacks."""

import json
from typing import NamedTuple

from pyodide.ffi import create_proxy, to_js
from pyscript import window

from tableside.browser.bridge import JsObject
from tableside.browser.data.indexed_db import IndexedDb
from tableside.browser.paint.progress import Progress
from tableside.browser.phone import device
from tableside.core.model.state import Notice
from tableside.core.model.table import Table
from tableside.core.play import browser_actions
from tableside.rules.fields import InputError
from tableside.storage.moving import transfers
from tableside.storage.saving import reserve
from tableside.storage.saving.database import StorageError
from tableside.storage.saving.store import Store


class _Backup(NamedTuple):
    table: Table
    file: JsObject
    warnings: list[str]


# A backup that took so long to write that the share sheet needs another tap.
_waiting: list[_Backup] = []


async def save(table: Table, store: Store) -> Notice:
    backup = _waiting.pop() if _waiting else None
    if backup is None or backup.table != table:
        backup = await _written(table, store)
    if outcome := await device.hand_over(backup.file):
        return Notice(" ".join([outcome, *backup.warnings]))
    _waiting.append(backup)
    return Notice(
        "The backup is ready, and not saved yet.", "Save it", browser_actions.download_backup()
    )


async def copy(table: Table, store: Store) -> Notice:
    warnings = []

    async def text() -> JsObject:
        backup = await _written(table, store)
        warnings.extend(backup.warnings)
        return backup.file

    if not await device.copy_when_ready(text()):
        raise InputError("This browser would not copy the backup. Download it instead.")
    return Notice(" ".join(["Copied.", *warnings]))


async def rescue() -> Notice:
    try:
        file = device.json_file("unreadable", [await _raw(await IndexedDb.open())])
    except StorageError:
        raise InputError("Storage could not be read. A backup holds what this tab has.") from None
    return Notice(await device.hand_over(file) or "No file was saved. Try again.")


async def _raw(database: IndexedDb) -> str:
    """All of storage just as it is, for data that this version cannot read."""
    stores = await database.read(dict.fromkeys(database.stores))
    everything = {
        name: {key: each for key, each in items.items() if key != reserve.KEY}
        for name, items in stores.items()
    }
    return json.dumps(everything, indent=1, default=repr)


async def _written(table: Table, store: Store) -> _Backup:
    parts: list[JsObject] = []
    with Progress("The backup") as progress:
        warnings = await transfers.back_up(
            table, store, lambda piece: parts.append(_blob(piece)), progress.report_progress
        )
    return _Backup(table, device.json_file("backup", parts), warnings)


def _blob(piece: bytes) -> JsObject:
    """Each piece leaves Python at once, since WebAssembly never gives memory back."""
    proxy = create_proxy(piece)
    # A view, since a copy would stay in memory until the browser's next garbage collection.
    view = proxy.getBuffer()
    try:
        return window.Blob.new(to_js([view.data]))
    finally:
        view.release()
        proxy.destroy()
