"""A screen is a tree of small regions, so that a tap renders and repaints only what it changed."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, ParamSpec, TypeAlias, cast

from htpy import BaseElement, Element, Node, fragment
from markupsafe import Markup

P = ParamSpec("P")

_FEW = 6
_STATEFUL = re.compile(r" (?:data-do|href|tabindex|aria-live|role)=")
_ID = re.compile(r'<\w+ id="([^"]+)"')


class Part(NamedTuple):
    id: str
    html: str


class Group(NamedTuple):
    id: str
    opening: str
    closing: str
    regions: tuple["Region", ...]

    @property
    def html(self) -> str:
        return self.opening + "".join(region.html for region in self.regions) + self.closing


Region: TypeAlias = Part | Group


def part(element: BaseElement) -> Part:
    """Render an element whose first attribute is its id."""
    html = "".join(element.iter_chunks())
    if not (match := _ID.match(html)):
        raise ValueError(f"A region needs an id: {element!r}")
    return Part(match[1], html)


@lru_cache(maxsize=64)
def _tags(element: Element) -> tuple[str, str, str]:
    key, html = part(element)
    cut = html.rindex("</")
    return key, html[:cut], html[cut:]


def group(element: Element, *regions: Region | None) -> Group:
    return Group(*_tags(element), tuple(filter(None, regions)))


def region(view: Callable[P, BaseElement]) -> Callable[P, Part]:
    """Make a view a region that is rendered once for each set of arguments."""
    return cast("Callable[P, Part]", lru_cache(maxsize=128)(lambda *a, **k: part(view(*a, **k))))


def widget(view: Callable[P, Node]) -> Callable[P, Markup]:
    """Render a piece of a region once for each set of arguments."""
    cached = lru_cache(maxsize=256)(lambda *a, **k: Markup(fragment[view(*a, **k)]))
    return cast("Callable[P, Markup]", cached)


def joined(widgets: Iterable[Markup]) -> Markup:
    """Rendered widgets as one child, which htpy takes far faster than a list of them."""
    return Markup("".join(widgets))


class Patch(NamedTuple):
    """One change to the document. `afterbegin` and `afterend` insert, as in insertAdjacentHTML."""

    action: Literal["morph", "replace", "remove", "afterbegin", "afterend"]
    id: str
    html: str = ""


def patches(old: Region, new: Region) -> Iterator[Patch]:
    if old == new:
        return
    if not (isinstance(old, Group) and isinstance(new, Group) and _in_step(old, new)):
        # Morphing keeps focus, waiting text and live regions. Plain text is quicker to replace.
        html = new.html
        is_stateful = _STATEFUL.search(old.html) or " data-wait" in html
        yield Patch("morph" if is_stateful else "replace", new.id, html)
        return
    if _changes_throughout(old, new):
        yield Patch("morph", new.id, new.html)
        return
    before = {each.id: each for each in old.regions}
    for key in before.keys() - {each.id for each in new.regions}:
        yield Patch("remove", key)
    previous = None
    for each in new.regions:
        if each.id not in before and previous:
            yield Patch("afterend", previous, each.html)
        elif each.id not in before:
            yield Patch("afterbegin", new.id, each.html)
        elif each != before[each.id]:
            yield from patches(before[each.id], each)
        previous = each.id


def _changes_throughout(old: Group, new: Group) -> bool:
    """Whether one morph of a list of parts is less work than a patch for each."""
    is_list = len(new.regions) > _FEW and all(isinstance(each, Part) for each in new.regions)
    return is_list and len(set(new.regions) - set(old.regions)) > len(new.regions) / 2


def _in_step(old: Group, new: Group) -> bool:
    """Whether two groups have the same tag, and the regions that they share in the same order."""
    before, after = [each.id for each in old.regions], [each.id for each in new.regions]
    shared = set(before) & set(after)
    same_order = [key for key in before if key in shared] == [key for key in after if key in shared]
    return old.opening == new.opening and same_order
