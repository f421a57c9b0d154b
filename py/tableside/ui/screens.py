"""Which view draws which screen."""

from collections.abc import Callable
from typing import assert_never

from tableside.core.games import load
from tableside.core.state import App, Ask, Draft, Import, Log, Page, Roller, Share, Sheet
from tableside.ui import dice, frame, roller
from tableside.ui.regions import Group

_PAGES = {
    "menu": "ui.menu:menu",
    "gm": "ui.menu:reference",
    "about": "ui.menu:about",
    "characters": "ui.characters:screen",
    "removed": "ui.removed:screen",
}


def render(app: App) -> Group:
    # A page is imported when it is opened, so that it costs nothing at start.
    view: Callable[[App], Group]
    match app.screen:
        case Roller():
            return roller.screen(app)
        case _ if app.pad:
            return frame.page(app, "Real dice", dice.pad_panel(app.pad))
        case Sheet():
            from tableside.ui.sheet import screen as view
        case Share():
            from tableside.ui.sharing import share as view
        case Ask():
            from tableside.ui.sharing import ask as view
        case Log():
            from tableside.ui.log import screen as view
        case Import(preview=Draft() as draft):
            view = load(draft.view)
        case Import():
            from tableside.ui.transfer import screen as view
        case Page(name=name):
            view = load(_PAGES.get(name) or app.game.pages[name])
        case _:
            assert_never(app.screen)
    return view(app)
