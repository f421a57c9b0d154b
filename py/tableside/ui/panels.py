"""The panel that is open, on any screen."""

from tableside.core import actions
from tableside.core.state import App
from tableside.rules.fields import InputError
from tableside.ui import dice
from tableside.ui.regions import Group


def open_panel(app: App) -> Group | None:
    """The pad for real dice, or else the panel that is open, unless what it showed is gone."""
    if app.pad:
        return dice.pad_panel(app.pad)
    if not app.panel:
        return None
    view, arguments = actions.find(app.panel)
    try:
        drawn: Group = view.run(app, *arguments)
    except InputError:
        return None
    return drawn
