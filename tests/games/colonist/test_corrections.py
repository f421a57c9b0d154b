"""A change to an earlier roll leaves each count, card and log line as if it had been rolled so."""

import time

import pytest

from tableside.core.model.records import new_id
from tableside.games.colonist.work.colony import projects
from tests.support.colonies import keeping_a_colony, shooter, stock
from tests.support.tables import called, colonist, editing, from_log, playing

YEAR = 365 * 24 * 3600


def line(player, entry):
    return player.open("#log").words(f"roll-{entry.id}")


def progress(player):
    return projects(player.table)[0].progress


@pytest.fixture
def mined(colony):
    """Ada has mined 2 Ore on a 15, and one has been spent by hand."""
    return colony.tap("Back").tap("Mining").roll(6, 6).open("#colony").tap("Ore: less").tap("Back")


@pytest.fixture
def site(colony):
    """Ada builds at +1 on a project of 20 CP."""
    return colony.pick("Add a project", "My own: Construction").tap("Back").tap("Construction")


@pytest.fixture
def crossfire():
    """Ada's gun deals 6 and Cy's 7. Both aim at a Raider with 19 HP."""
    player = playing(shooter("Ada", 6), shooter("Cy", 7), colonist("Raider", own_hp=19))
    for name in ("Cy", "Ada"):
        player.choose(name).tap("Shooting").pick("Victim", "Raider")
    return player


def test_ore_follows_a_fix_after_some_was_spent_by_hand(mined):
    assert stock(mined.tap("Fix").type("Edges", 1).tap("Apply fix")) == {"ore": 2, "components": 1}
    assert stock(mined.tap("Fix").type("Edges", 0).type("Banes", 2).tap("Apply fix")) == {}


def test_ore_that_was_spent_goes_short_when_its_roll_is_undone(mined):
    assert (mined.undo().alert, stock(mined), mined.total) == ("", {"ore": -1}, None)
    assert "1 Ore short" in mined.words("work")
    assert stock(mined.roll(6, 6)) == {"ore": 1}


@pytest.mark.parametrize("offset", [0, -YEAR, YEAR])
def test_the_clock_does_not_order_the_steps(colony, monkeypatch, offset):
    colony.tap("Back").tap("Mining").roll(5, 5)
    seconds, nanoseconds = time.time, time.time_ns
    monkeypatch.setattr(time, "time", lambda: seconds() + offset)
    monkeypatch.setattr(time, "time_ns", lambda: nanoseconds() + offset * 10**9)
    # A reopened app does not remember the last id that it made.
    monkeypatch.setattr(new_id, "_latest", 0)
    colony.reload().open("#colony").type("Ore", 10).tap("Back").undo()
    assert (colony.alert, stock(colony)) == ("", {"ore": 8})


def test_a_stepper_sends_its_step_so_that_another_tabs_damage_counts(player):
    player.choose("Bo").tap("Stress")
    called(player.other_tab("#check").choose("Bo"), 5)
    assert player.tap("HP of 15: less").reload().sheet("Bo").hp == 9


def test_a_push_is_undone_after_the_scene_has_ended(player):
    player.roll(4, 4).tap("Push", 2).open("#scene").tap("End the scene").open("#check").undo()
    assert (player.alert, player.total, player.sheet().stress) == ("", 8, 0)


def test_a_push_is_undone_after_stress_was_added_by_hand(player):
    player.roll(4, 4).tap("Push", 2).tap("Stress").tap("Stress: more").tap("Close").undo()
    assert (player.alert, player.total, player.sheet().stress) == ("", 8, 1)


def test_a_shot_is_undone_after_the_cover_that_it_lowered_was_chosen_anew(raid):
    raid.pick("Cover", "Heavy").tap("Aim").roll(9, 9, 2).pick("Cover", "None").undo()
    gunner = raid.sheet("Pirate Gunner 1")
    assert (raid.alert, gunner.hp, gunner.cover) == ("", 19, 0)


def test_points_go_back_though_another_colonist_has_finished_with_some_to_spare(site):
    site.open("#colony").type("Cost", 12).tap("Back").roll(6, 6)
    assert "is finished" in site.choose("Bo").tap("Construction").roll(9, 9).words("result")
    assert progress(site.choose("Ada").undo()) == "10/12 CP"
    assert "no longer finished" in site.words("notice")
    assert "finished" not in site.choose("Bo").words("result")


def test_a_push_before_a_later_hit_downs_the_victim(crossfire):
    crossfire.roll(5, 5).choose("Cy").roll(9, 9).choose("Ada").tap("Push", 2)
    assert "HP 19 → 13" in crossfire.words("result")
    assert "Raider is now Downed" in crossfire.words("notice")
    assert "HP 13 → 0. Raider is Downed, with 1 damage past 0" in crossfire.choose("Cy").words(
        "result"
    )
    assert crossfire.sheet("Raider").hp == 0


