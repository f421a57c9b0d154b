"""A Fix changes what the player corrects, and leaves the rest of the roll as it was thrown."""

from tests.support.player import Player
from tests.support.tables import editing

GUNNER = "Pirate Gunner 1"


def with_an_edge(player):
    return player.tap("Fix").type("Edges", 1).tap("Apply fix")


def test_a_fix_keeps_a_weapon_that_has_left_the_sheet(raid):
    editing(raid.roll(6, 6), "Ada").tap("Remove Bolt-action rifle").tap("Done")
    assert with_an_edge(raid).sheet(GUNNER).hp == 19 - (12 - 3)


def test_a_fix_keeps_a_victim_who_has_left_play(raid):
    raid.pick("Victim", "Bo").roll(6, 6).open("#characters")
    raid.use([each for each in raid.controls if each.name == "In play"][1]).open("#check")
    assert "Bo" not in [each.name for each in raid.app.cast]
    assert with_an_edge(raid).sheet("Bo").hp == 15 - 12


def test_a_fix_keeps_the_cover_that_an_earlier_fix_gave(raid):
    raid.roll(6, 6).tap("Fix").pick("Cover", "Light").tap("Apply fix")
    assert (raid.total, with_an_edge(raid).total, raid.sheet(GUNNER).cover) == (14, 16, 0)


def test_a_roll_from_a_link_is_fixed_with_its_own_numbers():
    player = Player("#check?skill=shooting&attribute=4&weapon=6&armor=3").roll(6, 6)
    assert (player.hook("damage"), with_an_edge(player).hook("damage")) == ("3", "9")
