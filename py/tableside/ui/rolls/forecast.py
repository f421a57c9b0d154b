"""What the next roll will be, and its odds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from tableside.core.model.state import App, FromLink
from tableside.rules.words import percents
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, group, part, region

K = TypeVar("K", bound=str)

# Changing a form never changes a named character's sheet, and the player should see that.
OFF_SHEET = "not as on the sheet"

_FORECAST = h.section("#forecast", aria_label="Odds")


def forecast(words: Part, odds: Part) -> Group:
    return group(_FORECAST, words, odds)


@region
def sentence(words: str) -> Element:
    return h.p("#next.known")[words]


def bar(
    chances: Mapping[K, Fraction] | Mapping[str, Fraction],
    names: Mapping[K, str],
    **hooks: Fraction | None,
) -> Part:
    """A stacked bar of the outcomes in `names`, in order. `hooks` become `data-` attributes."""
    pieces, legend, start = [], [], 0.0
    for outcome, shown in zip(names, percents(chances[key] for key in names), strict=True):
        chance = float(chances[outcome])
        left, right = round(start * 100), round((start + chance) * 100)
        pieces.append(_piece(outcome, left, right))
        legend.append(_share(outcome, names[outcome], chance, shown))
        start += chance
    return _odds((h.svg(".bar", aria_hidden="true")[pieces], h.p(".legend")[legend]), hooks)


def _odds(content: Node, hooks: Mapping[str, Fraction | None]) -> Part:
    known = {f"data_{name}": repr(float(each)) for name, each in hooks.items() if each is not None}
    return part(h.div("#odds.known", **known)[content])


def _piece(outcome: str, left: int, right: int) -> Node:
    return h.rect(class_=outcome, x=f"{left}%", width=f"{right - left}%", height=10, rx=5)


def _share(outcome: str, name: str, chance: float, shown: str) -> Node:
    return h.span(data_outcome=outcome, data_chance=repr(chance))[name, " ", h.b[shown], " "]


def remark(words: str, **hooks: Fraction | None) -> Part:
    """Stands in for the bar where there are no outcomes to weigh."""
    return _odds(h.p(".remark")[words], hooks)


def borrowed(app: App) -> str:
    """Tells a player who has characters that the form on screen uses none of their sheets."""
    if not (isinstance(app.mode, FromLink) and app.cast):
        return ""
    return f"as in the {'log' if app.mode.is_reopened else 'link'}, without your sheet"


def phrase(*parts: object) -> str:
    """Those of the parts that say something, on one line."""
    return " · ".join(str(each) for each in parts if each)
