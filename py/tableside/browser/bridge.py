"""Small helpers for crossing into JavaScript."""

from collections.abc import Callable
from typing import Any, TypeAlias

from pyscript import window
from pyscript.ffi import create_proxy

JsObject: TypeAlias = Any

loader = window.tableside
navigator = window.navigator


def on(target: JsObject, event: str, handler: Callable[[JsObject], object]) -> None:
    """Listen for as long as the page lives."""
    target.addEventListener(event, create_proxy(handler))


def offers(feature: str) -> bool:
    """Whether the browser has this part of `navigator`. Many are missing over plain HTTP."""
    return bool(getattr(navigator, feature, None))
