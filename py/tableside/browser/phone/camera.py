"""Runs the camera while the scanner is looking, and hands it the codes that come into view."""

import asyncio
from collections.abc import Callable
from functools import partial

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, loader, navigator, offers, on
from tableside.browser.tasks import spawn
from tableside.core.model.state import App
from tableside.core.play import scanning
from tableside.storage.saving.tab import KEEP_ADDRESS, Tab
from tableside.ui.pages import scanner

_FRAME_SECONDS = 0.1
# The decoder needs 3 pixels for each module of a code. A camera that has fewer gives what it has.
_WANTED = {"video": {"facingMode": "environment", "width": 1920, "height": 1440}}

_INSECURE = "The camera works only on an https:// address."
_MISSING = "No camera was found."
_FAILED = "The camera is not working. Another app may be using it."
_NOT_LOADED = "The scanner could not be loaded. Reload when you have a signal."


class CameraError(Exception):
    """The camera cannot be used. The message is for the player."""


class Camera:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._is_running = False
        self._tracks: list[JsObject] = []
        on(document, "visibilitychange", self._on_visibility)

    async def run(self) -> None:
        """Scan until the scanner stops looking. A second call meanwhile does nothing.

        Start this inside the tap. It asks for the camera before it awaits anything else, since
        WebKit remembers a permission for ten minutes if a tap asked for it, and otherwise for one.
        """
        if self._is_running:
            return
        self._is_running = True
        ending: Callable[[App], App] | None = None
        try:
            await self._scan(await _stream())
        except PermissionError:
            ending = scanner.refused
        except CameraError as error:
            ending = partial(scanner.failed, reason=str(error))
        finally:
            self._release()
            self._is_running = False
        if ending or document.hidden:
            await self._tab.take(ending or scanning.stop.run, KEEP_ADDRESS)

    async def _scan(self, stream: JsObject) -> None:
        self._tracks, last = list(stream.getTracks()), ""
        decoder = await _decoder()
        # This waits for the tap's own command, which opens the scanner.
        await self._tab.take(lambda app: app, KEEP_ADDRESS)
        while scanning.is_looking(self._tab.app) and not document.hidden:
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
            spawn(self._tab.take(scanning.stop.run, KEEP_ADDRESS))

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
            raise PermissionError from None
        raise CameraError(_MISSING if "NotFoundError" in str(error) else _FAILED) from None
