"""The address bar and the Back button."""

from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from tableside.play import routes
from tableside.play.state import ROLLERS, App

# The history state of an address that mirrors the player's own form.
_OWN = "own"


class AddressBar:
    def __init__(self) -> None:
        self._known = ""

    def read(self) -> tuple[str, bool]:
        """The fragment, and whether the app wrote it itself."""
        return window.location.hash, window.history.state == _OWN

    def arrived(self, fragment: str) -> None:
        self._known = fragment

    def follow(self, before: App, app: App) -> None:
        """Mirror a change. A new screen adds a step for Back, and a changed field does not."""
        moved = (before.screen, before.screen != "log" and before.subject) != (
            app.screen,
            app.screen != "log" and app.subject,
        )
        if not moved and _mirrored(before) == _mirrored(app):
            return
        # If the player has gone elsewhere meanwhile, that address is theirs.
        if window.location.hash != self._known:
            return
        state = _OWN if app.screen in ROLLERS and not app.linked else None
        write = window.history.pushState if moved else window.history.replaceState
        # Safari refuses more than a hundred writes in ten seconds.
        with suppress(JsException):
            write(state, "", routes.address(app))
        self._known = window.location.hash


def _mirrored(app: App) -> object:
    return app._replace(fixing=None).form, app.linked is None, app.blank
