"""Runs the camera while the scanner is looking, and hands it the codes that come into view."""

import asyncio
from functools import partial

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, loader, navigator, offers, on
from tableside.browser.tasks import spawn
from tableside.storage.saving.tab import UNMIRRORED, Tab
from tableside.ui.pages import scanner

_FRAME_SECONDS = 0.1
# A character's code is too dense for the default of 640 by 480.
_WANTED = {"video": {"facingMode": "environment", "width": 1280, "height": 960}}

_INSECURE = "The camera works only on an https:// address."
_MISSING = "No camera was found."
_REFUSED = "The camera was refused. You can allow it in the browser’s settings."
_FAILED = "The camera is not working. Another app may be using it."
_NOT_LOADED = "The scanner could not be loaded. Reload when you have a signal."


class CameraError(Exception):
    """Its message is for the player."""


class Camera:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._is_running = False
        self._tracks: list[JsObject] = []
        on(document, "visibilitychange", self._on_visibility)

    async def follow(self) -> None:
        """Scan until the scanner stops looking. A second call meanwhile does nothing."""
        if self._is_running:
            return
        self._is_running, reason = True, ""
        try:
            await self._scan()
        except CameraError as error:
            reason = f"{error} Paste the link below instead."
        finally:
            self._release()
            self._is_running = False
        if reason or document.hidden:
            await self._tab.take(partial(scanner.stopped, reason=reason), UNMIRRORED)

    @property
    def _is_wanted(self) -> bool:
        return scanner.is_looking(self._tab.app) and not document.hidden

    async def _scan(self) -> None:
        decoder = await _decoder()
        if not self._is_wanted:
            return
        stream, last = await _stream(), ""
        self._tracks = list(stream.getTracks())
        while self._is_wanted:
            if not stream.active:
                raise CameraError(_FAILED)
            # A repaint may have made a new element.
            video = document.getElementById(scanner.VIEWFINDER)
            if not video.srcObject:
                video.muted = video.autoplay = True
                video.srcObject = stream
            if (text := decoder.read(video)) and text != last:
                last = text
                await self._tab.take(partial(scanner.scanned, text=text))
            else:
                await asyncio.sleep(_FRAME_SECONDS)

    def _on_visibility(self, _: JsObject) -> None:
        # A hidden page's timers may never fire, so this cannot wait for the next frame.
        if document.hidden and self._is_running:
            self._release()
            spawn(self._tab.take(scanner.stopped, UNMIRRORED))

    def _release(self) -> None:
        while self._tracks:
            self._tracks.pop().stop()


async def _decoder() -> JsObject:
    try:
        return await loader.loadScanner()
    except JsException:
        raise CameraError(_NOT_LOADED) from None


async def _stream() -> JsObject:
    if not offers("mediaDevices", "getUserMedia"):
        raise CameraError(_MISSING if window.isSecureContext else _INSECURE)
    try:
        return await navigator.mediaDevices.getUserMedia(to_js(_WANTED))
    except JsException as error:
        if "NotAllowedError" in str(error):
            raise CameraError(_REFUSED) from None
        raise CameraError(_MISSING if "NotFoundError" in str(error) else _FAILED) from None
