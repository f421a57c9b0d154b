"""Works out which dice each step threw, which versions 1 and 2 did not save."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

from tableside.core.model.records import WORD, DictOf, JsonObject
from tableside.rules.dice import MOST_FACES
from tableside.rules.fields import Integer, ListOf

_FACES = DictOf("Faces", WORD, ListOf("Faces", Integer("A face", 0, 10_000), MOST_FACES))
_SIDES = {"check": 10, "first": 10, "relief": 4}
_MEDICINE_SIDES = {"industrial": 8, "glitterworld": 12}
_TERM = re.compile(r"(\d{0,3})d(\d{1,4})")


def thrown(steps: Sequence[Mapping[str, Any]], who: str, name: str) -> Iterator[list[object]]:
    """For each step, the dice that no step before it had. A reroll of the same face is missed."""
    seen = Counter[tuple[int, int]]()
    for step in steps:
        own = Counter(_own_dice(step))
        # A later Fix asks for an added die by this name.
        die = "damage die" if step.get("kind") == "damage" else "d6"
        yield [[die, sides, [face], who, name] for sides, face in (own - seen).elements()]
        seen |= own


def _own_dice(step: Mapping[str, Any]) -> Iterator[tuple[int, int]]:
    """The sides and the face of each die, apart from an opponent's."""
    faces = _FACES.read(step.get("faces", {}))
    setup, dice = JsonObject("A setup").read(step.get("setup", {})), faces.get("dice", ())
    if step.get("kind") == "opposed" and not setup.get("against_total"):
        dice = dice[: len(dice) - Integer("Their dice", 0, 100).read(setup.get("against", 3))]
    yield from zip(_sides(str(step.get("kind")), setup), dice, strict=False)
    yield from ((6, face) for key in ("push", "inspiration") for face in faces.get(key, ()))


def _sides(kind: str, setup: Mapping[str, Any]) -> Iterator[int]:
    match kind:
        case "dice":
            terms = _TERM.findall(str(setup.get("notation", "1d6")))
            return chain.from_iterable(repeat(int(each), int(n or 1)) for n, each in terms)
        case "injury":
            return iter((10, 4))
        case "medicine":
            return repeat(_MEDICINE_SIDES.get(str(setup.get("medicine")), 4))
    return repeat(_SIDES.get(kind, 6))
