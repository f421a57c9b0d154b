"""Does what an errand asks of the browser."""

from collections.abc import Callable
from typing import assert_never

from tableside.browser.bridge import JsObject, loader, telling_the_tabs
from tableside.browser.paint.progress import Progress
from tableside.browser.phone import device
from tableside.core.model.state import App, Notice
from tableside.core.model.table import expect
from tableside.core.play.browser_actions import (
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
from tableside.core.text.direction import in_order
from tableside.rules.fields import InputError
from tableside.storage.saving.tab import Tab


async def run(tab: Tab, ask: Callable[[App], Request], value: JsObject) -> None:
    """Do an errand, and show what came of it. Call it inside the tap's own event."""
    try:
        await _do(tab, ask(tab.latest), value)
    except InputError as error:
        message = str(error)
        await tab.take(lambda app: app._replace(alert=message))


async def _do(tab: Tab, request: Request, value: JsObject) -> None:
    # Backups and imports are loaded late, so that copying a line does not wait for them.
    match request:
        case Copy(text):
            notice: Notice | None = await device.copy(in_order(text))
        case ShareLink(address):
            notice = await device.share(address)
        case ShareText(text):
            notice = await device.share(in_order(text), "text")
        case RemoveRolls(ids):
            from tableside.ui.history import log_removal

            with Progress("The removal") as progress, telling_the_tabs():
                return await log_removal.carry_out(tab, ids, progress.report_progress)
        case Restart():
            loader.takeUpdate()
            notice = None
        case BackUp(as_file):
            from tableside.browser.data import exports

            notice = await (exports.save if as_file else exports.copy)(tab.latest.table, tab.store)
        case Rescue():
            from tableside.browser.data import exports

            notice = await exports.rescue()
        case OpenFile():
            from tableside.browser.data import imports

            return await tab.take(await imports.open_file(tab.app.games, value))
        case StoreImport(plan):
            from tableside.storage.moving.merging import Plan
            from tableside.ui.pages import transfer

            with Progress("The import") as progress, telling_the_tabs():
                return await transfer.carry_out(tab, expect(Plan, plan), progress.report_progress)
        case _:
            assert_never(request)
    return await tab.take(lambda app: app._replace(alert="", notice=notice))
