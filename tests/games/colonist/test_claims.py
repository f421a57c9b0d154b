"""A card says what the book gives, and nothing that did not happen."""

from tableside.games.colonist.checks import later_steps
from tests.support.colonies import stock
from tests.support.player import Player
from tests.support.tables import colonist, editing, playing, status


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
