"""The address bar and the Back button."""

from contextlib import suppress
from typing import NamedTuple

from pyodide.ffi import JsException
from pyscript import window

from tableside.browser.bridge import JsObject
from tableside.play import bookmarks, routes
from tableside.play.state import ROLLERS, App

_history, _location = window.history, window.location


class Address(NamedTuple):
    """`own` is a bookmark of the player's form, where the app has left one in the history."""

    fragment: str
    own: str


class AddressBar:
    def __init__(self) -> None:
        self._known = ""

    def read(self) -> Address:
        state = _history.state
        return Address(_location.hash, state if isinstance(state, str) else "")

    def arrived(self, address: Address, app: App) -> None:
        """Note a visit. A bare address gets its form as state, so that Back can return to it."""
        self._known = address.fragment
        if app.screen in ROLLERS and not app.blank:
            has_keys = "?" in address.fragment
            self._write(_history.replaceState, app, routes.address(app) if has_keys else None)

    def follow(self, before: App, app: App) -> None:
        """Mirror a change. A new screen adds a step for Back, and a changed field does not."""
        moved = (before.screen, before.subject) != (app.screen, app.subject)
        if not moved and _mirrored(before) == _mirrored(app):
            return
        write = _history.pushState if moved else _history.replaceState
        self._write(write, app, routes.address(app))

    def _write(self, write: JsObject, app: App, fragment: str | None) -> None:
        # If the player has gone elsewhere meanwhile, that address is theirs.
        if _location.hash != self._known:
            return
        is_own = app.screen in ROLLERS and not app.linked
        # Safari refuses more than a hundred writes in ten seconds.
        with suppress(JsException):
            write(bookmarks.of(app) if is_own else None, "", fragment)
        self._known = _location.hash


def _mirrored(app: App) -> object:
    return app._replace(fixing=None).form, app.linked is None, app.blank, bookmarks.about_form(app)
