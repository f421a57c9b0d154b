"""A Colonist check, played from the screen."""

import pytest

from tableside.storage.moving import backup
from tests.support.player import Player
from tests.support.tables import editing, set_count


def anxious(player):
    return player.tap("Stress").tap("Panic Check", 2)


def test_a_saved_colonist_rolls_in_two_taps():
    player = Player("#characters").tap("Try a sample")
    assert player.tap("Mining").roll(6, 7).total == 16


def test_a_fix_rereads_the_dice_and_leaves_the_form_alone(ada):
    form = ada.roll(6, 7).setup
    ada.tap("Fix").type("Edges", 1).tap("Apply fix")
    assert (ada.total, ada.entry.origin) == (18, "rolled, edited")
    assert (ada.setup, len(ada.table.log)) == (form, 1)


def test_a_push_adds_stress_and_a_one_calls_for_panic(ada):
    assert ada.roll(4, 4).control("Push").name == "Push +1 Stress · Success 83%, Triumph 17%"
    ada.tap("Push", 1)
    assert (ada.sheet().stress, ada.sheet().panic, ada.sees("Push")) == (1, 1, False)
    assert "Panic Check 7: Minor Break" in ada.tap("Panic", 6).words("result")
    assert (ada.sheet().panic, ada.total) == (0, 12)


def test_anxious_applies_to_dexterity_until_it_is_removed(ada):
    assert anxious(ada).setup.modifier == 3
    assert "Anxious" in ada.tap("Shooting").roll(5, 5).words("result")
    assert ada.total == 12
    assert ada.tap("Stress").tap("Lift Anxious").setup.modifier == 4


def test_each_skill_shows_what_it_would_roll(ada):
    assert all(words in anxious(ada).text for words in ("Shooting +2", "Mining +3"))
    assert "Mining +3" not in ada.open("#check?skill=mining&attribute=-1").text


def test_the_threshold_shows(ada):
    assert "6/6!" in set_count(ada, "Stress", 6).words("counters")
    assert ada.sees("End the scene then Panic")
    assert ada.tap("Stress").tap("Break is over").sheet().stress == 0


@pytest.mark.parametrize(
    ("story", "offer", "gift", "total"),
    [(1, "Twist", "Take an Edge", 15), (10, "Bane?", "Take a Bane", 11)],
)
def test_a_story_gift_waits_and_is_used_once(ada, story, offer, gift, total):
    assert ada.roll(5, story).tap(offer).tap(gift).roll(5, 5).total == total
    assert ada.undo().roll(5, 5).total == total
    assert ada.roll(5, 5).total == 13


def test_inspiration_buys_a_d6_or_relief(ada):
    ada.roll(5, 5).tap("Share, undo").tap("Add a d6", 4)
    assert (ada.total, ada.sheet().inspiration) == (17, 0)
    set_count(ada.undo(), "Stress", 2).tap("Stress").tap("Relieve d4 Stress", 4)
    assert (ada.sheet().stress, ada.sheet().inspiration) == (0, 0)
    ada.undo()
    assert (ada.sheet().stress, ada.sheet().inspiration) == (2, 1)


def test_real_dice_cover_the_push_and_the_fix(ada):
    ada.tap("Real dice").roll().tap("9").tap("Backspace").tap("4").tap("5").tap("Push").tap("2")
    ada.tap("Fix").tap("More").pick("Augmented or Impaired", "Augmented").tap("Apply fix")
    assert "extra die" in ada.words("panel")
    assert (ada.tap("10").total, ada.entry.origin) == (20, "entered, edited")


def test_a_call_takes_the_players_numbers(ada):
    assert ada.open("#call?skill=shooting&banes=1&attribute=9").roll(5, 5).total == 12


def test_a_call_asks_a_newcomer_once():
    player = Player("#call?skill=mining").pick("Vigor", 1).pick("Skill points", 10).roll()
    assert player.open("#call?skill=mining").setup.modifier == 2


def test_the_form_follows_an_import(ada):
    advanced = ada.sheet().but(skills={"mining": 30})
    ada.paste(str(backup.to_link(advanced))).tap("Take all of theirs")
    assert ada.accept_import().tap("Ada").setup.modifier == 4


def test_the_form_follows_the_sheet(ada):
    assert editing(ada, "Ada").type("Vigor", 9).tap("Done").roll(5, 5).total == 21


def test_fixing_the_skill_brings_that_skills_modifiers(ada):
    assert anxious(ada).tap("Shooting").roll(6, 6).total == 14
    assert ada.tap("Fix").tap("Mining").tap("Apply fix").total == 15


def test_a_fix_leaves_out_a_penalty_that_came_after_the_roll(ada):
    ada.tap("Shooting").roll(5, 5).tap("Push", 1).tap("Panic", 1)
    assert ada.tap("Fix").tap("Cooking").tap("Shooting").tap("Apply fix").total == 15
