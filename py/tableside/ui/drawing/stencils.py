"""Building elements is most of a view's time, so the views that every tap needs are built once."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NoReturn, ParamSpec

from htpy import Node, fragment
from markupsafe import Markup, escape

P = ParamSpec("P")

# No view has a NUL of its own, and no field accepts one.
_GAP = re.compile(r"\0(\d+)\0")


class _Gap:
    """Stands for a text. A view that compares it, or calls a text's method on it, fails."""

    __hash__ = object.__hash__

    def __init__(self, position: int) -> None:
        self._mark = f"\0{position}\0"

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("A stencil cannot compare what goes in a gap. Pass it by keyword.")

    def __html__(self) -> str:
        return self._mark

    __str__ = __html__


@lru_cache(maxsize=1024, typed=True)
def _sorted_out(argument: object) -> tuple[object, str]:
    """What an argument adds to the shape, and what it puts in its gap."""
    if argument and isinstance(argument, str | int) and not isinstance(argument, bool):
        return _Gap, str(escape(argument))
    return argument, ""


def stencil(view: Callable[P, Node]) -> Callable[P, Markup]:
    """Render a view once with gaps for its texts, and after that only fill in the gaps.

    A positional text or number is a gap, unless it is empty or 0. The view may place it, and do
    nothing else with it. The other arguments decide the shape, and each new shape is rendered.
    Markup is placed as it is, so it belongs between tags and never in an attribute.
    """
    draw: Callable[..., Node] = view

    @lru_cache(maxsize=128, typed=True)
    def template(*shape: object, **named: object) -> str:
        arguments = (_Gap(at) if each is _Gap else each for at, each in enumerate(shape))
        html = str(escape(fragment[draw(*arguments, **named)]))
        return _GAP.sub(r"{\1}", html.replace("{", "{{").replace("}", "}}"))

    @wraps(view)
    def filled(*arguments: Any, **named: Any) -> Markup:  # noqa: ANN401
        shape, texts = zip(*map(_sorted_out, arguments), strict=True) if arguments else ((), ())
        return Markup(template(*shape, **named).format(*texts))

    return filled
