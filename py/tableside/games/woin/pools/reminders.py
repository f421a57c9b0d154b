"""What is due on the roll screen: a death countdown, a running countdown, or the next turn."""

from collections.abc import Iterator

from tableside.core.model.log import VICTIM
from tableside.core.model.state import App, Own
from tableside.core.play import forms, words
from tableside.games.woin.characters import status
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.combat import fight, fight_view, turns
from tableside.games.woin.contests import countdown
from tableside.games.woin.pools.pool_kind import offers_damage
from tableside.rules.woin import Attribute, PoolResult
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button
from tableside.ui.drawing.html import Node
from tableside.ui.rolls.status import status as status_panel


def buttons(app: App) -> list[Node]:
    if not isinstance(app.mode, Own):
        return []
    shown = _fitting(app, [each for each in _turn_buttons(app) if each])
    sheet = app.sheet_as(Adventurer, app.character.id)
    if sheet.is_counting_down and not fight.runs_here(app.table):
        shown.append(button(status.take_first_aid(sheet.id), "First aid", "if it worked"))
    victim = _just_struck(app)
    return [_death_button(victim, f"{victim.title}: "), *shown] if victim else shown


def beside_conditions(app: App, sheet: Adventurer) -> Node:
    """The buttons for a character's own turn: My turn, and their death countdown."""
    countdown_button = _death_button(sheet) if sheet.is_counting_down else None
    due = [each for each in (fight_view.my_turn_button(app, sheet), countdown_button) if each]
    return h.fragment(*due) if due else None


def _turn_buttons(app: App) -> Iterator[Node]:
    """Initiative, a countdown's turn and Next, from the least pressing to the most."""
    cast, is_fight = adventurers(app.table), bool(turns.order(app.table))
    has_enemy = any(each.monster and each.can_act for each in cast)
    if (is_fight or has_enemy) and any(each.awaits_initiative for each in cast):
        yield fight_view.initiative_button(app)
    elif is_fight and turns.is_first(app.table):
        yield fight_view.called_button(app)
    yield countdown.turn_button(app)
    if is_fight:
        yield fight_view.next_button(app)


def _fitting(app: App, due: list[Node]) -> list[Node]:
    """A small phone has room for one button beside Damage, and none beside Condition as well."""
    entry = forms.shown_entry(app)
    found = entry and words.evaluate(app.games, entry.current)
    hit = found.result if found else None
    if not (entry and isinstance(hit, PoolResult) and offers_damage(hit)):
        return due
    offers_both = hit.inflicts and VICTIM in entry.targets and not entry.follow_ups
    return [] if offers_both else due[-1:]


def _just_struck(app: App) -> Adventurer | None:
    """The victim of the damage on screen, if they are dying and roll on this phone."""
    entry = forms.shown_roll(app)
    # On the attacker's next turn the card is still there, but the victim has had their own turn.
    if not (entry and entry.current.kind == "damage" and entry.id == app.table.newest):
        return None
    victim = app.table.find(entry.targets.get(VICTIM, ""), Adventurer)
    return victim if victim and victim.is_counting_down and not victim.guest else None


def _death_button(sheet: Adventurer, whose: str = "") -> Node:
    if Attribute.END in sheet.attributes:
        control, dice = countdown.roll_death(sheet.id), f"{sheet.death_dice}d6"
    else:
        control, dice = status_panel(sheet.id), "needs END"
    return button(control, "Death countdown", whose + dice, style="alarm")
