"""The rest of a colony's day: meals, medicine, buildings, called work and ready colonists."""

import pytest

from tableside.core.model.characters import MOST_IN_PLAY
from tableside.core.play import rolling
from tests.support.colonies import stock
from tests.support.player import Player
from tests.support.tables import called, colonist, from_log, playing, status


def stress(player):
    return [each.stress for each in player.app.cast]


def left(player):
    return [int(each["data-left"]) for each in player.screen if "data-left" in each]


@pytest.mark.parametrize(("meals", "gained"), [(0, [2, 2]), (2, [1, 1]), (3, [0, 1]), (4, [0, 0])])
def test_the_meals_go_round_and_each_one_missed_is_stress(colony, meals, gained):
    assert stress(colony.type("Meals", meals).tap("End the day")) == gained
    assert stock(colony) == {}


def test_a_hungry_day_is_undone_after_more_work(colony):
    (day,) = colony.type("Meals", 1).tap("End the day").table.entries
    from_log(colony.tap("Mining: Success"), day, "Undo")
    assert (stress(colony), stock(colony)) == ([0, 0], {"meals": 1, "ore": 2})


def test_the_hunger_of_those_on_other_phones_is_said(colony):
    colony.type("Meals", 4).pick("End the day for", 3)
    assert "Tell 1 other: 1 missed Meal" in colony.words("notice")


def test_medicine_is_spent_from_the_stockpile(colony):
    called(colony.type("Herbal medicine", 1).tap("Back").open("#check"), 9)
    assert (status(colony).pick("Medicine", "Herbal", 3).sheet().hp, stock(colony)) == (11, {})
    dose = colony.table.entries[0]
    assert "has no Herbal" in status(colony).pick("Medicine", "Herbal", 3).alert
    assert (from_log(colony, dose, "Undo").sheet().hp, stock(colony)) == (8, {"herbal": 1})


def test_a_called_tier_takes_a_second_tap_only_where_several_projects_fit(colony):
    assert left(colony.pick("Add a project", "Barracks").tap("Construction: Success")) == [15]
    colony.pick("Add a project", "Kitchen").tap("Construction: Triumph")
    assert left(colony.tap("Kitchen", within="called")) == [15, 40]


def test_called_work_is_undone_after_its_yield_was_used(colony):
    (farming,) = colony.tap("Farming: Triumph").table.entries
    from_log(colony.tap("Cooking: Success"), farming, "Undo")
    assert stock(colony) == {"food": -2, "meals": 3}
    assert "2 Food short" in colony.open("#colony").words("stockpile")


@pytest.mark.parametrize(
    ("role", "hp", "skill", "threshold", "weapons"),
    [
        ("Builder", 19, "Construction +5", 6, ["Knife"]),
        ("Medic", 15, "Medical +5", 8, []),
        ("Hunter", 17, "Shooting +5", 6, ["Bolt-action rifle", "Knife"]),
        ("Talker", 13, "Social +5", 6, ["Revolver"]),
        ("Researcher", 13, "Intellectual +5", 5, []),
    ],
)
def test_a_ready_colonist_is_one_tap(role, hp, skill, threshold, weapons):
    player = Player("#characters").tap(role)
    sheet = player.sheet()
    assert (sheet.hp, sheet.break_threshold, player.sees(skill)) == (hp, threshold, True)
    assert [each.name for each in sheet.weapons] == weapons


def test_what_an_enemy_does_when_it_dies_stays_in_its_notes():
    player = Player("#characters").pick("Add enemies", "Boomalope").tap("× 1")
    assert "3d10 fire" in player.sheet("Boomalope 1").notes


def test_the_menu_has_the_colony_and_the_board_with_no_character():
    menu = Player().tap("Menu")
    assert (menu.sees("Colony"), menu.sees("Board")) == (True, True)


