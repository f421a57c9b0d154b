"""From picking a victim to their HEALTH."""

import pytest

from tableside.core.play import cast
from tests.support.player import Player
from tests.support.tables import archer, called, keyed, monster, playing

HIT = (5, 5, 4, 4, 3)


@pytest.fixture
def kara():
    """Her Longbow is 5d6 for 3d6+2, and the Ogre is picked."""
    ogre = monster("Ogre", health=30, soak=4, defenses={"melee": 20, "ranged": 16, "vital": 15})
    return playing(archer("Kara"), ogre).pick("Target", "Ogre")


def test_the_victim_sets_the_defense_that_the_attack_meets(kara):
    assert (kara.setup.target, kara.setup.soak) == (16, 4)
    assert kara.tap("Sneak").setup.target is None


def test_damage_takes_the_trade_less_soak_off_health(kara):
    kara.pick("Trade for damage", 1).roll(5, 5, 4, 4).tap("Damage 4d6+2", 1, 2, 3, 4)
    assert (kara.total, kara.hook("damage"), kara.sheet("Ogre").hp) == (12, "8", 22)
    assert "12 before SOAK (1 + 2 + 3 + 4, +2), less 4" in kara.words("result")
    assert not kara.sees("Damage")


def test_without_a_victim_the_headline_is_the_number_to_call_out(kara):
    kara.pick("Target", "No target").roll(*HIT)
    assert kara.total == 21
    assert "Tell the GM: 21 against RANGED DEFENSE." in kara.words("result")
    kara.tap("Damage", 3, 3, 3)
    assert kara.hook("damage") == "11"
    assert "Tell the GM: 11 damage." in kara.words("result")


def test_a_miss_offers_no_damage(kara):
    assert not kara.roll(1, 1, 1, 1, 1).sees("Damage")


def test_one_hit_takes_extra_dice_luck_and_another_soak(kara):
    kara.roll(*HIT).tap("Adjust").type("Extra damage dice", 1).type("LUC", 1)
    kara.type("SOAK for this hit", 1).tap("Damage", 1, 1, 1, 1, 6, 2)
    assert (kara.sheet("Ogre").hp, kara.sheet().luck) == (17, 2)
    assert kara.roll(*HIT).sees("Damage 3d6+2 SOAK 4")


def test_health_and_luck_follow_a_fix_and_an_undo(kara):
    kara.roll(*HIT).tap("Damage", 3, 3, 3).tap("Fix").type("LUC", 1).tap("Apply fix", 5)
    assert (kara.sheet("Ogre").hp, kara.sheet().luck) == (18, 2)
    assert (kara.undo().undo().sheet("Ogre").hp, kara.sheet().luck) == (30, 3)
    assert kara.sees("Damage")


def test_the_list_of_trades_marks_the_best():
    player = Player("#pool?attribute=7d6&cap=none&attack=1&target=14&damage=2d6%2B2&soak=8")
    options = [each.text for each in player.control("Trade for damage").options]
    assert options[0] == "None: 1.5"
    assert [each for each in options if "best" in each] == ["2d6: 6.8, best"]
    assert "1.5 damage on average · best trade: 2d6" in player.words("forecast")
    assert "best" not in player.pick("Trade for damage", 2).text


def test_a_called_shot_says_whether_it_reached_vital_defense(kara):
    kara.tap("More").tap("Called shot").roll(6, 5, 5)
    assert "reaches VITAL DEFENSE 15" in kara.words("result")


def test_a_fix_into_a_called_shot_meets_the_victims_vital_defense(kara):
    kara.roll(6, 5, 5, 1, 1).tap("Fix").tap("More").tap("Called shot").tap("Apply fix")
    assert "The called shot reaches VITAL DEFENSE 15" in kara.words("result")
    assert kara.tap("Fix").tap("More").tap("Called shot").setup.vital is None


def test_a_called_shot_leaves_an_unknown_vital_defense_to_the_table():
    rat = monster("Rat", health=4, defenses={"ranged": 10})
    player = playing(archer("Kara"), rat).pick("Target", "Rat")
    player.tap("More").tap("Called shot").roll(6, 5, 5)
    assert "only if 16 reaches VITAL DEFENSE" in player.words("result")
    assert "VITAL" not in player.tap("More").tap("Called shot").roll(1, 1, 1).words("result")


def test_a_sheet_that_lacks_its_numbers_asks_once():
    player = playing(archer("Kara"), monster("Rat")).pick("Target", "Rat")
    assert player.sees("RANGED DEFENSE")
    player.tap("Close").pick("Target", "No target").pick("Target", "Rat")
    assert not player.sees("RANGED DEFENSE")
    assert player.roll(*HIT).tap("Damage", 1, 1, 1).hook("damage") == "5"


def test_the_result_shows_how_the_pool_was_built(kara):
    assert "4 + 3 + 1 gear = 8, capped at 5 by grade 5: 5d6" in kara.roll(*HIT).words("result")
    assert Player("#pool?attribute=2d6&dice=1,2").words("result").count("2d6") == 1


def test_an_attack_on_another_phone_leads_with_the_numbers_to_call_out():
    player = playing(archer("Kara")).roll(*HIT)
    assert player.words("result").startswith("to hit 21")
    assert "tie" not in player.words("result")
    assert player.tap("Damage", 1, 2, 3).words("result").startswith("damage 8")


def test_a_player_sees_their_own_defenses(kara):
    assert kara.words("stats").strip() == "Melee 14 Ranged 18 Mental 11 Vital 11 SOAK 2"


def test_the_board_gives_every_defense(kara):
    row = kara.open("#board").words(f"board-{kara.sheet('Ogre').id}")
    assert "Melee 20 · Ranged 16 · Vital 15 · SOAK 4" in " ".join(row.split())


def test_called_damage_passes_ones_own_soak(kara):
    assert called(kara, 9).sheet().hp == 15
    assert (
        keyed(kara.tap("Hit points").pick("SOAK ignored", "All"), 9, "Take damage").sheet().hp == 6
    )


def test_a_total_with_no_target_is_not_named_as_if_it_had_one():
    words = Player("#pool?attribute=3d6&dice=4,4,5").words("result")
    assert words.startswith("in all 13")
    assert "Enough for Challenging 13." in words
    assert "Not enough for Easy 7." in Player("#pool?attribute=1d6&dice=4").words("result")


def test_a_monster_at_zero_is_down_on_the_card_and_on_the_form():
    rat = monster("Rat", health=4, defenses={"ranged": 10})
    player = playing(archer("Kara"), rat).tap("Attack Rat").roll(*HIT).tap("Damage", 1, 1, 1)
    assert all("Rat is down" in player.words(key) for key in ("result", "forecast"))


def test_after_a_fix_to_another_victim_the_form_aims_at_the_new_one(kara):
    kara.app = cast.add(kara.app, monster("Rat", health=4, defenses={"ranged": 10}))
    kara.roll(*HIT).tap("Fix").pick("Target", "Rat").tap("Apply fix")
    assert (kara.value("Target"), kara.setup.target) == (f"victim:{kara.sheet('Rat').id}", 10)


def test_a_fix_to_an_old_attack_leaves_the_form_on_its_later_target(kara):
    kara.app = cast.add(kara.app, monster("Rat", health=4, defenses={"ranged": 10}))
    kara.roll(*HIT).pick("Target", 21).tap("Fix").pick("Target", "Rat").tap("Apply fix")
    assert kara.setup.target == 21
