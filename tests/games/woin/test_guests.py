"""A character has one home phone. Another tells it what happened, and moves nothing."""

import pytest

from tableside.core.play import guests, rolling
from tests.games.woin.test_conditions import named
from tests.support.fights import Counting
from tests.support.tables import archer, called, keyed, monster, playing, reading, status


@pytest.fixture
def gm():
    """The Ogre bites with 7d6 for 2d6+1. Brakka has MELEE DEFENSE 14, SOAK 2 and 22 HEALTH."""
    return playing(monster("Ogre", health=30), archer("Brakka", guest=True, attributes={}))


@pytest.fixture
def kara():
    return playing(archer("Kara"))


def test_an_attack_on_a_guest_says_whether_it_hits_and_what_to_tell(gm):
    assert gm.tap("Attack Brakka").chance("success") > 0.98
    assert "Hit by 7" in gm.roll(*[3] * 7).words("result")
    assert "Tell Brakka: 9 damage." in gm.tap("Damage 2d6+1", 4, 4).words("result")
    assert ("→" in gm.words("result"), gm.hook("damage"), gm.sheet("Brakka").hp) == (False, "9", 22)


def test_a_correction_says_what_to_tell_instead(gm):
    gm.tap("Attack Brakka").roll(*[3] * 7).tap("Damage", 4, 4)
    assert "Tell Brakka: 12, not 9." in gm.tap("Fix").type("Bonus", 4).tap("Apply fix").text
    assert "Tell Brakka: no damage, not 9." in gm.undo().undo().text


def test_damage_that_is_fixed_from_a_guest_onto_a_sheet_here_meets_its_soak():
    gm = playing(monster("Ogre"), archer("Brakka", guest=True), archer("Kara"))
    gm.tap("Attack Brakka").roll(*[3] * 7).tap("Damage", 4, 4)
    gm.send(rolling.reopen(gm.entry.parent))
    gm.tap("Fix").pick("Target", "Kara").tap("Apply fix")
    assert (gm.sheet("Kara").hp, "Tell Brakka: no damage" in gm.text) == (15, True)
    assert (gm.undo().sheet("Kara").hp, "Tell Brakka: 9 damage" in gm.text) == (22, True)


def test_psychic_damage_is_told_as_past_soak():
    ogre = monster("Ogre")
    ogre = ogre.but(checks=[ogre.checks[0].but(defense="mental")])
    gm = playing(ogre, archer("Brakka", guest=True)).tap("Attack Brakka").roll(*[3] * 7)
    assert "Tell Brakka: 9 damage, past SOAK." in gm.tap("Damage", 4, 4).words("result")


def test_a_guest_who_was_never_scanned_is_told_the_total():
    gm = playing(monster("Ogre")).open("#board").hand_in("Brakka", "Add").open("#pool")
    assert "This defense of Brakka is not known here." in gm.tap("Attack Brakka").words("odds")
    assert "Tell Brakka: 21 against MELEE DEFENSE." in gm.roll(*[3] * 7).words("result")


def test_a_guests_turn_reminds_of_their_condition_and_deals_nothing(gm):
    gm.tap("Attack Brakka").roll(*[6] * 7)
    named(gm.tap("Condition"), "Burning", damage=4, end="turn")
    assert "Tell Brakka: Burning" in gm.words("result")
    gm.tap("Initiative", 6, 6, 6).open("#board").tap("Called initiative")
    notice = keyed(gm, 9, "Done").tap("Next").words("notice")
    assert ("Remind Brakka: Burning, as last told." in notice, "4" in notice) == (True, False)
    gm.tap("Next").open("#board").tap("Turn order").tap("End the fight")
    assert (gm.sheet("Brakka").hp, gm.sheet("Brakka").conditions) == (22, {"Burning": 1})


def test_a_guest_who_is_dying_rolls_their_own_countdown_and_is_told_of_first_aid():
    gm = playing(archer("Bo"), archer("Brakka", guest=True, harm=25), monster("Ogre"))
    gm.choose("Ogre").pick("Target", "Brakka").roll(*[3] * 7).tap("Damage", 4, 4)
    assert not gm.sees("Death countdown")
    gm.choose("Bo").pick("Target", "First aid for Brakka").roll(6, 6)
    assert "Tell Brakka: first aid has halted your death countdown." in gm.words("result")
    assert not gm.sheet("Brakka").value("halted")


def test_leaving_a_guest_out_ends_called_initiative_until_the_next_fight(gm):
    gm.open("#board").tap("Called initiative").tap("Leave out").tap("Initiative", 1, 1, 1)
    assert not gm.open("#board").sees("Called initiative")
    assert gm.tap("Turn order").tap("End the fight").sees("Called initiative")


def test_an_enemys_attack_on_a_player_takes_eight_taps_at_most_on_both_phones(gm, kara):
    gm, kara = Counting("#pool", gm.table), Counting("#pool", kara.table)
    gm.tap("Attack Brakka").roll(*[3] * 7).tap("Damage", 6, 6)
    assert (called(kara, 13).sheet().hp, gm.taps + kara.taps) == (11, 7)


