"""The turn order on screen."""

from collections.abc import Iterator

from tableside.core.model.state import App
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import NO_PANEL
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.combat import fight
from tableside.games.woin.combat.fight import Fight
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, pairs, row
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group
from tableside.ui.rolls.keypad import enter_button, number_panel


def next_button(app: App, style: str = "") -> Node:
    note = f"round {app.table.get(Fight()).round}"
    return button(fight.next_turn(), "Next", note, style=style)


def initiative_button(app: App, style: str = "") -> Node:
    note = "for the rest" if fight.order(app) else "for all"
    return button(fight.roll_initiative(), "Initiative", note, style=style)


@panel
def turn_order(app: App) -> Group:
    sheets, state, is_on = adventurers(app.table), app.table.get(Fight()), bool(fight.order(app))
    buttons = pairs(
        any(each.awaits_initiative for each in sheets)
        and button(fight.roll_initiative(), "Initiative", "for all who have none"),
        is_on and button(fight.previous_turn(), "Back one turn"),
        is_on and button(fight.end(), "End the fight", "can be undone"),
    )
    lines = [_line(app, each, has_turn=each.id == fight.whose_turn(app)) for each in sheets]
    title = f"Turn order, round {state.round}" if is_on else "Turn order"
    return frame.panel(title, frame.panel_body(buttons, lines), tall=True)


def _line(app: App, sheet: Adventurer, *, has_turn: bool) -> Node:
    label = f"{sheet.title}, whose turn it is" if has_turn else sheet.title
    total = button(
        called_initiative(sheet.id),
        label,
        "no total" if sheet.initiative is None else str(sheet.initiative),
    )
    move = h.button(".fit", data_do=fight.move_up(sheet.id), aria_label=f"Earlier: {sheet.title}")[
        "Earlier"
    ]
    return row(total, sheet in fight.tied_with(app, sheet)[1:] and move)


def total_button(sheet: Adventurer) -> Element | None:
    """A character's initiative on the board. A tap changes it, which is how to delay."""
    if sheet.initiative is None:
        return None
    name = f"Total of {sheet.title}: {sheet.initiative}"
    return h.button(".total", data_do=called_initiative(sheet.id), aria_label=name)[
        sheet.initiative
    ]


def _uncalled(app: App, after: str = "") -> Adventurer | None:
    """The next player on another phone who has no total, going down the list."""
    waiting = [each for each in adventurers(app.table) if each.guest and each.initiative is None]
    keys = [each.id for each in waiting]
    return next(iter(waiting[keys.index(after) + 1 :] if after in keys else waiting), None)


def board_tools(app: App) -> Iterator[Node]:
    sheets, is_on = adventurers(app.table), bool(fight.order(app))
    if guest := _uncalled(app):
        yield button(called_initiative(guest.id), "Called initiative")
    if any(each.awaits_initiative for each in sheets):
        yield initiative_button(app, "" if is_on else "primary")
    monsters = [each for each in sheets if each.monster]
    if is_on and monsters and not any(each.can_act for each in monsters):
        yield button(fight.end(), "End the fight")
    if sheets:
        yield button(turn_order(), "Turn order")
    if is_on:
        yield next_button(app, "primary")


@panel
def called_initiative(app: App, who: str) -> Group:
    sheet = app.table.require(who, Adventurer)
    return number_panel(
        app,
        f"Initiative of {sheet.title}",
        button(leave_out(who), "Leave out"),
        enter_button(take_called(who), "Next" if _uncalled(app, who) else "Done", "primary"),
    )


@field_command
def take_called(app: App, value: str, who: str) -> App:
    following = _uncalled(app, who)
    panel = called_initiative(following.id) if following else NO_PANEL
    return fight.call_total.run(app, value, who)._replace(panel=panel)


@command
def leave_out(app: App, who: str) -> App:
    return take_called.run(app, "", who)
