"""What the next roll will be, and its odds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

import htpy as h
from htpy import Element, Node

from tableside.rules.words import percent
from tableside.views.regions import Group, Part, group, joined, region, widget

K = TypeVar("K", bound=str)

# Changing a form never changes a named character's sheet, and the player should see that.
OFF_SHEET = "not as on the sheet"

_FORECAST = h.section("#forecast", aria_label="Odds")
_ODDS = h.div("#odds.known")
_BAR = h.svg(".bar", aria_hidden="true")
_LEGEND = h.p(".legend")
# Better outcomes stand taller, so that the bar reads without its colours.
_HEIGHTS = {"struggle": 4, "failure": 4, "tie": 7, "success": 7, "triumph": 10}


def forecast(words: Part, odds: Part) -> Group:
    return group(_FORECAST, words, odds)


@region
def sentence(words: str) -> Element:
    return h.p("#next.known")[words]


def bar(chances: Mapping[K, Fraction] | Mapping[str, Fraction], names: Mapping[K, str]) -> Part:
    """A stacked bar of the outcomes in `names`, in that order."""
    return _bar(
        tuple(
            (key, name, float(chances[key]), percent(chances[key])) for key, name in names.items()
        )
    )


@region
def _bar(shares: tuple[tuple[str, str, float, str], ...]) -> Element:
    pieces, start = [], 0.0
    for outcome, _, chance, _ in shares:
        pieces.append(_piece(outcome, round(start * 100), round((start + chance) * 100)))
        start += chance
    return _ODDS[_BAR[joined(pieces)], _LEGEND[joined(_share(*share) for share in shares)]]


@widget
def _piece(outcome: str, start: int, end: int) -> Node:
    height = _HEIGHTS[outcome]
    return h.rect(
        class_=outcome, x=f"{start}%", width=f"{end - start}%", y=10 - height, height=height
    )


@widget
def _share(outcome: str, name: str, chance: float, shown: str) -> Node:
    return h.span(data_outcome=outcome, data_chance=repr(chance))[f"{name} ", h.b[shown], " "]


@region
def remark(words: str, mean_turns: float | None = None) -> Element:
    """Stands in for the bar where there are no outcomes to weigh."""
    turns = None if mean_turns is None else repr(mean_turns)
    return h.div("#odds.known", data_mean_turns=turns)[h.p(".remark")[words]]
