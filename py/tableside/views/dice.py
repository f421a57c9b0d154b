"""Dice as pictures, and the pad for entering real ones."""

from collections import Counter
from collections.abc import Sequence

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from tableside.play import pad as pad_commands
from tableside.play.state import App, Pad
from tableside.views import frame
from tableside.views.controls import button, icon_button
from tableside.views.regions import Group, joined, region, widget

MOST_DRAWN = 20


@widget
def die(sides: int, face: int, style: str = "") -> Node:
    return h.i(class_=[f"d{sides}", style], data_face=face)[face]


def sixes(faces: Sequence[int], style: str = "") -> Markup:
    """Some d6s or, where they are too many to take in, a count for each face."""
    if len(faces) <= MOST_DRAWN:
        return joined(die(6, face, style) for face in faces)
    counts = sorted(Counter(faces).items(), reverse=True)
    return joined(_tally(face, count, style) for face, count in counts)


@widget
def _tally(face: int, count: int, style: str) -> Node:
    return h.span[die(6, face, style), f"×{count}"]


def pad(app: App, waiting: Pad) -> Group:
    switchable = pad_commands.takes_total(app)
    if waiting.digits is not None:
        title = f"Total of the dice: {waiting.digits or '…'}"
        return frame.panel(title, _digit_keys(), close="pad.cancel")
    title = f"Die {len(waiting.faces) + 1}: tap the {waiting.die.name}"
    keys = _face_keys(waiting.die.sides)
    return frame.panel(title, keys, _entered(waiting.faces[-8:], switchable), close="pad.cancel")


@region
def _face_keys(sides: int) -> Element:
    return h.div("#keys", class_=["keys", f"of{sides}"])[
        [button(f"pad.face {face}", str(face)) for face in range(1, sides + 1)]
    ]


@region
def _entered(faces: tuple[int, ...], switchable: bool) -> Element:
    return h.div("#entered.row")[
        h.output[" ".join(map(str, faces)) or "No dice yet"],
        switchable and button("pad.switch", "Just the total"),
        icon_button("pad.back", "erase", "Backspace"),
    ]


@region
def _digit_keys() -> Element:
    return h.div("#digits.stack")[
        h.div(".keys.of10")[[button(f"pad.digit {digit}", digit) for digit in "1234567890"]],
        h.div(".row")[
            button("pad.switch", "Each die"),
            button("pad.total", "Done", style="primary"),
            icon_button("pad.back", "erase", "Backspace"),
        ],
    ]
