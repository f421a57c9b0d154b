"""The panel that is open, on any screen."""

from tableside.core.model.state import App
from tableside.core.play import actions
from tableside.rules.fields import InputError
from tableside.ui.drawing.regions import Group
from tableside.ui.rolls import dice


def open_panel(app: App) -> Group | None:
    """The pad for real dice, or else the panel that is open, unless what it showed is gone."""
    if app.dice_prompt:
        return dice.prompt_panel(app.dice_prompt)
    if not app.panel:
        return None
    view, arguments = actions.find(app.panel)
    try:
        drawn: Group = view.run(app, *arguments)
    except InputError:
        return None
    return drawn
