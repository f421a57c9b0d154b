"""An Edge or a Bane for somebody's next check, from Aid or from Inspiration."""

from tableside.core.model.facts import Move
from tableside.core.model.log import Message
from tableside.core.model.state import App, Control
from tableside.core.play import dispatch
from tableside.core.play.actions import field_command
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
    can_inspire = bool(gifts) and giver.inspiration > 0
    return [
        bool(allies) and action_list(give(giver.id, AID), "Aid", allies, prompt="Give an Edge to…"),
        can_inspire and action_list(give(giver.id, INSPIRED), "Spend Inspiration", gifts),
    ]


def own_edge(who: str) -> Control:
    return dispatch.fill(give(who, INSPIRED), who)


@field_command
def give(app: App, value: str, who: str, source: str) -> App:
    """An ally gets an Edge, and a foe a Bane."""
    if not value:
        return app
    giver, taker = app.sheet_as(Colonist, who), app.sheet(value)
    gift = NextCheck.EDGE if taker.is_enemy == giver.is_enemy else NextCheck.BANE
    costs = [spend_inspiration(giver)] if source == INSPIRED else []
    label = gift.given_by(source)
    moves = [*costs, Move(taker.id, label, 1)]
    told = [Message(taker.title, 1, gift.title(), ("on the next check",))] if taker.guest else []
    return EVENT.record(app, label, f"{gift.title()} for {taker.title}", moves, giver, told)
