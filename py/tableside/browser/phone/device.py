"""Commands that need the phone itself: the share sheet, the clipboard, files and the screen."""

import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import Literal

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, navigator, offers
from tableside.core.model.state import Notice

BUZZ_MS = 20
_DOWNLOAD_MS = 60_000
_PLAIN = "text/plain"


async def copy(text: str) -> Notice:
    with suppress(JsException):
        if offers("clipboard", "writeText"):
            await navigator.clipboard.writeText(text)
            return Notice("Copied.")
    return Notice(f"This browser would not copy it. Select it here: {text}")


async def copy_when_ready(text: Awaitable[JsObject]) -> bool:
    """Copy a blob of text that is still being made. Returns whether it was copied.

    Safari lets a page copy only during a tap, so the clipboard is handed a promise at once.
    """
    writing, fulfil = None, []
    if offers("clipboard", "write") and getattr(window, "ClipboardItem", None):
        promise = window.Promise.new(create_once_callable(lambda done, _: fulfil.append(done)))
        item = window.ClipboardItem.new(to_js({_PLAIN: promise}))
        writing = navigator.clipboard.write(to_js([item]))
    blob = await text
    with suppress(JsException):
        if writing is not None:
            fulfil[0](blob.slice(0, blob.size, _PLAIN))
            await writing
            return True
        if offers("clipboard", "writeText"):
            await navigator.clipboard.writeText(await blob.text())
            return True
    return False


async def share(content: str, what: Literal["url", "text"] = "url") -> Notice | None:
    if not offers("share"):
        return await copy(content)
    try:
        await navigator.share(to_js({what: content}))
    except JsException as error:
        return None if "AbortError" in str(error) else await copy(content)
    return None


def json_file(kind: str, parts: list[JsObject]) -> JsObject:
    name = f"tableside-{kind}-{time.strftime('%Y-%m-%d')}.json"
    return window.File.new(to_js(parts), name, to_js({"type": "application/json"}))


async def hand_over(file: JsObject) -> str | None:
    """Give the player a file, and say what is known to have happened.

    Returns None if that takes a fresh tap, because the last one is too long ago.
    """
    files = to_js({"files": [file]})
    # A download may hang or save nothing in an app that is installed on an iPhone.
    if not (_is_standalone() and offers("canShare") and navigator.canShare(files)):
        _download(file)
        return "The browser has the file. Look for it in your downloads."
    try:
        await navigator.share(files)
    except JsException as error:
        return "No file was saved." if "AbortError" in str(error) else None
    return "The file went to the place that you chose."


def _download(file: JsObject) -> None:
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(file)
    link.download = file.name
    link.click()
    window.setTimeout(window.URL.revokeObjectURL, _DOWNLOAD_MS, link.href)


def can_buzz() -> bool:
    """A computer's browser and Firefox for Android both have `vibrate`, and it does nothing."""
    is_phone = navigator.maxTouchPoints > 0
    return offers("vibrate") and is_phone and "Firefox/" not in navigator.userAgent


def buzz() -> None:
    if can_buzz():
        navigator.vibrate(BUZZ_MS)


def _is_standalone() -> bool | None:
    """Whether an iPhone or iPad runs the installed app or a tab. None on any other device."""
    # Safari on a Mac has `standalone` too, but no touch screen.
    standalone: bool | None = getattr(navigator, "standalone", None)
    return standalone if navigator.maxTouchPoints else None


def should_install() -> bool:
    return _is_standalone() is False


async def free_bytes() -> int | None:
    """How much more the site may store, if the browser tells."""
    if offers("storage", "estimate"):
        with suppress(JsException):
            estimate = await navigator.storage.estimate()
            return int(estimate.quota - estimate.usage)
    return None


async def ask_to_persist() -> None:
    with suppress(JsException):
        if offers("storage", "persist"):
            await navigator.storage.persist()


class WakeLock:
    """Keeps the screen on. The browser lets go of the lock whenever the page is hidden."""

    def __init__(self) -> None:
        self._held: JsObject = None
        self._is_asking = False
        self._was_refused = False

    async def follow(self, *, wanted: bool, in_tap: bool = False) -> Notice | None:
        """Take or release the lock. Safari gives it only in a tap, so only that refusal counts."""
        is_held = self._held is not None and not self._held.released
        if not wanted:
            self._was_refused = False
            if is_held:
                await self._held.release()
            return None
        if is_held or self._is_asking or self._was_refused or document.hidden:
            return None
        if await self._take() or not in_tap:
            return None
        self._was_refused = True
        needs = " An installed app needs iOS 18.4 for that." if _is_standalone() else ""
        return Notice(f"This browser would not keep the screen awake.{needs}")

    async def _take(self) -> bool:
        if not offers("wakeLock", "request"):
            return False
        self._is_asking = True
        try:
            self._held = await navigator.wakeLock.request("screen")
        except JsException:
            return False
        finally:
            self._is_asking = False
        return True
