"""Who is in play."""

from collections.abc import Sequence
from typing import Self, TypeVar

from tableside.core.model.caches import cache_last
from tableside.core.model.characters import MOST_IN_PLAY, Character
from tableside.core.model.records import ID, Record
from tableside.core.model.table import Table
from tableside.rules.fields import ListOf

C = TypeVar("C", bound=Character)


class Cast(Record):
    """The characters of one game that are in play."""

    KIND = "cast"

    members: tuple[str, ...] = ListOf("Characters in play", ID, MOST_IN_PLAY).default(())

    @classmethod
    def of(cls, table: Table, game: str) -> Self:
        key = f"cast-{game}"
        return table.find(key, cls) or cls(id=key)


@cache_last
def in_play(table: Table, game: str) -> Sequence[Character]:
    found = (table.find(key, Character) for key in Cast.of(table, game).members)
    living = (each for each in found if each and not each.deleted and game == each.GAME)
    return sorted(living, key=lambda each: each.turn_order)


def playing(table: Table, key: str, kind: type[C]) -> C | None:
    """The character with this id, while they are in play."""
    found = table.find(key, kind)
    return found if found and key in Cast.of(table, found.GAME).members else None


def victims_for(table: Table, attacker: Character) -> list[Character]:
    """The others in play: those who still stand first, and the other side before one's own."""
    others = (each for each in in_play(table, attacker.GAME) if each.id != attacker.id)
    return sorted(others, key=lambda each: (bool(each.state), each.is_enemy == attacker.is_enemy))
