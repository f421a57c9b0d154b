"""Defenses, turn order and first aid."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

Who = TypeVar("Who")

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


def turn_order(rolls: Mapping[Who, Initiative]) -> list[Who]:
    """The highest total goes first, then the larger pool (ruling 9), then the one listed first."""
    return sorted(rolls, key=rolls.__getitem__, reverse=True)


def first_aid_target(health: int) -> int:
    """The target of the LOG check that halts a death countdown."""
    return max(-health, EASIEST_FIRST_AID)
