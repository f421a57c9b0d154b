"""Whose dice are whose, in a roll that several characters make at once."""

from collections.abc import Iterable, Mapping

from tableside.core.model.characters import Character
from tableside.core.model.table import Table
from tableside.rules.woin.throws import DiceSet


def role(at: int) -> str:
    """The role, among a roll's targets, of whoever throws the dice at this position."""
    return f"member {at}"


def targets_of(members: Iterable[Character]) -> dict[str, str]:
    return {role(at): each.id for at, each in enumerate(members)}


def throwers_of(
    table: Table, targets: Mapping[str, str], dice_sets: Iterable[DiceSet]
) -> dict[str, Character | None]:
    return {
        die.name: table.find(targets.get(role(at), ""), Character)
        for at, dice_set in enumerate(dice_sets)
        for die in dice_set.named_dice
    }
