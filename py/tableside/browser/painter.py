"""Brings the document in line with the state, and keeps the focus somewhere sensible."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pyscript import document, js_modules, window
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, loader
from tableside.core.state import App
from tableside.ui.regions import Group, Patch, patches
from tableside.ui.screens import render

_morph = js_modules.morph.Idiomorph.morph
_by_id = document.getElementById
_TEMPLATE = document.createElement("template")
_OPTIONS = to_js({"callbacks": {"beforeNodeMorphed": loader.beforeMorph}})
_NEAREST = to_js({"block": "nearest", "inline": "nearest"})
_FIELDS = "input, select, textarea"


class Painter:
    def __init__(self) -> None:
        self._app: App | None = None
        self._screen: Group | None = None
        self._prepared: tuple[App, Group] | None = None
        self._opener = ""

    def prepare(self, app: App) -> None:
        """Render ahead, so that painting this state takes less time."""
        # If a view fails, it fails again in `paint`, where that is reported.
        with suppress(Exception):
            self._prepared = app, render(app)

    def paint(self, app: App) -> None:
        before, prepared = self._app, self._prepared
        screen = prepared[1] if prepared and prepared[0] is app else render(app)
        had_focus = document.activeElement
        # A refused value is in the document but not in the markup, so no diff would remove it.
        if self._screen is None or (before and before.typos != app.typos):
            changes = [Patch("morph", screen.id, screen.html)]
        else:
            changes = list(patches(self._screen, screen))
        added_row = _apply_all(changes)
        self._app, self._screen = app, screen
        for control, text in app.typos.items():
            _show_typo(control, text)
        if before is None or _has_moved(before, app):
            document.title = f"{document.querySelector('h1').textContent} · Tableside"
        if before is None or _cast_moved(before, app):
            _reveal_character()
        if before and changes:
            self._keep_focus(before, app, had_focus, added_row)

    def reveal_result(self) -> None:
        """Mark a result as new. With large text the screen scrolls, and it may be out of view."""
        _by_id("app").scrollTop = 0
        if dice := document.querySelector(".card > .dice"):
            dice.classList.add("thrown")

    def _keep_focus(self, before: App, app: App, had_focus: JsObject, added_row: JsObject) -> None:
        was_open, is_open = _open_panel(before), _open_panel(app)
        target = None
        if _has_moved(before, app):
            target = document.querySelector("h1")
        elif is_open and is_open != was_open:
            if not was_open:
                self._opener = had_focus.getAttribute("data-do") or ""
            target = _by_id("panel")
        elif added_row and (field := added_row.querySelector(_FIELDS)):
            field.focus()
        elif was_open and not is_open and app.table.log is before.table.log:
            target = document.querySelector(_selector(self._opener)) or _by_id("roll")
        elif not had_focus.isConnected or getattr(had_focus, "disabled", False):
            target = _by_id("panel") or _by_id("roll") or document.querySelector(".page")
        if target:
            target.focus(to_js({"preventScroll": True}))


@contextmanager
def toast(words: str) -> Iterator[None]:
    """Show a few words above the screen for as long as the block runs."""
    _by_id("toast").textContent = words
    try:
        yield
    finally:
        _by_id("toast").textContent = ""


def _has_moved(before: App, app: App) -> bool:
    return (before.screen.name, before.game) != (app.screen.name, app.game)


def _open_panel(app: App) -> str:
    return "pad" if app.pad else app.panel


def _cast_moved(before: App, app: App) -> bool:
    return _has_moved(before, app) or before.table.desk is not app.table.desk


def _reveal_character() -> None:
    """The cast scrolls sideways, and keeps whoever is in use in view."""
    if chip := document.querySelector("#cast:has(> :nth-child(3)) > [aria-pressed=true]"):
        # Scrolling needs a layout, which the next frame makes anyway.
        window.requestAnimationFrame(chip.scrollIntoView.bind(chip, _NEAREST))


def _apply_all(changes: list[Patch]) -> JsObject:
    """Patch the document, and return the row that a tap has added, if there is just one."""
    may_add_row = any("item" in change.html for change in changes) and loader.isAnsweringTap()
    old_rows = _rows() if may_add_row else []
    _apply(changes)
    added = [row for row in _rows() if row not in old_rows] if may_add_row else []
    return added[0] if len(added) == 1 else None


def _rows() -> list[JsObject]:
    return list(document.querySelectorAll(".item"))


def _apply(changes: list[Patch]) -> None:
    # Starting the parser costs more than most regions do, so they all share one start.
    _TEMPLATE.innerHTML = "".join(each.html for each in changes)
    parsed = iter(list(_TEMPLATE.content.children))
    for action, key, _ in changes:
        element = _by_id(key)
        match action:
            case "morph":
                _morph(element, next(parsed), _OPTIONS)
            case "replace":
                element.replaceWith(next(parsed))
            case "remove":
                element.remove()
            case position:
                element.insertAdjacentElement(position, next(parsed))


def _selector(control: str) -> str:
    return f'[data-do="{window.CSS.escape(control)}"]'


def _show_typo(control: str, text: str) -> None:
    fields = document.querySelector(f":is(input:not([type]), textarea){_selector(control)}")
    if field := fields or document.querySelector(f"select:not([data-resets]){_selector(control)}"):
        if not loader.isEdited(field):
            field.value = text
        field.setAttribute("aria-invalid", "true")
