"""What each setup's constructor and `but` accept. Only type checkers import this."""

from collections.abc import Sequence
from typing import TypedDict

from tableside.rules.colonist.influences import Influence


class CheckInputs(TypedDict, total=False):
    skill: str | None
    uses: str | None
    attribute: int | str
    points: int | str
    edges: int | str
    banes: int | str
    mode: str
    bonus: int | str
    effects: int | str
    dc: int | str | None
    label: str
    use: str | None
    influences: Sequence[Influence] | str
    weapon: int | str | None
    piercing: int | str
    blunt: int | str
    armor: int | str
    tough: int | str
    hp: int | str | None
    skill_modifier: int | str | None
    concussed: bool | int | str
    enemy: int | str


class StressInputs(TypedDict, total=False):
    stress: int | str


class HealingInputs(TypedDict, total=False):
    medicine: str
