"""Does what an errand asks of the browser."""

from collections.abc import Callable
from typing import TypeAlias

from tableside.browser import device
from tableside.browser.bridge import JsObject, loader
from tableside.browser.keeper import Keeper
from tableside.core.errands import Copy, Request, Restart, ShareLink
from tableside.core.state import App, Notice
from tableside.rules.fields import InputError

Step: TypeAlias = Callable[[App], App]


async def run(app: App, keeper: Keeper, request: Request, value: JsObject) -> Step:
    """Do the errand, and return what it changes on screen. Call it inside the tap's own event."""
    try:
        match request:
            case Copy(text):
                return telling(await device.copy(text))
            case ShareLink(address):
                return telling(await device.share(address))
            case Restart():
                loader.takeUpdate()
                return telling(None)
        raise InputError("Backups are being rebuilt.")
    except InputError as error:
        message = str(error)
        return lambda app: app._replace(alert=message)


def telling(notice: Notice | None) -> Step:
    return lambda app: app._replace(alert="", notice=notice)
