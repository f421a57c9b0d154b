"""The address bar and the Back button."""

import json
from contextlib import suppress
from typing import NamedTuple

from pyodide.ffi import JsException
from pyscript import window

from tableside.browser.bridge import NO_WEB_STORAGE, JsObject
from tableside.core.model.state import App
from tableside.core.play import routes

_history, _location = window.history, window.location
_NOTE = "tableside:address"


class Address(NamedTuple):
    """`bookmark` is what the app has left in the history beside this address, if anything."""

    fragment: str
    bookmark: str


class AddressBar:
    """A write keeps the browser busy for longer than a roll does, so most wait for `catch_up`.

    WhileSaving a note says what the old address stands for, in case a reload or Back comes first.
    """

    def __init__(self) -> None:
        # What the bar held at the last visit or write, and what the state comes to.
        self._written = self._wanted = Address("", "")
        self._is_behind = False
        self._app: App | None = None

    def read(self) -> Address:
        """Where the player has arrived. An entry of the history that fell behind is put right."""
        address = _in_bar()
        if address.bookmark and (wanted := _noted(address)):
            _put_in_bar(_history.replaceState, *wanted)
            return wanted
        return address

    def arrived(self, address: Address, app: App) -> None:
        """Note a visit. The address stays as it came, unless its form has changed since."""
        if not self._is_behind:
            _note()
        fragment, bookmark = self._wanted = Address(*routes.address(app))
        self._app, self._written, self._is_behind = app, address, False
        if bookmark and not app.alert:
            is_stale = bool(address.bookmark) and "?" in address.fragment
            self._write(_history.replaceState, fragment if is_stale else None, bookmark)

    def follow(self, app: App) -> None:
        """Mirror a change. A new screen adds a step for Back, and a changed field does not."""
        if self._app is None or self._app is app:
            return
        wanted = Address(*routes.address(app))
        if routes.place(app) != routes.place(self._app):
            self.catch_up()
            _note()
            self._write(_history.pushState, *wanted)
        elif wanted != self._wanted:
            self._is_behind = True
            _note(self._written, wanted)
        self._app, self._wanted = app, wanted

    def catch_up(self) -> None:
        # The note stays, since a reload that is under way has taken the old address already.
        if self._is_behind and self._write(_history.replaceState, *self._wanted):
            self._is_behind = False

    def _write(self, write: JsObject, fragment: str | None, bookmark: str) -> bool:
        """False if the player has gone elsewhere meanwhile: that address is theirs."""
        if _location.hash != self._written.fragment:
            return False
        _put_in_bar(write, fragment, bookmark)
        self._written = _in_bar()
        return True


def _put_in_bar(write: JsObject, fragment: str | None, bookmark: str) -> None:
    # Safari refuses more than a hundred writes in ten seconds.
    with suppress(JsException):
        write(bookmark or None, "", fragment)


def _in_bar() -> Address:
    state = _history.state
    return Address(_location.hash, state if isinstance(state, str) else "")


def _note(*old_and_wanted: Address) -> None:
    with suppress(*NO_WEB_STORAGE):
        window.sessionStorage.setItem(_NOTE, json.dumps(old_and_wanted))


def _noted(address: Address) -> Address | None:
    with suppress(*NO_WEB_STORAGE, ValueError):
        old, wanted = json.loads(window.sessionStorage.getItem(_NOTE) or "[]")
        return Address(*wanted) if Address(*old) == address else None
    return None
