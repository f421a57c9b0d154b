"""Fix turns an attack on another victim, with the same dice."""

import pytest

from tableside.core.model.records import new_id
from tableside.games.colonist.characters.sheet import CarriedWeapon
from tests.support.tables import archer, called, colonist, from_log, monster, playing


def hit_points(player, *names):
    return tuple(player.sheet(name).hp for name in names)


@pytest.fixture
def raid():
    """Ada shoots at +2 for 6. Bo has armor 1, and Cy has armor 2 and light cover."""
    ada = colonist(
        "Ada",
        attributes={"dexterity": 2},
        weapons=[CarriedWeapon(id=new_id(), damage=6, ranged=True)],
    )
    player = playing(ada, colonist("Bo", armor=1), colonist("Cy", armor=2, cover=1))
    return player.tap("Shooting")


def test_the_damage_moves_to_the_new_victim_through_their_armor_and_cover(raid):
    raid.pick("Victim", "Bo").roll(8, 7)
    assert hit_points(raid, "Bo", "Cy") == (4, 15)
    raid.tap("Fix").pick("Victim", "Cy").tap("Apply fix")
    assert (raid.total, hit_points(raid, "Bo", "Cy")) == (15, (15, 11))
    assert "shoots Cy" in raid.words("result")
    raid.reload().tap("Push", 2)
    assert (hit_points(raid, "Bo", "Cy"), raid.sheet("Cy").cover) == ((15, 5), 0)


def test_undoing_the_fix_gives_the_roll_back_to_its_first_victim(raid):
    raid.pick("Victim", "Bo").roll(5, 5).tap("Fix").pick("Victim", "Cy").tap("Apply fix")
    raid.reload().undo()
    assert hit_points(raid, "Bo", "Cy") == (10, 15)
    assert "shoots Bo" in raid.words("result")
    assert hit_points(raid.tap("Push", 6), "Bo", "Cy") == (4, 15)


def test_a_victim_is_given_to_an_attack_and_taken_away(raid):
    raid.roll(9, 9).tap("Fix").pick("Victim", "Cy").tap("Apply fix")
    assert (raid.sheet("Cy").hp, raid.sheet("Cy").cover) == (5, 0)
    raid.tap("Fix").pick("Victim", "Not on this phone").tap("Apply fix")
    assert (raid.sheet("Cy").hp, raid.sheet("Cy").cover) == (15, 1)
    assert (raid.total, raid.hook("damage")) == (20, "12")


def test_an_injury_does_not_stay_with_the_first_victim(raid):
    raid.pick("Victim", "Bo").roll(9, 9).tap("Injury", 7)
    assert raid.sheet("Bo").conditions == {"Lung": 1}
    raid.tap("Fix").pick("Victim", "Cy").tap("Apply fix")
    assert (raid.sheet("Bo").conditions, raid.sheet("Cy").conditions) == ({}, {"Lung": 1})
    assert not raid.sees("Injury")


def test_a_pool_attack_meets_the_new_victims_defense_and_soak():
    ogre = monster("Ogre", health=20, soak=1, defenses={"ranged": 10})
    troll = monster("Troll", health=20, soak=4, defenses={"melee": 30, "ranged": 14})
    player = playing(archer("Mira"), ogre, troll).pick("Target", "Ogre").roll(3, 3, 3, 3, 3)
    (attack,) = player.table.entries
    from_log(player.tap("Damage", 2, 2, 2), attack, "Reopen")
    player.tap("Fix").pick("Target", "Troll").tap("Apply fix")
    assert "Hit by 1" in player.words("result")
    assert hit_points(player, "Ogre", "Troll") == (20, 16)
    assert hit_points(player.undo(), "Ogre", "Troll") == (13, 20)


def test_an_attack_that_is_fixed_into_other_work_names_no_victim(raid):
    raid.pick("Victim", "Bo").roll(5, 5).tap("Fix").tap("Mining").tap("Apply fix")
    assert "Mining" in raid.words("result")
    assert "on Bo" not in raid.words("result") + raid.open("#log").words("log")
    raid.tap("Back").tap("Fix").tap("Shooting").tap("Apply fix")
    assert "shoots Bo" in raid.words("result")


def test_a_pool_that_is_fixed_into_a_plain_check_names_no_victim():
    ogre = monster("Ogre", health=20, defenses={"ranged": 10})
    player = playing(archer("Mira"), ogre).pick("Target", "Ogre").roll(3, 3, 3, 3, 3)
    assert "Ogre" in player.words("result")
    player.tap("Fix").tap("More").type("Damage on a hit", "").tap("Attack", within="panel")
    assert "Ogre" not in player.tap("Close").tap("Apply fix").words("result")


def test_the_hit_lands_before_the_later_hits_on_its_new_victim(raid):
    first = raid.pick("Victim", "Cy").roll(5, 5).entry
    called(raid.choose("Bo"), 16)
    from_log(raid, first, "Reopen").tap("Fix").pick("Victim", "Bo").tap("Apply fix")
    # As the last hit, it would have found Bo Downed, and killed.
    assert raid.sheet("Bo").state == "down"
    assert "HP 15 → 10" in raid.words("result")
