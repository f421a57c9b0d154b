"""Each of the state machine's checks catches a fault that is planted for it.

A fault takes the place of one function of the app, and is handed the `right` one.
"""

# A fault keeps the signature of the function that it replaces.
# ruff: noqa: ARG001

from functools import cached_property

import pytest

from tableside.core.model import ledger
from tableside.core.model.casts import in_play
from tableside.core.model.counts import Counted
from tableside.core.model.encounters import ROUND, Encounter
from tableside.core.model.facts import Replay, Verb
from tableside.core.model.seats import Seat
from tableside.core.model.table import Table
from tableside.core.model.versions import Versioned
from tableside.core.play import (
    arrival,
    cast,
    conditions,
    fights,
    forms,
    harm,
    roll_steps,
    rolling,
    routes,
)
from tableside.games.colonist.characters import counts, sheet
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.games.colonist.combat import injuries, medicine
from tableside.games.colonist.morale import endings
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import turns
from tableside.games.woin.contests import scored
from tableside.games.woin.pools.pool_kind import PoolKind
from tableside.rules.colonist import CheckResult
from tableside.rules.dice import Die
from tableside.rules.fields import InputError
from tableside.storage.moving import comparing
from tableside.storage.moving.merging import Plan
from tableside.storage.saving import drafts
from tableside.ui.rolls import bar
from tests.support.machine.table_play import play

# Play stops at the first failure, so this limit is only a margin.
MOST_EVENINGS = 20
FAULTS = []


def fault(owner, name, routines, complaint):
    """Plant a function as `owner.name`. These routines must then end in this complaint."""

    def register(faulty):
        FAULTS.append(pytest.param(owner, name, faulty, routines, complaint, id=faulty.__name__))
        return faulty

    return register


# What a tap may change, and what the screen then shows.


@fault(ColonistSeat, "setup", "attack", "the roll left the sheet|the roll is wrong")
def rolls_the_first_sheet(right, seat, table, own, call):
    return right(seat, table, next(iter(in_play(table, own.GAME)), own), call)


@fault(ColonistSeat, "setup", "work", "the roll left the sheet")
def raises_an_attribute_as_if_by_hand(right, seat, table, own, call):
    return right(seat.but(edits={**seat.edits, "attribute": 5}), table, own, call)


@fault(forms.set_field, "run", "edit_a_sheet", "changed what it does not name")
def edits_whoever_is_in_use(right, app, value, key, name):
    return right(app, value, app.character.id if app.table.find(key, Colonist) else key, name)


@fault(harm.take_damage, "run", "call_a_hit_and_fix_it", "put another in use")
def turns_away_after_a_hit(right, app, *arguments):
    return right(app, *arguments).using(app.cast[-1])


@fault(cast.choose, "run", "switch_away_and_back", "switching changed something")
def forgets_a_result_on_a_switch(right, app, who):
    if app.table.find(Seat.id_for(who), ColonistSeat) and app.character.id != who:
        app = app.put(app.seat(app.sheet(who)).but(last_roll=""))
    return right(app, who)


@fault(arrival, "opened", "work reload", "a reload lost the result")
def starts_on_the_menu(right, app, *address):
    return right(app, "#dice") if app.table.log else right(app, *address)


@fault(routes, "visit", "work", "an address changed a record")
def heals_on_a_visit(right, app, *address):
    return right(app.put(*(each.moved_by_hand("hp", 1) for each in app.cast)), *address)


@fault(routes, "visit", "work", "an address changed a roll")
def renames_a_roll_on_a_visit(right, app, *address):
    renamed = (each.but(who="Nobody") for each in app.table.entries)
    return right(app._replace(table=app.table.logged(*renamed)), *address)


