"""The scanner's page. It is how a code reaches an installed iPhone app, which no link can open."""

from contextlib import suppress

from tableside.core.model.state import App, Scan
from tableside.core.model.table import expect
from tableside.core.play import routes
from tableside.core.play.actions import command
from tableside.core.text import links
from tableside.rules.fields import InputError
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint
from tableside.ui.drawing.regions import Group, part
from tableside.ui.pages import transfer

VIEWFINDER = "viewfinder"
_FOREIGN = "That code is not a Tableside call, result or character, so it was not opened."


@command
def start(app: App) -> App:
    """The camera runs for as long as the screen says that it is looking."""
    return app._replace(screen=Scan(is_looking=True))


@command
def stop(app: App) -> App:
    return stopped(app)


def is_looking(app: App) -> bool:
    return isinstance(app.screen, Scan) and app.screen.is_looking


def stopped(app: App, reason: str = "") -> App:
    return app._replace(screen=Scan(), alert=reason) if is_looking(app) else app


def scanned(app: App, text: str) -> App:
    """Open a code on this phone, whatever host it names. After a foreign one, keep looking."""
    if not is_looking(app):
        return app
    with suppress(InputError):
        link = links.parse(text)
        # With no keys it is as likely to be a heading on someone's page, such as `#import`.
        if link.keys and transfer.is_ours(app, link.screen):
            return routes.visit(app, text)
    return app._replace(alert=_FOREIGN)


_IDLE = frame.section(
    "camera",
    "",
    button(start(), "Scan a code", style="primary"),
    hint("For a call, a result or a character on another phone. The picture stays on this one."),
)
_LOOKING = frame.section(
    "camera", "", button(stop(), "Stop the camera"), hint("Point it at the code, and hold still.")
)
_PICTURE = part(h.video(id=VIEWFINDER, playsinline=True, muted=True, aria_label="Camera"))
_PASTE = frame.section("bring-in", "", transfer.PASTE_BOX)


def screen(app: App) -> Group:
    camera = (_LOOKING, _PICTURE) if expect(Scan, app.screen).is_looking else (_IDLE,)
    return frame.page(app, "Scanner", *camera, _PASTE, back="#menu")
