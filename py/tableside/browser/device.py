"""Commands that need the phone itself: the share sheet, the clipboard, files and the screen."""

import time
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, navigator, offers
from tableside.core.state import Notice

BUZZ_MS = 20
_DOWNLOAD_MS = 60_000


async def copy(text: str) -> Notice:
    with suppress(JsException):
        if offers("clipboard", "writeText"):
            await navigator.clipboard.writeText(text)
            return Notice("Copied.")
    return Notice(f"This browser would not copy it. Select it here: {text}")


async def share(address: str) -> Notice | None:
    if not offers("share"):
        return await copy(address)
    try:
        await navigator.share(to_js({"url": address}))
    except JsException as error:
        return None if "AbortError" in str(error) else await copy(address)
    return None


def download(kind: str, text: str) -> None:
    blob = window.Blob.new(to_js([text]), to_js({"type": "application/json"}))
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(blob)
    link.download = f"tableside-{kind}-{time.strftime('%Y-%m-%d')}.json"
    link.click()
    window.setTimeout(window.URL.revokeObjectURL, _DOWNLOAD_MS, link.href)


def buzz() -> None:
    if offers("vibrate"):
        navigator.vibrate(BUZZ_MS)


def should_install() -> bool:
    """Only Safari on an iPhone or iPad has `standalone`, and it is false in a tab."""
    return getattr(navigator, "standalone", None) is False


async def ask_to_persist() -> None:
    with suppress(JsException):
        if offers("storage", "persist"):
            await navigator.storage.persist()


class WakeLock:
    """Keeps the screen on. The browser lets go of the lock whenever the page is hidden."""

    def __init__(self) -> None:
        self._held: JsObject = None

    async def follow(self, *, wanted: bool) -> Notice | None:
        is_held = self._held is not None and not self._held.released
        if is_held and not wanted:
            await self._held.release()
        elif wanted and not is_held and not document.hidden:
            try:
                self._held = await navigator.wakeLock.request("screen")
            except (JsException, AttributeError):
                return Notice("This browser would not keep the screen awake.")
        return None