@fault(routes, "visit", "open_a_link_and_roll", "an address threw a roll")
def rolls_on_a_visit(right, app, *address):
    app = right(app, *address)
    is_a_link = address[0].startswith("#pool?") and not app.alert
    rolled = rolling.roll.run(app, forms.on_screen(app).id) if is_a_link else app
    return app._replace(table=app.table.logged(*rolled.table.entries))


@fault(bar, "sheet_hooks", "work", "the strip has other hit points")
def shows_everyone_unhurt(right, member):
    return {**right(member), "data_hp": member.most_hp}


@fault(bar, "group", "take_turns attack", "the strip is out of order")
def draws_the_strip_backwards(right, tag, *parts):
    return right(tag, *reversed(parts))


@fault(Table, "logged", "work", "the roll is another's")
def logs_a_roll_under_one_name(right, table, *entries):
    return right(table, *(each.but(who="Ada") for each in entries))


@fault(ledger, "changes", "undo_the_first_of_two_hits", "a card disagrees with its sheet")
def shows_a_card_as_it_was_thrown(right, table, entry):
    return entry.changes


@fault(harm, "as_healed", "give_medicine", "wrong healing")
def claims_healing_past_the_maximum(right, card, resolved):
    return card


@fault(scored._Contest, "final_card", "contest think_again", "a wrong score")
def keeps_a_score_as_it_was_thrown(right, kind, card, result, resolved):
    return card


# Counts, and Undo.


@fault(Replay, "apply", "spend_inspiration", "a payment did not lower")
def lets_a_payment_come_free(right, replay, fact):
    right(replay, fact._replace(amount=0) if fact.verb is Verb.PAID else fact)


@fault(Counted, "folded", "work", "of Stockpile is")
def folds_without_the_oldest_fact(right, record, kept=0):
    is_colony = kept and record.KIND == "colony"
    return right(record.but(facts=record.facts[1:]) if is_colony else record, kept)


@fault(Counted, "before", "fix_onto_someone_who_has_changed", "the roll is wrong")
def reads_cover_as_it_is_now(right, record, entry):
    return record


@fault(sheet, "effects_of", "attack_with_injuries", "the roll is wrong")
def does_not_stack_injuries(right, held):
    return right(dict.fromkeys(held, 1))


@fault(Colonist, "wounds", "correct_a_hit", "the patient had other wounds")
def tends_one_wound_of_a_kind(right, patient):
    return list(dict.fromkeys(right(patient)))


@fault(ledger, "posted", "work", "Undo did not restore")
def keeps_the_cost_of_an_undone_roll(right, table, entry):
    return table.logged(entry) if entry.undone else right(table, entry)


@fault(roll_steps, "undo", "work", "Undo was refused")
def refuses_every_undo(right, app, entry):
    raise InputError("Too late.")


@fault(ledger, "why_closed", "work", "a new roll is closed")
def closes_a_roll_at_once(right, table, entry):
    return "This roll is closed."


@fault(ledger, "closer_of", "end_a_day_of_work", "though a later one relies on it")
def lets_eaten_meals_be_undone(right, table, entry):
    return ""


# A thrown die always counts, and none is thrown twice.


@fault(CheckResult, "push", "attack", "drew a die and then refused")
def refuses_a_high_push(right, result, source):
    if (pushed := right(result, source)).push_face > 3:
        raise InputError("A later step stands in the way.")
    return pushed


@fault(PoolKind, "fix", "drop_dice_and_want_them_back", "a second throw: rolling.fix")
def throws_dropped_dice_anew(right, kind, earlier, setup, source):
    return right(kind, earlier[-1:], setup, source)


@fault(roll_steps, "undo", "try_for_a_second_throw", "a second throw: (injury|damage)")
def drops_follow_ups_with_one_step(right, app, entry):
    app = right(app, entry)
    if (entry := app.table.log[entry.id]).undone or not entry.follow_ups:
        return app
    return app._replace(table=app.table.logged(entry.but(follow_ups=())))


