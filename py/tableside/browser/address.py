"""The address bar and the Back button."""

from contextlib import suppress
from typing import NamedTuple

from pyodide.ffi import JsException
from pyscript import window

from tableside.browser.bridge import JsObject
from tableside.core import routes
from tableside.core.state import App, Roller

_history, _location = window.history, window.location


class Address(NamedTuple):
    """`bookmark` is what the app has left in the history beside this address, if anything."""

    fragment: str
    bookmark: str


class AddressBar:
    def __init__(self) -> None:
        self._known = ""
        self._mirrored = ("", "")
        self._app: App | None = None

    def read(self) -> Address:
        state = _history.state
        return Address(_location.hash, state if isinstance(state, str) else "")

    def arrived(self, address: Address, app: App) -> None:
        """Note a visit. The address stays as it came, unless its form has changed since."""
        self._known, self._mirrored = address.fragment, routes.address(app)
        self._app = app
        fragment, bookmark = self._mirrored
        if bookmark and not app.alert:
            is_stale = bool(address.bookmark) and "?" in address.fragment
            self._write(_history.replaceState, fragment if is_stale else None, bookmark)

    def follow(self, app: App) -> None:
        """Mirror a change. A new screen adds a step for Back, and a changed field does not."""
        before = self._app
        if before is None or before is app:
            return
        address, moved = routes.address(app), _place(before) != _place(app)
        self._app = app
        if moved or address != self._mirrored:
            self._mirrored = address
            self._write(_history.pushState if moved else _history.replaceState, *address)

    def _write(self, write: JsObject, fragment: str | None, bookmark: str) -> None:
        # If the player has gone elsewhere meanwhile, that address is theirs.
        if _location.hash != self._known:
            return
        # Safari refuses more than a hundred writes in ten seconds.
        with suppress(JsException):
            write(bookmark or None, "", fragment)
        self._known = _location.hash


def _place(app: App) -> object:
    game = app.game.key if isinstance(app.screen, Roller) else ""
    return app.screen.name, getattr(app.screen, "id", ""), game
