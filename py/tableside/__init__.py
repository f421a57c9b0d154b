"""Resolve Colonist checks and What's OLD is NEW dice pools, with exact odds."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Check", "CheckResult", "Damage", "Dice", "InputError", "Pool", "PoolResult"]

# Each name is imported when it is first used, so that a page loads only the game on screen.
_HOMES = {
    "Check": "colonist",
    "CheckResult": "colonist",
    "Damage": "woin",
    "Dice": "plain",
    "InputError": "fields",
    "Pool": "woin",
    "PoolResult": "woin",
}

if TYPE_CHECKING:
    from tableside.rules.colonist import Check, CheckResult
    from tableside.rules.fields import InputError
    from tableside.rules.plain import Dice
    from tableside.rules.woin import Damage, Pool, PoolResult
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"tableside.rules.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
