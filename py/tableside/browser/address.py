"""The address bar and the Back button."""

import json
from contextlib import suppress
from typing import NamedTuple

from pyodide.ffi import JsException
from pyscript import window

from tableside.browser.bridge import JsObject
from tableside.core import routes
from tableside.core.state import App, Roller

_history, _location = window.history, window.location
_WAITING = "tableside:address"


class Address(NamedTuple):
    """`bookmark` is what the app has left in the history beside this address, if anything."""

    fragment: str
    bookmark: str


class AddressBar:
    """A write keeps the browser busy for longer than a roll does, so most wait for `catch_up`."""

    def __init__(self) -> None:
        self._known = ""
        self._place: object = None
        self._followed: App | None = None
        self._mirrored = Address("", "")
        self._is_behind = False

    def read(self) -> Address:
        state = _history.state
        return Address(_location.hash, state if isinstance(state, str) else "")

    def read_at_start(self) -> Address:
        """The address or, if a reload has outrun `catch_up`, the one that was waiting."""
        address = self.read()
        with suppress(JsException, ValueError):
            known, *waiting = json.loads(window.sessionStorage.getItem(_WAITING) or "[]")
            if known == address.fragment and _is_reloaded():
                address = Address(*waiting)
                self._known = known
                self._write(_history.replaceState, *address)
        return address

    def arrived(self, address: Address, app: App) -> None:
        """Note a visit. The address stays as it came, unless its form has changed since."""
        self._known, self._place = address.fragment, _place(app)
        fragment, bookmark = self._mirrored = Address(*routes.address(app))
        self._is_behind = False
        with suppress(JsException):
            window.sessionStorage.removeItem(_WAITING)
        if bookmark and not app.alert:
            is_stale = bool(address.bookmark) and "?" in address.fragment
            self._write(_history.replaceState, fragment if is_stale else None, bookmark)

    def follow(self, app: App) -> None:
        """Mirror a change. A new screen adds a step for Back, and a changed field does not."""
        if app is self._followed:
            return
        address, place = Address(*routes.address(app)), _place(app)
        if place != self._place:
            self.catch_up()
            self._write(_history.pushState, *address)
        elif address != self._mirrored:
            self._is_behind = True
            with suppress(JsException):
                window.sessionStorage.setItem(_WAITING, json.dumps([self._known, *address]))
        self._mirrored, self._place, self._followed = address, place, app

    def catch_up(self) -> None:
        if self._is_behind:
            self._is_behind = False
            # The note stays, since a reload that is under way has taken the old address already.
            self._write(_history.replaceState, *self._mirrored)

    def _write(self, write: JsObject, fragment: str | None, bookmark: str) -> None:
        # If the player has gone elsewhere meanwhile, that address is theirs.
        if _location.hash != self._known:
            return
        # Safari refuses more than a hundred writes in ten seconds.
        with suppress(JsException):
            write(bookmark or None, "", fragment)
        self._known = _location.hash


def _is_reloaded() -> bool:
    return any(each.type == "reload" for each in window.performance.getEntriesByType("navigation"))


def _place(app: App) -> object:
    game = app.game.key if isinstance(app.screen, Roller) else ""
    return app.screen.name, getattr(app.screen, "id", ""), game
