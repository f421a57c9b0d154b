import json

import pytest

from tests.support.cases import DATA
from tests.support.colonies import shooter
from tests.support.player import Player
from tests.support.tables import called, colonist, from_log, keyed, playing, status

CASES = json.loads((DATA / "fights.json").read_bytes())
GUNNER = "Pirate Gunner 1"


@pytest.mark.parametrize(
    "case", CASES["Colonist attacks"] + CASES["plain dice"], ids=lambda case: case["name"]
)
def test_worked_examples_show_on_the_page(case):
    player = Player(case["link"])
    for name in case.keys() & {"total", "outcome", "damage"}:
        assert player.hook(name) == str(case[name])
    if "mean_damage" in case:
        assert float(player.hook("mean-damage", "odds")) == pytest.approx(case["mean_damage"])


def test_a_plain_colonist_sees_no_attack_row(player):
    player.tap("Shooting")
    assert not any(map(player.sees, ("Weapon", "Victim", "Aim", "Colony", "Initiative")))


def test_damage_follows_push_reroll_fix_and_undo(raid):
    def hp():
        return raid.sheet(GUNNER).hp

    raid.roll(3, 4)
    assert (raid.hook("damage"), hp()) == ("0", 19)
    assert "stays at 19 HP" in raid.words("result")
    raid.tap("Push", 2)
    assert hp() == 16
    raid.tap("Share, undo").tap("New Base Die", 9)
    assert f"{GUNNER}: HP 19 → 10" in raid.words("result")
    raid.tap("Fix").type("Banes", 2).tap("Apply fix")
    assert hp() == 16
    assert [raid.undo() and hp() for _ in range(4)] == [10, 16, 19, 19]


def test_a_gunshot_has_no_hunting_yield_and_a_hunt_no_damage(raid):
    assert "Food" not in raid.roll(5, 5).words("result")
    raid.pick("Weapon", "Hunting").roll(5, 5)
    assert "2 Food" in raid.words("result")
    assert (raid.hook("damage"), raid.sheet(GUNNER).hp) == (None, 16)


def test_the_forecast_gives_the_damage_and_the_chance_to_down(raid):
    # At +4, 43 of 100 throws deal 3, and 36 deal 9.
    assert f"{GUNNER}: 4.5 damage on average · downs 0%" in raid.words("next")
    raid.roll(9, 9).roll(9, 9)
    assert "downs 79%" in raid.words("next")


def test_downed_and_damage_past_it_are_said(raid):
    raid.roll(9, 9).roll(9, 9).roll(5, 5)
    assert "Downed, with 2 damage past 0" in raid.words("result")
    assert "Downed already, so this kills" in raid.roll(5, 5).words("result")
    assert raid.undo().undo().sheet(GUNNER).hp == 1


def test_cover_stays_with_the_victim_until_a_triumph_lowers_it(raid):
    raid.pick("Cover", "Heavy").roll(5, 5)
    assert raid.hook("outcome") == "struggle"
    assert "Heavy cover" in raid.words("result")
    raid.tap("Aim").roll(9, 9, 2)
    assert "cover falls to light" in raid.words("result")
    assert (raid.setup.mode, raid.setup.all_banes) == ("normal", 1)
    assert raid.undo().sheet(GUNNER).cover == 2


def test_an_injury_and_its_bane_go_when_the_tier_drops(raid):
    raid.roll(9, 5).tap("Injury", 9)
    assert raid.sheet(GUNNER).conditions == {"Eye or ear": 1}
    assert raid.choose(GUNNER).setup.all_banes == 1
    raid.choose("Ada").tap("Fix").type("Banes", 1).tap("Apply fix")
    assert not raid.sheet(GUNNER).conditions
    assert raid.undo().sheet(GUNNER).conditions


def test_a_fix_to_another_skill_takes_the_damage_back(raid):
    raid.roll(9, 9).tap("Fix").tap("Mining").tap("Apply fix")
    assert (raid.hook("damage"), raid.sheet(GUNNER).hp) == (None, 19)
    assert raid.tap("Fix").tap("Shooting").tap("Apply fix").sheet(GUNNER).hp == 10


def test_a_fix_meets_the_cover_that_the_attack_met(raid):
    raid.pick("Cover", "Light").roll(9, 7).tap("Fix").tap("Mining").tap("Shooting")
    assert (raid.sheet(GUNNER).cover, raid.setup.all_banes, raid.setup.hp) == (0, 1, 19)


def test_without_a_victim_the_result_is_a_number_to_call_out(raid):
    raid.pick("Weapon", "Charge rifle").pick("Victim", "Not on this phone").roll(9, 9)
    assert raid.hook("damage") == "16"
    assert "Tell your victim: 16 damage, a Triumph, piercing 1" in raid.words("result")


def test_called_damage_meets_armor_and_tough(player):
    player.tap("Stress").tap("Edit the sheet").pick("Armor", 4).pick("Add a trait", "Tough")
    keyed(player.tap("Done").tap("Hit points").pick("Armor ignored", 1), 9, "Take damage")
    assert player.sheet().hp == 17 - (9 - 3 - 1)
    assert "Downed" in called(player, 17).words("result")
    assert player.tap("Stress").pick("Medicine", "Industrial", 7).sheet().hp == 7


def test_a_seat_keeps_its_weapon_and_victim(raid):
    raid.pick("Weapon", "Revolver").tap("Melee").tap("Other skill").pick("Weapon", "Mace").tap(
        "Shooting"
    )
    raid.choose("Bo").reload().choose("Ada")
    assert (raid.setup.weapon, raid.setup.hp) == (4, 19)
    assert raid.tap("Melee").roll(6, 6).hook("damage") == "3"


