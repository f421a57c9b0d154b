"""Each character has one home phone. A GM tells it what happened, and never keeps its counts."""

import pytest

from tests.support.colonies import shooter
from tests.support.tables import called, colonist, keyed, playing, reading, status


@pytest.fixture
def gm():
    """A Raider aims 4 damage at Marla, a guest with armor 2 and 21 HP. Ivo is a guest too."""
    raider = shooter("Raider", 4).but(enemy=True)
    marla = colonist("Marla", guest=True, own_hp=21, armor=2)
    player = playing(raider, marla, colonist("Ivo", guest=True))
    return player.tap("Shooting").tap("Attack Marla")


def counts(player):
    guests = (each for each in player.app.cast if each.guest)
    return [(each.hp, each.stress, each.panic, dict(each.conditions)) for each in guests]


UNTOUCHED = [(21, 0, 0, {}), (None, 0, 0, {})]


def test_a_hit_on_a_guest_is_told_before_armor_and_has_no_injury_die_here(gm):
    assert "Tell Marla: 8 damage, a Triumph." in gm.roll(9, 9).words("result")
    assert (counts(gm), gm.sees("Injury"), gm.tap("Share, undo").sees("Injury")) == (
        UNTOUCHED,
        False,
        False,
    )


def test_the_odds_of_an_attack_on_a_guest_count_their_armor(gm):
    # At +0, 35 of 100 throws deal 2, and 10 deal 6.
    assert "Marla: 1.3 damage on average" in gm.words("next")


def test_the_chance_to_down_a_guest_names_the_hit_points_that_it_assumes(gm):
    assert "downs 0% if still at 21 HP" in gm.roll(9, 9).words("next")
    assert "downs" not in gm.tap("Attack Ivo").words("next")


def test_a_correction_says_what_has_changed(gm):
    gm.roll(9, 9).tap("Fix").type("Banes", 1).tap("Apply fix")
    assert "Tell Marla: 4, not 8, and no Triumph." in gm.words("result")


def test_a_triumph_lowers_the_cover_that_the_gm_keeps(gm):
    assert gm.pick("Cover", "Light").roll(10, 9).sheet("Marla").cover == 0


def test_an_injury_is_set_aside_while_its_attack_is_fixed_onto_a_guest():
    player = playing(shooter("Ada", 2), colonist("Bo"), colonist("Ivo", guest=True))
    player.tap("Shooting").pick("Victim", "Bo").roll(9, 9).tap("Injury", 7)
    player.tap("Fix").pick("Victim", "Ivo").tap("Apply fix")
    assert ("Lung" in player.words("result"), player.sheet("Bo").conditions) == (False, {})
    assert player.undo().sheet("Bo").conditions == {"Lung": 1}


def test_missed_meals_are_told(gm):
    gm.open("#colony").tap("Keep a colony").type("Meals", 1).tap("End the day")
    assert "Tell Marla: 1 missed Meal. Tell Ivo: 2 missed Meals." in gm.words("notice")
    assert counts(gm) == UNTOUCHED


def test_a_hardship_is_told(gm):
    gm.open("#board").tap("Stress").tap("A bad night")
    assert "Tell Marla and Ivo: 1 Stress, a bad night." in gm.words("notice")
    assert counts(gm) == UNTOUCHED
    assert "Tell Marla and Ivo: no Stress, not 1." in gm.tap("Undo").words("notice")


def test_those_who_are_told_the_same_share_a_sentence():
    guests = (colonist(name, guest=True) for name in ("Ada", "Bo", "Cy"))
    gm = playing(*guests, colonist("Di", guest=True, own_hp=5, harm=5)).open("#board")
    notice = gm.tap("Stress").tap("A stranger's death").words("notice")
    assert "Tell Ada, Bo and Cy: 1 Stress, a stranger's death. Tell Di: 1 Stress" in notice
    gm.open("#colony").tap("Keep a colony").type("Meals", 6).tap("End the day")
    assert "Tell Cy and Di: 1 missed Meal." in gm.words("notice")


def test_a_guests_death_is_told_to_the_others_once(gm):
    gm.open("#board").tap("Ivo").tap("Dead").tap("Close").tap("+3 Stress Ivo died")
    assert "Tell Marla: 3 Stress" in gm.words("notice")
    assert (counts(gm), gm.sees("+3 Stress")) == (UNTOUCHED, False)


