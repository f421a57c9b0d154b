"""The rounds of a fight. Nothing is enforced, and a table may ignore them.

A phone that runs no fight keeps no round's number and no turns. Its player says when the GM has
ended a round, which deals their bleeding, and when a stun has cost them a turn.
"""

from tableside.core.model import encounters
from tableside.core.model.characters import Vitals
from tableside.core.model.encounters import Encounter
from tableside.core.model.facts import Move
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play import forms
from tableside.core.play.actions import command
from tableside.core.play.fights import to_guests
from tableside.games.colonist.characters.conditions import STUNNED
from tableside.games.colonist.characters.counts import ACTED, ROUND, ROUND_ELSEWHERE
from tableside.games.colonist.characters.sheet import Colonist, everyone, runs_fight
from tableside.games.colonist.events import ENDING, EVENT
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, icon
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import cached


def number(app: App) -> int:
    return Encounter.of(app.table, Colonist.GAME).round


def is_done(app: App) -> bool:
    """Whether everyone who can has acted."""
    able = [it for it in everyone(app.table) if not (it.state or STUNNED in it.conditions)]
    return bool(able) and all(each.has_acted for each in able)


def _bleeds_here(sheet: Colonist) -> bool:
    return bool(sheet.damage_per_round) and not (sheet.guest or sheet.is_dead)


def end_button(app: App, style: str) -> Node:
    if runs_fight(app.table):
        return button(end(), "End the round", style=style)
    is_needed = any(map(_bleeds_here, everyone(app.table)))
    return is_needed and button(end(), "End the round", "deals the bleeding", style=style)


def condition_buttons(app: App, sheet: Colonist) -> Node:
    """On a phone that runs no fight, the buttons that make a condition tick or run out."""
    if sheet.state or runs_fight(app.table):
        return None
    buttons = []
    if STUNNED in sheet.conditions:
        buttons.append(button(lose_turn(sheet.id), "Lose my turn", style="suggested"))
    if _bleeds_here(sheet) and not sheet.is_nobody:
        damage = f"{sheet.damage_per_round} damage"
        buttons.append(button(end(), "End the round", damage, style="suggested"))
    return h.fragment(*buttons) if buttons else None


@command
def end(app: App) -> App:
    """Each sheet's replay deals its bleeding and, in a fight, ends its stun.

    The unhurt get the fact too, since a correction may yet put an earlier wound on them.
    """
    cast, news = everyone(app.table), to_guests(app, "the round is over")
    if not runs_fight(app.table):
        moves = [each.end_move(ROUND_ELSEWHERE) for each in cast]
        return ENDING.end(app, "End of round", "Round over", moves, news)
    encounter = Encounter.of(app.table, Colonist.GAME)
    moves = [*(each.end_move(ROUND) for each in cast), Move(encounter.id, encounters.ROUND, 1)]
    ended = encounter.round
    return ENDING.end(app, f"End of round {ended}", f"Round {ended + 1}", moves, news)


@command
def lose_turn(app: App, who: str) -> App:
    sheet = app.sheet(who)
    if STUNNED not in sheet.conditions:
        raise GoneError
    return EVENT.record(app, STUNNED, "Turn lost", [Move(who, STUNNED, -1)], sheet)


@cached
def acted_mark(sheet: Vitals) -> Element:
    return h.button(
        ".acted",
        data_do=forms.step_count(sheet.id, ACTED, "-1" if sheet.has_acted else "1"),
        aria_label=f"Has acted: {sheet.title}",
        aria_pressed=str(sheet.has_acted).lower(),
    )[icon("tick")]
