"""The board: everyone in play on one screen, for whoever runs a fight."""

from collections.abc import Iterator, Sequence

from tableside.core.model.characters import Character, Vitals
from tableside.core.model.state import App
from tableside.core.play import cast, scanning
from tableside.core.play.fights import clear_enemies
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    button,
    hint,
    icon_link,
    link,
    row,
    taking_button,
    waiting_field,
)
from tableside.ui.drawing.displays import condition_words, sheet_hooks
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, Region, group, region
from tableside.ui.plugin import plugin_of
from tableside.ui.rolls import dice, foes, hit_points, status
from tableside.ui.rolls.kinds import main_kind

_BOARD = h.div("#board")
_ASIDE = h.aside("#side", aria_label="Board")
_NOBODY = frame.section(
    "nobody",
    "",
    hint(
        "The board keeps the hit points and turns of everyone in a fight. Add the players by name, "
        "or have each tap Show the GM on their sheet, and scan it."
    ),
)
_ADD_PLAYERS = row(
    waiting_field("guests", "Players on other phones", "such as Ada, Bo"),
    taking_button(cast.add_guests(), "guests", "Add", style="fit"),
    button(scanning.start(), "Scan a player", style="fit"),
)


def screen(app: App) -> Group:
    adding = plugin_of(app.game).enemy_adders(app)
    return frame.page(
        app,
        _title(app),
        _rows(app) if app.cast else _NOBODY,
        frame.section("joining", "Add to the board", _ADD_PLAYERS, adding),
        tools=(icon_link("#characters", "people", "Characters"), frame.menu_link()),
        foot=_tools(app),
        panel=app.dice_prompt and dice.prompt_panel(app.dice_prompt),
    )


def beside_roller(app: App) -> Group:
    return group(_ASIDE, _side_title(_title(app)), _rows(app), _tools(app))


def _title(app: App) -> str:
    return " · ".join(filter(None, ("Board", plugin_of(app.game).round_in_words(app))))


def _rows(app: App) -> Group:
    plugin, turn = plugin_of(app.game), main_kind(app).whose_turn(app)
    in_use = app.character.id
    regions: list[Region] = []
    for key, title, sheets in _sides(app.cast, is_in_turn_order=bool(turn)):
        lines = [
            _line(
                each.vitals,
                plugin.board_note(each),
                plugin.board_button(app, each),
                has_turn=each.id == turn,
                in_use=each.id == in_use,
            )
            for each in sheets
        ]
        if lines:
            regions += _heading(key, title), group(h.ol(id=f"board-{key}"), *lines)
    return group(_BOARD, *regions)


def _sides(
    everyone: Sequence[Character], *, is_in_turn_order: bool
) -> Iterator[tuple[str, str, Sequence[Character]]]:
    """The board's lists, each with its id and title. A turn order is not split into sides."""
    if is_in_turn_order:
        told = ", players as last told" if any(each.guest for each in everyone) else ""
        yield "order", f"Turn order{told}", everyone
        return
    players = [each for each in everyone if not each.is_enemy]
    yield "players", "Players", [each for each in players if not each.guest]
    yield "guests", "Players, as last told", [each for each in players if each.guest]
    yield "enemies", "Enemies", [each for each in everyone if each.is_enemy]


def _tools(app: App) -> Part:
    enemies = [each for each in app.cast if each.is_enemy]
    is_won = bool(enemies) and all(each.state for each in enemies)
    clearing = is_won and button(clear_enemies(), "Clear the enemies", style="suggested")
    can_be_hit = sum(not (each.guest or each.is_dead) for each in app.cast)
    several = can_be_hit > 1 and not is_won and button(hit_points.several(), "Hit several")
    return frame.foot("board-tools", several, clearing, *plugin_of(app.game).board_tools(app))


@region
def _side_title(title: str) -> Element:
    return h.div("#side-title.row")[h.h2[title], link("#board", "Add", style="fit")]


@region
def _heading(key: str, title: str) -> Element:
    return h.h2(id=f"board-{key}-title")[title]


@region
def _line(sheet: Vitals, note: str, mark: Node, *, has_turn: bool, in_use: bool) -> Element:
    # A guest has no roller here, from which to reach their conditions.
    control = status.status(sheet.id) if sheet.guest else cast.choose(sheet.id)
    about = condition_words(sheet), note or (sheet.guest and "on another phone")
    name = h.button(".tile", data_do=control)[
        foes.name_of(sheet, sheet.title), any(about) and [" ", h.small[about]]
    ]
    return h.li(
        id=f"board-{sheet.id}",
        class_=h.classes(enemy=sheet.is_enemy, chosen=in_use),
        data_who=sheet.title,
        aria_current="step" if has_turn else None,
        **sheet_hooks(sheet),
    )[name, mark, hit_points.opener(sheet)]