@fault(injuries, "after_hit", "call_a_hit_and_fix_it", "a second throw: the injury of a called")
def injures_again_on_a_fix(right, app, hit):
    return right(app, hit.but(follow_ups=()))


@fault(
    roll_steps, "_log_new_entry", "pass_an_injury_round", "a second throw: the injury of a called"
)
def gives_up_every_lapsed_follow_up(right, app, step, throw, parent):
    for each in app.table.follow_ups(parent) if parent else ():
        if each.is_void:
            app = app._replace(table=ledger.posted(app.table, each.undone_from(each.standing[0])))
    return right(app, step, throw, parent)


@fault(Colonist, "panic", "panic_after_a_scene", "a second throw: panic")
def goes_on_offering_a_panic_check(right, colonist):
    return any(each.name in (counts.PANIC, counts.SCENE_CHECK) for each in colonist.facts)


@fault(counts, "_count_scene_check", "panic_after_a_scene", "the panic of .* is 1, not 0")
def forgets_the_check_of_an_undone_scene(right, replay, source, scene):
    right(replay, source, 0)


@fault(injuries, "is_owed", "attack", "an injury was rolled for no reason")
def injures_on_any_hit(right, app, attack, result):
    return not attack.follow_ups


@fault(PoolKind, "fix", "drop_dice_and_want_them_back", "threw too few")
def makes_up_the_dice_of_a_fix(right, kind, earlier, setup, source):
    return right(kind, earlier, setup, lambda _: 1)


@fault(type(conditions.CONDITION_CHANGE), "following", "try_for_a_second_throw", "the Burning of")
def keeps_a_condition_whose_critical_is_gone(right, kind, table, intent, was, cause):
    return intent


# Initiative and turns.


@fault(Adventurer, "turn_order", "take_turns", "the turn order is wrong")
def puts_the_lowest_total_first(right, fighter):
    return tuple(-each for each in right(fighter))


@fault(turns, "_waiting", "take_turns", "the (hp of|round of|turn is another's)")
def skips_whoever_is_above_a_changed_total(right, table, now):
    return [each for each in right(table, now) if not now or each.turn_order > now.turn_order]


@fault(turns, "active", "take_turns", "the turn is another's")
def starts_with_the_last_in_the_order(right, table):
    return turns.order(table)[-1] if turns.is_first(table) and right(table) else right(table)


@fault(turns, "shown", "take_turns", "the turn is not shown")
def stays_on_the_last_turn(right, app):
    return app


@fault(Encounter, "apply", "take_turns", "the round of The fight")
def stays_in_the_first_round(right, encounter, replay, fact):
    right(encounter, replay, fact._replace(amount=0) if fact.name == ROUND else fact)


@fault(turns.previous_turn, "run", "take_turns", "the hp of")
def keeps_the_damage_of_a_turn_that_is_taken_back(right, app):
    after = right(app)
    return after.put(*(it.set_by_hand("hp", app.sheet(it.id).value("hp")) for it in after.cast[:1]))


# Medicine, Panic Checks and endings.


@fault(type(medicine.MEDICINE), "costs", "give_medicine", "a payment did not lower")
def gives_medicine_for_nothing(right, kind, table, intent):
    return []


@fault(Colonist, "is_dead", "give_medicine_to_the_dead", "medicine was given to the dead")
def takes_the_dead_for_patients(right, colonist):
    return False


@fault(Colonist, "state", "panic_while_downed", "the Downed made a Panic Check")
def takes_the_downed_for_awake(right, colonist):
    return ""


@fault(counts, "_end_scene", "panic_after_a_scene", "the panic of")
def ends_a_scene_with_no_panic_check(right, replay, source, threshold):
    right(replay, source, 0)


@fault(fights, "ending_moves", "take_turns", "the initiative of")
def ends_a_fight_for_all_but_one(right, app, end):
    return right(app, end)[1:]


