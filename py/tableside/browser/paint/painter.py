"""Brings the document in line with the state, and keeps the focus somewhere sensible."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyscript import document, window
from pyscript.ffi import to_js

from tableside.browser.bridge import JsObject, batches, loader
from tableside.core.model.caches import cache_last
from tableside.core.model.state import App
from tableside.ui import screens
from tableside.ui.drawing.regions import Group, Patch, patches

_apply_patches = batches.applyPatches
_by_id = document.getElementById
_NEAREST = to_js({"block": "nearest", "inline": "nearest"})
_FOREMOST = ":is(#cast:not(.lone), .choices) > [aria-pressed=true], #board [aria-current]"
_FIELDS = "input, select, textarea"


class Painter:
    def __init__(self) -> None:
        self._app: App | None = None
        self._screen: Group | None = None
        self._opener = ""

    def prepare(self, app: App) -> None:
        """Do the part of `paint` that leaves the document alone, ahead of time."""
        _drawn(self._app, self._screen, app)

    def paint(self, app: App) -> None:
        if app is self._app:
            return
        before = self._app
        screen, changes = _drawn(before, self._screen, app)
        had_focus = document.activeElement
        added_row = _apply_patches(to_js(changes)) if changes else None
        self._app, self._screen = app, screen
        for control, text in app.refused_text.items():
            _show_refused_text(control, text)
        if before is None or _has_moved(before, app):
            document.title = f"{document.querySelector('h1').textContent} · Tableside"
        if before is None or _cast_moved(before, app) or any(map(_redraws_checks, changes)):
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


@cache_last
def _drawn(before: App | None, shown: Group | None, app: App) -> tuple[Group, list[Patch]]:
    """A state's screen, and the patches that lead to it."""
    screen = screens.render(app)
    if before and before.game != app.game:
        return screen, [Patch("replace", screen.id, screen.html)]
    # A refused value is in the document but not in the markup, so no diff would remove it.
    if shown and before and before.refused_text == app.refused_text and not app.alert:
        return screen, patches(shown, screen)
    return screen, [Patch("morph", screen.id, screen.html)]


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
    return "pad" if app.dice_prompt else app.panel


def _cast_moved(before: App, app: App) -> bool:
    return _has_moved(before, app) or before.table.selection is not app.table.selection


def _redraws_checks(patch: Patch) -> bool:
    """After some rolls, another chip of this row is chosen with no tap on it."""
    return 'id="checks"' in patch.html


def _reveal_character() -> None:
    """Scroll whoever is in use into view, with their weapon and their victim."""
    for chip in document.querySelectorAll(_FOREMOST):
        # Scrolling needs a layout, which the next frame makes anyway.
        window.requestAnimationFrame(chip.scrollIntoView.bind(chip, _NEAREST))


def _selector(control: str) -> str:
    return f'[data-do="{window.CSS.escape(control)}"]'


def _show_refused_text(control: str, text: str) -> None:
    if field := document.querySelector(f":is(input:not([type]), textarea){_selector(control)}"):
        if not loader.isEdited(field):
            field.value = text
        field.setAttribute("aria-invalid", "true")
