"""A card says what the book gives, and nothing that did not happen."""

import pytest

from tableside.games.colonist.checks import later_steps
from tests.support.colonies import stock
from tests.support.player import Player
from tests.support.tables import colonist, editing, playing, reading, status


def test_social_changes_a_relation_only_with_a_faction(player):
    assert "relation" not in player.tap("Social").roll(7, 7).words("result")
    assert "+1 relation" in player.pick("Use", "With a faction").roll(7, 7).words("result")
    assert "relation" not in player.tap("Mining").tap("Social").roll(7, 7).words("result")


def test_hunting_lasts_until_another_skill_is_picked(raid):
    raid.open("#colony").tap("Keep a colony").tap("Back")
    raid.pick("Weapon", "Hunting").roll(5, 5).roll(5, 5)
    assert stock(raid)["food"] == 4
    raid.tap("Social").roll(5, 5).tap("Shooting").roll(5, 5)
    assert (raid.hook("damage"), stock(raid)["food"]) == ("3", 4)


def test_artistic_says_what_its_tier_decides():
    assert "quality, and its effect on Mood" in Player("#check?skill=artistic&dice=6,6").text


def test_an_unanswered_twist_gives_its_inspiration(player):
    assert player.choose("Bo").roll(5, 1).roll(5, 5).sheet().inspiration == 1


def test_a_twist_gives_inspiration_or_an_edge_and_never_both(player):
    bo = player.choose("Bo").roll(5, 1).tap("Twist").tap("Take an Edge").sheet()
    assert (bo.inspiration, list(bo.conditions)) == (0, ["Edge from Twist of Fate"])
    assert player.undo().tap("Twist").tap("Take 1 Inspiration").sheet().inspiration == 1


def test_a_twists_inspiration_is_for_a_later_roll(player):
    player.choose("Bo").roll(5, 1).tap("Twist").tap("Take 1 Inspiration")
    assert not player.tap("Share, undo").sees("Add a d6")
    assert "for a later roll" in player.send(later_steps.inspire(player.entry.id)).alert
    assert player.roll(5, 5).tap("Share, undo").tap("Add a d6", 3).total == 13


def test_a_new_story_die_takes_back_what_the_old_one_gave(player):
    player.roll(5, 1).tap("Twist").tap("Take an Edge").tap("Share, undo").tap("New Story Die", 5)
    assert (player.sheet().inspiration, player.sheet().conditions) == (0, {})


def test_trigger_happy_spares_a_shot_against_a_dc(player):
    editing(player, "Ada").pick("Add a trait", "Trigger-Happy").tap("Done").tap("Shooting")
    assert player.setup.all_banes == 1
    assert player.tap("More").pick("DC", 12).setup.all_banes == 0


def test_medicine_is_not_offered_to_the_dead():
    assert status(playing(colonist("Bo", harm=15))).sees("Medicine")
    assert not status(playing(colonist("Bo", harm=15, dead=1))).sees("Medicine")


def test_the_empty_card_asks_for_a_skill_only_until_one_is_picked():
    player = Player("#characters").tap("Hunter")
    assert "Pick a skill" in player.text
    assert "Pick a skill" not in reading(player).tap("Bolt-action rifle").text


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ((8,), "Major Injury: Heart injury. Bleeds out in half the time, until lifted."),
        ((10, 4), "Major Injury: Severed head. Pirate Gunner 1 is dead."),
    ],
)
def test_an_injury_is_said_once(raid, faces, words):
    result = raid.roll(9, 9).tap("Injury", *faces).words("result")
    assert words in result
    assert ("gained" in result, "It kills" in result) == (False, False)


def test_a_push_corrects_what_a_patient_was_told():
    player = playing(colonist("Ada")).tap("Medical").roll(7, 6).tap("Push", 6)
    assert "Tell your patient: all wounds, not 2." in player.words("result")


def test_the_sheet_says_that_its_colonist_is_downed():
    assert "Downed and bleeding out" in reading(playing(colonist("Bo", harm=15))).text
    assert "Downed" not in reading(playing(colonist("Bo", harm=14))).text


def test_the_sheet_of_the_downed_offers_no_attack():
    assert not reading(playing(colonist("Bo", harm=15))).sees("Fists")
    assert reading(playing(colonist("Bo", harm=14))).sees("Fists")


def test_a_summary_with_no_rolls_lists_no_roller(colony):
    summary = colony.tap("Mining: Success").open("#log").tap("Summary").survey().words("summary")
    assert "Ore 2" in summary
    assert ("No character" in summary, "0 rolls" in summary) == (False, False)


def test_an_import_says_that_a_new_skill_is_set():
    home = playing(colonist("Ada"))
    away = Player().paste(home.backup()).accept_import()
    assert "Mining set to 25" in away.paste(editing(home, "Ada").type("Mining", 25).backup()).text


def test_the_odds_side_by_side_start_from_the_flat_amounts_alone():
    ada = colonist("Ada", attributes={"dexterity": 3}, Anxious=1, **{"Eye or ear": 1})
    player = playing(ada).tap("Shooting").type("Edges", 3).tap("Menu").tap("Odds and reference")
    assert "Shooting at +1" in player.text
    assert "Plain45.0%40.0%15.0%" in player.text
