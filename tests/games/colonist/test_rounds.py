"""Rounds: who has acted, stuns and bleeding."""

import re

import pytest

from tableside.core.play import rolling
from tests.support.colonies import shooter
from tests.support.tables import called, colonist, from_log, playing, status


@pytest.fixture
def fight():
    """Ada aims 2 damage at the Raider, who has 15 HP."""
    player = playing(shooter("Ada", 2), colonist("Raider", enemy=True), colonist("Bo"))
    return player.tap("Shooting").pick("Victim", "Raider")


def round_on_board(player):
    (number,) = re.findall(r"Board · round (\d+)", player.text)
    return int(number)


def ended(player):
    return player.open("#board").tap("End the round").open("#check")


def acted(player):
    return [each.name for each in player.app.cast if each.has_acted]


def test_there_are_rounds_only_with_an_enemy_or_bleeding():
    player = playing(colonist("Ada"), colonist("Bo")).roll()
    assert (acted(player), player.open("#board").sees("End the round")) == ([], False)
    status(player.tap("Back")).pick("Add a condition", "Bleeding")
    assert ended(player).sheet().hp == 14


def test_a_check_marks_its_roller_until_the_round_ends(fight):
    assert "has acted" in fight.roll(5, 5).control("Ada", within="cast").name
    assert acted(fight.open("#board").tap("Has acted: Bo")) == ["Ada", "Bo"]
    assert acted(fight.tap("End the round")) == []
    assert (round_on_board(fight), fight.control("End the round").name) == (2, "End the round")
    assert acted(fight.tap("Undo")) == ["Ada", "Bo"]
    assert round_on_board(fight) == 1


def test_an_undone_check_gives_the_turn_back(fight):
    assert acted(fight.roll(5, 5).undo()) == []


def test_a_fix_in_the_next_round_does_not_use_up_that_turn(fight):
    ended(fight.roll(5, 5)).tap("Fix").type("Edges", 1).tap("Apply fix")
    assert (acted(fight), fight.sheet("Raider").hp) == ([], 13)


def test_the_roll_screen_offers_the_end_once_all_who_can_have_acted(fight):
    assert not fight.roll(9, 9).tap("Injury", 4).sees("End the round")
    assert fight.choose("Bo").roll(5, 5).sees("End the round")


def test_a_stun_before_acting_costs_this_round(fight):
    assert fight.roll(9, 9).tap("Injury", 4).sheet("Raider").conditions == {"Stunned": 1}
    assert "Stunned" in fight.choose("Raider").words("state")
    assert ended(fight).sheet("Raider").conditions == {}


def test_a_stun_after_acting_costs_the_next_round(fight):
    fight.choose("Raider").roll(5, 5).choose("Ada").roll(9, 9).tap("Injury", 4)
    assert ended(fight).sheet("Raider").conditions == {"Stunned": 1}
    assert ended(fight).sheet("Raider").conditions == {}


def test_a_stun_follows_the_undoing_of_its_victims_action(fight):
    action = fight.choose("Raider").roll(5, 5).entry
    ended(fight.choose("Ada").roll(9, 9).tap("Injury", 4))
    assert from_log(fight, action, "Undo").sheet("Raider").conditions == {}


def test_each_bleeding_deals_one_whatever_the_armor_and_stops_at_zero():
    player = playing(colonist("Bo", armor=5, harm=10, Bleeding=2))
    assert [ended(player).sheet().hp for _ in range(4)] == [3, 1, 0, 0]
    assert player.sheet().state == "down"


def test_the_end_of_a_round_is_undone_after_a_later_hit(fight):
    end = ended(fight.roll(9, 9).tap("Injury", 1)).table.entries[0]
    assert fight.roll(7, 7).sheet("Raider").hp == 15 - 4 - 1 - 2
    assert from_log(fight, end, "Undo").sheet("Raider").hp == 15 - 4 - 2


def test_bleeding_that_is_fixed_away_gives_back_what_it_dealt(fight):
    ended(ended(fight.roll(9, 9).tap("Injury", 1)))
    fight.tap("Fix").type("Banes", 1).tap("Apply fix")
    assert (fight.sheet("Raider").hp, fight.sheet("Raider").conditions) == (13, {})


def test_the_dead_do_not_bleed(fight):
    fight.roll(9, 9).tap("Injury", 1).roll(9, 9).tap("Injury", 10, 4)
    assert ended(fight).sheet("Raider").hp == 7


def test_a_won_fight_is_cleared_with_all_that_belonged_to_it(fight):
    status(ended(fight).roll(5, 5)).pick("Cover", "Heavy").pick("Add a condition", "Stunned")
    called(fight.open("#board"), 20, on="Raider").tap("Clear the enemies")
    assert (acted(fight), fight.sheet().cover, fight.sheet().conditions) == ([], 0, {})
    fight.open("#characters").pick("Add enemies", "Warg").tap("× 1")
    assert round_on_board(fight.open("#board")) == 1


@pytest.mark.parametrize(("face", "hp", "left"), [(1, 15 - 4 - 2, {"Bleeding": 1}), (4, 11, {})])
def test_an_injury_that_is_fixed_onto_another_goes_through_the_rounds_since(fight, face, hp, left):
    ended(ended(fight.roll(9, 9).tap("Injury", face)))
    fight.tap("Fix").pick("Victim", "Bo").tap("Apply fix")
    assert (fight.sheet("Bo").hp, fight.sheet("Bo").conditions) == (hp, left)
    assert (fight.sheet("Raider").hp, fight.sheet("Raider").conditions) == (15, {})


def test_a_new_fight_starts_in_round_one_whoever_sat_out_the_last_ones_end(fight):
    for _ in range(4):
        ended(fight)
    fight.open("#characters").use(fight.control("In play")).tap("Clear the enemies")
    fight.tap("Bo").open("#characters").pick("Add enemies", "Warg").tap("× 1")
    assert round_on_board(fight.open("#board")) == 1


def test_someone_who_joins_late_does_not_change_the_rounds_number(fight):
    ended(ended(fight)).open("#characters").pick("Add enemies", "Warg").tap("× 1")
    assert round_on_board(fight.open("#board")) == 3


def test_rounds_are_undone_newest_first(fight):
    first = ended(fight).table.entries[0]
    assert "“End of round 2” came after this" in ended(fight).send(rolling.undo(first.id)).alert


def test_the_end_of_a_round_says_whom_bleeding_has_downed():
    player = playing(colonist("Bo", harm=14, Bleeding=1), colonist("Raider", enemy=True))
    assert "Bo is Downed by bleeding" in player.open("#board").tap("End the round").words("notice")


def test_initiative_on_the_board_starts_a_fight_that_the_scene_ends():
    player = playing(colonist("Ada"), colonist("Bo")).open("#board").tap("Initiative", 6)
    assert round_on_board(player.tap("End the round")) == 2
    assert not player.tap("End the scene").sees("End the round")
