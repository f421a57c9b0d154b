"""The bar over a game's roll screen: the cast, the counters of whoever is in use, and the menu."""

from collections.abc import Sequence

from tableside.core.model.characters import Character
from tableside.core.model.state import App, Fixing, FromLink
from tableside.core.play import cast, dispatch, forms, routes
from tableside.core.play.actions import command
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import icon
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, group, part, region
from tableside.ui.rolls import hit_points, status
from tableside.ui.rolls.kinds import main_kind

_MOST_DOTS = 3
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
    has_hp = in_use.hp is not None and not isinstance(app.mode, FromLink | Fixing)
    own = _hit_points(in_use) if has_hp else None
    return group(_BAR, _title(app.game.name), strip, own, _side(app, in_use), _MENU)


@command
def turn_to(app: App, who: str) -> App:
    """Use a character. While the pad for hit points is open, turn it on them instead."""
    return dispatch.run(app, hit_points.pad(who) if hit_points.is_open(app) else cast.choose(who))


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
def _member(sheet: Character, prefix: str, *, in_use: bool, has_turn: bool) -> Element:
    name = h.bdi[prefix and h.span(".spare")[prefix], sheet.title.removeprefix(prefix)]
    styles = {
        "enemy": sheet.is_enemy,
        "numbered": sheet.is_numbered,
        "down": bool(sheet.state),
        "acted": sheet.has_acted,
    }
    return h.button(
        id=f"cast-{sheet.id}",
        class_=h.classes("chip", **styles),
        data_do=turn_to(sheet.id),
        data_hp=sheet.hp,
        data_state=sheet.state or None,
        data_conditions=",".join(sheet.conditions).lower() or None,
        aria_pressed=str(in_use).lower(),
        aria_current="step" if has_turn else None,
    )[name, sheet.hp is not None and _left(sheet.hp, sheet.hp_label), _marks(sheet)]


def _left(hp: int, unit: str) -> Node:
    return " ", h.small[str(hp).replace("-", "−"), h.span(".unit")[" ", unit]]


def _marks(sheet: Character) -> Node:
    """The strip has room for a sign only. The board and the form give the words."""
    facts = sheet.state_label, *sheet.markers, "has acted" if sheet.has_acted else ""
    if not (words := ", ".join(filter(None, facts))):
        return None
    signs = "†" if sheet.is_dead else "●" * min(len(sheet.conditions), _MOST_DOTS)
    return h.span(".unseen")[", ", words], signs and h.span(".marks", aria_hidden="true")[signs]


_EDIT_CAST = part(
    h.a("#edit-cast.button.square", href="#characters", aria_label="Characters")[icon("people")]
)


@region
def _counters(who: str, counters: tuple[tuple[str, str], ...], *, has_notes: bool) -> Element:
    lines = [h.span(".known")[name, " ", h.b[value], " "] for name, value in counters]
    return h.button("#counters.counters", data_do=status.status(who))[
        lines or "Status", has_notes and h.span(".has-notes")[" Notes"]
    ]


@region
def _switch(key: str, name: str) -> Element:
    return h.a("#switch.button.switch", href=f"#{key}")[h.small["Switch to"], " ", name]
