"""HTML for the views: `h.p("#id.class", data_name=value)[children]`.

simple-html escapes and joins the text. This module adds what views rely on and it lacks: a child or
an attribute that is None or False is left out, and a StrEnum counts as text.
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import TypeAlias

import simple_html
from simple_html import SafeString

# Finished HTML. Calling it on a string marks that string as safe, so never pass it a user's text.
Element: TypeAlias = SafeString
Node: TypeAlias = "Element | Tag | str | int | Iterable[Node] | None"
Attribute: TypeAlias = str | int | None


class Tag:
    """An element without children. Call it to set attributes, and index it to add children."""

    __slots__ = ("_tag", "closing", "opening")

    def __init__(self, tag: simple_html.Tag, opening: str, closing: str) -> None:
        self._tag, self.opening, self.closing = tag, opening, closing

    # Most tags are drawn again and again with the same attributes.
    @lru_cache(maxsize=1024, typed=True)  # noqa: B019
    def __call__(self, selector: str = "", /, **attributes: Attribute) -> "Tag":
        """Underscores in a name become hyphens. `class_` adds to the selector's classes."""
        key, _, styles = selector.partition(".")
        if more := attributes.pop("class_", None):
            styles = f"{styles}.{more}" if styles else str(more)
        named: dict[SafeString | str, str | SafeString | int | float | Decimal | None] = {}
        if key := key[1:] or str(attributes.pop("id", None) or ""):
            named["id"] = key
        if styles:
            named["class"] = styles.replace(".", " ")
        for name, value in attributes.items():
            if value is not None and value is not False:
                named[SafeString(name.replace("_", "-"))] = None if value is True else str(value)
        empty = simple_html.render(self._tag(named))
        return Tag(self._tag, empty[: empty.rindex("<")], self.closing)

    def __getitem__(self, children: Node) -> Element:
        return SafeString(self.opening + render(children) + self.closing)


def render(node: Node) -> str:
    if isinstance(node, SafeString):
        return node.safe_str
    if node is None or node is False or node is True or node == "":
        return ""
    if isinstance(node, (str, int)):
        return simple_html.render(str(node))
    if isinstance(node, Tag):
        return node.opening + node.closing
    return "".join(map(render, node))


def fragment(*children: Node) -> Element:
    """Several nodes as one, which can be compared and hashed."""
    return SafeString(render(children))


def classes(*names: str, **optional: object) -> str:
    """A `class_` of the names that are not empty, and of each keyword whose value is true."""
    return " ".join(filter(None, (*names, *(name for name, on in optional.items() if on))))


def _tag(name: str, *, void: bool = False) -> Tag:
    return Tag(simple_html.Tag(name), f"<{name}>", "" if void else f"</{name}>")


a = _tag("a")
aside = _tag("aside")
b = _tag("b")
bdi = _tag("bdi")
button = _tag("button")
caption = _tag("caption")
dd = _tag("dd")
details = _tag("details")
div = _tag("div")
dl = _tag("dl")
dt = _tag("dt")
figcaption = _tag("figcaption")
figure = _tag("figure")
h1 = _tag("h1")
h2 = _tag("h2")
h3 = _tag("h3")
header = _tag("header")
i = _tag("i")
input = _tag("input", void=True)  # noqa: A001
label = _tag("label")
li = _tag("li")
link = _tag("link", void=True)
main = _tag("main")
meta = _tag("meta", void=True)
nav = _tag("nav")
ol = _tag("ol")
optgroup = _tag("optgroup")
option = _tag("option")
output = _tag("output")
p = _tag("p")
path = _tag("path")
progress = _tag("progress")
rect = _tag("rect")
s = _tag("s")
script = _tag("script")
section = _tag("section")
select = _tag("select")
small = _tag("small")
span = _tag("span")
strong = _tag("strong")
style = _tag("style")
summary = _tag("summary")
svg = _tag("svg")
table = _tag("table")
tbody = _tag("tbody")
td = _tag("td")
template = _tag("template")
text = _tag("text")
textarea = _tag("textarea")
th = _tag("th")
thead = _tag("thead")
tr = _tag("tr")
ul = _tag("ul")
video = _tag("video")
