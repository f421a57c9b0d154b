"""Damage follows its attack's Fix with the same dice, and LUC goes back only where it was paid."""

import pytest

from tableside.core.play import cast
from tests.support.tables import archer, from_log, monster, playing


@pytest.fixture
def kara():
    """Her Longbow is 5d6 for 3d6+2. It is aimed at an Ogre with defense 16 and SOAK 4."""
    ogre = monster("Ogre", health=30, soak=4, defenses={"ranged": 16})
    return playing(archer("Kara"), ogre).pick("Target", "Ogre")


@pytest.fixture
def attack(kara):
    """It has hit on 20, and its damage of 1, 2 and 6 has left the Ogre 23 HEALTH."""
    entry = kara.roll(4, 4, 4, 4, 4).entry
    assert kara.tap("Damage", 1, 2, 6).sheet("Ogre").hp == 23
    return entry


def fixing(player, entry):
    return from_log(player, entry, "Reopen").tap("Fix")


def damage(player):
    (entry,) = (each for each in player.table.entries if each.current.kind == "damage")
    return entry


def refilled(player):
    return player.use(player.screen.by_id("counters")).tap("Refill")


def test_damage_lapses_with_its_hit_and_returns_with_its_dice(kara, attack):
    fixing(kara, attack).type("Extra", -2).tap("Apply fix")
    assert (kara.hook("outcome"), kara.sheet("Ogre").hp) == ("failure", 30)
    assert "set aside" in kara.open("#log").words(f"roll-{damage(kara).id}")
    fixing(kara.reload(), attack).type("Extra", 0).tap("Apply fix")
    assert (kara.sheet("Ogre").hp, damage(kara).current.faces["dice"]) == (23, (1, 2, 6))
    assert not kara.sees("Damage")


def test_undoing_the_fix_brings_the_damage_back(kara, attack):
    fixing(kara, attack).type("Extra", -2).tap("Apply fix").undo()
    assert (kara.sheet("Ogre").hp, damage(kara).is_void) == (23, False)


def test_damage_takes_the_soak_of_its_fixed_attack(kara, attack):
    fixing(kara, attack).tap("More").type("Their SOAK", 1).tap("Apply fix")
    assert kara.sheet("Ogre").hp == 20
    assert "HEALTH 30 → 20" in kara.words("result")


def test_damage_takes_the_trade_of_its_fixed_attack_and_keeps_its_dice(kara, attack):
    fixing(kara, attack).pick("Trade for damage", 1).tap("Apply fix", 5)
    assert (kara.sheet("Ogre").hp, damage(kara).current.faces["dice"]) == (18, (1, 2, 6, 5))
    assert kara.tap("Fix").pick("Trade for damage", 0).tap("Apply fix").sheet("Ogre").hp == 23
    assert kara.tap("Fix").pick("Trade for damage", 1).tap("Apply fix").sheet("Ogre").hp == 18


def test_real_dice_give_the_die_that_following_damage_lacks(kara, attack):
    fixing(kara.tap("Real dice"), attack).pick("Trade for damage", 1).tap("Apply fix")
    assert (kara.sheet("Ogre").hp, kara.tap("5", within="panel").sheet("Ogre").hp) == (23, 18)


def test_damage_leaves_a_victim_whom_its_attack_no_longer_has(kara, attack):
    assert fixing(kara, attack).pick("Target", "No target").tap("Apply fix").sheet("Ogre").hp == 30


def test_lapsed_damage_gives_back_its_luck_and_pays_again_when_it_returns(kara):
    attack = kara.roll(4, 4, 4, 4, 4).entry
    kara.tap("Adjust").type("LUC", 1).tap("Damage", 1, 2, 6, 3)
    assert fixing(kara, attack).type("Extra", -2).tap("Apply fix").sheet().luck == 3
    kara.tap("Fix").type("Extra", 0).tap("Apply fix")
    assert (kara.sheet().luck, kara.sheet("Ogre").hp) == (2, 20)


def test_luck_that_a_fix_gives_back_after_a_refill_adds_nothing(kara):
    first = kara.type("LUC", 2).roll(*[1] * 7).entry
    refilled(kara).type("LUC", 2).roll(*[1] * 7)
    assert fixing(kara, first).type("LUC", 0).tap("Apply fix").sheet().luck == 1
    assert kara.undo().undo().sheet().luck == 1


def test_luck_that_a_fix_adds_after_a_refill_is_paid_from_the_new_day(kara):
    refilled(kara.type("LUC", 1).roll(*[1] * 6))
    assert kara.tap("Last roll").tap("Fix").type("LUC", 2).tap("Apply fix", 1).sheet().luck == 2
    assert kara.tap("Fix").type("LUC", 0).tap("Apply fix").sheet().luck == 3


def test_damage_goes_back_to_the_first_victim_when_the_fix_before_it_is_undone(kara):
    kara.app = cast.add(kara.app, monster("Troll", health=30, soak=1, defenses={"ranged": 10}))
    attack = kara.roll(4, 4, 4, 4, 4).entry
    kara.tap("Fix").pick("Target", "Troll").tap("Apply fix").tap("Damage", 1, 2, 6)
    assert (kara.sheet("Ogre").hp, kara.sheet("Troll").hp) == (30, 20)
    from_log(kara, attack, "Undo the fix")
    assert (kara.sheet("Ogre").hp, kara.sheet("Troll").hp) == (23, 30)
    assert damage(kara).current.faces["dice"] == (1, 2, 6)
    assert not from_log(kara, attack, "Reopen").sees("Damage")


def test_a_total_that_no_longer_fits_its_dice_is_set_aside_with_a_message(kara):
    attack = kara.pick("Trade for damage", 2).roll(6, 6, 5).entry
    kara.tap("Real dice").tap("Damage").tap("Just the total").tap("2").tap("0").tap("Done")
    assert kara.sheet("Ogre").hp == 12
    fixing(kara.tap("Real dice"), attack).pick("Trade for damage", 0).tap("Apply fix", 1, 1)
    assert "Damage 5d6+2 is set aside. Only the total was entered" in kara.words("notice")
    assert (kara.sheet("Ogre").hp, kara.sees("Damage 3d6+2")) == (30, True)


def test_luck_that_was_spent_after_a_refill_is_owed_once_that_is_undone(kara):
    refilled(kara.type("LUC", 2).roll(*[1] * 7))
    refill = kara.table.entries[0]
    first = kara.table.entries[1]
    kara.type("LUC", 3).roll(*[1] * 8)
    assert from_log(kara, refill, "Undo").sheet().luck == -2
    assert "0 LUC dice left" in kara.open("#pool").type("LUC", 1).alert
    assert from_log(kara, first, "Undo").sheet().luck == 0
