"""Starting and stopping the scanner. The camera runs for as long as the screen is looking."""

from tableside.core.model.screens import Scan
from tableside.core.model.state import App
from tableside.core.play import routes
from tableside.core.play.actions import command


@command
def start(app: App) -> App:
    """Open the scanner from any screen. The browser asks for the camera in this same tap."""
    return routes.visit(app, "#scan")._replace(screen=Scan(is_looking=True))


@command
def stop(app: App) -> App:
    return app._replace(screen=Scan()) if is_looking(app) else app


def is_looking(app: App) -> bool:
    return isinstance(app.screen, Scan) and app.screen.is_looking
