"""The bar over a game's roll screen: the cast, the counters of whoever is in use, and the menu."""

from collections.abc import Sequence

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from tableside.core import cast, forms, routes
from tableside.core.characters import Character
from tableside.core.state import App, Control, Fixing, FromLink
from tableside.ui import frame, status
from tableside.ui.controls import icon, isolated
from tableside.ui.kinds import main_kind
from tableside.ui.regions import Group, Part, concatenated, group, part, region
from tableside.ui.stencils import stencil

_BAR = h.header("#bar")
_CAST = h.nav("#cast", aria_label="Characters in play")
_MENU = part(h.div("#menu-link")[frame.menu_link()])


def game_bar(app: App) -> Group:
    members, in_use = app.cast, app.character
    turn = main_kind(app).whose_turn(app)
    chips = [
        _member(each, prefix, in_use=each.id == in_use.id, has_turn=each.id == turn)
        for each, prefix in zip(members, _spare_words(members), strict=True)
    ]
    strip = group(_CAST, *chips, _EDIT_CAST) if members else _newcomer(app.game.name)
    return group(_BAR, _title(app.game.name), strip, _side(app, in_use), _MENU)


def _spare_words(members: Sequence[Character]) -> list[str]:
    """What each name can do without: "Pirate Gunner 2" is "Gunner 2" unless another is too."""
    endings = [" ".join(each.title.split(" ")[-2:]) for each in members]
    return [
        each.title.removesuffix(ending) if each.is_numbered and endings.count(ending) == 1 else ""
        for each, ending in zip(members, endings, strict=True)
    ]


def _side(app: App, sheet: Character) -> Part | None:
    if isinstance(app.mode, FromLink) and app.cast:
        return _leave(_source(app, app.mode))
    if isinstance(app.mode, Fixing) and app.table.log[app.mode.entry].subject != sheet.id:
        return None
    counters = main_kind(app).counters(sheet)
    if counters or not sheet.is_nobody:
        return _counters(sheet.id, counters)
    others = [game for game in app.games.all if game != app.game]
    return _switch(others[0].key, others[0].name) if len(others) == 1 else None


def _source(app: App, mode: FromLink) -> str:
    """Where a visitor's form came from. Only the Roll button may have "roll" in its name."""
    if not mode.is_reopened:
        return "From a link"
    entry = forms.shown_roll(app)
    return f"{isolated(entry.who)}’s result" if entry and entry.who else "From the log"


@region
def _leave(source: str) -> Element:
    return h.button("#leave-link", data_do=routes.leave())[h.small[source], " ", "Back to mine"]


@region
def _title(name: str) -> Element:
    return h.h1("#title.unseen", tabindex=-1)[name]


@region
def _newcomer(game: str) -> Element:
    return h.a("#who.button.who", href="#characters")[
        h.bdi[game], " ", h.small(".known")["Characters"]
    ]


@region
def _member(sheet: Character, prefix: str, *, in_use: bool, has_turn: bool) -> Markup:
    name = _name(prefix, sheet.title.removeprefix(prefix))
    left = None if sheet.hp is None else _left(str(sheet.hp).replace("-", "−"), sheet.hp_label)
    styles = {"chip": True, "enemy": sheet.is_enemy, "down": sheet.is_down}
    style = " ".join(name for name, applies in styles.items() if applies)
    control, pressed = cast.choose(sheet.id), str(in_use).lower()
    return _chip(sheet.id, style, control, sheet.hp, pressed, name, left, has_turn=has_turn)


@stencil
def _chip(
    who: str,
    style: str,
    control: Control,
    hp: int | None,
    pressed: str,
    *content: Node,
    has_turn: bool,
) -> Node:
    return h.button(
        id=f"cast-{who}",
        class_=style,
        data_do=control,
        data_hp=hp,
        aria_pressed=pressed,
        aria_current="step" if has_turn else None,
    )[content]


@stencil
def _name(spare: str, rest: str) -> Node:
    return h.bdi[spare and h.span(".spare")[spare], rest]


@stencil
def _left(hp: str, unit: str) -> Node:
    return " ", h.small[hp, h.span(".unit")[" ", unit]]


_EDIT_CAST = part(
    h.a("#edit-cast.button.square", href="#characters", aria_label="Characters")[icon("people")]
)


@region
def _counters(who: str, counters: tuple[tuple[str, str], ...]) -> Markup:
    lines = concatenated(_counter(*each) for each in counters)
    return _status_button(status.status(who, "0"), lines or "Status")


@stencil
def _counter(name: str, value: str) -> Node:
    return h.span(".known")[name, " ", h.b[value], " "]


@stencil
def _status_button(control: Control, content: str) -> Node:
    return h.button("#counters.counters", data_do=control)[content]


@region
def _switch(key: str, name: str) -> Element:
    return h.a("#switch.button.switch", href=f"#{key}")[h.small["Switch to"], " ", name]
