"""A screen is a tree of small regions, so that a tap renders and repaints only what it changed."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, ParamSpec, TypeAlias, TypeVar, cast

from tableside.core.text.direction import html_in_order
from tableside.ui.drawing.html import Element, Tag, render

P = ParamSpec("P")
T = TypeVar("T")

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

    def attribute(self, name: str) -> str:
        """The value of an attribute of the group's own element, as it is spelled in HTML."""
        return self.opening.partition(f' {name}="')[2].partition('"')[0]

    @property
    def html(self) -> str:
        return self.opening + "".join(region.html for region in self.regions) + self.closing


Region: TypeAlias = Part | Group


def part(element: Element | Tag) -> Part:
    """Render an element that has an id."""
    html = render(element)
    return Part(_id_of(html), html_in_order(html))


def _id_of(html: str) -> str:
    if not (match := _ID.match(html)):
        raise ValueError(f"A region needs an id: {html}")
    return match[1]


def group(tag: Tag, *regions: Region | None) -> Group:
    return Group(_id_of(tag.opening), tag.opening, tag.closing, tuple(filter(None, regions)))


def cached(view: Callable[P, T]) -> Callable[P, T]:
    """`lru_cache` that keeps the signature for mypy, for views that are slow to draw."""
    return cast("Callable[P, T]", lru_cache(maxsize=256)(view))


def region(view: Callable[P, Element | Tag]) -> Callable[P, Part]:
    """Make a view a region that is rendered once for each set of arguments."""

    def draw(*arguments: P.args, **keywords: P.kwargs) -> Part:
        return part(view(*arguments, **keywords))

    return cached(draw)


class Patch(NamedTuple):
    """One change to the document.

    `afterbegin` and `afterend` insert, as in insertAdjacentHTML. `attributes` gives the element
    those of `html`, and leaves its children alone.
    """

    action: Literal["morph", "replace", "remove", "afterbegin", "afterend", "attributes"]
    id: str
    html: str = ""


def patches(old: Region, new: Region) -> list[Patch]:
    """Removals come first, since a region's id may return in another place."""
    return sorted(_patches(old, new), key=lambda patch: patch.action != "remove")


def _patches(old: Region, new: Region) -> Iterator[Patch]:
    if old == new:
        return
    if not (isinstance(old, Group) and isinstance(new, Group) and old.closing == new.closing):
        yield _whole(old, new)
        return
    before, after = _by_id(old), _by_id(new)
    if not _in_same_order(before, after):
        yield _whole(old, new)
        return
    changed = [each for key, each in after.items() if each != before.get(key)]
    if _changes_throughout(new, changed):
        yield Patch("morph", new.id, new.html)
        return
    if old.opening != new.opening:
        yield Patch("attributes", new.id, new.opening + new.closing)
    for key in before.keys() - after.keys():
        yield Patch("remove", key)
    for each in changed:
        if each.id in before:
            yield from _patches(before[each.id], each)
        elif at := new.regions.index(each):
            yield Patch("afterend", new.regions[at - 1].id, each.html)
        else:
            yield Patch("afterbegin", new.id, each.html)


def _whole(old: Region, new: Region) -> Patch:
    """Morphing keeps focus, waiting text and live regions. Plain text is quicker to replace."""
    html = new.html
    is_stateful = _STATEFUL.search(old.html) or " data-wait" in html
    return Patch("morph" if is_stateful else "replace", new.id, html)


def _by_id(parent: Group) -> dict[str, Region]:
    return {each.id: each for each in parent.regions}


def _in_same_order(before: Mapping[str, Region], after: Mapping[str, Region]) -> bool:
    """Whether the regions that two groups share are in the same order."""
    return list(filter(after.__contains__, before)) == list(filter(before.__contains__, after))


def _changes_throughout(new: Group, changed: list[Region]) -> bool:
    """Whether one morph of a list of parts is less work than a patch for each."""
    is_most = _FEW < len(new.regions) < 2 * len(changed)
    return is_most and all(isinstance(each, Part) for each in new.regions)
