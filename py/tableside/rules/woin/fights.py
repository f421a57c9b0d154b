"""Defenses, turn order and first aid."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

from tableside.rules.fields import Integer
from tableside.rules.woin.inputs import DiceCount
from tableside.rules.woin.tables import HIGHEST_TOTAL

Who = TypeVar("Who")

TOTAL = Integer("The total", 0, HIGHEST_TOTAL)
_POOL = DiceCount("The pool", low=0)
_HEALTH = Integer("HEALTH", -9999, 9999)

EASIEST_FIRST_AID = 10


class Defense(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    MENTAL = "mental"
    VITAL = "vital"

    @property
    def label(self) -> str:
        return f"{self.upper()} DEFENSE"


# VITAL DEFENSE only decides a called shot's effect.
MET_BY_ATTACKS = (Defense.MELEE, Defense.RANGED, Defense.MENTAL)


class Initiative(NamedTuple):
    """An initiative roll. The pool of a total that was called out may be unknown, and is then 0."""

    total: int
    pool: int = 0

    def place(self, rank: int = 0) -> tuple[int, int, int]:
        """Sorts by the highest total, then by the GM's rank, then by the larger pool (ruling 9)."""
        return -self.total, -rank, -self.pool


def turn_order(rolls: Mapping[Who, Initiative | int | str]) -> list[Who]:
    """The highest total goes first, then the larger pool, then the one listed first."""
    read = {who: _initiative(roll) for who, roll in rolls.items()}
    return sorted(read, key=lambda who: read[who].place())


def _initiative(roll: Initiative | int | str) -> Initiative:
    total, pool = roll if isinstance(roll, tuple) else (roll, 0)
    return Initiative(TOTAL.read(total), _POOL.read(pool))


def first_aid_target(health: int | str) -> int:
    """The target of the LOG check that halts a death countdown."""
    return max(-_HEALTH.read(health), EASIEST_FIRST_AID)
