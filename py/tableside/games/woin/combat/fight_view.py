"""The turn order on screen."""

from collections.abc import Iterator

from tableside.core.model.conditions import End
from tableside.core.model.facts import Move
from tableside.core.model.state import App
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import NO_PANEL
from tableside.games.woin.characters.counts import LEFT_OUT, ROUND
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.combat import fight, turns
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, pairs, row
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group
from tableside.ui.rolls.keypad import enter_button, number_panel


def round_in_words(app: App) -> str:
    return f"round {turns.encounter(app.table).round}" if turns.order(app.table) else ""


def my_turn_button(app: App, sheet: Adventurer) -> Node:
    """On a phone that runs no fight, while a condition deals damage or runs out."""
    damage = sheet.damage_per_round if sheet.hp is not None else 0
    is_ticking = damage or sheet.conditions_until(End.TURN)
    if not is_ticking or sheet.is_dead or fight.runs_here(app.table):
        return None
    # What is on its last turn goes first, and so deals no more damage.
    after = sheet.after([Move(sheet.id, ROUND, 1)])
    lost = (sheet.hp or 0) - (after.hp or 0)
    ends = ", ".join(name for name in sheet.conditions if name not in after.conditions)
    note = f"{lost} damage" if lost else ends and f"ends {ends}"
    return button(turns.my_turn(sheet.id), "My turn", note, style="suggested")


def next_button(app: App, style: str = "") -> Node:
    return button(turns.next_turn(), "Next", round_in_words(app), style=style)


def initiative_button(app: App, style: str = "") -> Node:
    note = "for the rest" if turns.order(app.table) else "for all"
    return button(fight.roll_initiative(), "Initiative", note, style=style)


@panel
def turn_order(app: App) -> Group:
    sheets, is_on = adventurers(app.table), bool(turns.order(app.table))
    buttons = is_on and pairs(
        button(turns.previous_turn(), "Back one turn"),
        button(fight.end(), "End the fight", "can be undone"),
    )
    lines = [_line(app, each, has_turn=each is turns.active(app.table)) for each in sheets]
    title = f"Turn order, {round_in_words(app)}" if is_on else "Turn order"
    return frame.panel(title, frame.panel_body(buttons, lines), tall=True)


def _line(app: App, sheet: Adventurer, *, has_turn: bool) -> Node:
    label = f"{sheet.title}, whose turn it is" if has_turn else sheet.title
    total = button(
        called_initiative(sheet.id),
        label,
        "no total" if sheet.initiative is None else str(sheet.initiative),
    )
    move = h.button(".fit", data_do=fight.move_up(sheet.id), aria_label=f"Earlier: {sheet.title}")
    return row(total, sheet in fight.tied_with(app.table, sheet)[1:] and move["Earlier"])


def total_button(sheet: Adventurer) -> Element | None:
    """A character's initiative on the board. A tap changes it, which is how to delay."""
    if sheet.initiative is None:
        return None
    name = f"Total of {sheet.title}: {sheet.initiative}"
    control = called_initiative(sheet.id)
    return h.button(".total", data_do=control, aria_label=name)[sheet.initiative]


def _uncalled(app: App, other_than: str = "") -> Adventurer | None:
    """The first player on another phone who has yet to call out their total."""
    guests = (each for each in adventurers(app.table) if each.guest and each.id != other_than)
    return next((it for it in guests if it.initiative is None and not it.value(LEFT_OUT)), None)


def called_button(app: App) -> Node:
    guest = _uncalled(app)
    return button(called_initiative(guest.id), "Called initiative") if guest else None


def board_tools(app: App) -> Iterator[Node]:
    sheets, is_on = adventurers(app.table), bool(turns.order(app.table))
    if called := called_button(app):
        yield called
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
    is_active = sheet is turns.active(app.table)
    return number_panel(
        app,
        f"Initiative of {sheet.title}",
        button(leave_out(who), "Leave out"),
        enter_button(take_called(who), "Next" if _uncalled(app, who) else "Done", "primary"),
        remark="To delay, lower the total and then tap Next." if is_active else "",
    )


@field_command
def take_called(app: App, value: str, who: str) -> App:
    following = _uncalled(app, who)
    panel = called_initiative(following.id) if following else NO_PANEL
    return fight.with_called_total(app, value, who)._replace(panel=panel)


@command
def leave_out(app: App, who: str) -> App:
    return take_called.run(app, "", who)
