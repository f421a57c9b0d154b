"""What the referee is told of a tap, and the list of the functions that follow each action."""

from typing import NamedTuple

from tests.support.referee.colonists import threshold
from tests.support.referee.counts import CLOSED, ENDED, Move
from tests.support.referee.rulings import Event

# By the module and the name of each action that can move a count or throw a die.
FOLLOWERS = {}


class Tap(NamedTuple):
    """A control that was used and not refused."""

    action: str
    arguments: tuple
    # The control's name on screen, and the value that it was given.
    name: str
    value: str | None
    # Each die that it threw, as its name and its face.
    dice: list
    # The screen that it was made on.
    seen: object
    # The game on screen, and the ids of its cast, in the order that they joined.
    game: str
    cast: tuple
    # The id of the roll that it began or changed, and those of any that came with that one.
    roll: str
    sequels: tuple
    # The id of the contest that the roll is part of, and of those who took part in a group check.
    tracker: str
    members: tuple
    # Those who were picked on the pad, and a patient's wounds, each in the order that was picked.
    victims: tuple
    wounds: tuple


def follows(*actions):
    """Register a function of the rolls, the tap and the action's arguments."""

    def register(function):
        FOLLOWERS.update(dict.fromkeys(actions, function))
        return function

    return register


def encounter(game):
    return f"{game}-encounter"


def event(rolls, tap, moves, roller=""):
    rolls.begin(tap.roll, roller, Event(tuple(moves)))


def ordered_event(rolls, tap, moves):
    """Turns and endings are undone newest first."""
    event(rolls, tap, [*moves, Move(encounter(tap.game), "turn", 0, CLOSED)])


def ended(book, who, what):
    """A colonist's threshold goes with the ending, so a later trait changes no earlier scene."""
    sheet = book.sheets.get(who)
    amount = threshold(sheet) if sheet and sheet.KIND == "colonist" else 1
    return Move(who, what, 0 if book.is_guest(who) else amount, ENDED)


def ending(book, tap, what):
    """A fight or a scene ends for all in play, and for any who left it midway."""
    kept = (key for key, it in book.sheets.items() if getattr(it, "GAME", "") == tap.game)
    left = (key for key in kept if book.is_kept(key) and book[key].is_in_a_fight)
    return [
        ended(book, key, what) for key in dict.fromkeys((*tap.cast, *left, encounter(tap.game)))
    ]
