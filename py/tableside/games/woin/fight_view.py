"""The turn order on screen."""

import htpy as h
from htpy import Node

from tableside.core.actions import panel
from tableside.core.state import App
from tableside.games.woin import fight
from tableside.games.woin.fight import Fight
from tableside.games.woin.sheet import Adventurer, adventurers
from tableside.rules.woin.fights import TOTAL
from tableside.ui import frame
from tableside.ui.controls import button, pairs, row, stepper, taking_button, waiting_field
from tableside.ui.regions import Group


def next_button(app: App) -> Node:
    note = f"round {app.table.get(Fight()).round}"
    return button(fight.next_turn(), "Next", note, style="square")


def initiative_button(app: App) -> Node:
    note = "latecomers" if fight.order(app) else "for all"
    return button(fight.roll_initiative(), "Initiative", note, style="square")


@panel
def turn_order(app: App) -> Group:
    sheets, state, is_on = adventurers(app.table), app.table.get(Fight()), bool(fight.order(app))
    guest = row(
        waiting_field("guest", "Name and total, if called", "Rook 17"),
        taking_button(fight.add_guest(), "guest", "Add", style="fit"),
    )
    buttons = pairs(
        any(each.awaits_initiative for each in sheets)
        and button(fight.roll_initiative(), "Initiative", "for all who have none"),
        is_on and button(fight.previous_turn(), "Back one turn"),
        is_on and button(fight.end(), "End the fight", "can be undone"),
    )
    lines = [_line(app, each, has_turn=each.id == fight.whose_turn(app)) for each in sheets]
    title = f"Turn order, round {state.round}" if is_on else "Turn order"
    return frame.panel(title, frame.panel_body(buttons, guest, lines), tall=True)


def _line(app: App, sheet: Adventurer, *, has_turn: bool) -> Node:
    label = f"{sheet.title}, whose turn it is" if has_turn else sheet.title
    total = stepper(
        fight.call_total(sheet.id), label, sheet.initiative, TOTAL.low, TOTAL.high, start=10
    )
    move = h.button(
        ".square", data_do=fight.move_up(sheet.id), aria_label=f"Earlier: {sheet.title}"
    )["Earlier"]
    return row(total, sheet in fight.tied_with(app, sheet)[1:] and move)
