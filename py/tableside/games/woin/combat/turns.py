"""Whose turn it is, and passing it on. Everyone who can act has one turn in a round (ruling 12).

A turn is an event that writes to the encounter and to two sheets: that of whoever's turn ends, and
that of whoever's begins. Each sheet's replay works out what its conditions then do.
"""

from collections.abc import Iterator

from tableside.core.model import encounters, ledger
from tableside.core.model.caches import cache_last
from tableside.core.model.characters import HP
from tableside.core.model.conditions import End
from tableside.core.model.encounters import Encounter
from tableside.core.model.facts import Move, Verb
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import cast, harm, roll_steps, rolling, words
from tableside.core.play.actions import command
from tableside.core.play.cards import Card
from tableside.core.play.events import PlainEvent, PlainEventKind
from tableside.games.woin.characters.counts import (
    DELAYED,
    FIRST_AID,
    INITIATIVE,
    ROUND,
    TURN,
    TURN_TOTAL,
)
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.rules.fields import InputError


class _Turn(PlainEventKind):
    name = "turn"
    is_ordered = True
    is_routine = True

    def final_card(self, card: Card, result: None, resolved: ResolvedEntry) -> Card:
        hurt = [each.record for each in resolved.changes if each.name == HP]
        return card._replace(
            aftermath=tuple(aftermath(resolved, who) for who in hurt),
            heading=PlainEvent(**resolved.entry.current.setup).title,
            is_harm=resolved.entry.subject in hurt,
        )


NEW_TURN = _Turn()


def aftermath(resolved: ResolvedEntry, victim: str = "") -> str:
    """What a loss of HEALTH means for its victim, where the numbers do not say it."""
    # Only a player's character needs first aid. A monster is simply down (ruling 8).
    return harm.aftermath(
        resolved, victim, "dying" if resolved.change(FIRST_AID, victim) else "down"
    )


def encounter(table: Table) -> Encounter:
    return Encounter.of(table, Adventurer.GAME)


@cache_last
def order(table: Table) -> list[Adventurer]:
    """Those who are in the fight, from first to last."""
    return [each for each in adventurers(table) if each.initiative is not None]


def _turn_number(table: Table) -> int:
    return encounter(table).value(encounters.TURN) + 1


def is_first(table: Table) -> bool:
    return _turn_number(table) == 1


@cache_last
def active(table: Table) -> Adventurer | None:
    """Whoever's turn it is. None with no fight, or if they have left it since.

    Totals come from several phones, so until the first turn is passed on it goes to the highest.
    """
    fighters, number = order(table), _turn_number(table)
    first = fighters[0] if fighters and number == 1 else None
    return next((each for each in fighters if each.value(TURN) == number), first)


def keeping_the_turn(table: Table, sheet: Adventurer) -> Adventurer:
    """A sheet whose total is about to be lowered. If it has the first turn, that is a delay too."""
    is_open = is_first(table) and active(table) == sheet and not sheet.is_set(TURN)
    return sheet.set_by_hand(TURN, 1) if is_open else sheet


def _waiting(table: Table, now: Adventurer | None) -> list[Adventurer]:
    """Those who still have a turn to take in this round, apart from `now`."""
    this_round = encounter(table).round
    able = (each for each in order(table) if each.can_act and each is not now)
    return [each for each in able if each.value(ROUND) != this_round or each.value(DELAYED)]


def _leaving(sheet: Adventurer, following: Adventurer | None, this_round: int) -> Iterator[Move]:
    """End a turn, or put it off if its owner has lowered their total past someone who waits."""
    if sheet.value(ROUND) != this_round:
        # The fight's first turn begins only now that it is known whose it was.
        yield Move(sheet.id, ROUND, this_round, Verb.SET)
    has_lowered = sheet.value(INITIATIVE) < sheet.value(TURN_TOTAL)
    if has_lowered and following and following.turn_order < sheet.turn_order:
        yield Move(sheet.id, DELAYED, 1, Verb.SET)
    else:
        yield sheet.end_move(End.TURN)


def _beginning(sheet: Adventurer, number: int, its_round: int) -> Iterator[Move]:
    """Begin a turn, or take up one that was put off, whose conditions have ticked already."""
    yield Move(sheet.id, TURN, number, Verb.SET)
    if sheet.value(ROUND) != its_round:
        yield Move(sheet.id, ROUND, its_round, Verb.SET)
    if sheet.value(DELAYED):
        yield Move(sheet.id, DELAYED, 0, Verb.SET)


@command
def next_turn(app: App) -> App:
    table, fight, now = app.table, encounter(app.table), active(app.table)
    waiting = next(iter(_waiting(table, now)), None)
    if not (sheet := waiting or next((each for each in order(table) if each.can_act), None)):
        raise InputError("Nobody is left to take a turn. End the fight.")
    its_round = fight.round if waiting else fight.round + 1
    moves = [
        *(_leaving(now, waiting, fight.round) if now else ()),
        *_beginning(sheet, _turn_number(table) + 1, its_round),
        Move(fight.id, encounters.TURN, 1),
        *(() if waiting else [Move(fight.id, encounters.ROUND, 1)]),
    ]
    event = PlainEvent(label=f"Round {its_round}", verdict=f"{sheet.title}’s turn")
    app, entry = roll_steps.record(app, NEW_TURN, Intent(sheet, event), moves=moves)
    app = shown(app)
    if not words.is_listed(app.games, ledger.resolve(app.table, entry)):
        return app
    return rolling.announce(app, entry, reminder(app.table))


@command
def previous_turn(app: App) -> App:
    """Undo the newest turn. The rolls that were made in it stay."""
    if is_first(app.table):
        raise InputError("This is the first turn of the fight.")
    if not (key := encounter(app.table).last_step):
        raise InputError("The turn before this one is too old to go back to.")
    app = rolling.undo.run(app, key)
    sheet = active(app.table)
    return shown(app.noting(f"Back to {sheet.title}’s turn.") if sheet else app)


@command
def my_turn(app: App, who: str) -> App:
    """On a phone that runs no fight, do to a character's conditions what their turn would."""
    sheet = app.sheet_as(Adventurer, who)
    return NEW_TURN.record(app, "My turn", f"{sheet.title}’s turn", [Move(who, ROUND, 1)], sheet)


def shown(app: App) -> App:
    """The state with whoever's turn it is in use, or with the board open if they are a guest."""
    if not (sheet := active(app.table)):
        return app
    app = cast.choose.run(app, sheet.id)
    return app.noting(reminder(app.table)) if sheet.guest else app


def reminder(table: Table) -> str:
    """What to say on a guest's turn. It gives no amount, which their own phone deals."""
    if not (sheet := active(table)) or not sheet.guest:
        return ""
    elsewhere, held = f"{sheet.title} rolls on another phone.", ", ".join(sheet.conditions)
    # Only their own phone knows whether a condition has run out since.
    return f"{elsewhere} Remind {sheet.title}: {held}, as last told." if held else elsewhere