def test_an_enemy_rolls_as_printed_with_no_push_or_twist(raid):
    raid.choose(GUNNER).pick("Victim", "Bo").roll(9, 1)
    assert (raid.total, raid.hook("story"), raid.sheet("Bo").hp) == (14, None, 11)
    assert not any(map(raid.sees, ("Push", "Stress", "Twist")))


def test_enemies_are_cleared_in_one_step_that_can_be_undone(raid):
    assert len(raid.open("#characters").tap("Clear the enemies").app.cast) == 2
    assert len(raid.tap("Undo").app.cast) == 5


def test_the_gm_makes_copies_of_their_own_enemy(player):
    player.open("#characters").pick("Add enemies", "My own").type("Name", "Yeti").type("Melee", 5)
    player.type("Most HP", 40).pick("Add a weapon", "My own").type("Damage", 7)
    player.pick("Add copies", 2).choose("Yeti 2").tap("Melee")
    assert (player.sheet().hp, player.setup.modifier, player.setup.weapon) == (40, 5, 7)


def test_a_bad_number_on_a_weapon_loses_nothing(raid):
    raid.tap("Stress").tap("Edit the sheet").type("Damage", "101")
    assert "Damage must be a whole number from 0 to 100" in raid.alert
    assert raid.sheet().weapons[0].damage == 6


def test_a_dc_check_names_its_tier_and_deals_no_damage(raid):
    raid.tap("More").pick("DC", 10).roll(9, 9)
    assert "Tier: Triumph" in raid.words("result")
    assert raid.sheet(GUNNER).hp == 19


def test_undoing_a_heal_restores_harm_that_exceeds_a_lowered_maximum():
    ada = colonist("Ada", own_hp=11, harm=15)
    player = playing(ada).tap("Stress").pick("Medicine", "Herbal", 3)
    assert player.sheet().hp == 3
    assert from_log(player.reload(), player.table.entries[0], "Undo").sheet() == ada


def test_aim_counts_only_where_its_switch_shows(raid):
    raid.tap("Aim").tap("Mining")
    assert (raid.sees("Aim"), raid.setup.mode) == (False, "normal")
    assert raid.tap("Shooting").setup.mode == "augmented"
    raid.tap("More").pick("DC", 12).tap("Close")
    assert (raid.sees("Aim"), raid.setup.mode) == (False, "normal")


def test_an_attack_shows_weapons_and_victims_in_place_of_the_skills(raid):
    assert not raid.sees("Cooking")
    assert (
        raid.tap("Attack Pirate Gunner 2", within="foes").roll(5, 5).sheet("Pirate Gunner 2").hp
        == 16
    )
    assert raid.tap("Other skill").tap("Cooking").sees("Mining")


def test_an_enemy_changes_weapon_in_one_tap_and_offers_no_work(raid):
    raid.choose(GUNNER)
    assert (raid.setup.weapon, raid.tap("Bolt-action rifle").setup.weapon) == (4, 6)
    assert not any(map(raid.sees, ("Cooking", "Artistic", "Weapon")))


def test_the_form_warns_when_a_hit_kills(raid):
    raid.roll(9, 9).roll(9, 9).roll(5, 5)
    assert f"{GUNNER} is Downed, so any damage kills: 79%" in raid.words("next")


def test_a_fix_changes_the_weapon_or_turns_a_hunt_into_an_attack(raid):
    raid.pick("Weapon", "Revolver").roll(9, 9).tap("Fix").tap("Bolt-action rifle").tap("Apply fix")
    assert raid.sheet(GUNNER).hp == 10
    raid.tap("Other skill").pick("Weapon", "Hunting").roll(5, 5).tap("Fix").pick(
        "Use", "Attack"
    ).tap("Apply fix")
    assert (raid.hook("damage"), raid.sheet(GUNNER).hp, raid.setup.use) == ("1", 9, "attack")


def test_after_a_fix_to_another_victim_the_form_aims_at_them(raid):
    raid.roll(5, 5).tap("Fix").pick("Victim", "Pirate Gunner 2").tap("Apply fix").roll(5, 5)
    assert (raid.sheet(GUNNER).hp, raid.sheet("Pirate Gunner 2").hp) == (19, 13)


def test_a_fix_meets_the_cover_that_its_new_victim_had_at_the_throw(raid):
    status(raid.roll(9, 9).choose("Bo")).pick("Cover", "Heavy").choose("Ada")
    raid.tap("Fix").pick("Victim", "Bo").tap("Apply fix")
    assert (raid.hook("outcome"), raid.sheet("Bo").cover) == ("triumph", 2)


def test_a_closed_attack_offers_no_push_and_still_offers_its_injury():
    player = playing(shooter("Ada", 2), colonist("Bo"), colonist("Cy")).tap("Shooting")
    player.pick("Victim", "Bo").roll(9, 9)
    status(player.choose("Bo")).tap("Dead").tap("Close").tap("+3 Stress").choose("Ada").tap(
        "Last roll"
    )
    assert [player.sees(each) for each in ("Push", "Fix", "Injury")] == [False, False, True]


def test_a_reroll_is_offered_beside_push(raid):
    assert raid.roll(2, 5).tap("Reroll").tap("New Base Die", 9).total == 18
    assert not raid.sees("Reroll")


def test_a_tap_on_the_sheet_sets_up_a_roll(raid):
    assert raid.tap("Ada", within="cast").tap("Mining +3").setup.modifier == 3
    assert raid.tap("Ada", within="cast").tap("Bolt-action rifle").setup.weapon == 6
    assert raid.tap("Ada", within="cast").tap("Vigor").roll(5, 5).total == 11
