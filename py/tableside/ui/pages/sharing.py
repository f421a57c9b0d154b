"""Screens that hand something to another phone: a called roll, a character, or the app."""

from tableside.core.model.characters import Character
from tableside.core.model.screens import Ask, Share
from tableside.core.model.state import App
from tableside.core.play import browser_actions, forms, guests, routes
from tableside.core.play.actions import browser_action, command
from tableside.core.play.dispatch import require_valid_fields
from tableside.storage.moving import backup
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, link, pairs
from tableside.ui.drawing.html import Element
from tableside.ui.drawing.regions import Group, Part, region
from tableside.ui.plugin import plugin_of
from tableside.ui.rolls.kinds import main_kind

# What version 25 holds. From a phone's screen, a camera cannot tell a denser code's squares apart.
_MOST_CODE_BYTES = 1273
_FOR_THE_GM = "The GM taps Scan a player on their board. Show it again to update your row."
_FOR_IPHONES = "In an installed iPhone app, read it with Menu, then Scanner."
_ASK = "Call a roll"


def ask(app: App) -> Group:
    """The GM's side of a called roll."""
    form = forms.find(app, forms.ASK)
    words = main_kind(app).in_words(form.setup)
    if app.on_screen(Ask).shows_code:
        back, _ = routes.address(app._replace(screen=Ask()))
        handover = _handover(app, words, str(routes.call_link(app, form.setup)))
        return frame.page(app, _ASK, *handover, back=back)
    ending = pairs(
        button(show_code(), "Show the QR code", style="primary"),
        button(share_call(), "Share the link"),
    )
    return frame.page(
        app,
        _ASK,
        *plugin_of(app.game).call_fields(app, form),
        _words(words),
        frame.section("ending", "", ending, link("#share", "Hand the app to a newcomer")),
        back="#menu",
    )


@command
def show_code(app: App) -> App:
    return require_valid_fields(app)._replace(screen=Ask(shows_code=True))


@browser_action
def share_call(app: App) -> browser_actions.Request:
    """Read from the state, since a label just typed may be newer than the button on screen."""
    call = forms.find(require_valid_fields(app), forms.ASK).setup
    return browser_actions.ShareLink(f"{app.device.address}{routes.call_link(app, call)}")


def share(app: App) -> Group:
    """One character, or with none named, the app itself."""
    page = app.on_screen(Share)
    character = app.table.find(page.id, Character)
    if character and page.is_for_gm:
        handover = _handover(
            app, _for_the_gm(character), str(guests.link_for(character)), _FOR_THE_GM
        )
        return frame.page(app, "Show the GM", *handover)
    if character:
        handover = _handover(app, character.title, str(backup.to_link(character)))
        return frame.page(app, "Send a copy", *handover, back=f"#character?id={character.id}")
    return frame.page(app, "Share the app", *_handover(app, "Open Tableside", ""), back="#menu")


def _for_the_gm(sheet: Character) -> str:
    hp = "" if sheet.hp is None else f"{sheet.hp} of {sheet.most_hp} {sheet.hp_label}"
    return " · ".join(filter(None, (sheet.title, hp.replace("-", "−"), sheet.protection)))


def _handover(app: App, words: str, fragment: str, advice: str = _FOR_IPHONES) -> list[Part]:
    buttons = pairs(
        button(browser_actions.share_link(fragment), "Share the link"),
        button(browser_actions.copy_link(fragment), "Copy the link"),
    )
    return [
        _words(words),
        _code(app.device.address + fragment, can_draw=app.device.can_draw_codes),
        frame.section("ending", "", buttons, hint(advice)),
    ]


@region
def _words(words: str) -> Element:
    return h.p("#call-words", aria_live="polite")[words]


@region
def _code(address: str, *, can_draw: bool) -> Element:
    if len(address.encode()) > _MOST_CODE_BYTES:
        return h.p("#code")[
            "This is too much for a QR code that a camera can read. Share the link instead."
        ]
    if not can_draw:
        return h.p("#code")["The QR code appears once its drawing code has downloaded."]
    import segno

    # Trying all eight masks takes most of the time, and any of them scans.
    code = segno.make_qr(address, mask=3)
    drawing = code.svg_inline(omitsize=True, border=4, light="#fff", lineclass=None)
    return h.div("#code", role="img", aria_label="QR code of the link")[Element(drawing)]
