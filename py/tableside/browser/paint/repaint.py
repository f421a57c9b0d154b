"""Applies the changes between two screens to the document."""

from pyscript import document, js_modules
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, loader
from tableside.ui.drawing.regions import Patch

_morph = js_modules.morph.Idiomorph.morph
_by_id = document.getElementById
_TEMPLATE = document.createElement("template")
_OPTIONS = to_js({"callbacks": {"beforeNodeMorphed": loader.beforeMorph}})


def apply(changes: list[Patch]) -> JsObject:
    """Patch the document, and return the row that a tap has added, if there is just one."""
    may_add_row = any("item" in each.html for each in changes) and loader.isAnsweringTap()
    old_rows = _rows() if may_add_row else []
    _patch(changes)
    added = [row for row in _rows() if row not in old_rows] if may_add_row else []
    return added[0] if len(added) == 1 else None


def _patch(changes: list[Patch]) -> None:
    # Starting the parser costs more than most regions do, so they all share one start.
    _TEMPLATE.innerHTML = "".join(each.html for each in changes)
    elements = iter(list(_TEMPLATE.content.children))
    for action, key, _ in changes:
        target = _by_id(key)
        match action:
            case "morph":
                _morph(target, next(elements), _OPTIONS)
            case "replace":
                target.replaceWith(next(elements))
            case "remove":
                target.remove()
            case "attributes":
                _copy_attributes(next(elements), target)
            case position:
                target.insertAdjacentElement(position, next(elements))


def _copy_attributes(source: JsObject, target: JsObject) -> None:
    names = list(source.getAttributeNames())
    for name in set(target.getAttributeNames()).difference(names):
        target.removeAttribute(name)
    for name in names:
        target.setAttribute(name, source.getAttribute(name))


def _rows() -> list[JsObject]:
    return list(document.querySelectorAll(".item"))
