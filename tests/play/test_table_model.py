"""The state machine finds every promise kept, and has put each one to the test."""

import ast
from pathlib import Path

import pytest

from tests.support import referee
from tests.support.machine.judge import Judge
from tests.support.machine.table_play import ROUTINES, play

FEWEST_EVENINGS, MOST_EVENINGS = 2, 40
CORRECTIONS = ", ".join(
    f"{correction}{sequel} in {game}"
    for correction in ("", "undo after ", "fix after ")
    for sequel in ("a condition", "a round", "tending", "a death")
    for game in ("check", "pool")
)
# The routines that some evenings keep to, how many an evening has, and what they must have put to
# the test. Most of those promises are an action and a count that it has moved.
THEMES = {
    "anything": (
        ROUTINES,
        40,
        "tap, switch, undo, throw, real die, card, check left, die regained, guest hurt",
    ),
    "attacks": (
        "attack attack fix_a_recent_roll think_again change_a_maximum",
        25,
        "check hp, check cover, pool luck, deal hp, push hp, push stress, fix hp, undo hp, "
        "maximum, fold",
    ),
    "work": (
        "work spend_inspiration undo_what_was_spent run_the_colony fix_a_recent_roll think_again",
        25,
        "check ore, reroll inspiration, paid inspiration, paid food, fold, short",
    ),
    "contests and dying": (
        "contest go_down see_to_a_character fix_a_recent_roll think_again",
        20,
        "opposed won, extended won, card of a contest, card of healing, paid luck, roll_death, "
        "take_damage dead",
    ),
    "corrections": ("correct_a_hit", 4, f"step_count hp, set_field hp, {CORRECTIONS}"),
    "called hits": (
        "call_a_hit_and_fix_it fix_onto_someone_who_has_changed undo_the_first_of_two_hits",
        10,
        "hit on several, take_damage cover, fix onto another, fix cover, injury followed",
    ),
    "second throws": (
        "try_for_a_second_throw",
        8,
        "injury stood, injury followed, injury lapsed, injury returned, damage stood, "
        "damage followed, damage lapsed, damage returned, panic stood, panic lapsed, "
        "event lapsed, event returned",
    ),
    "turns": (
        "take_turns take_turns seat_a_guest think_again",
        5,
        "roll_initiative initiative, take_called initiative, next_turn turn, next_turn round, "
        "next_turn hp, next_turn Burning, previous_turn turn, previous_turn round, "
        "previous_turn hp, previous_turn Burning, delay, end initiative",
    ),
    "Stress and endings": (
        "panic_after_a_scene give_medicine end_something end_a_day_of_work attack",
        12,
        "panic for a push, panic for a scene, end_scene panic, undo panic, end acted, end round, "
        "end_day days, end_day meals, end_day stress, undo days, give hp, paid herbal",
    ),
    "refusals": (
        "be_refused give_medicine",
        6,
        "refused cast.add_guests, refused medicine.give, refused forms.change, "
        "roll after a refusal, roll after refused text",
    ),
    "two phones": (
        "play_on_both_phones send_removals_to_and_fro see_to_a_character think_again",
        8,
        "import kept, import updated, removal travelled, removal offered, removal kept, "
        "removal declined, return",
    ),
}


@pytest.mark.parametrize(("routines", "length", "promises"), THEMES.values(), ids=THEMES)
def test_every_promise_is_kept_and_put_to_the_test(routines, length, promises):
    Judge.tested.clear()
    # Any change to the app's screens sends play another way, so it goes on until it has met all.
    for seed in range(1, MOST_EVENINGS + 1):
        play(routines, seed, length)
        untested = [each for each in promises.split(", ") if not Judge.tested[each]]
        if seed >= FEWEST_EVENINGS and not untested:
            break
    assert untested == []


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
