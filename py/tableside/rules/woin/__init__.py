"""The d6 pool of What's OLD is NEW."""

from importlib import import_module
from typing import TYPE_CHECKING

from tableside.rules.woin.damage import Damage, DamageResult
from tableside.rules.woin.pool import Pool
from tableside.rules.woin.pool_result import PoolResult
from tableside.rules.woin.tables import Attribute, Benchmark, Gear, Modifier, Rating, Scale, Ties

# These load on first use, so a player who only rolls pools does not wait for them.
_MODULES = {
    "Countdown": "countdown",
    "CountdownTurn": "countdown",
    "Speed": "countdown",
    "ExtendedTask": "extended",
    "TaskResult": "extended",
    "Defense": "fights",
    "Initiative": "fights",
    "first_aid_target": "fights",
    "turn_order": "fights",
    "GroupCheck": "group",
    "GroupResult": "group",
    "Opposed": "opposed",
    "OpposedResult": "opposed",
}

if TYPE_CHECKING:
    from tableside.rules.woin.countdown import Countdown, CountdownTurn, Speed
    from tableside.rules.woin.extended import ExtendedTask, TaskResult
    from tableside.rules.woin.fights import Defense, Initiative, first_aid_target, turn_order
    from tableside.rules.woin.group import GroupCheck, GroupResult
    from tableside.rules.woin.opposed import Opposed, OpposedResult
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


__all__ = [
    "Attribute",
    "Benchmark",
    "Countdown",
    "CountdownTurn",
    "Damage",
    "DamageResult",
    "Defense",
    "ExtendedTask",
    "Gear",
    "GroupCheck",
    "GroupResult",
    "Initiative",
    "Modifier",
    "Opposed",
    "OpposedResult",
    "Pool",
    "PoolResult",
    "Rating",
    "Scale",
    "Speed",
    "TaskResult",
    "Ties",
    "first_aid_target",
    "turn_order",
]