@fault(endings, "_scene_over", "end_a_day_of_work", "the (cover|acted|panic) of")
def ends_a_day_and_not_its_scene(right, app):
    return []


# Refusals.


@fault(drafts, "perform", "be_refused give_medicine", "a refusal lasted")
def tries_any_refused_value_again(right, *arguments, is_typed=False):
    return right(*arguments, is_typed=True)


@fault(rolling, "require_valid_fields", "be_refused", "a roll went past refused text")
def rolls_past_refused_text(right, app):
    return app


@fault(rolling, "require_valid_fields", "be_refused", "the roll after a refusal wasted a die")
def looks_at_the_fields_after_the_throw(right, app):
    if app.refused_text:
        Die("d6", 6).throws(1, app.dice_input.source)
    return right(app)


@fault(drafts, "perform", "be_refused", "a refusal changed a record")
def hurts_on_a_refusal(right, *arguments, **named):
    app = right(*arguments, **named)
    return app.put(app.character.moved_by_hand("hp", -1)) if app.alert else app


@fault(roll_steps, "require_open", "attack", "was offered and then refused")
def refuses_every_later_step(right, app, entry):
    raise InputError("A later step stands in the way.")


# Two phones.


@fault(Versioned, "continues", "play_on_both_phones", "an import lost a change to (?!a roll)")
def takes_any_copy_for_a_later_one(right, record, other):
    return True


@fault(Versioned, "continues", "play_on_both_phones", "an import left a later copy out")
def takes_no_copy_for_a_later_one(right, record, other):
    return False


@fault(Plan, "_later_rolls", "play_on_both_phones", "an import lost a change to a roll")
def takes_their_copy_of_every_roll(right, plan, table):
    return (plan.entry(key) for key in table.log if key in plan.contents.rolls)


@fault(ledger, "_is_open", "play_on_both_phones", "an open roll disagrees with its sheet")
def leaves_open_a_roll_on_another_copy(right, table, entry):
    return True


@fault(comparing, "_is_gms", "send_removals_to_and_fro", "a removal or a return did not travel")
def lets_no_removal_travel(right, record):
    return False


@fault(comparing, "_is_gms", "send_removals_to_and_fro", "an import removed a player's own")
def lets_every_removal_travel(right, record):
    return True


@fault(Plan, "_with", "send_removals_to_and_fro", "an import moved what had changed here")
def puts_in_play_whoever_is_so_there(right, plan, table, found):
    table = right(plan, table, found)
    return table if found.added else plan._put_in_play(table, table.get(found.ours), found)


@fault(Plan, "merged", "import_a_character", "an import changed others")
def heals_everyone_on_an_import(right, plan, home, new_rolls):
    healed = (each.moved_by_hand("hp", 1) for each in in_play(home, "check"))
    return right(plan, home.put(*healed), new_rolls)


@fault(Plan, "merged", "import_a_character", "an import put another in use")
def uses_the_last_in_play_after_an_import(right, plan, home, new_rolls):
    table = right(plan, home, new_rolls)
    return table.put(table.selection.but(in_use={"check": in_play(table, "check")[-1].id}))


def plant(monkeypatch, owner, name, faulty):
    right = getattr(owner, name)
    if isinstance(right, property | cached_property):
        read = right.fget if isinstance(right, property) else right.func
        monkeypatch.setattr(owner, name, property(lambda self: faulty(read, self)))
    else:
        monkeypatch.setattr(owner, name, lambda *given, **named: faulty(right, *given, **named))


def play_evenings(routines):
    for seed in range(1, MOST_EVENINGS + 1):
        play(routines, seed, length=10)


@pytest.mark.parametrize(("owner", "name", "faulty", "routines", "complaint"), FAULTS)
def test_a_planted_fault_is_caught(monkeypatch, owner, name, faulty, routines, complaint):
    plant(monkeypatch, owner, name, faulty)
    with pytest.raises(AssertionError, match=complaint):
        play_evenings(routines)
