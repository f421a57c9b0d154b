"""Follows the actions of the Colonist game."""

from collections import Counter

from tests.support.referee import checks
from tests.support.referee.checks import D10S, FOOD_TO_COOK, TIERS, AtTheThrow
from tests.support.referee.colonists import (
    BLEEDING,
    BLEEDING_ROUND,
    SCENE_CHECK,
    STUNNED,
    WITNESSED,
)
from tests.support.referee.counts import CLOSED, PAID, SET, Move
from tests.support.referee.rolls import SECOND_THROW
from tests.support.referee.rulings import Dose, Event
from tests.support.referee.scorebook import COLONY
from tests.support.referee.taps import encounter, ended, ending, event, follows, ordered_event

# A missed meal, a bad night, and what the Downed do not witness: a stranger's death, a colonist's,
# and an insulting spree.
_HARDSHIPS = (("stress", 1), ("stress", 1), (WITNESSED, 1), (WITNESSED, 3), (WITNESSED, 1))


def _runs_fight(book, tap):
    return any(book.sheets[key].enemy for key in tap.cast) or bool(
        book[encounter("check")]["started"]
    )


def _colonists(book, tap):
    return [key for key in tap.cast if not (book.sheets[key].enemy or book[key]["dead"])]


def new_check(rolls, tap, roller):
    book, seen = rolls.book, tap.seen
    sheet, has_food = book.sheets.get(roller), book[COLONY]["food"] >= FOOD_TO_COOK
    then = AtTheThrow({}, has_colony=False, has_food=False)
    if seen.is_seat:
        has_colony = book.is_kept(COLONY) and not (sheet and sheet.enemy)
        conditions = book[roller].conditions if sheet else {}
        then = AtTheThrow(conditions, has_colony, has_food, _runs_fight(book, tap))
    check = checks.check(seen, book, roller, then, book[seen.victim]["cover"])
    patient = seen["Patient"]
    return _with_patient(check, tap, patient, book[patient].wounds if patient else ())


def fixed_check(rolls, tap, thrown):
    """Scores are read as they are now, and counts as they stood at the throw."""
    book, seen, then = rolls.book, tap.seen, thrown.then
    then = then._replace(has_colony=then.has_colony or bool(seen["Project"]))
    if checks.work_of(seen) == "cooking" != thrown.work and book.is_kept(COLONY):
        own = sum(it.after - it.before for it in book.deltas(tap.roll) if it.name == "food")
        then = then._replace(has_food=book[COLONY]["food"] - own >= FOOD_TO_COOK)
    cover = thrown.cover
    if seen.has_changed("Cover") and seen["Cover"]:
        cover = seen.number("Cover")
    elif seen.victim != thrown.victim:
        cover = book.before(tap.roll, seen.victim)["cover"] if seen.victim else 0
        rolls.met["fix onto another"] += bool(seen.victim)
    check = checks.check(seen, book, thrown.roller, then, cover)
    patient = tap.arguments[1] if tap.action == "fix_form.tend" else seen["Patient"]
    if not patient and "Patient" not in seen.fields:
        return check._replace(patient=thrown.patient, wounds=thrown.wounds)
    if patient == thrown.patient and not seen.has_changed("Patient"):
        return _with_patient(check, tap, patient, thrown.wounds)
    wounds = book.before(tap.roll, patient).wounds if patient else ()
    return _with_patient(check, tap, patient, wounds)


def _with_patient(check, tap, patient, wounds):
    if not patient:
        return check
    assert Counter(tap.wounds) == Counter(wounds), "the patient had other wounds"
    return check._replace(patient=patient, wounds=tap.wounds)


def _inspiration(who):
    return Move(who, "inspiration", -1, PAID)


@follows("later_steps.push")
def push(rolls, _, key):
    rolls.amend(key, "push", costs=[Move(rolls[key].roller, "stress", 1)])


@follows("later_steps.inspire")
def inspire(rolls, _, key):
    rolls.amend(key, "inspire", costs=[_inspiration(rolls[key].roller)])


