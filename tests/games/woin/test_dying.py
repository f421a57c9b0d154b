"""The death countdown, first aid, rest, and countdowns on the roll screen."""

import pytest

from tableside.core.model.table import RECENT_ROLLS
from tests.support.tables import archer, called, from_log, monster, playing, reading, status


def bite(player, *faces):
    """The Ogre hits Kara for 2d6+1, less her SOAK."""
    return player.choose("Ogre").pick("Target", "Kara").roll(*[5] * 7).tap("Damage", *faces)


@pytest.fixture
def table():
    """Kara has 5 HEALTH left, SOAK 3 and END 3d6."""
    return playing(archer("Kara", harm=17, soak=3), archer("Bo"), monster("Ogre", health=9))


@pytest.fixture
def dying(table):
    """Kara is at −1."""
    return bite(table, 4, 4)


def test_the_countdown_is_offered_at_the_hit_and_in_the_victims_seat(dying):
    assert dying.sheet("Kara").hp == -1
    assert dying.sees("Death countdown Kara: 3d6")
    assert not dying.choose("Bo").sees("Death countdown")
    assert dying.choose("Kara").sees("Death countdown 3d6")


def test_an_old_hit_does_not_offer_the_countdown_again(dying):
    dying.choose("Kara").tap("Death countdown", 1, 1, 1).choose("Ogre")
    assert not dying.sees("Death countdown")
    assert "Kara is dying" in dying.words("forecast")


def test_the_card_of_first_aid_says_whether_the_countdown_is_halted(dying):
    dying.choose("Bo").pick("Target", "First aid for Kara")
    assert "halted" not in dying.roll(1, 1).words("result")
    assert "The death countdown of Kara is halted" in dying.roll(6, 6).words("result")


def test_each_six_takes_a_die_out_until_time_is_up(dying):
    dying.choose("Kara").tap("Death countdown", 6, 5, 1).reload()
    assert dying.total == 2
    dying.tap("Death countdown 2d6", 6, 6)
    assert "Time is up" in dying.words("result")
    assert dying.sheet().is_dead
    assert not dying.sees("Death countdown")
    assert dying.undo().sees("Death countdown 2d6")


def test_a_further_hit_takes_a_die_unless_it_is_all_soaked(dying):
    assert bite(dying, 1, 1).sheet("Kara").death_dice == 3
    assert bite(dying, 1, 2).sheet("Kara").death_dice == 2
    assert "Death dice 3 → 2" in dying.words("result")
    called(dying.choose("Kara"), 4)
    assert dying.sheet().death_dice == 1


def test_the_die_follows_a_fix_and_an_undo(dying):
    bite(dying, 3, 3).tap("Fix").type("SOAK", 9).tap("Apply fix")
    assert (dying.sheet("Kara").hp, dying.sheet("Kara").death_dice) == (-1, 3)
    assert (dying.undo().sheet("Kara").hp, dying.sheet("Kara").death_dice) == (-5, 2)
    assert (dying.undo().sheet("Kara").hp, dying.sheet("Kara").death_dice) == (-1, 3)


def test_a_fix_does_not_count_the_felling_hit_as_a_further_one(dying):
    dying.tap("Fix").type("SOAK", 0).tap("Apply fix")
    assert (dying.sheet("Kara").hp, dying.sheet("Kara").death_dice) == (-4, 3)


def test_a_fix_to_the_felling_hit_keeps_the_dice_lost_since(dying):
    dying.tap("Death countdown", 6, 1, 1).tap("Fix").type("SOAK", 0).tap("Apply fix")
    assert (dying.sheet("Kara").hp, dying.sheet("Kara").death_dice) == (-4, 2)


def test_first_aid_halts_the_countdown_until_the_next_damage(dying):
    dying.choose("Bo").pick("Target", "First aid for Kara")
    assert (dying.setup.uses, dying.setup.target, dying.dice_to_throw) == ("log", 10, 2)
    assert dying.roll(4, 5).sheet("Kara").is_counting_down
    assert not dying.roll(5, 5).choose("Kara").sees("Death countdown")
    assert bite(dying, 2, 2).sees("Death countdown Kara: 2d6")
    assert not dying.undo().sheet("Kara").is_counting_down


