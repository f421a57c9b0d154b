"""The rounds of a fight. Nothing is enforced, and a table may ignore them."""

from tableside.core.model.caches import cache_last
from tableside.core.model.facts import Move, Verb
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play import forms
from tableside.core.play.actions import command
from tableside.games.colonist.characters.conditions import STUNNED
from tableside.games.colonist.characters.sheet import (
    ACTED,
    MOURNED,
    ROUND,
    STRESS,
    Colonist,
    colonists,
    everyone,
)
from tableside.games.colonist.work.events import EVENT
from tableside.rules.colonist.panic import DEATH_STRESS
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, icon
from tableside.ui.drawing.html import Node


@cache_last
def is_on(app: App) -> bool:
    return any(each.enemy or each.damage_a_round for each in everyone(app.table))


def number(app: App) -> int:
    return max((each.value(ROUND) for each in everyone(app.table)), default=0) + 1


def is_done(app: App) -> bool:
    """Whether everyone who can has acted."""
    able = [
        each for each in everyone(app.table) if not (each.state_label or STUNNED in each.conditions)
    ]
    return bool(able) and all(each.has_acted for each in able)


def end_button(app: App) -> Node:
    return is_on(app) and button(end(), "End the round", f"round {number(app)}", style="push")


@command
def end(app: App) -> App:
    """Each sheet's replay deals its bleeding and ends its stun.

    The unhurt get the fact too, since a correction may yet put an earlier wound on them.
    """
    ended = number(app)
    moves = [Move(each.id, ROUND, ended, Verb.SET) for each in everyone(app.table)]
    return EVENT.record(app, f"End of round {ended}", f"Round {ended + 1}", moves)


def acted_mark(who: str, name: str, *, has_acted: bool) -> h.Element:
    return h.button(
        ".square.acted",
        data_do=forms.step(who, ACTED, "-1" if has_acted else "1"),
        aria_label=f"Has acted: {name}",
        aria_pressed=str(has_acted).lower(),
    )[icon("tick")]


def mourning_button(app: App) -> Node:
    """Offers the Stress of a colonist's death to the others, until it is taken."""
    dead = next((each for each in everyone(app.table) if each.is_unmourned), None)
    if not (dead and colonists(app.table)):
        return None
    return button(mourn(dead.id), f"+{DEATH_STRESS} Stress", f"{dead.title} died", style="alarm")


@command
def mourn(app: App, who: str) -> App:
    dead = app.table.require(who, Colonist)
    if not dead.is_unmourned:
        raise GoneError
    moves = [Move(each.id, STRESS, DEATH_STRESS) for each in colonists(app.table)]
    moves.append(Move(who, MOURNED, 1))
    return EVENT.record(app, f"The death of {dead.title}", f"+{DEATH_STRESS} Stress", moves)