def test_a_lone_player_rolls_initiative_with_the_same_button_in_every_fight(kara):
    for faces in ((2, 2, 3), (6, 5, 4)):
        kara.tap("Initiative").roll(*faces)
        assert f"Tell the GM: {sum(faces)} initiative." in kara.words("result")
        assert (kara.total, kara.setup.title, kara.sees("Next")) == (sum(faces), "Longbow", False)
    assert (kara.sheet().initiative, kara.sees("Same mods")) == (None, False)


def test_my_turn_is_offered_only_while_something_ticks_or_runs_out(kara):
    assert not named(status(kara), "Blind", dice=-2).sees("My turn")
    assert named(status(kara), "Burning", damage=3).sees("My turn 3 damage")
    assert "Burning deals 3." in kara.tap("My turn").words("result")
    assert (kara.sheet().hp, kara.tap("Undo").sheet().hp) == (19, 22)


def test_a_condition_on_its_last_turn_counts_until_the_next_my_turn(kara):
    named(status(kara), "Dazed", dice=-1, damage=2, end="turn").tap("My turn")
    assert (kara.dice_to_throw, kara.sheet().hp) == (4, 20)
    kara.tap("My turn ends Dazed")
    assert (kara.dice_to_throw, kara.sheet().hp, kara.sees("My turn")) == (5, 20, False)


def test_a_phone_that_runs_a_fight_has_no_my_turn(gm):
    assert not named(status(gm), "Burning", damage=3).sees("My turn")


def test_a_lone_player_ends_the_fight_from_the_sheet(kara):
    assert not reading(kara).sees("End the fight")
    named(status(kara.open("#pool")), "Afraid", end="fight")
    assert reading(kara).tap("End the fight").sheet().conditions == {}
    assert kara.tap("Undo").sheet().conditions == {"Afraid": 1}


def test_a_fight_that_is_started_on_the_board_runs_though_my_turn_was_used_before(kara):
    named(status(kara), "Burning", damage=3).tap("My turn")
    kara.open("#board").tap("Initiative", 1, 1, 1)
    assert (kara.sees("My turn"), kara.tap("Next").sheet().hp) == (False, 13)


def test_a_scanned_player_who_has_had_first_aid_is_stable_on_the_board(kara):
    status(called(kara, 30)).tap("Halted by first aid")
    gm = playing(monster("Ogre")).open(str(guests.link_for(kara.sheet())))
    assert (gm.sheet("Kara").hp, gm.sheet("Kara").state_label) == (-6, "stable")


def test_the_card_of_initiative_leads_on_to_the_totals_that_are_called(gm):
    gm.tap("Initiative for all", 3, 3, 3)
    assert gm.words("result").split()[:3] == ["Initiative", "Ogre", "(9)."]
    keyed(gm.tap("Called initiative", within="actions"), 4, "Done")
    assert (gm.sheet("Brakka").initiative, gm.sees("Called initiative")) == (4, False)


def test_the_end_of_a_fight_is_told_to_the_other_phones(gm):
    gm.tap("Initiative for all", 3, 3, 3).open("#board").tap("Turn order").tap("End the fight")
    assert "Tell everyone: the fight is over." in gm.words("notice")


def test_a_newly_named_condition_is_told_to_its_victim(gm):
    gm.tap("Attack Brakka").roll(6, 6, 6, 1, 1, 1, 1).tap("Damage", 4, 4).tap("Condition")
    assert "Tell Brakka: Bleeding." in gm.hand_in("Bleeding", "Add").words("notice")


def test_a_dying_player_takes_first_aid_in_one_tap(kara):
    assert not kara.sees("First aid")
    called(kara, 30).tap("First aid")
    assert (kara.sheet().state_label, kara.sees("First aid")) == ("stable", False)
    assert "Stable" in kara.words("result")
    assert "dying" not in kara.text.lower()
    assert kara.reload().tap("Undo").sheet().state_label == "dying"


def test_the_victim_who_is_tapped_is_the_target_in_the_list(gm):
    field = gm.tap("Attack Brakka").control("Target", ("select",))
    assert [each.text for each in field.options if each["value"] == field.value] == ["Brakka (14)"]
    assert "no target" not in gm.words("forecast").lower()


def test_a_called_blast_on_three_enemies_takes_seven_taps():
    enemies = [monster(name, health=20, soak=soak) for soak, name in enumerate(("A", "B", "C"))]
    gm = Counting("#pool", playing(*enemies).table).open("#board").tap("Hit several")
    for each in enemies:
        gm.tap(each.name, within="victims")
    keyed(gm, 12, "Take damage")
    assert ([each.hp for each in gm.app.cast], gm.taps) == ([8, 9, 10], 7)


def test_the_effect_that_the_gm_gives_a_guests_condition_is_told(gm):
    gm.tap("Attack Brakka").roll(*[6] * 7).tap("Condition").hand_in("Bleeding", "Add")
    gm.pick("Damage each", 2).pick("Lasts", 3)
    assert "Tell Brakka: Bleeding, 2 damage a round, for 3 turns." in gm.words("panel")


def test_the_effect_of_ones_own_condition_is_told_to_nobody(kara):
    assert "Tell" not in status(kara).hand_in("Bleeding", "Add").pick("Damage each", 2).text
