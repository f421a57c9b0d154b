"""Follows a phone tap by tap. The actions that both games have are followed here.

To cover a new action, write a function that `follows` it, here or in its game's module.
"""

from typing import NamedTuple

from tests.support.referee import checks, colonist_taps, pool_taps, pools
from tests.support.referee.counts import SET, Move
from tests.support.referee.rolls import SECOND_THROW
from tests.support.referee.rulings import Event, Ruling, healed, hit
from tests.support.referee.taps import FOLLOWERS, ending, follows, ordered_event


def follow(rolls, tap):
    """Write what the rules say of a tap into the rolls and their scorebook."""
    rolls.start_tap(tap.dice)
    if follower := FOLLOWERS.get(tap.action):
        follower(rolls, tap, *tap.arguments)
    assert not rolls.unread, f"{SECOND_THROW}: {tap.action} threw {rolls.unread} for no reason"


def _terms(rolls, tap, roller, thrown=None):
    """The terms on the form. `thrown` are those of the roll that it fixes."""
    book, seen = rolls.book, tap.seen
    sheet = book.sheets.get(roller) if seen.is_seat or "nobody" not in roller else None
    match seen.kind:
        case "check" if thrown:
            return colonist_taps.fixed_check(rolls, tap, thrown)
        case "check":
            return colonist_taps.new_check(rolls, tap, roller)
        case "pool":
            is_in_a_fight = seen.is_seat and pool_taps.runs_fight(book, tap.cast)
            return pools.pool(seen, book, sheet, thrown, is_in_a_fight=is_in_a_fight)
        case "extended" | "opposed":
            return getattr(pools, seen.kind)(seen, book, sheet, tap.tracker)
        case "group":
            return pools.group(seen, tap.members)
        case "damage":
            numbers = map(seen.number, ("d6", "Bonus", "LUC", "SOAK"))
            return pools.Damage(roller, *numbers, thrown.victim if thrown else "")
        case "countdown":
            return pools.Countdown(tap.tracker, "left", book[tap.tracker]["left"], seen["Speed"])
    return None


@follows("rolling.roll", "tracker_list.advance")
def roll(rolls, tap, _):
    roller = tap.seen.who or ("nobody-check" if tap.seen.kind == "check" else "nobody-pool")
    if not (terms := _terms(rolls, tap, roller)):
        roll_plain_dice(rolls, tap)
        return
    if getattr(terms, "joins_fight", False):
        pool_taps.start_fight(rolls.book, tap.cast)
    rolls.begin(tap.roll, roller, terms)


@follows("plain_dice.throw", "plain_dice.throw_typed")
def roll_plain_dice(rolls, *_):
    """They move nothing."""
    rolls.unread.clear()


@follows("rolling.fix", "fix_form.tend")
def fix(rolls, tap, *_):
    if tap.roll:
        logged = rolls[tap.roll]
        rolls.amend(tap.roll, "fix", _terms(rolls, tap, logged.roller, logged.last.terms))


@follows("rolling.undo")
def undo(rolls, tap, key):
    if key in rolls:
        rolls.undo(key, is_whole=not tap.name.startswith("Undo the"))


class CalledHit(NamedTuple):
    """Damage or healing that was called out. A victim whom a Fix has dropped leaves a blank."""

    amount: int
    victims: tuple
    is_healing: bool
    piercing: int = 0
    is_blunt: bool = False
    is_triumph: bool = False

    def ruling(self, book, tray):
        moves = [move for who in filter(None, self.victims) for move in self._moves(book, who)]
        injured = (at for at, who in enumerate(self.victims) if who and not book.is_guest(who))
        reasons = frozenset(("injury", at) for at in injured if self.is_triumph)
        return Ruling({}, moves, reasons)

    def _moves(self, book, who):
        sheet = book.sheets[who]
        if self.is_healing:
            return healed(book, who, self.amount)
        if sheet.KIND == "adventurer":
            return hit(book, who, max(self.amount - max(sheet.soak - self.piercing, 0), 0))
        protection = sheet.armor, checks.is_tough(sheet)
        attack = checks.Attack(self.amount, self.piercing, self.is_blunt, *protection)
        damage = attack.dealt(checks.TIERS.index("success"))
        return [*hit(book, who, damage), *([Move(who, "cover", -1)] if self.is_triumph else [])]


