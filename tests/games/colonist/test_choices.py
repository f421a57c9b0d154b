"""A choice lasts as long as what it was made for."""

from tests.support.player import Player
from tests.support.tables import editing, from_log


def test_a_roll_that_is_undone_off_screen_gives_no_edges_to_the_next(player):
    entry = player.tap("Mining").type("Edges", 2).roll(5, 5).entry
    from_log(player.choose("Bo").roll(5, 5), entry, "Undo").open("#check")
    assert player.choose("Ada").tap("Cooking").setup.all_edges == 0


def test_undoing_the_answer_to_a_call_brings_the_call_back(player):
    asked = player.open("#call?skill=shooting&banes=1&label=Ambush").setup
    assert player.roll(5, 5).reload().undo().setup == asked
    assert (player.roll(5, 5).total, "Ambush" in player.words("result")) == (12, True)


def test_aim_stays_on_where_it_cancels_impaired(raid):
    raid.tap("More").pick("Augmented or Impaired", "Impaired").tap("Close").tap("Aim")
    assert (raid.value("Aim"), raid.setup.mode) == (True, "normal")
    assert "cancel" in raid.words("next")
    assert raid.tap("Aim").setup.mode == "impaired"


def test_with_no_character_each_skill_keeps_the_numbers_that_it_was_rolled_with():
    player = Player().tap("Mining").tap("Social").pick("Spirit", 1).pick("Skill points", 20)
    player.roll(5, 5).tap("Mining").pick("Vigor", -1).pick("Skill points", 0)
    assert player.tap("Social").setup.modifier == 3
    assert player.reload().tap("Mining").setup.modifier == -1


def test_with_no_character_numbers_that_were_only_shown_are_kept_once_rolled():
    player = Player().tap("Mining").pick("Vigor", 1).pick("Skill points", 20).tap("Social")
    shown = player.setup.modifier
    player.roll(5, 5).tap("Mining").pick("Vigor", -1).pick("Skill points", 0)
    assert player.tap("Social").setup.modifier == shown


def test_the_end_of_a_scene_leaves_no_victim_or_cover(raid):
    raid.pick("Cover", "Heavy").open("#scene").tap("End the scene").open("#check")
    assert (raid.setup.hp, raid.sheet("Pirate Gunner 1").cover) == (None, 0)


def test_clearing_the_enemies_leaves_no_victim_or_cover(raid):
    raid.pick("Victim", "Bo").pick("Cover", "Light").open("#characters").tap("Clear the enemies")
    assert (raid.open("#check").setup.hp, raid.sheet("Bo").cover) == (None, 0)


def test_a_modifier_that_is_given_a_bane_is_only_a_bane(player):
    editing(player, "Ada").tap("Add a modifier").pick("Gives", "A Bane").tap("Done")
    assert player.tap("Mining").roll(5, 5).total == 11


def test_a_check_is_one_tap_away_when_other_dice_are_thrown(player):
    player.tap("Mining").roll(5, 1).tap("More").tap("Other dice").tap("d6", 4)
    assert player.total == 4
    assert (player.tap("Last roll").total, player.sees("Push"), player.sees("Twist")) == (
        9,
        True,
        True,
    )


def test_a_colonist_stays_out_of_a_second_hardship(player):
    buttons = [
        each.name for each in player.open("#scene").tap("Stress").controls if "+" in each.name
    ]
    player.tap("Ada", within="panel").tap("A bad night")
    assert [each.name for each in player.controls if "+" in each.name] == buttons
    assert [each.stress for each in player.tap("A missed meal").app.cast] == [0, 2]
