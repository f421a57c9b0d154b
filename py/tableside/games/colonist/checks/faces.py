"""This game's dice, as a card draws them."""

from collections.abc import Iterable

from tableside.core.play.cards import Face
from tableside.rules.colonist import CheckResult
from tableside.rules.colonist.dice import INSPIRATION_DIE, PUSH_DIE, STORY_DIE
from tableside.rules.dice import Thrown


def faces_of(dice: Iterable[Thrown]) -> tuple[Face, ...]:
    return tuple(map(_face, dice))


def faces_of_check(result: CheckResult) -> tuple[Face, ...]:
    inspired = (Face(INSPIRATION_DIE.sides, face, "luck") for face in result.inspiration_faces)
    pushed = [Face(PUSH_DIE.sides, result.push_face)] if result.push_face else []
    return *faces_of(result.dice), *inspired, *pushed


def _face(thrown: Thrown) -> Face:
    style = "" if thrown.kept else "dropped"
    if thrown.die == STORY_DIE:
        return Face(thrown.die.sides, thrown.face, f"story {style}".strip())
    return Face(thrown.die.sides, thrown.face, style)