@follows("later_steps.take")
def answer(rolls, tap, key, gift):
    """A Twist has given its Inspiration already, and an Edge takes the place of that."""
    who, ruling = rolls[key].roller, rolls[key].last.ruling
    story = "Twist of Fate" if "Twist of Fate" in ruling.reasons else "Complication"
    owed = (gift == "inspiration") - (Move(who, "inspiration", 1) in ruling.moves)
    gains = [Move(who, f"{gift.title()} from {story}", 1)] if gift in ("edge", "bane") else []
    gains += {-1: [_inspiration(who)], 0: [], 1: [Move(who, "inspiration", 1)]}[owed]
    if tap.roll == key:
        rolls.amend(key, "answer", costs=gains)
    else:
        rolls.begin(tap.roll, who, Event(tuple(gains), story), cause=key)


@follows("later_steps.reroll")
def reroll(rolls, _, key, position):
    roll, die = rolls[key], D10S[int(position)]
    costs = [_inspiration(roll.roller)]
    story = [each for each in roll.steps if each.name in ("answer", "Story Die")]
    if die == "Story Die" and story and story[-1].name == "answer":
        # Ruling 5: the old die's gift goes back.
        costs = [*(each._replace(amount=-each.amount) for each in story[-1].costs), *costs]
    rolls.amend(key, die, costs=costs, held={**roll.last.dice, die: ()})


@follows("injuries.injure")
def injure(rolls, tap, key):
    attack = rolls[key]
    assert "injury" in attack.last.ruling.reasons, "an injury was rolled for no reason"
    rolls.begin(tap.roll, attack.roller, checks.Injury(attack.last.terms.victim), cause=key)


@follows("status_panel.add_condition")
def add_condition(rolls, tap, who):
    if tap.value:
        given = Event((Move(who, tap.value, 1),), is_by_hand=True)
        rolls.begin(tap.roll, who, checks.Injury(who) if tap.value == "roll" else given)


@follows("tending_row.be_tended")
def be_tended(rolls, tap, who):
    if tap.value:
        event(rolls, tap, checks.tended(who, rolls.book[who].wounds, TIERS.index(tap.value)))


@follows("medicine.give")
def give_medicine(rolls, tap, who):
    book = rolls.book
    if tap.value:
        is_stocked = book.is_kept(COLONY) and not book.sheets[who].enemy
        assert not book[who]["dead"], "medicine was given to the dead"
        costs = [Move(COLONY, tap.value, -1, PAID)] if is_stocked else []
        rolls.begin(tap.roll, who, Dose(who, "medicine die"), costs)


@follows("initiative.roll", "initiative.start_fight")
def initiative(rolls, tap):
    starts = tap.action.endswith("start_fight") and not _runs_fight(rolls.book, tap)
    assert rolls.unread.pop()[0] == "initiative die"
    event(rolls, tap, [Move(encounter("check"), "started", 1)] if starts else [])


@follows("rounds.end")
def end_round(rolls, tap):
    book = rolls.book
    what = "round" if _runs_fight(book, tap) else BLEEDING_ROUND
    counted = [Move(encounter("check"), "round", 1)] if what == "round" else []
    ordered_event(rolls, tap, [*(ended(book, key, what) for key in tap.cast), *counted])


@follows("rounds.lose_turn")
def lose_turn(rolls, tap, who):
    event(rolls, tap, [Move(who, STUNNED, -1)])


def _scene_over(book, tap):
    return [
        *ending(book, tap, "scene"),
        *([] if tap.cast else [ended(book, "nobody-check", "scene")]),
    ]


@follows("endings.end_scene")
def end_scene(rolls, tap):
    ordered_event(rolls, tap, _scene_over(rolls.book, tap))


@follows("endings.end_day")
def end_day(rolls, tap):
    """Ruling 17: the Meals go round evenly, first to those on this phone."""
    if eaters := int(tap.value or 0):
        eaten = min(2 * eaters, max(rolls.book[COLONY]["meals"], 0))
        missed = [2 - len(range(at, eaten, eaters)) for at in range(eaters)]
        meals = Move(COLONY, "meals", -eaten), Move(COLONY, "meals", 0, CLOSED)
        _day_over(rolls, tap, missed, *meals, Move(COLONY, "days", 1))


