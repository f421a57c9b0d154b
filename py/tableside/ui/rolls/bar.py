"""The header of a game's roll screen: who is in play, and the state of whoever is in use."""

from operator import attrgetter

from tableside.core.model.characters import Character, Vitals
from tableside.core.model.games import Game, Games
from tableside.core.model.state import Answering, App, Fixing, FromLink, Own
from tableside.core.play import cast, dispatch, forms, routes
from tableside.core.play.actions import command
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import icon, icon_link
from tableside.ui.drawing.displays import (
    Meter,
    bar,
    condition_words,
    health_bar,
    sheet_hooks,
    stats,
    with_minus,
)
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, group, part, region
from tableside.ui.rolls import foes, hit_points, status
from tableside.ui.rolls.kinds import main_kind

_BAR = h.header("#bar")
_WELCOME = h.header("#bar.welcome")
_CAST = h.nav("#cast", aria_label="Characters in play")
_LONE = h.nav("#cast.lone", aria_label="Characters in play")
_MENU = part(h.div("#menu-link")[frame.menu_link()])
_CHARACTERS = part(h.div("#edit-cast")[icon_link("#characters", "people", "Characters")])
_APP_NAME = part(h.h1("#title", tabindex=-1)["Tableside"])


def game_bar(app: App, *, is_welcome: bool, is_beside_board: bool) -> Group:
    """The welcome names the app, and leaves it to the card to offer a character."""
    sheet = app.character
    if not app.cast:
        counters = _own_counters(app, sheet)
        games = _games(app.games, app.game)
        if is_welcome:
            return group(_WELCOME, _APP_NAME, counters, _MENU, games)
        return group(_BAR, _title(app.game.name), games, counters, _CHARACTERS, _MENU)
    names, turn = foes.short_names(app.cast), main_kind(app).whose_turn(app)
    members = (
        _member(each.vitals, names[each.id], in_use=each.id == sheet.id, has_turn=each.id == turn)
        # Guests roll on other phones, so outside a turn order they come last.
        for each in (app.cast if turn else sorted(app.cast, key=attrgetter("guest")))
    )
    has_hp = sheet.hp is not None and not isinstance(app.mode, FromLink | Fixing)
    return group(
        _BAR,
        _title(app.game.name),
        group(_CAST if len(app.cast) > 1 else _LONE, *members, _CHARACTERS),
        _leave(_source(app, app.mode))
        if isinstance(app.mode, FromLink)
        else _own_counters(app, sheet),
        _hit_points(sheet.vitals) if has_hp and not is_beside_board else None,
        _MENU,
    )


def condition_row(app: App, sheet: Character) -> Part | None:
    """The conditions of whoever is rolling, with the game's button that deals with them."""
    if not isinstance(app.mode, Own | Answering):
        return None
    words, control = condition_words(sheet.vitals), main_kind(app).condition_button(app, sheet)
    return _condition_row(words, control) if words or control else None


def stat_row(app: App, sheet: Character) -> Part | None:
    named = isinstance(app.mode, Own | Answering) and tuple(main_kind(app).stats(sheet))
    return _stat_row(named) if named else None


@command
def turn_to(app: App, who: str) -> App:
    """Use a character, or open the sheet of the one in use. An open pad turns to them instead."""
    if hit_points.is_open(app):
        return dispatch.run(app, hit_points.pad(who))
    if who == app.character.id and isinstance(app.mode, Own | Answering):
        return routes.visit(app, f"#character?id={who}")
    return dispatch.run(app, cast.choose(who))


def _own_counters(app: App, sheet: Character) -> Part | None:
    if isinstance(app.mode, Fixing) and app.table.log[app.mode.entry].subject != sheet.id:
        return None
    meters = main_kind(app).counters(sheet)
    return _counters(sheet.id, meters) if meters or not sheet.is_nobody else None


def _source(app: App, mode: FromLink) -> str:
    """Where a visitor's form came from. Only the Roll button may have "roll" in its name."""
    if not mode.is_reopened:
        return "From a link"
    entry = forms.shown_roll(app)
    return f"{entry.who}’s result" if entry and entry.who else "From the log"


@region
def _title(name: str) -> Element:
    return h.h1("#title.unseen", tabindex=-1)[name]


@region
def _games(games: Games, in_use: Game) -> Element:
    links = (
        h.a(".chip", href=f"#{game.key}", aria_current="page" if game is in_use else None)[
            h.bdi[game is not in_use and h.span(".unseen")["Switch to "], game.name],
            " ",
            h.small[game.dice],
        ]
        for game in games.all
    )
    return h.nav("#games.choices", aria_label="Games")[links]


@region
def _leave(source: str) -> Element:
    return h.button("#leave-link", data_do=routes.leave())[h.small[source], " ", "Back to mine"]


@region
def _member(sheet: Vitals, name: str, *, in_use: bool, has_turn: bool) -> Element:
    # The chip has room for a bar only. The row of conditions and the board give the words.
    hp = "" if sheet.hp is None else f" {with_minus(sheet.hp)} {sheet.hp_label}"
    facts = hp, sheet.state_label, *sheet.condition_labels, "has acted" if sheet.has_acted else ""
    return h.button(
        f"#cast-{sheet.id}.chip",
        class_=h.classes(enemy=sheet.is_enemy, acted=sheet.has_acted),
        data_do=turn_to(sheet.id),
        aria_pressed=str(in_use).lower(),
        aria_current="step" if has_turn else None,
        **sheet_hooks(sheet),
    )[
        foes.name_of(sheet, name),
        h.span(".unseen")[facts[0], (f", {each}" for each in facts[1:] if each)],
        health_bar(sheet),
    ]


@region
def _hit_points(sheet: Vitals) -> Element:
    return h.div("#own-hp")[hit_points.opener(sheet)]


@region
def _counters(who: str, meters: tuple[Meter, ...]) -> Element:
    """Opens the status panel. The first meter has the room, and the others are badges."""
    opener = status.status(who)
    if not meters:
        return h.button("#counters.icon-button", data_do=opener, aria_label="Status")[icon("pulse")]
    (label, value, most, is_alarming), *badges = meters
    style = h.classes(badged=any(each.value for each in badges))
    out_of = "" if most is None else f"/{most}"
    return h.button("#counters.gauge", class_=style, data_do=opener)[
        h.small(".unit")[label, " "],
        h.small[h.b[with_minus(value)], out_of, is_alarming and "!"],
        most is not None and bar(value, most, "harm" if is_alarming else ""),
        (_badge(each) for each in badges),
    ]


def _badge(meter: Meter) -> Node:
    words = h.span(".unseen")[f" {meter.label} "], with_minus(meter.value)
    return h.span(class_="badge" if meter.value else "unseen")[words]


@region
def _condition_row(words: tuple[Element, ...], control: Node) -> Element:
    return h.div("#state")[h.p[words], control]


@region
def _stat_row(named: tuple[tuple[str, object], ...]) -> Element:
    return h.div("#stats")[stats(named)]
