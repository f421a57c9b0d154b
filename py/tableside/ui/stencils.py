"""Building elements is most of a view's time, so the views that every tap needs are built once."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec

from htpy import Node, fragment
from markupsafe import Markup, escape

P = ParamSpec("P")

_PLACEABLE = (str, int)
_GAP = re.compile(r"\0(\d+)\0")


class _Gap:
    """Stands for a text. It has none of a text's methods, so a view that reads it fails at once."""

    def __init__(self, position: int) -> None:
        self._mark = f"\0{position}\0"

    def __html__(self) -> str:
        return self._mark

    __str__ = __html__


def stencil(view: Callable[P, Node]) -> Callable[P, Markup]:
    """Render a view once with gaps for its texts, and after that only fill in the gaps.

    A positional text or number is a gap, unless it is empty or 0. The view may place it, and do
    nothing else with it. The other arguments decide the shape, and each new shape is rendered.
    """
    draw: Callable[..., Node] = view

    @lru_cache(maxsize=128, typed=True)
    def template(*shape: object, **named: object) -> str:
        arguments = (_Gap(at) if each is _Gap else each for at, each in enumerate(shape))
        html = str(escape(fragment[draw(*arguments, **named)]))
        return _GAP.sub(r"{\1}", html.replace("{", "{{").replace("}", "}}"))

    @wraps(view)
    def filled(*arguments: Any, **named: Any) -> Markup:  # noqa: ANN401
        shape, texts = [], []
        for each in arguments:
            is_gap = each and each is not True and isinstance(each, _PLACEABLE)
            shape.append(_Gap if is_gap else each)
            texts.append(escape(each) if is_gap else None)
        return Markup(template(*shape, **named).format(*texts))

    return filled
