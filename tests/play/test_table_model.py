"""The state machine finds every promise kept, and has put each one to the test."""

import ast
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support import referee
from tests.support.machine.judge import Judge
from tests.support.machine.table_play import ROUTINES, play
from tests.support.referee.taps import FOLLOWERS

FEWEST_EVENINGS, MOST_EVENINGS = 2, 40
CORRECTIONS = ", ".join(
    f"{correction}{sequel} in {game}"
    for correction in ("", "undo after ", "fix after ")
    for sequel in ("a condition", "a round", "tending", "a death")
    for game in ("check", "pool")
)


class Theme(NamedTuple):
    """Evenings of `length` of these routines, and what those must have put to the test."""

    routines: str
    length: int
    actions: str
    # Most of these are an action or a kind of roll, and a count that it has moved.
    promises: str


THEMES = {
    "anything": Theme(
        ROUTINES,
        40,
        "rolling.roll rolling.fix rolling.undo forms.set_field",
        "tap, switch, undo, throw, real die, card, check left, die regained, guest hurt",
    ),
    "attacks": Theme(
        "attack attack fix_a_recent_roll think_again change_a_maximum",
        25,
        "later_steps.push damage.deal",
        "check hp, check cover, pool luck, deal hp, push hp, push stress, fix hp, undo hp, "
        "maximum, fold",
    ),
    "work": Theme(
        "work spend_inspiration undo_what_was_spent run_the_colony fix_a_recent_roll think_again",
        25,
        "later_steps.inspire later_steps.take later_steps.reroll",
        "check ore, reroll inspiration, paid inspiration, paid food, fold, short",
    ),
    "contests and dying": Theme(
        "contest go_down see_to_a_character fix_a_recent_roll think_again",
        20,
        "countdown.roll_death harm.take_damage harm.heal",
        "opposed won, extended won, card of a contest, card of healing, paid luck, "
        "take_damage dead",
    ),
    "corrections": Theme(
        "correct_a_hit",
        4,
        "forms.step_count forms.set_count fix_form.tend hardships.mourn",
        f"step_count hp, set_field hp, {CORRECTIONS}",
    ),
    "called hits": Theme(
        "call_a_hit_and_fix_it fix_onto_someone_who_has_changed undo_the_first_of_two_hits "
        "pass_an_injury_round",
        10,
        "harm.fix",
        "hit on several, take_damage cover, fix onto another, fix cover, injury followed, "
        "injury lapsed, injury returned",
    ),
    "second throws": Theme(
        "try_for_a_second_throw",
        8,
        "injuries.injure conditions.give_named",
        "injury stood, injury followed, injury lapsed, injury returned, damage stood, "
        "damage followed, damage lapsed, damage returned, panic stood, panic lapsed, "
        "event lapsed, event returned",
    ),
    "turns": Theme(
        "take_turns take_turns settle_a_tie seat_a_guest think_again",
        5,
        "fight.roll_initiative fight.move_up fight.end turns.next_turn turns.previous_turn "
        "harm.note_hit_points harm.note_down",
        "roll_initiative initiative, take_called initiative, next_turn turn, next_turn round, "
        "next_turn hp, next_turn Burning, previous_turn turn, previous_turn round, "
        "previous_turn hp, previous_turn Burning, delay, end initiative",
    ),
    "Stress and endings": Theme(
        "panic_after_a_scene go_on_a_spree give_medicine end_something end_a_day_of_work attack",
        12,
        "stress.panic hardships.insult medicine.give rounds.end endings.end_scene endings.end_day",
        "panic for a push, panic for a scene, end_scene panic, undo panic, end acted, end round, "
        "end_day days, end_day meals, end_day stress, undo days, give hp, paid herbal",
    ),
    "a player's own phone": Theme(
        "be_a_colonist_alone end_a_day_with_no_colony be_an_adventurer_alone",
        6,
        "fights.clear_enemies status_panel.add_condition rounds.lose_turn tending_row.be_tended "
        "hardships.suffer_alone endings.end_day_told turns.my_turn status.take_first_aid "
        "status.set_halted luck.refill rest.take",
        "lose_turn Stunned, end hp, be_tended Bleeding, end_day_told stress, my_turn hp",
    ),
    "the GM's board": Theme(
        "call_initiative start_a_raid share_stress_and_help bank_called_work run_a_countdown "
        "throw_dice_by_hand give_and_lift_a_known_condition",
        12,
        "fight_view.take_called fight_view.leave_out initiative.roll initiative.start_fight "
        "hardships.suffer gifts.give stress.relieve stress.end_break called_work.gather "
        "called_work.build countdown.set_left countdown.take_turn tracker_list.advance "
        "damage.deal_typed plain_dice.throw plain_dice.throw_typed conditions.give_listed "
        "conditions.lift",
        "suffer stress, relieve stress, gather ore, build left, advance left, take_turn left",
    ),
    "refusals": Theme(
        "be_refused give_medicine",
        6,
        "",
        "refused cast.add_guests, refused medicine.give, refused forms.change, "
        "roll after a refusal, roll after refused text",
    ),
    "two phones": Theme(
        "play_on_both_phones send_removals_to_and_fro see_to_a_character think_again",
        8,
        "",
        "import kept, import updated, removal travelled, removal offered, removal kept, "
        "removal declined, return",
    ),
}


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_promise_is_kept_and_put_to_the_test(theme):
    Judge.tested.clear()
    wanted = *theme.actions.split(), *theme.promises.split(", ")
    # Any change to the app's screens sends play another way, so it goes on until it has met all.
    for seed in range(1, MOST_EVENINGS + 1):
        play(theme.routines, seed, theme.length)
        untested = [each for each in wanted if not Judge.tested[each]]
        if seed >= FEWEST_EVENINGS and not untested:
            break
    assert untested == []


def test_some_theme_takes_each_action_that_the_referee_follows():
    taken = {each for theme in THEMES.values() for each in theme.actions.split()}
    assert taken == FOLLOWERS.keys()


def test_the_referee_imports_nothing_from_the_app():
    imported = set()
    for path in Path(referee.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(each.name for each in node.names)
    outside = {each for each in imported if not each.startswith(referee.__name__)}
    assert outside == {"collections", "dataclasses", "re", "typing"}
