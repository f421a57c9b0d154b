"""What the next roll will be, and its odds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

import htpy as h
from htpy import Element, Node

from tableside.core.state import App, FromLink
from tableside.rules.words import percents
from tableside.ui.regions import Group, Part, group, joined, region, widget

K = TypeVar("K", bound=str)

# Changing a form never changes a named character's sheet, and the player should see that.
OFF_SHEET = "not as on the sheet"

_FORECAST = h.section("#forecast", aria_label="Odds")
_BAR = h.svg(".bar", aria_hidden="true")
_LEGEND = h.p(".legend")
# Better outcomes stand taller, so that the bar reads without its colours.
_HEIGHTS = {"struggle": 4, "failure": 4, "tie": 7, "success": 7, "triumph": 10}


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
    return _bar(tuple((key, name, chances[key]) for key, name in names.items()), _hooks(hooks))


def _hooks(hooks: Mapping[str, Fraction | None]) -> tuple[tuple[str, str], ...]:
    known = ((name, value) for name, value in hooks.items() if value is not None)
    return tuple((f"data-{name.replace('_', '-')}", repr(float(value))) for name, value in known)


@region
def _bar(
    shares: tuple[tuple[str, str, Fraction], ...], hooks: tuple[tuple[str, str], ...]
) -> Element:
    pieces, legend, start = [], [], 0.0
    for (outcome, name, exact), shown in zip(
        shares, percents(each[2] for each in shares), strict=True
    ):
        chance = float(exact)
        pieces.append(_piece(outcome, round(start * 100), round((start + chance) * 100)))
        legend.append(_share(outcome, name, chance, shown))
        start += chance
    return h.div("#odds.known", dict(hooks))[_BAR[joined(pieces)], _LEGEND[joined(legend)]]


@widget
def _piece(outcome: str, start: int, end: int) -> Node:
    height = _HEIGHTS[outcome]
    return h.rect(
        class_=outcome, x=f"{start}%", width=f"{end - start}%", y=10 - height, height=height
    )


@widget
def _share(outcome: str, name: str, chance: float, shown: str) -> Node:
    return h.span(data_outcome=outcome, data_chance=repr(chance))[f"{name} ", h.b[shown], " "]


def remark(words: str, **hooks: Fraction | None) -> Part:
    """Stands in for the bar where there are no outcomes to weigh."""
    return _remark(words, _hooks(hooks))


@region
def _remark(words: str, hooks: tuple[tuple[str, str], ...]) -> Element:
    return h.div("#odds.known", dict(hooks))[h.p(".remark")[words]]


def borrowed(app: App) -> str:
    """Tells a player who has characters that the form on screen uses none of their sheets."""
    if not (isinstance(app.mode, FromLink) and app.cast):
        return ""
    return f"as in the {'log' if app.mode.is_reopened else 'link'}, without your sheet"


def phrase(*parts: object) -> str:
    """Those of the parts that say something, on one line."""
    return " · ".join(str(each) for each in parts if each)
