"""Which view draws which screen."""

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
}


def render(app: App) -> Group:
    # Pages are loaded by name, so that one costs nothing at start unless it is opened.
    match app.screen:
        case Roller():
            return roller.screen(app)
        case _ if app.pad:
            return frame.page(app, "Real dice", dice.pad_panel(app.pad))
        case Sheet():
            view = "ui.sheet:screen"
        case Share():
            view = "ui.sharing:share"
        case Ask():
            view = "ui.sharing:ask"
        case Log():
            view = "ui.log:screen"
        case Import(preview=Draft() as draft):
            view = draft.view
        case Import():
            view = "ui.transfer:screen"
        case Page(name=name):
            view = _PAGES.get(name) or app.game.pages[name]
        case _:
            assert_never(app.screen)
    drawn: Group = load(view)(app)
    return drawn
