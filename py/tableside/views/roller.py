"""The layout that every screen with a Roll button shares."""

from htpy import Node

from tableside.play.state import App
from tableside.views import dice, frame, log, results
from tableside.views.regions import Group, Part, Region


def shared_panel(app: App, *more_options: Node) -> Group | None:
    """The pad for real dice or the last roll's options, if either is open."""
    if app.pad:
        return dice.pad(app, app.pad)
    if app.panel == "entry" and app.entry:
        return frame.panel("This result", frame.panel_body(log.options(app.entry), more_options))
    return None


def screen(
    app: App,
    *,
    bar: Part,
    invitation: str,
    buttons: tuple[Node, ...] = (),
    fields: tuple[Region | None, ...],
    forecast: Group,
    can_repeat: bool | None = None,
) -> Group:
    return frame.screen(
        app,
        bar,
        results.result(app, invitation),
        results.actions(app, *buttons),
        frame.inputs(*fields),
        forecast,
        frame.dock(app, can_repeat=can_repeat),
        log.recent(app),
    )
