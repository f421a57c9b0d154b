"""The d6 pool of What's OLD is NEW."""

from tableside.rules.woin.countdown import Countdown, CountdownTurn, Speed
from tableside.rules.woin.damage import Damage, DamageResult
from tableside.rules.woin.extended import ExtendedTask, TaskResult
from tableside.rules.woin.fights import Defense, Initiative, first_aid_target, turn_order
from tableside.rules.woin.group import GroupCheck, GroupResult
from tableside.rules.woin.opposed import Opposed, OpposedResult
from tableside.rules.woin.pool import Pool, PoolResult
from tableside.rules.woin.tables import Attribute, Benchmark, Gear, Modifier, Rating, Scale, Ties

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
