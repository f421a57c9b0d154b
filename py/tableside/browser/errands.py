"""Does what an errand asks of the browser."""

from typing import assert_never

from tableside.browser import device
from tableside.browser.bridge import JsObject, loader
from tableside.browser.keeper import Keeper
from tableside.browser.steps import Step
from tableside.core.errands import (
    BackUp,
    Copy,
    OpenFile,
    RemoveRolls,
    Request,
    Rescue,
    Restart,
    ShareLink,
    ShareText,
    StoreImport,
)
from tableside.core.state import App, Notice
from tableside.core.table import expect
from tableside.rules.fields import InputError


async def run(app: App, keeper: Keeper, request: Request, value: JsObject) -> Step:
    """Do the errand, and return what it changes on screen. Call it inside the tap's own event."""
    try:
        return await _step(app, keeper, request, value)
    except InputError as error:
        message = str(error)
        return lambda app: app._replace(alert=message)


async def _step(app: App, keeper: Keeper, request: Request, value: JsObject) -> Step:
    # Backups and imports are loaded late, so that copying a line does not wait for them.
    match request:
        case Copy(text):
            notice: Notice | None = await device.copy(text)
        case ShareLink(address):
            notice = await device.share(address)
        case ShareText(text):
            notice = await device.share(text, "text")
        case RemoveRolls(ids):
            from tableside.browser import history
            from tableside.ui.log_removal import rolls_removed

            await history.remove(keeper, ids)
            return lambda app: rolls_removed(app, ids)
        case Restart():
            loader.takeUpdate()
            notice = None
        case BackUp(as_file):
            from tableside.browser import exports

            notice = await (exports.save if as_file else exports.copy)(app.table, keeper)
        case Rescue():
            from tableside.browser import exports

            notice = await exports.rescue(keeper)
        case OpenFile():
            from tableside.browser import imports

            return await imports.open_file(app.games, value)
        case StoreImport(plan):
            from tableside.browser import imports
            from tableside.storage.merging import Plan

            return await imports.store(keeper, expect(Plan, plan))
        case _:
            assert_never(request)
    return lambda app: app._replace(alert="", notice=notice)
