"""Small helpers for crossing into JavaScript."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from pyodide.ffi import JsException
from pyscript import js_modules, window
from pyscript.ffi import create_proxy

JsObject: TypeAlias = Any

# A browser may refuse its local or session storage, or give null for it.
NO_WEB_STORAGE = (JsException, AttributeError)

loader = window.tableside
batches = js_modules.batches
navigator = window.navigator


def on(target: JsObject, event: str, handler: Callable[[JsObject], object]) -> None:
    """Listen for as long as the page lives."""
    target.addEventListener(event, create_proxy(handler))


def open_tab_channel() -> JsObject:
    """The channel on which a tab tells the others that it has saved."""
    return window.BroadcastChannel.new("tableside")


@contextmanager
def telling_the_tabs() -> Iterator[None]:
    """For work that writes outside any step. Every tab reads again after it, this one too."""
    try:
        yield
    finally:
        tabs = open_tab_channel()
        tabs.postMessage("saved")
        tabs.close()


def offers(*path: str) -> bool:
    """Whether `navigator` has this method, such as `"storage", "estimate"`.

    An older browser may have the object and lack the method.
    """
    found = navigator
    for name in path:
        found = getattr(found, name, None)
    return bool(found)
