"""Ways to show a character's numbers: bars, condition words, a strip of stats, and tiles."""

from collections.abc import Iterable
from typing import NamedTuple

from tableside.core.model.characters import DEAD, Vitals
from tableside.core.model.state import Control
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import cached


class Meter(NamedTuple):
    """A count to show in the header. With `most`, it is drawn as a bar."""

    label: str
    value: int
    most: int | None = None
    is_alarming: bool = False


def with_minus(number: int) -> str:
    return str(number).replace("-", "−")


@cached
def bar(value: int, most: int, tone: str = "") -> Element:
    """A picture of a number that is also given as text. `tone` is good, warning or harm."""
    filled = min(max(round(100 * value / max(most, 1)), 0), 100)
    return h.svg(".meter", class_=tone, aria_hidden="true")[h.rect(width=f"{filled}%", height=6)]


def health_bar(sheet: Vitals) -> Node:
    if sheet.hp is None or not sheet.most_hp:
        return None
    share = sheet.hp / sheet.most_hp
    tone = "good" if share > 1 / 2 else "warning" if share > 1 / 4 else "harm"
    return bar(sheet.hp, sheet.most_hp, tone)


def condition_words(sheet: Vitals) -> tuple[Element, ...]:
    """Whether the character is down or dead, and then each condition of the living."""
    conditions = () if sheet.state == DEAD else sheet.condition_labels
    words = filter(None, (sheet.state_label.capitalize(), *conditions))
    return tuple(h.fragment(h.b(".condition")[each], " ") for each in words)


def stats(named: Iterable[tuple[str, object]]) -> Element:
    """A strip of numbers with their names, such as defenses."""
    return h.p(".stats")[(h.span[name, " ", h.b[str(value)], " "] for name, value in named)]


def tile(control: Control, title: str, *lines: str, aside: str = "") -> Element:
    """A wide button that describes what it picks. Lines after the first are in small print."""
    first, *rest = lines or ("",)
    return h.button(".tile", data_do=control)[
        h.bdi[title],
        aside and [" ", h.small(".aside")[aside]],
        first and [" ", h.span[first]],
        ([" ", h.small[each]] for each in rest if each),
    ]


def sheet_hooks(sheet: Vitals) -> dict[str, h.Attribute]:
    """The `data-` attributes of a character in the header and on the board."""
    return {
        "data_hp": sheet.hp,
        "data_state": sheet.state or None,
        "data_conditions": ",".join(sheet.conditions).lower() or None,
    }
