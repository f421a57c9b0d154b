"""The bar over a game's roll screen: the cast, the counters of whoever is in use, and the menu."""

from collections.abc import Sequence

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from tableside.core.model.characters import Character
from tableside.core.model.state import App, Control, Fixing, FromLink
from tableside.core.play import cast, forms, routes
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import icon
from tableside.ui.drawing.regions import Group, Part, concatenated, group, part, region
from tableside.ui.drawing.stencils import stencil
from tableside.ui.rolls import hit_points, status
from tableside.ui.rolls.kinds import main_kind

_MOST_DOTS = 3
_BAR = h.header("#bar")
_CAST = h.nav("#cast", aria_label="Characters in play")
_MENU = part(h.div("#menu-link")[frame.menu_link()])


def game_bar(app: App) -> Group:
    members, in_use = app.cast, app.character
    turn = main_kind(app).whose_turn(app)
    # While the pad for hit points is open, a name turns it on that character.
    on_tap = hit_points.pad if hit_points.is_open(app) else cast.choose
    chips = [
        _member(
            each, prefix, on_tap(each.id), in_use=each.id == in_use.id, has_turn=each.id == turn
        )
        for each, prefix in zip(members, _spare_words(members), strict=True)
    ]
    strip = group(_CAST, *chips, _EDIT_CAST) if members else _newcomer(app.game.name)
    has_hp = in_use.hp is not None and not isinstance(app.mode, FromLink | Fixing)
    own = _hit_points(in_use) if has_hp else None
    return group(_BAR, _title(app.game.name), strip, own, _side(app, in_use), _MENU)


@region
def _hit_points(sheet: Character) -> Element:
    return h.div("#own-hp")[hit_points.opener(sheet)]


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
        return _counters(sheet.id, counters, has_notes=bool(sheet.notes))
    others = [game for game in app.games.all if game != app.game]
    if len(others) > 1:
        return _switch("games", "another game")
    return _switch(others[0].key, others[0].name) if others else None


def _source(app: App, mode: FromLink) -> str:
    """Where a visitor's form came from. Only the Roll button may have "roll" in its name."""
    if not mode.is_reopened:
        return "From a link"
    entry = forms.shown_roll(app)
    return f"{entry.who}’s result" if entry and entry.who else "From the log"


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
def _member(
    sheet: Character, prefix: str, control: Control, *, in_use: bool, has_turn: bool
) -> Markup:
    name = _name(prefix, sheet.title.removeprefix(prefix))
    left = None if sheet.hp is None else _left(str(sheet.hp).replace("-", "−"), sheet.hp_label)
    styles = {
        "chip": True,
        "enemy": sheet.is_enemy,
        "down": bool(sheet.state),
        "acted": sheet.has_acted,
    }
    style = " ".join(name for name, applies in styles.items() if applies)
    hooks = sheet.hp, sheet.state, ",".join(sheet.conditions).lower()
    words = ", ".join(
        filter(None, (sheet.fate, *sheet.markers, "has acted" if sheet.has_acted else ""))
    )
    marks = _marks(words, "†" if sheet.is_dead else "●" * min(len(sheet.conditions), _MOST_DOTS))
    content = name, left, marks if words else None
    return _chip(sheet.id, style, control, *hooks, str(in_use).lower(), *content, has_turn=has_turn)


@stencil
def _marks(words: str, signs: str) -> Node:
    """The strip has room for a sign only. The board and the form give the words."""
    return h.span(".unseen")[", ", words], signs and h.span(".marks", aria_hidden="true")[signs]


@stencil
def _chip(
    who: str,
    style: str,
    control: Control,
    hp: int | None,
    state: str,
    conditions: str,
    pressed: str,
    *content: Node,
    has_turn: bool,
) -> Node:
    return h.button(
        id=f"cast-{who}",
        class_=style,
        data_do=control,
        data_hp=hp,
        data_state=state or None,
        data_conditions=conditions or None,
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
def _counters(who: str, counters: tuple[tuple[str, str], ...], *, has_notes: bool) -> Markup:
    lines = concatenated(_counter(*each) for each in counters) or "Status"
    return _status_button(status.status(who), lines + _NOTES if has_notes else lines)


_NOTES = Markup(h.span(".has-notes")[" Notes"])


@stencil
def _counter(name: str, value: str) -> Node:
    return h.span(".known")[name, " ", h.b[value], " "]


@stencil
def _status_button(control: Control, content: str) -> Node:
    return h.button("#counters.counters", data_do=control)[content]


@region
def _switch(key: str, name: str) -> Element:
    return h.a("#switch.button.switch", href=f"#{key}")[h.small["Switch to"], " ", name]
