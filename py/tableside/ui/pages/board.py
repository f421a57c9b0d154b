"""The board: everyone in play on one screen, for whoever runs a fight."""

from tableside.core.model.characters import Character
from tableside.core.model.state import App
from tableside.core.play import cast
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, link, row, taking_button, waiting_field
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, group, region
from tableside.ui.plugin import plugin_of
from tableside.ui.rolls import hit_points, status
from tableside.ui.rolls.kinds import main_kind
from tableside.ui.rolls.panels import open_panel

_BOARD = h.ol("#board")
_INPUTS = h.div("#inputs")
_ADDING = frame.section(
    "joining",
    "",
    row(
        waiting_field("guests", "Players on other phones", "such as Ada, Bo"),
        taking_button(cast.add_guests(), "guests", "Add", style="fit"),
        link("#characters", "Characters", "and enemies", style="quiet fit"),
    ),
)


def screen(app: App) -> Group:
    plugin, turn = plugin_of(app.game), main_kind(app).whose_turn(app)
    lines = (
        _line(each, plugin.board_mark(app, each), has_turn=each.id == turn) for each in app.cast
    )
    tools = [each for each in (_clearing(app), *plugin.board_tools(app)) if each]
    body = frame.page(
        app,
        " · ".join(filter(None, ("Board", plugin.round_in_words(app)))),
        group(_BOARD, *lines)
        if app.cast
        else frame.section("nobody", "", hint("Nobody is in play.")),
        _ADDING,
    )
    panel = open_panel(app)
    foot = group(_INPUTS, panel) if panel else frame.field_row("board-tools", *tools)
    return body._replace(regions=(*body.regions, foot))


def _clearing(app: App) -> Node:
    enemies = [each for each in app.cast if each.is_enemy]
    is_won = bool(enemies) and all(each.state for each in enemies)
    return is_won and button(cast.clear_enemies(), "Clear the enemies")


@region
def _line(sheet: Character, mark: Node, *, has_turn: bool) -> h.Element:
    marks = " · ".join(filter(None, (sheet.state_label, *sheet.markers)))
    rest = "on another phone" if sheet.guest else sheet.protection
    about = h.small[h.b[marks], marks and rest and " · ", rest]
    # A guest has no roller here, from which to reach their conditions.
    control = status.status(sheet.id) if sheet.guest else cast.choose(sheet.id)
    name = h.button(".name", data_do=control)[h.bdi[sheet.title], " ", about]
    return h.li(
        id=f"board-{sheet.id}",
        class_=h.classes(enemy=sheet.is_enemy),
        data_who=sheet.title,
        data_hp=sheet.hp,
        data_state=sheet.state or None,
        data_conditions=",".join(sheet.conditions).lower() or None,
        aria_current="step" if has_turn else None,
    )[name, mark, hit_points.opener(sheet)]