def test_first_aid_follows_a_fix(dying):
    dying.choose("Bo").pick("Target", "First aid for Kara").roll(4, 5)
    assert dying.tap("Fix").type("Extra", 1).tap("Apply fix", 1).sheet("Kara").value("halted")
    assert dying.undo().sheet("Kara").is_counting_down


def test_first_aid_is_against_the_health_below_zero(dying):
    assert bite(dying, 6, 6).choose("Bo").pick("Target", "First aid for Kara").setup.target == 11


def test_first_aid_from_another_phone_is_a_switch(dying):
    status(dying.choose("Kara")).tap("Halted by first aid").tap("Close")
    assert not dying.sees("Death countdown")


def test_healing_above_zero_ends_it_and_the_next_fall_starts_afresh(dying):
    called(dying.choose("Kara").tap("Death countdown", 6, 6, 1), 1, "Heal")
    assert dying.sees("Death countdown 1d6")
    assert not called(dying, 1, "Heal").sees("Death countdown")
    assert bite(dying, 2, 2).sees("Death countdown Kara: 3d6")


def test_a_fall_set_by_hand_starts_afresh_too(dying):
    status(dying.choose("Kara").tap("Death countdown", 6, 6, 1))
    assert dying.type("HEALTH of 22", 5).type("HEALTH of 22", 0).sheet().death_dice == 3


def test_a_fallen_monster_has_no_countdown():
    assert not playing(monster("Ogre", health=9, harm=12)).sees("Death countdown")


def test_a_sheet_without_end_is_asked_for_it():
    player = playing(archer("Kara", attributes={}, harm=22)).tap("Death countdown")
    player.type("END score or dice", 10).tap("Close").tap("Death countdown 4d6", 6, 1, 2, 3)
    assert player.sees("Death countdown 3d6")


def test_a_rest_heals_a_roll_of_end_up_to_full_health(table):
    assert reading(table).tap("Rest", 2, 3, 4).sheet().hp == 14
    assert reading(table).tap("Rest", 6, 6, 6).sheet().hp == 22
    assert table.undo().sheet().hp == 14


def test_a_running_countdown_is_rolled_beside_the_result(table):
    table.open("#countdown?pool=3&label=Fuse").tap("Keep").open("#pool").roll(1, 2, 3, 4, 5)
    table.tap("Countdown 3d6", 6, 6, 1)
    assert table.words("result").startswith("die left 1")
    assert table.sees("Last roll 15")
    assert table.undo().sees("Countdown 3d6")
    assert not table.tap("Countdown", 6, 6, 6).sees("Countdown")


def test_several_countdowns_are_listed(table):
    for link in ("#countdown?pool=3&label=Fuse", "#countdown?pool=2&label=Air"):
        table.open(link).tap("Keep")
    table.open("#pool").tap("Countdowns").tap("Air", 6, 6)
    assert table.sees("Countdown 3d6")


def newest(player):
    return player.table.entries[0]


def test_undoing_the_hit_that_felled_gives_back_the_die_that_a_later_hit_took(dying):
    felling = newest(dying)
    later = newest(bite(dying, 6, 6))
    assert (dying.sheet("Kara").hp, dying.sheet("Kara").death_dice) == (-11, 2)
    from_log(dying, felling, "Undo")
    assert (dying.sheet("Kara").hp, dying.sheet("Kara").death_dice) == (-5, 3)
    from_log(dying, later, "Undo")
    assert (dying.sheet("Kara").hp, dying.sheet("Kara").death_dice) == (5, 3)


def test_a_later_hit_takes_a_die_once_an_older_one_is_fixed_to_fell(table):
    first = newest(bite(table, 2, 2))
    bite(table, 2, 1)
    from_log(table, first, "Reopen").tap("Fix").type("Bonus", 4).tap("Apply fix")
    assert (table.sheet("Kara").hp, table.sheet("Kara").death_dice) == (-1, 2)
    assert "Kara is now dying" in table.words("notice")
    assert table.tap("Fix").type("Bonus", 2).tap("Apply fix").sheet("Kara").hp == 1


