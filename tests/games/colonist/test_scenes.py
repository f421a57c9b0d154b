"""Shared Stress, the Panic Checks that a scene calls for, and what else ends with it."""

import pytest

from tableside.core.play import rolling
from tests.support.player import Player
from tests.support.tables import ada_and_bo, called, colonist, editing, from_log, playing, status


def ended(player):
    return player.open("#scene").tap("End the scene").open("#check")


@pytest.fixture
def pushed():
    """Bo's Push has taken his Stress from 5 to his threshold."""
    return playing(colonist("Bo", stress=5), colonist("Ada")).roll(2, 2).tap("Push", 3)


def test_stress_comes_to_the_colonists_who_are_included(raid):
    raid.open("#scene").tap("Stress").tap("A bad night").tap("Bo", within="panel")
    assert [each.stress for each in raid.tap("A colonist's death").app.cast] == [4, 1, 0, 0, 0]
    assert raid.tap("Undo").sheet("Ada").stress == 1


def test_panic_is_due_only_where_stress_rose_to_the_threshold():
    player = ada_and_bo(stress=7).open("#scene")
    assert not player.tap("End the scene").sees("Panic Check")
    player.tap("Stress").tap("A missed meal").tap("Close").tap("End the scene")
    assert [each.panic for each in player.app.cast] == [0, 1]
    assert "A Panic Check is due for Bo" in player.words("notice")
    assert "Minor Break" in player.tap("Panic Check for Bo", 1).words("notice")
    assert not player.tap("End the scene").sees("Panic Check")


def test_an_undone_push_has_not_raised_stress(pushed):
    assert pushed.sees("End the scene then Panic")
    assert not pushed.undo().sees("End the scene")


def test_a_scenes_panic_check_goes_with_the_push_that_caused_it(pushed):
    assert ended(pushed).sheet().panic == 1
    assert pushed.send(rolling.undo(pushed.entry.id)).sheet().panic == 0


def test_a_panic_check_outlives_the_undoing_of_its_scenes_end(pushed):
    end = pushed.tap("End the scene").table.entries[0]
    check = pushed.tap("Panic", 3).table.entries[0]
    ended(from_log(pushed, end, "Undo"))
    assert (pushed.table.log[check.id].is_void, pushed.sheet().panic) == (False, 0)
    assert ended(pushed.roll(2, 2).tap("Push", 3)).sheet().panic == 1


def test_a_scene_has_one_panic_check_though_its_push_is_undone_and_made_again(pushed):
    roll, end = pushed.entry, pushed.tap("End the scene").table.entries[0]
    from_log(from_log(pushed.tap("Panic", 3), end, "Undo"), roll, "Undo the push")
    assert ended(from_log(pushed, roll, "Reopen").tap("Push", 3)).sheet().panic == 0


def test_a_late_panic_check_that_lost_its_cause_leaves_the_next_scene_its_own(pushed):
    first = pushed.entry
    pushed.tap("End the scene").roll(2, 2).tap("Push", 3).tap("Panic", 3)
    assert ended(from_log(pushed, first, "Undo the push")).sheet().panic == 1


def test_a_panic_check_that_lost_its_cause_does_not_count_for_the_next_scene(pushed):
    roll = pushed.entry
    pushed.tap("End the scene").tap("Panic", 3).send(rolling.undo(roll.id))
    assert ended(pushed.roll(2, 2).tap("Push", 3)).sheet().panic == 1


def test_a_panic_check_by_hand_is_not_the_scenes_own(pushed):
    assert ended(status(pushed).tap("Panic Check", 3)).sheet().panic == 1


def test_lowering_stress_by_hand_leaves_the_rise_from_a_push():
    player = playing(colonist("Bo", stress=8)).roll(2, 2).tap("Push", 3)
    assert ended(status(player).tap("Stress: less")).sheet().panic == 1


def test_a_rise_by_hand_counts_unless_it_is_taken_back():
    player = playing(colonist("Bo", stress=8))
    assert ended(status(player).tap("Stress: more").tap("Stress: less")).sheet().panic == 0
    assert ended(status(player).tap("Stress: more")).sheet().panic == 1


