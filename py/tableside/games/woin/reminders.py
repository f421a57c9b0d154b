"""What is due on the roll screen: a death countdown, a running countdown, or the next turn.

Each loads its code only once it has something to offer.
"""

from collections.abc import Iterator

from htpy import Node

from tableside.core import forms
from tableside.core.games import load
from tableside.core.log import VICTIM
from tableside.core.state import App, Own
from tableside.games.woin.sheet import Adventurer, adventurers
from tableside.rules.woin import Attribute
from tableside.ui.controls import button


def buttons(app: App, sheet: Adventurer) -> Iterator[Node]:
    if not isinstance(app.mode, Own):
        return
    if dying := _dying(app, sheet):
        yield _death_button(dying, is_in_use=dying.id == sheet.id)
    if any(each.KIND == "countdown" for each in app.table.records.values()):
        yield load("games.woin.countdown:turn_button")(app)
    if any(each.initiative is not None or _is_a_threat(each) for each in adventurers(app.table)):
        yield load("games.woin.fight_view:turn_button")(app)


def _is_a_threat(sheet: Adventurer) -> bool:
    return sheet.monster and sheet.can_act


def _dying(app: App, sheet: Adventurer) -> Adventurer | None:
    """The character in use, or else the one whom the damage on screen has struck."""
    entry = forms.shown_roll(app)
    struck = entry.targets.get(VICTIM, "") if entry and entry.current.kind == "damage" else ""
    candidates = (sheet, app.table.find(struck, Adventurer))
    return next((each for each in candidates if each and each.is_counting_down), None)


def _death_button(sheet: Adventurer, *, is_in_use: bool) -> Node:
    if Attribute.END in sheet.attributes:
        control, dice = load("games.woin.countdown:roll_death")(sheet.id), f"{sheet.death_dice}d6"
    else:
        control, dice = load("games.woin.status:missing_endurance")(sheet.id), "needs END"
    note = dice if is_in_use else f"{sheet.title}: {dice}"
    return button(control, "Death countdown", note, style="alarm")