def _as_on_the_pad(called, seen):
    if called.is_healing:
        return called
    piercing = seen.number("Armor ignored") or seen.number("SOAK ignored")
    ticked = seen["Ticked"]
    return called._replace(
        piercing=piercing, is_blunt="blunt" in ticked, is_triumph="triumph" in ticked
    )


def _roll_injuries(rolls, tap):
    """Each victim of a called Triumph has one injury, whoever a Fix then puts in their place."""
    step = rolls[tap.roll].last
    thrown = {rolls[each].last.terms.reason for each in rolls.followers(tap.roll)}
    owed = sorted(step.ruling.reasons - thrown)
    assert len(tap.sequels) <= len(owed), f"{SECOND_THROW}: the injury of a called hit"
    for key, (_, at) in zip(tap.sequels, owed, strict=True):
        who = step.terms.victims[at]
        rolls.begin(key, who, checks.Injury(who, at), cause=tap.roll)


@follows("harm.take_damage", "harm.heal")
def call_hit(rolls, tap, who):
    called = CalledHit(int(tap.value), tap.victims or (who,), tap.action.endswith("heal"))
    rolls.met["hit on several"] += len(called.victims) > 1
    rolls.begin(tap.roll, "", _as_on_the_pad(called, tap.seen))
    _roll_injuries(rolls, tap)


@follows("harm.fix")
def fix_hit(rolls, tap, key):
    if not tap.roll:
        return
    called = rolls[key].last.terms
    picked = tap.victims or called.victims
    added = [each for each in picked if each not in called.victims]
    kept = [it if it and it in picked else added.pop(0) if added else "" for it in called.victims]
    called = called._replace(amount=int(tap.value or called.amount), victims=(*kept, *added))
    rolls.amend(key, "fix", _as_on_the_pad(called, tap.seen))
    _roll_injuries(rolls, tap)


@follows("conditions.lift")
def lift_condition(rolls, tap, who, name):
    rolls.begin(tap.roll, who, Event((Move(who, name, -1),), is_by_hand=True))


@follows("fights.clear_enemies")
def clear_enemies(rolls, tap):
    ordered_event(rolls, tap, ending(rolls.book, tap, "fight"))


def _is_counted(book, key, name):
    return key in book.sheets and name in book[key].names


@follows("forms.step_count")
def step(rolls, _, key, name, amount):
    if _is_counted(rolls.book, key, name):
        rolls.book.move_by_hand(key, name, int(amount))


@follows("forms.set_field", "countdown.set_left")
def write(rolls, tap, key=None, name="left"):
    book, key = rolls.book, key or tap.tracker
    if _is_counted(book, key, name):
        book.move_by_hand(key, name, int(tap.value or 0) - book[key][name])


@follows("forms.set_count", "status.set_halted")
def declare(rolls, tap, key, name="halted"):
    if _is_counted(rolls.book, key, name):
        rolls.book.edit(Move(key, name, int(tap.value), SET))


@follows("harm.note_hit_points")
def note_hit_points(rolls, tap, who):
    if rolls.book.has_hit_points(who):
        rolls.book.edit(Move(who, "hp", int(tap.value), SET))
    rolls.book.edit(Move(who, "down", int(not rolls.book.has_hit_points(who)), SET))


@follows("harm.note_down")
def note_down(rolls, _, who, is_down):
    name, value = ("hp", 0) if rolls.book.has_hit_points(who) else ("down", int(is_down))
    rolls.book.edit(Move(who, name, value, SET))
