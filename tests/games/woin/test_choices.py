"""Each choice belongs to what the pool is rolled against, and nothing is guessed from a label."""

import pytest

from tableside.core.model.records import new_id
from tableside.games.woin.characters.items import NamedCheck
from tableside.storage.moving import backup
from tests.support.player import Player
from tests.support.tables import archer, called, from_log, monster, playing, set_count, status

HIT = (5, 5, 4, 4, 3)


@pytest.fixture
def kara():
    """Her Longbow is 5d6 for 3d6+2. Mira has AGI 2d6, and the Ogre has no SOAK."""
    ogre = monster("Ogre", health=30, defenses={"melee": 20, "ranged": 16})
    return playing(archer("Kara"), archer("Mira", attributes={"agi": 3}, soak=0), ogre)


def quick_ogre():
    ogre = monster("Ogre")
    reflexes = NamedCheck(id=new_id(), name="Reflexes", dice=2, initiative=True)
    return ogre.but(checks=(*ogre.checks, reflexes))


def test_a_soak_that_was_set_for_a_number_does_not_pass_to_a_victim(kara):
    kara.pick("Target", 16).tap("More").type("Their SOAK", 8).tap("Close").pick("Target", "Ogre")
    kara.roll(*HIT).tap("Damage", 3, 3, 3)
    assert (kara.hook("damage"), kara.sheet("Ogre").hp) == ("11", 19)


def test_a_trade_does_not_pass_to_an_opposed_check(kara):
    kara.pick("Target", "Ogre").pick("Trade for damage", 2).pick("Target", "Opposed check")
    assert (kara.dice_to_throw, kara.sees("Trade for damage")) == (5, False)
    assert kara.type("Their d6", 1).roll(1, 1, 1, 1, 1, 6).total == 5


def test_a_trade_does_not_pass_to_a_group_check(kara):
    kara.pick("Target", "Ogre").pick("Trade for damage", 2).pick("Target", "Group check")
    assert (kara.setup.pools[0], kara.sees("Trade for damage")) == (5, False)


def test_a_fix_to_no_target_harms_nobody(kara):
    kara.pick("Target", "Ogre").roll(*HIT).tap("Fix").pick("Target", "No target").tap("Apply fix")
    assert (kara.tap("Damage", 3, 3, 3).hook("damage"), kara.sheet("Ogre").hp) == ("11", 30)


@pytest.mark.parametrize("contest", ["New chase", "New extended task", "Opposed check"])
@pytest.mark.parametrize("check", ["Sneak", "Track"])
def test_picking_a_check_ends_a_contest(kara, contest, check):
    kara.pick("Target", contest).roll().tap(check).roll()
    assert (kara.entry.current.kind, kara.result.setup.title) == ("pool", check)


def test_initiative_from_its_chip_is_no_round_of_a_chase():
    player = playing(quick_ogre()).pick("Target", "New chase").tap("Reflexes").roll(3, 4)
    assert (player.entry.current.kind, player.sheet().initiative) == ("pool", 7)


def test_a_finished_task_frees_the_seat(kara):
    kara.tap("Track").pick("Target", "New extended task")
    for _ in range(3):
        kara.roll(6, 6, 6, 6)
    assert (kara.roll(1, 2, 3, 4).alert, kara.entry.current.kind) == ("", "pool")


def test_a_fix_keeps_a_tasks_score(kara):
    kara.tap("Track").pick("Target", "New extended task").roll(6, 6, 6, 6).roll(5, 5, 5, 5)
    kara.tap("Fix").type("d6", 5).tap("Apply fix", 1)
    assert ("Task at 2–0" in kara.words("result"), kara.setup.score) == (True, "2–0")


def test_first_aid_is_not_given_unasked_when_the_patient_falls_again(kara):
    def on_mira(amount, button):
        return called(kara.choose("Mira"), amount, button).choose("Kara")

    left = kara.tap("Sneak").setup
    on_mira(23, "Take damage").pick("Target", "First aid for Mira").roll(1, 1)
    assert on_mira(5, "Heal").setup == left
    assert on_mira(9, "Take damage").setup == left
    assert kara.sheet("Mira").is_counting_down


def test_luck_dice_that_could_not_be_paid_do_not_come_back_with_a_refill(kara):
    status(set_count(kara.type("LUC", 2), "LUC left", 0)).tap("Refill")
    assert (kara.value("LUC"), kara.sheet().luck) == ("0", 3)


def test_a_call_is_shared_with_the_tables_present_rules(kara):
    assert "ties=succeed" in kara.open("#menu").tap("Call a roll").tap("Share").request.address
    kara.open("#menu").pick("A tie", "Fails")
    assert "ties=fail" in kara.back().tap("Share").request.address
    assert "ties=fail" in kara.open("#menu").tap("Call a roll").tap("Share").request.address


def test_an_attack_under_other_meets_the_defense_of_its_skill_or_a_chosen_one(kara):
    kara.tap("Other", within="checks").pick("Attribute", "4d6 AGI").pick("Skill", "3d6 Bows")
    kara.tap("More").tap("Attack", within="panel").tap("Close").pick("Target", "Ogre")
    assert (kara.setup.target, kara.value("Defense")) == (16, "ranged")
    assert kara.pick("Defense", "melee").setup.target == 20


def test_a_fix_meets_the_same_defense_whatever_the_label(kara):
    kara.tap("More").type("Label", "Long shot").tap("Close").roll(*HIT)
    assert "Hit by 5" in kara.tap("Fix").pick("Target", "Ogre").tap("Apply fix").words("result")


def test_a_group_rolls_the_same_attribute_and_skill_from_each_sheet_by_name(kara):
    kara.choose("Mira").tap("Longbow").choose("Kara").tap("Sneak")
    own, theirs = kara.dice_to_throw, kara.choose("Mira").tap("Sneak").dice_to_throw
    kara.tap("Longbow").choose("Kara").pick("Target", "Group check")
    assert kara.setup.pools == (own, theirs) == (5, 4)
    result = kara.roll(*[2] * 9).words("result")
    from_log(kara, kara.entry, "Share a link")
    for words in (result, Player(kara.request.address).words("result")):
        assert all(name in words for name in ("Kara", "Mira"))


def test_initiative_from_its_chip_takes_a_place_in_the_turn_order():
    player = playing(quick_ogre()).tap("Reflexes")
    assert player.roll(3, 4).sheet().initiative == 7
    assert player.sees("Next")
    assert not player.undo().sees("Next")


def test_a_shared_initiative_has_the_names(kara):
    from_log(kara.tap("Initiative"), kara.table.entries[0], "Share a link")
    result = Player(kara.request.address).words("result")
    assert all(name in result for name in ("Kara", "Mira", "Ogre"))
    assert "Pool 1" not in result


def test_a_character_who_is_sent_during_a_fight_arrives_in_none(kara):
    other = Player(str(backup.to_link(kara.tap("Initiative").sheet("Kara")))).accept_import()
    assert (other.sheet("Kara").initiative, other.open("#pool").sees("Next")) == (None, False)


def test_clearing_the_enemies_leaves_no_victim_or_round(kara):
    kara.pick("Target", "Mira").tap("Initiative").tap("Next").tap("Next").tap("Next")
    kara.open("#characters").tap("Clear the enemies").tap("Kara")
    assert (kara.value("Target"), kara.sees("Next")) == ("", False)
    assert kara.open("#board").tap("Initiative").control("Next").name == "Next round 1"