def test_no_ending_moves_what_a_guest_has_reported(gm):
    for name in ("Bleeding", "Stunned", "Slowed"):
        gm.open("#board").tap("Marla").pick("Add a condition", name)
    reported = counts(gm.tap("Has acted: Marla"))
    assert "Tell everyone: the round is over" in gm.tap("End the round").words("notice")
    assert not gm.sheet("Marla").has_acted
    assert counts(gm.open("#colony").tap("Keep a colony").tap("End the day")) == reported


def test_tending_medicine_and_aid_are_told():
    player = playing(colonist("Ada"), colonist("Ivo", guest=True)).tap("Medical")
    assert "Tell Ivo: 2 wounds." in player.tap("Tend Ivo").roll(7, 7).words("result")
    assert "Tell Ivo: 1 Edge" in status(player).pick("Aid", "Ivo").words("result")
    player.open("#board").tap("Ivo").pick("Medicine", "Herbal", 3)
    assert "Tell Ivo: 3 healed" in player.words("notice")


def test_a_lone_player_is_told_what_to_say():
    player = playing(shooter("Ada", 6)).tap("Shooting")
    assert "Tell the GM: 6 damage." in player.roll(7, 7).words("result")
    assert "Tell the GM: 12, not 6, and a Triumph." in player.tap("Push", 5).words("result")
    assert "Tell your patient: 2 wounds." in player.tap("Medical").roll(7, 7).words("result")


def test_a_medic_with_no_wounded_here_reads_only_what_to_tell():
    result = playing(colonist("Ada")).tap("Medical").roll(7, 7).words("result")
    assert ("Tell your patient" in result, "Nobody" in result) == (True, False)


def test_a_lone_extreme_break_is_told_to_the_allies():
    player = status(playing(colonist("Bo", stress=9))).tap("Panic Check", 4)
    assert "Tell your allies: 1 Stress" in player.words("result")


def test_a_lone_player_has_buttons_only_while_something_ticks():
    player = playing(colonist("Bo")).tap("Melee")
    assert [player.sees(it) for it in ("End the round", "Lose my turn", "Initiative")] == [
        False,
        False,
        True,
    ]
    keyed(player.tap("Hit points").tap("Triumph"), 4, "Take damage", 1)
    assert "HP 11 → 10" in player.tap("End the round", within="state").words("result")
    assert "round 2" not in player.text.lower() + player.open("#board").text.lower()


def test_a_lone_players_stun_costs_one_turn_whatever_they_have_rolled():
    player = playing(colonist("Bo", Bleeding=1, Stunned=1)).roll(5, 5).tap("End the round")
    assert (player.sheet().hp, "Stunned" in player.sheet().conditions) == (14, True)
    assert player.tap("Lose my turn").sheet().conditions == {"Bleeding": 1}
    assert not player.sees("Lose my turn")


def test_a_lone_player_rolls_initiative_as_often_as_they_like():
    player = playing(colonist("Bo")).tap("Melee").tap("Initiative", 7)
    assert (player.total, "Players go first" in player.words("result")) == (7, True)
    assert "Enemies go first" in player.tap("Initiative", 2).words("result")
    assert not player.open("#board").sees("End the round")


def test_a_lone_player_ends_the_day_from_the_sheet():
    player = playing(colonist("Bo", Concussion=1, Slowed=1)).tap("Bo", within="cast")
    bo = player.tap("End the day").tap("2 missed").sheet()
    assert (bo.stress, bo.conditions) == (3, {"Concussion": 1})
    assert "Stress 0 → 3" in player.words("notice")


def test_a_lone_player_enters_a_hardship_and_their_tending():
    player = status(playing(colonist("Bo", Bleeding=2))).pick("Hardship", "A colonist's death")
    assert "witnesses nothing" in status(called(player, 15)).pick("Hardship", "A stranger's").alert
    bo = player.pick("Tended by a medic", "2 wounds").sheet()
    assert (bo.stress, bo.wounds) == (3, ["Bleeding"])


def test_a_lone_player_who_ends_the_scene_on_the_sheet_makes_its_panic_check_there():
    player = reading(playing(colonist("Bo", stress=5)).roll(2, 2).tap("Push", 3))
    assert not player.sees("Panic")
    assert "Minor Break" in player.tap("End the scene").tap("Panic", 1).words("notice")
    assert not player.sees("Panic")
