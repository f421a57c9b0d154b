"""Which view draws which screen."""

from importlib import import_module

from tableside.play.state import App
from tableside.views.regions import Group

# By name, so that a screen costs nothing at start unless it is opened.
_VIEWS = {
    "check": ("check", "screen"),
    "pool": ("pool", "screen"),
    "opposed": ("contests", "opposed"),
    "extended": ("contests", "extended"),
    "countdown": ("contests", "countdown"),
    "menu": ("menu", "menu"),
    "about": ("menu", "about"),
    "log": ("menu", "log_screen"),
    "characters": ("characters", "screen"),
    "character": ("sheet", "screen"),
    "gm": ("gm", "screen"),
    "ask": ("sharing", "ask"),
    "share": ("sharing", "share"),
    "import": ("transfer", "screen"),
}


def render(app: App) -> Group:
    module, view = _VIEWS[app.screen]
    screen: Group = getattr(import_module(f"{__package__}.{module}"), view)(app)
    return screen
