"""What follows the start: the rest of the library, the offline copy, and new versions."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pyodide.ffi import JsException

from tableside.browser.bridge import JsObject, loader, navigator, offers, on
from tableside.browser.paint.painter import toast

_TOAST_SECONDS = 3


async def load_extras() -> bool:
    """Add the modules that only QR codes need. Returns whether they are there."""
    try:
        await loader.loadExtras()
    except JsException:
        return False
    return True


async def install(on_ready: Callable[[], object], on_update: Callable[[], object]) -> None:
    """Save the site for offline use, and watch for a new version."""
    if not offers("serviceWorker"):
        return
    is_first_visit = not loader.isOwnWorkerInControl
    # With storage blocked or full, or with no signal, the app runs on without an offline copy.
    with suppress(JsException):
        await loader.handOver()
        # With no signal, looking for a new worker fails, and the one in place is all there is.
        registration = await loader.ownRegistration()
        if is_first_visit or not registration:
            registration = await navigator.serviceWorker.register("sw.js")
        if not registration:
            return
        _watch_for_updates(registration, on_update)
        if not await loader.holdsVersion(registration, loader.version):
            return
        on_ready()
        await loader.makeSnapshot()
        if is_first_visit:
            with toast("Ready for offline use"):
                await asyncio.sleep(_TOAST_SECONDS)


def _watch_for_updates(registration: JsObject, on_update: Callable[[], object]) -> None:
    def watch(_: JsObject = None) -> None:
        if registration.active and registration.waiting:
            on_update()
        elif registration.active and registration.installing:
            on(registration.installing, "statechange", watch_once)

    def watch_once(event: JsObject) -> None:
        if event.target.state == "installed":
            on_update()

    on(registration, "updatefound", watch)
    watch()


async def look_for_update() -> None:
    """An installed app is seldom reloaded, so it asks whenever it comes back into view."""
    with suppress(JsException):
        if registration := await loader.ownRegistration():
            await registration.update()
