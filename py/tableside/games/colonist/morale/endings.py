"""The end of a scene, and the end of a day, which ends the scene too (ruling 21)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tableside.core.model.characters import MOST_IN_PLAY
from tableside.core.model.conditions import End
from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import Message
from tableside.core.model.records import EMPTY
from tableside.core.model.seats import Seat
from tableside.core.model.state import App
from tableside.core.play import cast, dispatch, fights
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.fights import to_guests
from tableside.games.colonist.characters.counts import DAY, STRESS
from tableside.games.colonist.characters.sheet import Colonist, colonists
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.games.colonist.events import ENDING, together
from tableside.games.colonist.work.colony import COLONY_ID, DAYS, Colony, stockpile
from tableside.rules.colonist import Resource
from tableside.rules.colonist.work import MEALS_A_DAY, meals_missed
from tableside.rules.fields import Integer
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import action_list, button, hint, row
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group

_EATERS = Integer("Colonists who eat", 1, MOST_IN_PLAY)
_SIZES = tuple((n, counted(n, "colonist")) for n in range(_EATERS.low, _EATERS.high + 1))
_MISSED = Integer("Missed Meals", 0, MEALS_A_DAY)


def _scene_over(app: App) -> list[Move]:
    # Someone with no character is in no cast, and still has Stress.
    return [
        *fights.ending_moves(app, End.SCENE),
        *([] if app.cast else [app.nobody.end_move(End.SCENE)]),
    ]


@command
def end_scene(app: App) -> App:
    moves, news = _scene_over(app), to_guests(app, "the scene is over")
    app = cast.with_seats_after_fight(app)
    return ENDING.end(app, "End of scene", "Scene over", moves, news)


def day_button(app: App) -> Node:
    """One tap feeds the colonists in play. A phone that keeps no colony asks about the Meals."""
    if not stockpile(app.table):
        return button(ask_meals(), "End the day")
    eaters = len(colonists(app.table))
    meals = f"takes {Resource.MEALS.counted(eaters * MEALS_A_DAY)}"
    return eaters > 0 and button(dispatch.fill(end_day(), str(eaters)), "End the day", meals)


def eaters_field() -> Node:
    """For a colony with more colonists than are in play."""
    return action_list(end_day(), "End the day for", _SIZES, prompt="How many?")


@field_command
def end_day(app: App, eaters: str) -> App:
    """Ruling 17: the Meals go round evenly. Those who are in play eat first."""
    if not eaters:
        return app
    stock, meals = app.table.require(COLONY_ID, Colony), Resource.MEALS.value
    missed = meals_missed(_EATERS.read(eaters), max(stock.value(meals), 0))
    eaten = len(missed) * MEALS_A_DAY - sum(missed)
    verdict = f"{Resource.MEALS.counted(eaten)} eaten"
    if any(missed):
        verdict += f", {sum(missed)} missed"
    moves = (
        Move(COLONY_ID, meals, -eaten),
        # Who went hungry was worked out from the Meals that there were.
        Move(COLONY_ID, meals, 0, Verb.CLOSED),
        Move(COLONY_ID, DAYS, 1),
    )
    return _day_over(app, f"End of day {stock.day}", verdict, missed, *moves)


@panel
def ask_meals(_: App) -> Group:
    answers = (
        button(end_day_told(str(n)), f"{n or 'None'} missed", f"+{n} Stress" if n else "")
        for n in range(_MISSED.high + 1)
    )
    question = hint(f"Each colonist eats {MEALS_A_DAY} Meals a day. How many did you miss?")
    return frame.panel("End the day", frame.panel_body(question, row(*answers)))


@command
def end_day_told(app: App, meals: str) -> App:
    """End the day on a phone whose Meals are kept on another."""
    missed = _MISSED.read(meals)
    verdict = f"{Resource.MEALS.counted(missed)} missed" if missed else "Day over"
    return _day_over(app, "End of day", verdict, [missed] * len(colonists(app.table)))


def _day_over(app: App, label: str, verdict: str, missed: Sequence[int], *more: Move) -> App:
    """`missed` are the Meals that each eater has missed. Their Stress counts for this scene."""
    here = colonists(app.table)
    hungry = [(each, count) for each, count in zip(here, missed, strict=False) if count]
    moves = [
        *more,
        *(Move(each.id, STRESS, count) for each, count in hungry),
        *(each.end_move(DAY) for each in here),
        *_scene_over(app),
    ]
    messages = [
        *together(_missed(each.title, count) for each, count in hungry if each.guest),
        *_to_others(missed[len(here) :]),
        *to_guests(app, "the day is over"),
    ]
    app = _without_uses(cast.with_seats_after_fight(app), here)
    return ENDING.end(app, label, verdict, moves, messages)


def _missed(to: str, meals: int, *details: str) -> Message:
    return Message(to, meals, "missed Meal" if meals == 1 else "missed Meals", details)


def _to_others(missed: Sequence[int]) -> Iterator[Message]:
    """For the eaters who have no name on this phone."""
    for meals, eaters in Counter(filter(None, missed)).items():
        yield _missed(counted(eaters, "other"), meals, *(["each"] if eaters > 1 else []))


def _without_uses(app: App, sheets: Sequence[Colonist]) -> App:
    """Ruling 19: a hunt ends with the day."""
    seats = (app.table.find(Seat.id_for(each.id), ColonistSeat) for each in sheets)
    return app.put(*(each.but(chosen_uses=EMPTY) for each in seats if each and each.chosen_uses))