def test_a_card_starts_from_what_an_undone_hit_has_given_back(crossfire):
    crossfire.roll(6, 6).choose("Cy").roll(6, 6).choose("Ada").undo().choose("Cy")
    assert "HP 19 → 12" in crossfire.words("result")
    assert "HP 19 → 5" in crossfire.tap("Push", 5).words("result")
    entry = crossfire.entry
    assert ("HP 19 → 5" in line(crossfire, entry), crossfire.sheet("Raider").hp) == (True, 5)


def test_a_hit_is_undone_after_the_most_hp_was_lowered(player):
    second = called(called(player, 8), 8).table.entries[0]
    assert editing(player, "Ada").type("Vigor", -1).tap("Done").sheet().most_hp == 13
    assert from_log(player, second, "Undo").sheet().hp == 5


def test_a_mistyped_maximum_loses_no_harm(player):
    editing(called(player, 16), "Ada").type("Vigor", -1)
    assert player.type("Vigor", 1).sheet().hp == 1


def test_work_is_undone_after_the_cost_was_lowered(site):
    site.roll(9, 9).roll(6, 6).open("#colony").type("Cost", 10).tap("Back").undo()
    assert progress(site) == "10/10 CP"


def test_a_push_banks_nothing_on_a_removed_project(site):
    site.roll(6, 6).open("#colony").tap("Remove Construction").tap("Back").tap("Push", 6)
    assert "nothing is banked" in site.words("result")
    assert "CP left" not in site.words("result")


def test_a_fix_banks_work_that_was_rolled_with_no_project(colony):
    colony.tap("Back").tap("Construction").roll(6, 6)
    colony.open("#colony").pick("Add a project", "My own: Construction").tap("Back")
    colony.tap("Fix").pick("Project", "Construction project").tap("Apply fix")
    assert progress(colony) == "5/20 CP"


def test_healing_says_what_came_back():
    player = called(playing(colonist("Bo", harm=3)), 10, "Heal")
    assert "healed 3" in player.words("result")
    assert "3 healed" in line(player, player.table.entries[0])


def test_a_card_says_what_came_of_its_panic_check(player):
    assert "calls for a Panic Check" in player.roll(4, 4).tap("Push", 1).words("result")
    result = player.tap("Panic", 6).words("result")
    assert ("calls for" in result, "Minor Break" in result) == (False, True)
    assert "calls for a Panic Check" in player.tap("Share, undo").tap(
        "Remove the Panic Check"
    ).words("result")


def test_a_card_says_what_its_twist_gave(player):
    result = player.roll(5, 1).tap("Twist").tap("Take 1 Inspiration").words("result")
    assert ("1 Inspiration for a later roll" in result, "or an Edge" in result) == (True, False)


def test_the_log_says_that_called_damage_has_killed():
    player = called(playing(colonist("Bo", harm=15)), 1)
    assert "Downed already, so this kills" in line(player.reload(), player.table.entries[0])


def test_the_dead_stay_dead_under_healing_until_the_hit_is_undone():
    player = called(playing(colonist("Bo", harm=15)), 1)
    (killing,) = player.table.entries
    assert (called(player, 4, "Heal").sheet().is_dead, player.sheet().hp) == (True, 0)
    assert (from_log(player, killing, "Undo").sheet().is_dead, player.sheet().hp) == (False, 4)
    assert "Bo is no longer dead" in player.words("notice")


def test_a_correction_that_makes_a_later_hit_kill_says_so(crossfire):
    crossfire.roll(2, 2).choose("Cy").roll(9, 9).roll(2, 2).choose("Ada")
    assert crossfire.tap("Fix").type("Edges", 2).tap("Apply fix").sheet("Raider").is_dead
    assert "Raider is now dead" in crossfire.words("notice")


def test_a_fix_to_a_dc_deals_no_damage_and_a_fix_to_none_deals_it(crossfire):
    crossfire.roll(6, 6).tap("Fix").tap("More").pick("DC", 10).tap("Apply fix")
    assert (crossfire.hook("damage"), crossfire.sheet("Raider").hp) == (None, 19)
    crossfire.tap("More").pick("DC", 10).roll(6, 6).tap("Fix").tap("More").pick("DC", "")
    assert (crossfire.tap("Apply fix").hook("damage"), crossfire.sheet("Raider").hp) == ("6", 13)


def test_a_fix_counts_a_forgotten_trait_and_a_corrected_score(player):
    player.tap("Construction").roll(6, 6)
    editing(player, "Ada").pick("Add a trait", "Industrious").type("Vigor", 2).tap("Done")
    assert player.tap("Fix").tap("Apply fix").total == 16


def test_a_fix_banks_nothing_in_a_colony_that_is_no_longer_kept(player):
    keeping_a_colony(player).tap("Mining").roll(5, 5).open("#colony").tap("Stop keeping")
    assert "Stockpile" not in player.tap("Back").tap("Push", 5).words("result")


def test_a_reroll_is_not_free_when_the_twist_that_paid_for_it_is_undone(player):
    twist = player.choose("Bo").roll(5, 1).entry
    player.roll(2, 5).tap("Reroll").tap("New Base Die", 9)
    assert from_log(player, twist, "Undo").sheet().inspiration == -1
