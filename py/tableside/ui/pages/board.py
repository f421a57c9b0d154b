"""The board: everyone in play on one screen, for whoever runs a fight."""

import htpy as h
from htpy import Node
from markupsafe import Markup

from tableside.core.model.characters import Character
from tableside.core.model.state import App, Control
from tableside.core.play import cast
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import hint, link, row, taking_button, waiting_field
from tableside.ui.drawing.regions import Group, group, region
from tableside.ui.drawing.stencils import stencil
from tableside.ui.parts import parts_of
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
    ),
    link("#characters", "Characters", "sheets and enemies", style="quiet"),
)


def screen(app: App) -> Group:
    parts, turn = parts_of(app.game), main_kind(app).whose_turn(app)
    lines = (
        _line(each, parts.board_mark(app, each), has_turn=each.id == turn) for each in app.cast
    )
    tools = [each for each in parts.board_tools(app) if each]
    body = frame.page(
        app,
        " · ".join(filter(None, ("Board", parts.round_in_words(app)))),
        group(_BOARD, *lines)
        if app.cast
        else frame.section("nobody", "", hint("Nobody is in play.")),
        _ADDING,
    )
    panel = open_panel(app)
    foot = group(_INPUTS, panel) if panel else frame.field_row("board-tools", *tools)
    return body._replace(regions=(*body.regions, foot))


@region
def _line(sheet: Character, mark: Node, *, has_turn: bool) -> Markup:
    about = (sheet.fate, *sheet.markers, "on another phone" if sheet.guest else sheet.protection)
    return _row(
        f"board-{sheet.id}",
        sheet.title,
        sheet.hp,
        sheet.state,
        ",".join(sheet.conditions).lower(),
        # A guest has no roller here, from which to reach their conditions.
        status.status(sheet.id) if sheet.guest else cast.choose(sheet.id),
        " · ".join(filter(None, about)),
        mark,
        hit_points.opener(sheet),
        is_enemy=sheet.is_enemy,
        has_turn=has_turn,
    )


@stencil
def _row(
    key: str,
    name: str,
    hp: int | None,
    state: str,
    conditions: str,
    control: Control,
    about: str,
    *buttons: Node,
    is_enemy: bool,
    has_turn: bool,
) -> Node:
    return h.li(
        id=key,
        class_={"enemy": is_enemy},
        data_who=name,
        data_hp=hp,
        data_state=state or None,
        data_conditions=conditions or None,
        aria_current="step" if has_turn else None,
    )[h.button(".name", data_do=control)[h.bdi[name], " ", h.small[about]], buttons]
