"""What each setup's constructor and `but` accept."""

from collections.abc import Sequence
from typing import TypedDict

from tableside.rules.woin.damage import Damage
from tableside.rules.woin.tables import Rating


class PoolInputs(TypedDict, total=False):
    attribute: Rating | int | str
    skill: Rating | int | str
    uses: str | None
    trained: str
    gear: str
    grade: int | str
    cap: int | str | None
    standing: int | str
    extra: int | str
    conditions: Sequence[tuple[str, int]] | str
    modifiers: Sequence[str]
    luck: int | str
    target: int | str | None
    attack: int | str
    damage: Damage | str | None
    trade: int | str
    soak: int | str
    vital: int | str | None
    scale: str
    ties: str
    gearmasters: int | str
    cinematic: int | str
    label: str


class OpposedInputs(TypedDict, total=False):
    pool: int | str
    against: int | str
    luck: int | str
    pool_total: int | str | None
    against_total: int | str | None
    wins: int | str
    won: int | str
    lost: int | str
    label: str


class ExtendedTaskInputs(TypedDict, total=False):
    pool: int | str
    luck: int | str
    target: int | str
    successes: int | str
    failures: int | str
    won: int | str
    lost: int | str
    scale: str
    ties: str
    label: str


class CountdownInputs(TypedDict, total=False):
    pool: int | str
    speed: str
    removed: int | str
    label: str


class GroupCheckInputs(TypedDict, total=False):
    pools: Sequence[int | str]
    luck: Sequence[int | str]
    totals: Sequence[int | str]
    names: Sequence[str]
    target: int | str
    scale: str
    ties: str
    label: str
