"""An Edge or a Bane for somebody's next check, from Aid or from Inspiration."""

from tableside.core.model.facts import Move
from tableside.core.model.log import Message
from tableside.core.model.state import App
from tableside.core.play.actions import command, field_command
from tableside.games.colonist.characters.conditions import AID, INSPIRED, NextCheck
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.later_steps import spend_inspiration
from tableside.games.colonist.events import EVENT
from tableside.ui.drawing.controls import action_list
from tableside.ui.drawing.html import Node


def fields(app: App, giver: Colonist) -> list[Node]:
    others = [each for each in app.cast if each.id != giver.id and not each.is_dead]
    allies = tuple((each.id, each.title) for each in others if each.is_enemy == giver.is_enemy)
    gifts = tuple(
        (each.id, f"{'A Bane' if each.is_enemy else 'An Edge'} for {each.title}") for each in others
    )
    return [
        bool(allies) and action_list(aid(giver.id), "Aid", allies, prompt="Give an Edge to…"),
        bool(gifts and giver.inspiration > 0)
        and action_list(inspire(giver.id), "Spend Inspiration", gifts),
    ]


def _given(app: App, who: str, to: str, source: str, *, costs_inspiration: bool) -> App:
    giver, taker = app.sheet_as(Colonist, who), app.sheet(to)
    gift = NextCheck.EDGE if taker.is_enemy == giver.is_enemy else NextCheck.BANE
    costs = [spend_inspiration(giver)] if costs_inspiration else []
    label = gift.given_by(source)
    moves = [*costs, Move(taker.id, label, 1)]
    messages = (
        [Message(taker.title, 1, gift.title(), ("on the next check",))] if taker.guest else []
    )
    return EVENT.record(app, label, f"{gift.title()} for {taker.title}", moves, giver, messages)


@field_command
def aid(app: App, value: str, who: str) -> App:
    return _given(app, who, value, AID, costs_inspiration=False) if value else app


@field_command
def inspire(app: App, value: str, who: str) -> App:
    return _given(app, who, value, INSPIRED, costs_inspiration=True) if value else app


@command
def buy_edge(app: App, who: str) -> App:
    return inspire.run(app, who, who)