def test_a_full_cast_eats():
    player = playing(*(colonist(f"Hand {number}") for number in range(MOST_IN_PLAY)))
    player.open("#colony").tap("Keep a colony").type("Meals", 130).tap("End the day")
    assert stock(player) == {"meals": 130 - 2 * MOST_IN_PLAY}


def test_the_colony_counts_its_days(colony):
    assert "day 3" in colony.tap("End the day").tap("End the day").words("bar")
    assert "day 2" in colony.tap("Undo").words("bar")


def test_a_day_ends_for_many_with_no_meals(colony):
    assert colony.pick("End the day for", 41).alert == ""
    assert "Tell 39 others: 2 missed Meals, each" in colony.words("notice")


def test_a_day_ends_its_scene_and_its_hunger_counts_for_that_scene():
    player = playing(colonist("Bo", stress=4, Anxious=1, Slowed=1))
    bo = player.open("#colony").tap("Keep a colony").tap("End the day").sheet()
    assert (bo.stress, bo.panic, bo.conditions) == (6, 1, {})


def test_an_untended_wound_is_stress_and_the_card_names_it():
    player = playing(colonist("Ada"), colonist("Bo", Bleeding=2), colonist("Cy", harm=15))
    player.open("#colony").tap("Keep a colony").type("Meals", 6).tap("End the day")
    assert stress(player) == [0, 1, 1]
    assert "Bo has an untended wound (+1 Stress)" in player.words("notice")
    assert "Cy is bleeding out (+1 Stress)" in player.words("notice")


def test_a_hunt_ends_with_the_day_and_not_with_the_scene(raid):
    raid.pick("Weapon", "Hunting").open("#scene").tap("End the scene")
    assert raid.open("#check").setup.use == "hunt"
    assert (
        raid.open("#colony").tap("Keep a colony").tap("End the day").tap("Back").setup.weapon == 6
    )


@pytest.fixture
def cooked(colony):
    """Ada has cooked 3 Meals from 2 of the 4 Food."""
    return colony.type("Food", 4).tap("Back").tap("Cooking").roll(5, 5)


def test_a_day_closes_its_cooking_until_it_is_undone(cooked):
    meal = cooked.entry
    day = cooked.open("#colony").tap("End the day").table.entries[0]
    assert (cooked.tap("Back").total, cooked.sees("Push"), cooked.sees("Fix")) == (12, False, False)
    assert "“End of day 1” came after this" in cooked.send(rolling.undo(meal.id)).alert
    assert stock(from_log(cooked, day, "Undo").send(rolling.undo(meal.id))) == {"food": 4}


def test_no_roll_is_fixed_to_cooking_once_its_day_has_ended(cooked):
    cooked.tap("Mining").roll(5, 5).open("#colony").tap("End the day").tap("Back")
    assert "Day 1 has ended" in cooked.tap("Fix").tap("Cooking").alert
    assert stock(cooked.tap("Apply fix")) == {"food": 2, "ore": 2}


def test_no_fix_is_undone_back_to_cooking_once_its_day_has_ended(cooked):
    roll = cooked.tap("Fix").tap("Mining").tap("Apply fix").entry
    cooked.open("#colony").tap("End the day")
    assert "Undo that first" in cooked.send(rolling.undo(roll.id)).alert


def test_a_closed_roll_still_offers_its_story_die(cooked):
    cooked.roll(5, 10).open("#colony").tap("End the day").tap("Back")
    assert cooked.tap("Bane?").tap("Take a Bane").setup.all_banes == 1
    assert (cooked.sees("Bane?"), "or a setback" in cooked.words("result")) == (False, False)
    assert cooked.roll(5, 5).total == 10


def test_a_refused_medicine_does_not_stand_in_the_way_of_a_roll(colony):
    status(called(colony.tap("Back"), 9)).pick("Medicine", "Herbal")
    assert "no Herbal medicine" in colony.alert
    assert (colony.roll(5, 5).total, colony.alert) == (10, "")
