from tests.support.tables import ada_and_bo


def test_stress_comes_to_the_colonists_who_are_included(raid):
    raid.open("#scene").tap("A bad night").tap("Bo").tap("A colonist's death")
    assert [each.stress for each in raid.app.cast] == [4, 1, 0, 0, 0]
    assert raid.tap("Undo").sheet("Ada").stress == 1


def test_panic_is_due_only_where_stress_rose_to_the_threshold():
    player = ada_and_bo(stress=7).open("#scene")
    assert not player.tap("End the scene").sees("Panic Check")
    player.tap("A missed meal").tap("End the scene")
    assert [each.panic for each in player.app.cast] == [0, 1]
    assert "Minor Break" in player.tap("Panic Check for Bo", 1).words("notice")
    assert not player.tap("End the scene").sees("Panic Check")


def test_an_undone_push_has_not_raised_stress():
    player = ada_and_bo(stress=7).choose("Bo").roll(2, 2).tap("Push", 3)
    assert player.sees("Panic")
    assert not player.undo().sees("Panic")


def test_a_scene_calls_for_one_panic_check():
    player = ada_and_bo(stress=7).choose("Bo").roll(2, 2).tap("Push", 3).tap("Panic", 1)
    assert not player.open("#scene").tap("End the scene").sees("Panic Check")


def test_the_end_of_a_scene_lifts_anxious(player):
    assert player.tap("Stress").tap("Panic Check", 2).sheet().conditions
    assert not player.open("#scene").tap("End the scene").sheet().conditions
    assert player.tap("Undo").sheet().conditions


def test_initiative_is_one_tap_when_enemies_arrive(raid):
    assert "Players go first" in raid.tap("Initiative", 6).words("notice")
    assert not raid.sees("Initiative")


def test_aid_is_an_edge_for_one_check(player):
    player.tap("Stress").pick("Aid", "Bo").choose("Bo")
    assert "Aid" in player.roll(5, 5).words("result")
    assert player.setup.all_edges == 0


def test_inspiration_puts_a_bane_on_an_enemy(raid):
    raid.tap("Stress").pick("Spend Inspiration", "A Bane for Pirate Gunner 2")
    assert raid.sheet().inspiration == 0
    assert raid.choose("Pirate Gunner 2").roll(5, 5).total == 12


def test_an_edge_stays_when_the_inspiration_that_paid_for_it_is_undone(player):
    player.choose("Bo").roll(5, 1).tap("Twist").tap("Take 1 Inspiration")
    bo = player.tap("Stress").tap("Gain an Edge").undo().sheet()
    assert (player.alert, bo.inspiration, bo.conditions) == ("", 0, {"Edge from Inspiration": 1})
