"""What is due on the roll screen: a death countdown, a running countdown, or the next turn."""

from collections.abc import Iterator

from tableside.core.model.log import VICTIM
from tableside.core.model.state import App, Own
from tableside.core.play import forms, words
from tableside.games.woin.characters import status
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.combat import fight_view
from tableside.games.woin.contests import countdown
from tableside.games.woin.pools.pool_kind import offers_damage
from tableside.rules.woin import Attribute, PoolResult
from tableside.ui.drawing.controls import button
from tableside.ui.drawing.html import Node


def buttons(app: App, sheet: Adventurer) -> list[Node]:
    if not isinstance(app.mode, Own):
        return []
    shown: list[Node] = [each for each in _turn_buttons(app) if each]
    if hit := _hit_on_screen(app):
        # Beside a hit's buttons a small phone has room for one more, and beside a critical's none.
        shown = [] if hit.inflicts and _has_both_offers(app) else shown[-1:]
    if dying := _dying(app, sheet):
        return [_death_button(dying, is_in_use=dying.id == sheet.id), *shown]
    return shown


def _turn_buttons(app: App) -> Iterator[Node]:
    """Initiative, a countdown's turn and Next, from the least pressing to the most."""
    cast = adventurers(app.table)
    is_fight = any(each.initiative is not None for each in cast)
    has_enemy = any(each.monster and each.can_act for each in cast)
    if (is_fight or has_enemy) and any(each.awaits_initiative for each in cast):
        yield fight_view.initiative_button(app)
    yield countdown.turn_button(app)
    if is_fight:
        yield fight_view.next_button(app)


def _hit_on_screen(app: App) -> PoolResult | None:
    entry = forms.shown_entry(app)
    result = (found := entry and words.rolled(app.games, entry.current)) and found.result
    return result if isinstance(result, PoolResult) and offers_damage(result) else None


def _has_both_offers(app: App) -> bool:
    """Whether the attack on screen has a victim, and has had neither damage nor a condition."""
    entry = forms.shown_entry(app)
    return bool(entry and VICTIM in entry.targets and not entry.follow_ups)


def _dying(app: App, sheet: Adventurer) -> Adventurer | None:
    """The character in use, or else the one whom the damage on screen has just struck."""
    entry = forms.shown_roll(app)
    # On the attacker's next turn the card is still there, but the victim has had their own turn.
    is_new = entry and entry.current.kind == "damage" and entry.id == app.table.newest
    struck = entry.targets.get(VICTIM, "") if entry and is_new else ""
    candidates = (sheet, app.table.find(struck, Adventurer))
    return next(
        (each for each in candidates if each and each.is_counting_down and not each.guest), None
    )


def _death_button(sheet: Adventurer, *, is_in_use: bool) -> Node:
    if Attribute.END in sheet.attributes:
        control, dice = countdown.roll_death(sheet.id), f"{sheet.death_dice}d6"
    else:
        control, dice = status.missing_endurance(sheet.id), "needs END"
    note = dice if is_in_use else f"{sheet.title}: {dice}"
    return button(control, "Death countdown", note, style="alarm")