def test_a_later_trait_calls_for_no_check_in_an_earlier_scene():
    player = ended(playing(colonist("Bo", stress=4)).roll(2, 2).tap("Push", 3))
    assert editing(player, "Bo").pick("Add a trait", "Nervous").sheet().panic == 0


def test_the_downed_make_no_panic_check(pushed):
    ended(called(pushed, 15))
    assert (called(pushed, 5, "Heal").sheet().panic, pushed.sees("Panic")) == (0, False)


def test_someone_with_no_character_ends_a_scene_too():
    player = Player()
    for _ in range(6):
        player.roll(2, 2).tap("Push", 3)
    assert "Minor Break" in player.tap("End the scene").tap("Panic", 1).words("result")


def test_a_panic_check_goes_with_its_push_however_long_ago(player):
    push = player.roll(4, 4).tap("Push", 1).entry
    for _ in range(26):
        player.roll(5, 5)
    assert player.reload().tap("Panic", 1).sheet().conditions == {"Anxious": 1}
    ada = player.send(rolling.undo(push.id)).sheet()
    assert (player.alert, ada.stress, ada.panic, ada.conditions) == ("", 0, 0, {})


def test_an_extreme_break_offers_its_stress_to_the_allies_once():
    player = playing(colonist("Bo", stress=9), colonist("Ada"), colonist("Cy", harm=15))
    check = status(player).tap("Panic Check", 4).table.entries[0]
    assert [each.stress for each in player.tap("+1 Stress Bo’s allies").app.cast] == [9, 1, 0]
    assert not player.sees("+1 Stress")
    assert "Undo that first" in player.send(rolling.undo(check.id)).alert


def test_the_end_of_a_break_is_logged_and_undone_later(pushed):
    (end, _) = status(pushed).tap("Break is over").table.entries
    assert pushed.roll(2, 2).tap("Push", 3).sheet().stress == 1
    assert from_log(pushed, end, "Undo").sheet().stress == 7


def test_an_injury_that_is_fixed_onto_another_ends_with_the_scene_since(raid):
    shot = raid.roll(9, 9).tap("Injury", 5).entry
    ended(raid).send(rolling.reopen(shot.id)).tap("Fix").pick("Victim", "Bo").tap("Apply fix")
    assert (raid.sheet("Bo").hp, raid.sheet("Bo").conditions) == (3, {})


def test_a_stun_that_is_fixed_onto_another_ends_with_the_fight_since(raid):
    shot = raid.roll(9, 9).tap("Injury", 4).entry
    raid.open("#characters").tap("Clear the enemies").send(rolling.reopen(shot.id))
    raid.tap("Fix").pick("Victim", "Bo").tap("Apply fix")
    assert (raid.sheet("Bo").hp, raid.sheet("Bo").conditions) == (3, {})


def test_the_end_of_a_scene_lifts_anxious(player):
    assert player.tap("Stress").tap("Panic Check", 2).sheet().conditions
    assert not player.open("#scene").tap("End the scene").sheet().conditions
    assert player.tap("Undo").sheet().conditions


def test_initiative_is_one_tap_when_enemies_arrive(raid):
    assert "Players go first" in raid.tap("Initiative", 6).words("result")
    assert not raid.sees("Initiative")


def test_aid_is_an_edge_for_one_check(player):
    player.tap("Stress").pick("Aid", "Bo").choose("Bo")
    assert "Aid" in player.roll(5, 5).words("result")
    assert player.setup.all_edges == 0


def test_inspiration_puts_a_bane_on_an_enemy(raid):
    raid.tap("Stress").pick("Spend Inspiration", "A Bane for Pirate Gunner 2")
    assert raid.sheet().inspiration == 0
    assert raid.choose("Pirate Gunner 2").roll(5, 5).total == 12


def test_inspiration_goes_short_when_the_twist_that_paid_for_an_edge_is_undone(player):
    player.choose("Bo").roll(5, 1).tap("Twist").tap("Take 1 Inspiration")
    bo = player.tap("Stress").tap("Gain an Edge").tap("Last roll").undo().undo().sheet()
    assert (player.alert, bo.inspiration, bo.conditions) == ("", -1, {"Edge from Inspiration": 1})
    assert "Inspiration −1" in player.words("counters")
