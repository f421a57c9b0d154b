"""The state machine finds every promise kept, and has put each one to the test."""

import pytest

from tests.support.judge import Judge
from tests.support.table_play import LONG_RULES, RULES, play

pytestmark = pytest.mark.usefixtures("short_memory")

MOST_SEEDS = 8
CORRECTIONS = [
    f"{correction}{sequel} in {game}"
    for correction in ("", "undo after ", "fix after ")
    for sequel in ("a condition", "a round", "tending", "a death")
    for game in ("check", "pool")
]


# The rules that some evenings keep to, and what those must have put to the test. Most of these
# promises are an action and a count that it has moved.
@pytest.mark.parametrize(
    ("evenings", "rules", "promises"),
    [
        pytest.param(
            14,
            " ".join(RULES - LONG_RULES),
            "tap, switch, undo, throw, refusal, real die, card, check left, "
            "die regained, guest hurt",
            id="anything",
        ),
        pytest.param(
            8,
            "attack fix_a_recent_roll think_again change_a_maximum",
            "check hp, check cover, pool luck, deal hp, push hp, push stress, fix hp, undo hp, "
            "turn, maximum, fold",
            id="fights",
        ),
        pytest.param(
            5,
            "work spend_inspiration run_the_colony fix_a_recent_roll think_again",
            "check ore, reroll inspiration, paid inspiration, paid food, fold",
            id="work",
        ),
        pytest.param(
            5,
            "contest go_down see_to_a_character fix_a_recent_roll think_again",
            "opposed won, extended won, card of a contest, card of healing, paid luck, "
            "roll_death, take_damage dead",
            id="contests and dying",
        ),
        pytest.param(
            4,
            "correct_a_hit_in_each_game",
            ", ".join(("row of foes", "step hp", "write hp", *CORRECTIONS)),
            id="corrections",
        ),
        pytest.param(
            6,
            "play_on_both_phones see_to_a_character think_again",
            "import kept, import updated",
            id="two phones",
        ),
    ],
)
def test_every_promise_is_kept_and_put_to_the_test(evenings, rules, promises):
    Judge.tested.clear()
    # Any change to the app's screens sends play another way, so it goes on until it has met all.
    for number in range(MOST_SEEDS):
        play(evenings, rules.split(), number)
        if not (untested := [each for each in promises.split(", ") if not Judge.tested[each]]):
            break
    assert untested == []
