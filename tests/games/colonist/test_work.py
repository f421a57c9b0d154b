from tableside.games.colonist.work.colony import projects
from tableside.storage.moving import backup
from tests.support.colonies import stock
from tests.support.player import Player
from tests.support.tables import from_log


def left(player):
    return [each.left for each in projects(player.table)]


def test_a_yield_follows_push_fix_and_undo(colony):
    colony.pick("Add a project", "My own: Construction").tap("Back").tap("Mining").roll(5, 5)
    assert stock(colony) == {"ore": 2}
    assert stock(colony.tap("Push", 5)) == {"ore": 3, "components": 1}
    colony.tap("Fix").tap("Construction").tap("Apply fix")
    assert (stock(colony), left(colony)) == ({}, [15])
    assert stock(colony.reload().undo().undo()) == {"ore": 2}
    assert (stock(colony.undo()), left(colony)) == ({}, [20])


def test_the_forecast_warns_while_none_of_several_projects_is_picked(colony):
    colony.pick("Add a project", "Bedroom").pick("Add a project", "Kitchen").tap("Back")
    assert "nothing is banked" in colony.tap("Construction").words("forecast")
    assert "0/50 CP" in colony.pick("Project", "Kitchen").words("forecast")


def test_cooking_needs_two_food_at_the_time_of_the_roll(colony):
    colony.type("Food", 1).tap("Back").tap("Cooking").roll(5, 5)
    assert "nothing is banked" in colony.words("result")
    colony.choose("Bo").tap("Plants").roll(2, 2).choose("Ada").tap("Push", 6)
    assert stock(colony) == {"food": 2}
    assert stock(colony.roll(5, 5)) == {"meals": 3}
    assert stock(colony.tap("Push", 6)) == {"meals": 4}


def test_undoing_food_that_was_cooked_leaves_a_debt(colony):
    colony.tap("Back").tap("Plants").roll(7, 7).choose("Bo").tap("Cooking").roll(6, 6)
    assert (colony.choose("Ada").undo().alert, stock(colony)) == ("", {"food": -2, "meals": 3})


def test_only_the_chosen_use_shows_and_is_banked(colony):
    colony.pick("Add a project", "My own: Crafting").tap("Back").tap("Crafting").roll(5, 5)
    assert "Good" not in colony.words("result")
    colony.pick("Use", "Finished item").roll(5, 5)
    assert "CP" not in colony.words("result")
    assert left(colony) == [17]


def test_a_seat_keeps_its_choice_among_projects(colony):
    for name in ("Wall", "Barn"):
        colony.pick("Add a project", "My own: Construction").type("Project", name)
    assert "No project" in colony.tap("Back").tap("Construction").roll(6, 6).words("result")
    colony.pick("Project", "Barn").tap("Mining").reload().tap("Construction").roll(6, 6)
    assert left(colony) == [20, 15]


def test_work_past_the_cost_is_not_carried_over(colony):
    colony.pick("Add a project", "My own: Construction").type("Cost", 4).tap("Back").tap(
        "Construction"
    )
    # At +1, 45 throws in 100 are a Struggle, which needs a second roll.
    assert "0/4 CP, 1.4 rolls left" in colony.words("next")
    assert "is finished" in colony.roll(9, 9).words("result")
    assert left(colony.undo()) == [4]


def test_research_costs_come_by_era(colony):
    colony.pick("Add a project", "Medieval").tap("Level 2").tap("Back").tap("Intellectual").roll(
        7, 7
    )
    assert left(colony) == [550]


def test_a_called_tier_is_logged_and_can_be_undone(colony):
    assert "Under 2 Food" in colony.tap("Cooking: Success").alert
    colony.open("#colony").tap("Hunting: Triumph")
    assert (stock(colony), len(colony.table.log)) == ({"food": 4, "textile": 2}, 1)
    assert stock(colony.tap("Undo")) == {}


def test_a_day_takes_two_meals_each(colony):
    assert stock(colony.type("Meals", 7).tap("End the day")) == {"meals": 3}
    assert "3 Meals eaten, 7 missed" in colony.pick("End the day for", 5).words("notice")


def test_a_bad_count_loses_nothing(colony):
    assert "Ore must be a whole number" in colony.type("Ore", 3).type("Ore", "lots").alert
    assert stock(colony) == {"ore": 3}


def test_a_backup_carries_the_colony_and_can_still_undo_its_work(colony):
    colony.pick("Add a project", "My own: Construction").type("Ore", 3).tap("Back")
    colony.tap("Construction").roll(6, 6)
    other = Player().paste(backup.write(colony.table)).accept_import().open("#check")
    assert (stock(other), left(other)) == ({"ore": 3}, [15])
    assert left(other.undo()) == [20]


def test_a_link_banks_nothing(colony):
    assert stock(colony.open("#check?skill=mining").roll(5, 5)) == {}


def test_a_colony_that_is_kept_again_has_its_stockpile_and_its_rolls(colony):
    colony.tap("Back").tap("Mining").roll(5, 5).open("#colony").tap("Stop keeping")
    colony.tap("Keep a colony").tap("Mining: Triumph")
    assert stock(colony)["ore"] == 5
    assert stock(colony.tap("Back").undo())["ore"] == 3


def test_ore_that_was_spent_is_never_forgotten(colony):
    first = colony.tap("Back").tap("Mining").roll(5, 5).entry
    colony.open("#colony").type("Ore", 0).tap("Back").roll(5, 5)
    assert stock(from_log(colony, first, "Undo")) == {}


def test_work_says_what_its_project_still_needs(colony):
    colony.pick("Add a project", "Kitchen").tap("Construction: Triumph")
    assert "The Kitchen needs 40 more" in colony.words("notice")
    colony.tap("Back").tap("Construction").roll(6, 6)
    assert "5 CP. The Kitchen needs 35 more." in colony.words("result")


def test_projects_are_listed_only_for_a_skill_that_has_one(colony):
    colony.pick("Add a project", "Kitchen").tap("Back")
    skills = ("Construction", "Artistic")
    assert [colony.tap(each).sees("Project") for each in skills] == [True, False]
