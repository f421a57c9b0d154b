"""Whose hand is whose, in a roll that several characters make at once."""

from collections.abc import Iterable, Mapping

from tableside.core.model.characters import Character
from tableside.core.model.table import Table
from tableside.rules.woin.hand import Handful


def role(at: int) -> str:
    """The role, among a roll's targets, of whoever throws the hand at this position."""
    return f"member {at}"


def targets_of(members: Iterable[Character]) -> dict[str, str]:
    return {role(at): each.id for at, each in enumerate(members)}


def throwers_of(
    table: Table, targets: Mapping[str, str], hands: Iterable[Handful]
) -> dict[str, Character | None]:
    return {
        die.name: table.find(targets.get(role(at), ""), Character)
        for at, hand in enumerate(hands)
        for die in hand.named_dice
    }
