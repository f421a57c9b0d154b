"""The scanner's page. It is how a code reaches an installed iPhone app, which no link can open."""

from contextlib import suppress

from tableside.core.model.state import App, Notice
from tableside.core.play import browser_actions, routes, scanning
from tableside.core.text import links
from tableside.rules.fields import InputError
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint
from tableside.ui.drawing.regions import Group, part
from tableside.ui.pages import transfer

VIEWFINDER = "viewfinder"
_FOREIGN = "That code is not a Tableside call, result or character, so it was not opened."
_REFUSED = "The camera was refused. Paste the link below instead, or allow the camera."
# Safari asks only once for each load of the page, and an installed app has no reload button.
_ASK_AGAIN = Notice(
    "Reload to be asked again. If no question comes, allow the camera in this site’s settings.",
    "Reload",
    browser_actions.restart(),
)


def failed(app: App, reason: str) -> App:
    """Stop looking, and say why the camera cannot be used."""
    if not scanning.is_looking(app):
        return app
    return scanning.stop.run(app)._replace(alert=f"{reason} Paste the link below instead.")


def refused(app: App) -> App:
    """Stop looking, and say how to give the permission after all."""
    if not scanning.is_looking(app):
        return app
    return scanning.stop.run(app)._replace(alert=_REFUSED, notice=_ASK_AGAIN)


def scanned(app: App, text: str) -> App:
    """Open a code on this phone, whatever host it names. After a foreign one, keep looking."""
    if not scanning.is_looking(app):
        return app
    with suppress(InputError):
        link = links.parse(text)
        # With no keys it is as likely to be a heading on someone's page, such as `#import`.
        if link.keys and transfer.is_ours(app, link.screen):
            opened = routes.visit(app, text)
            return app._replace(alert=opened.alert) if opened.alert else opened
    return app._replace(alert=_FOREIGN)


_IDLE = frame.section(
    "camera",
    "",
    button(scanning.start(), "Scan a code", style="primary"),
    hint("For a call, a result or a character on another phone. The picture stays on this one."),
)
_LOOKING = frame.section(
    "camera",
    "",
    hint("Hold the other phone about a hand’s length away, with the whole code in view."),
    button(scanning.stop(), "Stop the camera"),
)
_PICTURE = part(h.video(id=VIEWFINDER, playsinline=True, muted=True, aria_label="Camera"))
_PASTE = frame.section("bring-in", "", transfer.PASTE_BOX)


def screen(app: App) -> Group:
    camera = (_PICTURE, _LOOKING) if scanning.is_looking(app) else (_IDLE,)
    return frame.page(app, "Scanner", *camera, _PASTE, back="#menu")
