"""An enemy's copies are known by where they came from, and each has a number of its own."""

import pytest

from tests.support.tables import ada_and_bo, archer, editing, monster, playing


def in_play(player):
    return [each.title for each in player.app.cast]


def gunners(player, count):
    return player.open("#characters").pick("Add enemies", "Pirate Gunner").tap(f"× {count}")


def put_out_of_play(player, name):
    return player.open("#characters").tap("In play", within=f"character-{player.sheet(name).id}")


def cleared(player):
    return player.open("#characters").tap("Clear the enemies")


@pytest.mark.parametrize("name", ["Warbot Mk 2", "Unit 7"])
def test_a_monster_with_a_number_in_its_name_only_leaves_play(name):
    player = cleared(playing(archer("Mira"), monster(name)))
    assert (in_play(player), player.sheet(name).deleted) == (["Mira"], False)


def test_a_renamed_copy_is_cleared_with_the_others():
    player = editing(playing(archer("Mira"), monster("Ogre")), "Ogre").pick("Add copies", 2)
    key = player.sheet("Ogre 2").id
    cleared(editing(player, "Ogre 2").type("Name", "Grug").tap("Done"))
    assert (player.table.records[key].deleted, player.sheet("Ogre").deleted) == (True, False)


def test_a_copy_inherits_no_harm_or_injury():
    player = gunners(ada_and_bo(), 2).tap("Shooting").pick("Weapon", "Bolt-action rifle")
    player.pick("Victim", "Pirate Gunner 1").roll(9, 9).tap("Injury", 9)
    assert player.sheet("Pirate Gunner 1").conditions
    copy = editing(player, "Pirate Gunner 1").pick("Add copies", 1).sheet("Pirate Gunner 3")
    assert (copy.hp, dict(copy.conditions), copy.effects) == (19, {}, ())


def test_copies_of_a_renamed_copy_get_new_numbers():
    player = editing(gunners(ada_and_bo(), 2), "Pirate Gunner 2").type("Name", "Boss")
    assert player.pick("Add copies", 2).alert == ""
    assert in_play(player)[2:] == ["Pirate Gunner 1", "Boss", "Boss 1", "Boss 2"]


def test_a_renamed_copy_keeps_its_number_from_the_next_ones():
    player = editing(gunners(ada_and_bo(), 2), "Pirate Gunner 2").type("Name", "Boss").tap("Done")
    assert in_play(gunners(player, 2))[-2:] == ["Pirate Gunner 3", "Pirate Gunner 4"]


def test_new_copies_are_numbered_on_from_those_that_have_left_play():
    player = put_out_of_play(gunners(ada_and_bo(), 3), "Pirate Gunner 3")
    assert in_play(gunners(player, 2))[-2:] == ["Pirate Gunner 4", "Pirate Gunner 5"]


def test_a_copy_does_not_take_a_name_that_was_typed_for_another():
    player = playing(archer("Mira"), monster("Ogre"), monster("Ogre 2"))
    editing(player, "Ogre").pick("Add copies", 2)
    assert in_play(player) == ["Mira", "Ogre 2", "Ogre 1", "Ogre 3"]


def test_the_next_fights_copies_start_at_one():
    player = gunners(cleared(gunners(ada_and_bo(), 3)), 2)
    assert in_play(player)[2:] == ["Pirate Gunner 1", "Pirate Gunner 2"]
