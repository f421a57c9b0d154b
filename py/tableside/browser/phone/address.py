"""The address bar and the Back button."""

from contextlib import suppress
from typing import NamedTuple

from pyodide.ffi import JsException
from pyscript import window

from tableside.browser.bridge import JsObject
from tableside.core.model.state import App
from tableside.core.play import routes

_history, _location = window.history, window.location


class Address(NamedTuple):
    """`bookmark` is what the app has left in the history beside this address, if anything."""

    fragment: str
    bookmark: str


class AddressBar:
    def __init__(self) -> None:
        # What the bar held at the last visit or write, and what the state came to then.
        self._written = self._wanted = Address("", "")
        self._app: App | None = None
        self._is_behind = False

    def read(self) -> Address:
        state = _history.state
        return Address(_location.hash, state if isinstance(state, str) else "")

    def arrived(self, address: Address, app: App) -> None:
        """Note a visit. The address stays as it came, unless its form has changed since."""
        fragment, bookmark = self._wanted = Address(*routes.address(app))
        self._app, self._written, self._is_behind = app, address, False
        if routes.is_used_once(address.fragment):
            self._write(_history.replaceState, fragment, bookmark)
        elif bookmark and not app.alert:
            is_stale = bool(address.bookmark) and "?" in address.fragment
            self._write(_history.replaceState, fragment if is_stale else None, bookmark)

    def follow(self, app: App) -> None:
        """Add a step for Back if the screen is new. Any other change waits for `catch_up`."""
        if self._app is None or self._app is app:
            return
        has_moved = routes.place(app) != routes.place(self._app)
        if has_moved:
            self.catch_up()
            self._wanted = Address(*routes.address(app))
            self._write(_history.pushState, *self._wanted)
        self._app, self._is_behind = app, not has_moved

    def catch_up(self) -> None:
        """Replace the address with that of the state last followed, if it differs."""
        if self._app is None or not self._is_behind:
            return
        wanted = Address(*routes.address(self._app))
        if wanted != self._wanted:
            self._write(_history.replaceState, *wanted)
        self._wanted, self._is_behind = wanted, False

    def _write(self, write: JsObject, fragment: str | None, bookmark: str) -> None:
        # If the player has gone elsewhere meanwhile, that address is theirs.
        if _location.hash != self._written.fragment:
            return
        # Safari refuses more than a hundred writes in ten seconds.
        with suppress(JsException):
            write(bookmark or None, "", fragment)
        self._written = self.read()
