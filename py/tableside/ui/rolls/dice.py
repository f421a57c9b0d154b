"""Dice as pictures, and the pad for entering real ones."""

from collections import Counter
from collections.abc import Sequence

from tableside.core.model.state import DicePrompt
from tableside.core.play import real_dice
from tableside.core.play.cards import Face
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, icon_button
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, region
from tableside.ui.rolls.keypad import digit_keys

MOST_DRAWN = 20
# A die with more sides than this is typed in as digits.
MOST_KEYS = 20


def drawn(faces: Sequence[Face]) -> Element:
    """Some dice or, where they are too many to take in, a count for each face."""
    if len(faces) <= MOST_DRAWN:
        return h.fragment(map(_die, faces))
    return h.fragment(
        _tally(face, count) for face, count in sorted(Counter(faces).items(), reverse=True)
    )


def _die(die: Face) -> Node:
    return h.i(class_=h.classes("die", f"d{die.sides}", die.style), data_face=die.face)[die.face]


def _tally(face: Face, count: int) -> Node:
    return h.span[_die(face), f"×{count}"]


def prompt_panel(waiting: DicePrompt) -> Group:
    title = f"Die {len(waiting.faces) + 1}: the {waiting.die.name}"
    if waiting.digits is not None or waiting.die.sides > MOST_KEYS:
        title = "Total of the dice" if waiting.takes_total else title
        keys = _digit_keys(can_switch=waiting.die.sides <= MOST_KEYS)
        return frame.panel(f"{title}: {waiting.digits or '…'}", keys, close=real_dice.cancel())
    entered = _entered(waiting.faces[-8:], can_switch=waiting.takes_total)
    return frame.panel(title, _face_keys(waiting.die.sides), entered, close=real_dice.cancel())


@region
def _face_keys(sides: int) -> Element:
    faces = map(str, range(1, sides + 1))
    return h.div("#keys", class_=f"keys of{sides}")[
        [button(real_dice.face(each), each) for each in faces]
    ]


@region
def _entered(faces: tuple[int, ...], *, can_switch: bool) -> Element:
    return h.div("#entered.row")[
        h.output[" ".join(map(str, faces)) or "No dice yet"],
        can_switch and button(real_dice.switch(), "Just the total"),
        icon_button(real_dice.back(), "erase", "Backspace"),
    ]


@region
def _digit_keys(*, can_switch: bool) -> Element:
    return h.div("#digits.stack")[
        h.div(".keys.of10")[digit_keys(real_dice.digit)],
        h.div(".row")[
            can_switch and button(real_dice.switch(), "Each die"),
            button(real_dice.done(), "Done", style="primary"),
            icon_button(real_dice.back(), "erase", "Backspace"),
        ],
    ]
