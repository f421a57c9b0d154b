"""Follows the actions of the pool game, and keeps its turn order."""

from tests.support.referee import pools
from tests.support.referee.adventurers import NO_INITIATIVE, TURN_ORDER, rated
from tests.support.referee.counts import CLOSED, SET, Move
from tests.support.referee.rulings import Dose, Event
from tests.support.referee.taps import encounter, ended, ending, event, follows, ordered_event

FIGHT = encounter("pool")


def order(book, cast):
    """Those who are in the fight, from first to last. Ruling 9 settles ties."""
    fighters = (key for key in cast if book[key]["initiative"] != NO_INITIATIVE)
    return sorted(fighters, key=lambda key: _place(book, key))


def _place(book, key):
    return [-book[key][name] for name in ("initiative", "tie_rank", "initiative_dice")]


def whose_turn(book, cast):
    """Until the first turn is passed on, it goes to the highest total."""
    fighters, number = order(book, cast), book[FIGHT]["turn"] + 1
    first = fighters[0] if fighters and number == 1 else ""
    return next((key for key in fighters if book[key]["turn"] == number), first)


def runs_fight(book, cast):
    return any(book.sheets[key].monster for key in cast) or bool(order(book, cast))


def start_fight(book, cast):
    """A new fight keeps nothing of one that nobody ended."""
    if order(book, cast):
        return
    sheets = (key for key, it in book.sheets.items() if it.KIND == "adventurer" and not it.deleted)
    counts = [
        (FIGHT, "round"),
        (FIGHT, "turn"),
        *((key, it) for key in sheets for it in TURN_ORDER),
    ]
    for key, name in counts:
        if book[key][name] != (start := NO_INITIATIVE if name == "initiative" else 0):
            book.edit(Move(key, name, start, SET))


@follows("fight.roll_initiative")
def roll_initiative(rolls, tap):
    book = rolls.book
    start_fight(book, tap.cast)
    waiting = (key for key in tap.cast if book[key]["initiative"] == NO_INITIATIVE)
    names, throwers = iter(dict(tap.dice)), []
    for key in (key for key in waiting if book[key].can_act and not book.is_guest(key)):
        size = pools.initiative_dice(book, book.sheets[key])
        throwers.append((key, next(names, "d6") if size else "", size))
    rolls.begin(tap.roll, "", pools.Initiative(tuple(throwers)))


@follows("fight_view.take_called", "fight_view.leave_out")
def call_total(rolls, tap, who):
    book, total = rolls.book, int(tap.value or NO_INITIATIVE)
    start_fight(book, tap.cast)
    is_first = whose_turn(book, tap.cast) == who and not (book[FIGHT]["turn"] or book[who]["turn"])
    if is_first and NO_INITIATIVE < total < book[who]["initiative"]:
        # Whoever lowers their total in the first turn delays, and so keeps that turn.
        book.edit(Move(who, "turn", 1, SET))
    book.edit(Move(who, "initiative", total, SET))
    book.edit(Move(who, "tie_rank", 0, SET))
    if total == NO_INITIATIVE:
        book.edit(Move(who, "left_out", 1, SET))


@follows("fight.move_up")
def move_up(rolls, tap, who):
    book = rolls.book
    tied = [it for it in order(book, tap.cast) if book[it]["initiative"] == book[who]["initiative"]]
    tied.insert(tied.index(who) - 1, tied.pop(tied.index(who)))
    for at, key in enumerate(tied):
        book.edit(Move(key, "tie_rank", len(tied) - at, SET))


@follows("turns.next_turn")
def next_turn(rolls, tap):
    """Ruling 12: everyone who can act has one turn in a round, whatever happens to the totals."""
    book, moves = rolls.book, [Move(FIGHT, "turn", 1)]
    now, this_round = whose_turn(book, tap.cast), book[FIGHT]["round"] + 1
    able = [key for key in order(book, tap.cast) if book[key].can_act]
    unplayed = (key for key in able if book[key]["round"] != this_round or book[key]["delayed"])
    waiting = [key for key in unplayed if key != now]
    who, its_round = (waiting[0], this_round) if waiting else (able[0], this_round + 1)
    if now and book[now]["round"] != this_round:
        moves.append(Move(now, "round", this_round, SET))
    has_lowered = now and book[now]["initiative"] < book[now]["turn_total"]
    if has_lowered and waiting and _place(book, who) < _place(book, now):
        moves.append(Move(now, "delayed", 1, SET))
        rolls.met["delay"] += 1
    elif now:
        moves.append(ended(book, now, "turn"))
    moves += Move(who, "turn", book[FIGHT]["turn"] + 2, SET), Move(who, "delayed", 0, SET)
    if book[who]["round"] != its_round:
        moves.append(Move(who, "round", its_round, SET))
    ordered_event(rolls, tap, moves if waiting else [*moves, Move(FIGHT, "round", 1)])


@follows("turns.previous_turn")
def previous_turn(rolls, _):
    lines = reversed(rolls.book.pages[FIGHT].lines)
    turn = next(it.roll for it in lines if any(each.verb == CLOSED for each in it.moves))
    rolls.undo(turn, is_whole=True)


@follows("turns.my_turn")
def my_turn(rolls, tap, who):
    ordered_event(rolls, tap, [Move(who, "round", 1)])


@follows("fight.end")
def end_fight(rolls, tap):
    ordered_event(rolls, tap, ending(rolls.book, tap, "fight"))


@follows("damage.deal")
def deal(rolls, tap, key):
    attack = rolls[key].last.terms
    rolls.begin(tap.roll, attack.roller, pools.promised_damage(tap.name, attack), cause=key)


@follows("damage.deal_typed")
def deal_typed(rolls, tap, key):
    attack = rolls[key].last.terms
    extra, luck, soak = map(tap.seen.number, ("Extra damage dice", "LUC", "SOAK for this hit"))
    size = max(int(tap.value.removesuffix("d6")) + attack.traded + extra, 1)
    damage = pools.Damage(attack.roller, size, 0, luck, soak, attack.victim)
    rolls.begin(tap.roll, attack.roller, damage, cause=key)


@follows("conditions.give_named", "conditions.give_listed")
def give_condition(rolls, tap, who, cause):
    """One that a critical has given stands while that attack is a critical on this victim."""
    if tap.value:
        typed = tap.value.partition(" ")[2] if tap.action.endswith("listed") else tap.value
        known = (each.name for each in rolls.book.sheets[who].afflictions)
        name = next(each for each in known if each.casefold() == typed.casefold())
        given = Event((Move(who, name, 1),), ("condition", who), is_by_hand=True)
        rolls.begin(tap.roll, who, given, cause=cause.removeprefix("-"))


@follows("status.take_first_aid")
def take_first_aid(rolls, tap, who):
    event(rolls, tap, [Move(who, "halted", 1)])


@follows("rest.take")
def rest(rolls, tap, who):
    rolls.begin(tap.roll, who, Dose(who, "d6", rated(rolls.book.sheets[who].attributes["end"])))


@follows("luck.refill")
def refill(rolls, tap, who):
    event(rolls, tap, [Move(who, "luck", rolls.book[who].highest("luck"), SET)])


@follows("countdown.roll_death")
def roll_death(rolls, tap, who):
    dice = rolls.book[who]["death_dice"]
    rolls.begin(tap.roll, who, pools.Countdown(who, "death_dice", dice, "slow"))


@follows("countdown.take_turn")
def take_turn(rolls, tap, key):
    book = rolls.book
    turn = pools.Countdown(key, "left", book[key]["left"], book.sheets[key].terms.speed)
    rolls.begin(tap.roll, "", turn)
