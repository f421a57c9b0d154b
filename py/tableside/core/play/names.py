"""Keeps the names of one game's characters distinct."""

from collections.abc import Iterable
from itertools import count

from tableside.core.model.characters import Character
from tableside.core.model.records import NAME
from tableside.rules.fields import normalized


def with_free_name(character: Character, others: Iterable[Character]) -> Character:
    """If the name is taken, a copy gets a later number, and anyone else becomes `Ada (2)`."""
    rivals = [each for each in others if each.id != character.id and each.GAME == character.GAME]
    taken = {normalized(each.name) for each in rivals if each.name}
    if normalized(character.name) not in taken:
        return character
    if character.is_numbered:
        stem = character.copy_of
        highest = max(each.number for each in (character, *rivals) if each.copy_of == stem)
        number = next(it for it in count(highest + 1) if normalized(f"{stem} {it}") not in taken)
        return character.but(name=f"{stem} {number}", number=number)
    marks = (f" ({number})" for number in count(2))
    names = (character.name[: NAME.longest - len(mark)] + mark for mark in marks)
    return character.but(name=next(name for name in names if normalized(name) not in taken))
