"""Screens that hand something to another phone: a called roll, a character, or the app."""

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from tableside.play.state import App
from tableside.rules.colonist import Check
from tableside.rules.woin import Pool
from tableside.table import backup, calls
from tableside.table.adventurers import Adventurer
from tableside.table.colonists import Colonist
from tableside.views import check_fields, frame, pool_fields
from tableside.views.controls import button, hint, link, number, pairs, row, select, text, toggle
from tableside.views.regions import Group, Part, Region, region

# The most that a QR code holds. A denser one than that does not exist.
_MOST_CODE_BYTES = 2953


def ask(app: App) -> Group:
    """The GM's side of a called roll."""
    form = app.form
    call = form if isinstance(form, Check) else app.form_as(Pool)
    fragment, words = str(calls.to_link(call)), calls.in_words(call)
    if app.panel == "code":
        change = frame.section("change", "", button("forms.panel", "Change the call"))
        return frame.page(app, "Call a roll", "#menu", *_handover(app, words, fragment), change)
    games = row(
        _game("check", "Colonist check", chosen=isinstance(call, Check)),
        _game("pool", "d6 pool", chosen=isinstance(call, Pool)),
    )
    ending = pairs(
        button("forms.panel code", "Show the QR code", style="primary"),
        button("device.share_call", "Share the link"),
    )
    return frame.page(
        app,
        "Call a roll",
        "#menu",
        frame.section("games", "", games),
        *(_check_situation(call) if isinstance(call, Check) else _pool_situation(call)),
        _words(words),
        frame.section("ending", "", ending, link("#share", "Hand the app to a newcomer")),
    )


def _game(game: str, name: str, *, chosen: bool) -> Node:
    return h.a(".button.chip", href=f"#ask?game={game}", aria_current=chosen and "true")[name]


def _check_situation(check: Check) -> list[Region]:
    fields = pairs(
        *check_fields.edges_and_banes(check),
        check_fields.no_skill(check.skill, check.uses),
        *check_fields.rare(check),
    )
    return [check_fields.skills(check), frame.section("situation", "", fields)]


def _pool_situation(pool: Pool) -> list[Region]:
    attributes = ((None, "Player’s choice"), *pool_fields.ATTRIBUTES)
    fields = pairs(
        select("forms.change uses", "Attribute", pool.uses, attributes),
        text("forms.change trained", "Skill", pool.trained, "None"),
        *pool_fields.target(pool),
        number("forms.change", pool, "extra", "Extra"),
        toggle("forms.change attack", "Attack", pool.attack),
    )
    label = row(text("forms.change label", "Label", pool.label, "What for"))
    return [frame.section("situation", "", fields, pool_fields.modifiers(pool), label)]


def share(app: App) -> Group:
    """One character, or with none named, the app itself."""
    character = app.table.records.get(app.subject)
    if isinstance(character, Colonist | Adventurer):
        fragment = str(backup.to_link(character))
        back = f"#character?id={character.id}"
        return frame.page(app, "Send a copy", back, *_handover(app, character.title, fragment))
    return frame.page(app, "Share the app", "#menu", *_handover(app, "Open Tableside", ""))


def _handover(app: App, words: str, fragment: str) -> list[Part]:
    buttons = pairs(
        button(f"device.share {fragment}", "Share the link"),
        button(f"device.copy_link {fragment}", "Copy the link"),
    )
    advice = hint("An installed iPhone app takes a link by pasting: Menu, then Back up or import.")
    return [
        _words(words),
        _code(app.device.address + fragment, can_draw=app.device.can_draw_codes),
        frame.section("ending", "", buttons, advice),
    ]


@region
def _words(words: str) -> Element:
    return h.p("#call-words", aria_live="polite")[words]


@region
def _code(address: str, *, can_draw: bool) -> Element:
    if len(address.encode()) > _MOST_CODE_BYTES:
        return h.p("#code")["This is too much for a QR code. Share the link instead."]
    if not can_draw:
        return h.p("#code")["The QR code appears once its drawing code has downloaded."]
    import segno

    # Trying all eight masks takes most of the time, and any of them scans.
    code = segno.make_qr(address, mask=3)
    drawing = code.svg_inline(omitsize=True, border=4, light="#fff", lineclass=None)
    return h.div("#code", role="img", aria_label="QR code of the link")[Markup(drawing)]
