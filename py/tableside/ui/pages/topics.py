"""A reference page whose topics open one at a time."""

from collections.abc import Callable, Mapping

from tableside.core.model.state import App
from tableside.core.play.actions import panel
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Part, region


@panel
def topic(app: App, number: str) -> None:
    """Marks which topic is open. `topics` draws it in its place."""


def topics(app: App, contents: Mapping[str, Callable[[], Node]]) -> list[Part]:
    """A section for each title, and the content of the one that is open."""
    return [
        _topic(str(number), title, content, is_open=app.panel == topic(str(number)))
        for number, (title, content) in enumerate(contents.items())
    ]


@region
def _topic(number: str, title: str, content: Callable[[], Node], *, is_open: bool) -> Element:
    opener = h.button(".topic", data_do=topic(number), aria_expanded=str(is_open).lower())
    return h.section(id=f"topic-{number}")[h.h2[opener[title]], is_open and content()]
