"""From one screen to the next, in stages: render, find and parse the changes, and apply them."""

from functools import cached_property

from pyscript import document, js_modules
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, loader
from tableside.core.model.state import App
from tableside.ui import screens
from tableside.ui.drawing.regions import Group, Patch, patches

_morph = js_modules.morph.Idiomorph.morph
_by_id = document.getElementById
_TEMPLATE = document.createElement("template")
_OPTIONS = to_js({"callbacks": {"beforeNodeMorphed": loader.beforeMorph}})


class Repaint:
    """Each stage is done once, when it is first needed. Only `apply` touches the document."""

    def __init__(self, app: App, shown: Group | None) -> None:
        self.app = app
        self._shown = shown

    def render(self) -> Group:
        return self._screen

    def parse(self) -> list[JsObject]:
        return self._elements

    @cached_property
    def _screen(self) -> Group:
        return screens.render(self.app)

    @cached_property
    def changes(self) -> list[Patch]:
        screen = self._screen
        if self._shown is None:
            return [Patch("morph", screen.id, screen.html)]
        return list(patches(self._shown, screen))

    @cached_property
    def _elements(self) -> list[JsObject]:
        """The new element of each change that is not a removal."""
        # Starting the parser costs more than most regions do, so they all share one start.
        _TEMPLATE.innerHTML = "".join(each.html for each in self.changes)
        return list(_TEMPLATE.content.children)

    def apply(self) -> JsObject:
        """Patch the document, and return the row that a tap has added, if there is just one."""
        may_add_row = any("item" in each.html for each in self.changes) and loader.isAnsweringTap()
        old_rows = _rows() if may_add_row else []
        self._patch()
        added = [row for row in _rows() if row not in old_rows] if may_add_row else []
        return added[0] if len(added) == 1 else None

    def _patch(self) -> None:
        elements = iter(self._elements)
        for action, key, _ in self.changes:
            target = _by_id(key)
            match action:
                case "morph":
                    _morph(target, next(elements), _OPTIONS)
                case "replace":
                    target.replaceWith(next(elements))
                case "remove":
                    target.remove()
                case position:
                    target.insertAdjacentElement(position, next(elements))


def _rows() -> list[JsObject]:
    return list(document.querySelectorAll(".item"))
