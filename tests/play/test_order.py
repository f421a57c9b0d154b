"""Every step has its place in one order, so a correction ends in the right numbers."""

import pytest

from tableside.core.model.characters import MOST_IN_PLAY
from tableside.core.model.encounters import Encounter
from tableside.core.play import cast
from tableside.games.colonist.characters.sheet import COVER
from tests.support.colonies import shooter
from tests.support.player import Player
from tests.support.tables import (
    archer,
    called,
    colonist,
    editing,
    from_log,
    monster,
    playing,
    set_count,
)


def aiming(damage=2, **bo):
    """Ada shoots at +0, at a raider."""
    table = playing(shooter("Ada", damage), colonist("Bo", **bo), colonist("Raider", enemy=True))
    return table.tap("Shooting").tap("Attack Raider")


def fixed_onto(player, name):
    return player.choose("Ada").tap("Fix").pick("Victim", name).tap("Apply fix")


def test_a_fix_lands_before_a_later_hand_edit():
    player = aiming(harm=10).roll(7, 7)
    set_count(player.choose("Bo"), "HP", 0)
    assert fixed_onto(player, "Bo").sheet("Bo").state == "down"


def test_a_fix_lands_after_an_earlier_hand_edit():
    player = aiming(harm=10)
    set_count(player.choose("Bo"), "HP", 0).choose("Ada").roll(7, 7)
    assert fixed_onto(player, "Bo").sheet("Bo").state == "dead"


def test_a_hand_edit_keeps_its_place_when_the_clock_goes_back(monkeypatch):
    player = aiming(harm=10).roll(7, 7)
    monkeypatch.setattr("tableside.core.model.records.now", lambda: 1000)
    set_count(player.reload().choose("Bo"), "HP", 0)
    assert fixed_onto(player, "Bo").sheet("Bo").state == "down"


def test_a_fix_reads_the_new_victims_cover_as_it_stood():
    player = aiming().roll(9, 9)
    player.app = player.app.put(player.sheet("Bo").set_by_hand(COVER, 2))
    assert fixed_onto(player, "Bo").hook("outcome") == "triumph"


def test_healing_under_a_lowered_maximum_forgets_no_harm():
    player = playing(colonist("Ada", own_hp=17, harm=16))
    editing(player, "Ada").type("Most HP", 13).open("#check")
    assert called(player, 2, "Heal").sheet().hp == 2
    assert editing(player, "Ada").type("Most HP", 17).sheet().hp == 3


def test_an_injury_stays_when_a_push_is_undone():
    player = aiming().roll(9, 9).tap("Push", 3).tap("Injury", 7).undo()
    assert (player.sheet("Raider").conditions, player.sees("Injury")) == ({"Lung": 1}, False)


def test_an_injury_stays_when_the_answer_to_a_complication_is_undone():
    player = aiming().roll(9, 10).tap("Bane?").tap("Take a Bane").tap("Injury", 7).undo()
    assert (player.sheet("Raider").conditions, player.sees("Injury")) == ({"Lung": 1}, False)


def test_an_injury_that_a_push_made_returns_with_its_die():
    player = aiming().roll(7, 7).tap("Push", 4).tap("Injury", 7).undo()
    assert (player.sheet("Raider").conditions, player.sees("Injury")) == ({}, False)
    assert "Major Injury is set aside" in player.words("notice")
    player.tap("Push", 5)
    assert (player.sheet("Raider").conditions, player.sees("Injury")) == ({"Lung": 1}, False)


def test_undoing_a_roll_names_the_follow_up_that_went_with_it():
    player = aiming().roll(9, 9).tap("Injury", 7).undo()
    assert "Major Injury is undone too" in player.words("notice")


def test_damage_returns_to_the_first_victim_when_a_fix_is_undone():
    ogres = (monster(name, health=30, defenses={"ranged": 5}) for name in ("Ogre", "Troll"))
    player = playing(archer("Mira"), *ogres).tap("Attack Ogre").roll(3, 3, 3, 3, 3)
    attack = player.entry
    player.tap("Fix").pick("Target", "Troll").tap("Apply fix").tap("Damage", 2, 2, 2)
    from_log(player, attack, "Undo the fix")
    assert (player.sheet("Ogre").hp, player.sheet("Troll").hp) == (22, 30)
    assert not from_log(player, attack, "Reopen").sees("Damage")


def test_a_refused_add_is_not_run_again():
    player = playing(archer("Mira"), monster("Ogre")).open("#board")
    assert player.hand_in("", "Add").alert
    assert (player.tap("Initiative").alert, len(player.table.log)) == ("", 1)


def test_a_character_who_was_refused_does_not_join_later():
    crowd = [colonist(f"C{at}") for at in range(MOST_IN_PLAY)]
    player, late = playing(*crowd), colonist("Late")
    player.app = player.app.put(late)
    assert "60" in player.open("#characters").send(cast.set_in_play(late.id), "1").alert
    player.send(cast.set_in_play(crowd[1].id), "0").tap("C2")
    assert "Late" not in [each.name for each in player.app.cast]


def test_refused_text_that_is_still_in_its_field_stops_a_roll_before_its_dice():
    player = Player("#check").type("Edges", "many")
    assert (player.roll().alert != "", player.table.log) == (True, {})


@pytest.fixture
def raid():
    player = playing(colonist("Ada"), colonist("Bo")).open("#characters")
    return player.pick("Add enemies", "Pirate Gunner").tap("× 2")


def names(player):
    return [each.name for each in player.app.cast]


def test_clearing_the_enemies_can_be_undone_from_the_log(raid):
    before = names(raid)
    clearing = raid.open("#characters").tap("Clear the enemies").table.entries[0]
    raid.open("#check").roll()
    assert names(from_log(raid.reload(), clearing, "Undo")) == before


def test_enemies_who_return_take_no_name_that_is_in_use(raid):
    clearing = raid.open("#characters").tap("Clear the enemies").table.entries[0]
    raid.pick("Add enemies", "Pirate Gunner").tap("× 1")
    assert len(set(names(from_log(raid, clearing, "Undo")))) == 5


def test_a_new_fight_starts_in_round_one_for_someone_who_sat_out(raid):
    for _ in range(4):
        raid.open("#board").tap("End the round")
    bo = raid.sheet("Bo").id
    raid.send(cast.set_in_play(bo), "0").open("#characters").tap("Clear the enemies")
    raid.send(cast.set_in_play(bo), "1").pick("Add enemies", "Pirate Gunner").tap("× 1")
    assert Encounter.of(raid.table, "check").round == 1
    assert "round 1" in raid.open("#board").text


def test_endings_are_undone_newest_first(raid):
    first = raid.open("#board").tap("End the round").table.entries[0]
    second = raid.tap("End the round").table.entries[0]
    raid.open("#log").tap("Share or undo", within=f"roll-{first.id}")
    assert "“End of round 2” came after this" in raid.words(f"roll-{first.id}")
    from_log(from_log(raid, second, "Undo"), first, "Undo")
    assert Encounter.of(raid.table, "check").round == 1


def test_an_enemy_who_has_fought_stays_when_copies_are_added():
    player = playing(archer("Mira"), monster("Ogre", health=30)).open("#board")
    called(player, 7, on="Ogre")
    editing(player, "Ogre").pick("Add copies", "2")
    assert (names(player), player.sheet("Ogre").hp) == (["Mira", "Ogre", "Ogre 1", "Ogre 2"], 23)