@follows("endings.end_day_told")
def end_day_told(rolls, tap, missed):
    _day_over(rolls, tap, [int(missed)] * len(tap.cast))


def _day_over(rolls, tap, missed, *moves):
    """Ruling 21: the day ends the scene too."""
    book = rolls.book
    here = _colonists(book, tap)
    hungry = (Move(key, "stress", n) for key, n in zip(here, missed, strict=False) if n)
    wounded = (ended(book, key, "day") for key in here)
    ordered_event(rolls, tap, [*moves, *hungry, *wounded, *_scene_over(book, tap)])


@follows("stress.panic")
def panic(rolls, tap, who):
    """A Push's check comes first, then a scene's. With none due, it is one more by choice."""
    counts, push, costs = rolls.book[who], "", []
    assert not counts or counts.is_conscious, "the Downed made a Panic Check"
    assert counts["panic"] or tap.name.startswith("Panic Check d6"), f"{SECOND_THROW}: panic"
    if counts["panic"]:
        push = _unanswered_push(rolls, who)
        costs = [Move(who, "panic", -1, PAID) if push else Move(who, SCENE_CHECK, counts["scenes"])]
        rolls.met[f"panic for a {'push' if push else 'scene'}"] += 1
    rolls.begin(tap.roll, who, checks.Panic(who, counts["stress"]), costs, push)


def _unanswered_push(rolls, who):
    standing = (key for key in rolls.book.rolls_on(who) if key in rolls and rolls[key].stands)
    for key in reversed([it for it in standing if "panic" in rolls[it].last.ruling.reasons]):
        if all(rolls[each].last.terms.reason != "panic" for each in rolls.followers(key)):
            return key
    return ""


@follows("stress.relieve")
def relieve(rolls, tap, who):
    rolls.begin(tap.roll, who, checks.Relief(who), [_inspiration(who)])


@follows("stress.end_break")
def end_break(rolls, tap, who):
    event(rolls, tap, [Move(who, "stress", 0, SET)])


@follows("gifts.give")
def give(rolls, tap, who, source):
    if taker := tap.value:
        sides = {getattr(rolls.book.sheets.get(key), "enemy", False) for key in (who, taker)}
        gift = Move(taker, f"{'Edge' if len(sides) == 1 else 'Bane'} from {source}", 1)
        rolls.begin(tap.roll, who, Event((gift,)), [] if source == "Aid" else [_inspiration(who)])


@follows("hardships.suffer")
def suffer(rolls, tap, number):
    included = (key for key in _colonists(rolls.book, tap) if key in tap.seen["Ticked"])
    event(rolls, tap, (Move(key, *_HARDSHIPS[int(number)]) for key in included))


@follows("hardships.suffer_alone")
def suffer_alone(rolls, tap, who):
    if tap.value:
        event(rolls, tap, [Move(who, *_HARDSHIPS[int(tap.value)])])


@follows("hardships.mourn")
def mourn(rolls, tap, who):
    """The Stress for a death closes whatever may have caused it."""
    closing = (Move(who, name, 0, CLOSED) for name in ("dead", "hp", BLEEDING, "round"))
    event(rolls, tap, [*(Move(key, WITNESSED, 3) for key in _colonists(rolls.book, tap)), *closing])


@follows("hardships.insult")
def insult(rolls, tap, who):
    event(
        rolls, tap, (Move(key, WITNESSED, 1) for key in _colonists(rolls.book, tap) if key != who)
    )


@follows("called_work.gather", "called_work.build")
def bank(rolls, tap, work, tier):
    work = work.replace("shooting", "hunt")
    food = [Move(COLONY, "food", -FOOD_TO_COOK, PAID)] if work == "cooking" else []
    event(rolls, tap, [*food, *checks.banked(rolls.book, work, work, TIERS.index(tier))])
