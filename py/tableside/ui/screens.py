"""Which view draws which screen."""

from functools import partial
from typing import assert_never

from tableside.core.model.screens import Ask, Import, Log, Page, Roller, Scan, Share, SheetPage
from tableside.core.model.state import App
from tableside.ui.drawing import frame
from tableside.ui.drawing.regions import Group
from tableside.ui.pages import board, characters, menu, removed, sheet
from tableside.ui.plugin import Preview, View, plugin_of
from tableside.ui.rolls import dice, roller

_PAGES = {
    "board": board.screen,
    "menu": menu.menu,
    "gm": menu.reference,
    "about": menu.about,
    "removed": removed.screen,
    "games": menu.games,
    "characters": characters.screen,
}


def render(app: App) -> Group:
    if app.dice_prompt and app.screen.name not in ("roller", "board"):
        return frame.page(app, "Real dice", panel=dice.prompt_panel(app.dice_prompt))
    return _view(app)(app)


def _view(app: App) -> View:
    """The pages that need storage's code or the whole log load when they are first opened."""
    view: View
    match app.screen:
        case Roller():
            view = roller.screen
        case SheetPage() as page:
            view = partial(sheet.screen, page=page)
        case Page(name=name):
            view = _PAGES.get(name) or plugin_of(app.game).pages[name]
        case Import(preview=Preview() as preview):
            view = preview.view
        case Import():
            from tableside.ui.pages.transfer import screen as view
        case Scan():
            from tableside.ui.pages.scanner import screen as view
        case Share():
            from tableside.ui.pages.sharing import share as view
        case Ask():
            from tableside.ui.pages.sharing import ask as view
        case Log():
            from tableside.ui.history.log import screen as view
        case _:
            assert_never(app.screen)
    return view
