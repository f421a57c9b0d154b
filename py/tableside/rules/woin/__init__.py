"""The d6 pool of What's OLD is NEW."""

from tableside.rules.woin.contests import Countdown, ExtendedTask, Opposed, Speed
from tableside.rules.woin.damage import Damage
from tableside.rules.woin.pool import Pool, PoolResult, Ties
from tableside.rules.woin.tables import Attribute, Benchmark, Gear, Modifier, Rating, Scale

__all__ = [
    "Attribute",
    "Benchmark",
    "Countdown",
    "Damage",
    "ExtendedTask",
    "Gear",
    "Modifier",
    "Opposed",
    "Pool",
    "PoolResult",
    "Rating",
    "Scale",
    "Speed",
    "Ties",
]
