"""The library's functions read text as its setups do, and refuse the rest with an `InputError`."""

import pytest

from tableside import InputError
from tableside.rules.colonist.damage import Hit, max_hp
from tableside.rules.colonist.fights import hours_to_bleed_out, wounds_tended
from tableside.rules.colonist.work import meals_missed
from tableside.rules.woin import Initiative, turn_order


def test_turn_order_takes_bare_totals():
    assert turn_order({"a": "9", "b": "12", "c": 10}) == ["b", "c", "a"]


def test_a_total_of_two_digits_is_not_read_as_a_total_and_a_pool():
    assert turn_order({"a": Initiative(5), "b": "12"}) == ["b", "a"]


def test_numbers_and_tiers_may_be_text():
    assert (max_hp("2"), hours_to_bleed_out("3"), meals_missed("2", "1")) == (19, 3, [1, 2])
    assert wounds_tended("Success") == 2


def test_a_hit_knows_its_tier_by_name():
    assert [Hit(6, tier).damage for tier in ("struggle", "success", "triumph")] == [3, 6, 12]


def test_nobody_misses_a_meal_in_an_empty_colony():
    assert meals_missed(0, 3) == []


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (turn_order, [{"a": "soon"}]),
        (max_hp, ["high"]),
        (hours_to_bleed_out, [None]),
        (wounds_tended, [2]),
        (meals_missed, [2, -1]),
    ],
)
def test_anything_else_is_refused(function, arguments):
    with pytest.raises(InputError):
        function(*arguments)