@pytest.mark.parametrize(("later_faces", "hp"), [((6, 6), -5), ((1, 2), 4)])
def test_a_hit_from_far_down_the_log_is_undone_under_a_later_one(table, later_faces, hp):
    first = newest(bite(table, 2, 2))
    later = newest(bite(table, *later_faces))
    for _ in range(RECENT_ROLLS):
        table.choose("Bo").roll()
    assert later.id not in table.reload().table.log
    line = f"roll-{first.id}"
    table.open("#log").pick("Character", "Ogre").survey()
    table.tap("Share or undo", within=line).tap("Undo", within=line)
    assert (table.alert, table.sheet("Kara").hp) == ("", hp)


def test_a_countdown_turn_does_nothing_once_the_fall_is_undone(dying):
    felling = newest(dying)
    assert dying.choose("Kara").tap("Death countdown", 6, 6, 6).sheet().is_dead
    kara = from_log(dying, felling, "Undo").sheet("Kara")
    assert (kara.is_dead, kara.hp, kara.death_dice) == (False, 5, 3)


def test_the_dead_stay_dead_under_healing_and_rest(dying):
    called(dying.choose("Kara").tap("Death countdown", 6, 6, 6), 9, "Heal")
    assert (dying.sheet().is_dead, dying.sheet().hp) == (True, -1)
    assert reading(dying).tap("Rest", 6, 6, 6).total == 0
    assert (dying.reload().sheet().is_dead, dying.sheet().hp) == (True, -1)


def test_an_older_hit_is_undone_where_the_later_one_still_finds_its_victim_up(table):
    first = newest(bite(table, 2, 2))
    bite(table, 6, 6)
    from_log(table, first, "Undo")
    assert (table.sheet("Kara").hp, table.sheet("Kara").death_dice) == (-5, 3)


def test_the_hit_that_takes_the_last_die_says_that_time_is_up(dying):
    assert "Time is up" not in bite(bite(dying, 2, 2), 2, 2).words("result")
    assert "Time is up for Kara" in bite(dying, 2, 2).words("result")
    called(dying.undo().choose("Kara"), 4)
    assert "Time is up for Kara" in dying.words("result")


def test_undoing_a_fall_restores_lost_dice_that_exceed_a_lowered_endurance():
    kara = archer("Kara", harm=17, soak=3, death_dice=5)
    player = bite(playing(kara, monster("Ogre", health=9)), 4, 4)
    assert player.sheet("Kara").death_dice == 3
    assert player.undo().sheet("Kara") == kara


def test_someone_saved_by_first_aid_is_stable(dying):
    dying.choose("Bo").pick("Target", "First aid for Kara").roll(6, 6).choose("Kara")
    assert "Stable" in dying.words("state")
    assert "dying" not in dying.text.lower()


def test_the_form_warns_before_a_hit_that_kills(dying):
    assert "kills" not in bite(dying, 2, 2).words("forecast")
    assert "A hit kills Kara" in bite(dying, 2, 2).words("forecast")


def test_a_character_at_zero_is_dying_on_the_card_and_on_the_form(dying):
    assert all("Kara is dying" in dying.words(key) for key in ("result", "forecast"))


def test_a_dying_players_card_gives_the_first_aid_target():
    kara = called(playing(archer("Kara", soak=0)), 25)
    assert "Kara is dying. First aid needs a LOG check of 10." in kara.words("result")
    assert "First aid needs a LOG check of 14." in called(kara, 11).words("result")
    assert "LOG check of 14." in kara.tap("Death countdown", 1, 1).words("result")
    assert "First aid" not in kara.tap("Death countdown", 6, 6).words("result")


def test_first_aid_that_succeeds_stays_on_the_card_of_a_medic_who_was_hit_before(dying):
    called(dying.choose("Bo"), 6).pick("Target", "First aid for Kara")
    assert "The death countdown of Kara is halted" in dying.roll(6, 6).words("result")
