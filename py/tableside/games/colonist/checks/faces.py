"""This game's dice, as a card draws them."""

from collections.abc import Iterable

from tableside.core.play.cards import Face
from tableside.rules.colonist.dice import STORY_DIE
from tableside.rules.dice import Thrown


def faces_of(dice: Iterable[Thrown]) -> tuple[Face, ...]:
    return tuple(map(_face, dice))


def _face(thrown: Thrown) -> Face:
    style = "" if thrown.kept else "dropped"
    if thrown.die == STORY_DIE:
        return Face(thrown.die.sides, thrown.face, f"story {style}".strip())
    return Face(thrown.die.sides, thrown.face, style)
