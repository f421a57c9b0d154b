"""Undo and the log keep the facts."""

import pytest

from tableside.games.colonist.checks import later_steps
from tests.support.player import Player
from tests.support.tables import colonist, editing, from_log, keyed, playing, set_count


def shared(player, entry=None):
    """What another phone shows for a roll's link."""
    from_log(player, entry or player.table.entries[0], "Share a link")
    return Player(player.request.address)


def test_undoing_a_roll_shows_the_one_before(ada):
    ada.roll(4, 4).roll(9, 9).undo()
    assert (ada.total, ada.sees("Push"), ada.sees("Fix")) == (11, True, True)
    assert ada.reload().total == 11


def test_undoing_a_links_roll_gives_its_situation_back_to_the_link():
    player = Player("#check?edges=1").roll()
    assert (player.value("Edges"), player.undo().value("Edges")) == ("0", "1")
    assert player.open("#check").value("Edges") == "0"


def test_undo_steps_back_and_the_log_keeps_it_all(ada):
    before = ada.sheet()
    ada.roll(4, 4).tap("Push", 1).undo()
    assert (ada.sheet(), ada.total, ada.entry.origin) == (before, 11, "rolled, edited")
    assert ada.undo().total is None
    assert [entry.origin for entry in ada.table.entries] == ["rolled, undone"]


def test_undoing_a_push_sets_aside_the_panic_check_that_it_called_for(ada):
    before = ada.roll(4, 4).table.records
    assert ada.tap("Push", 1).tap("Panic", 2).sheet().conditions == {"Anxious": 1}
    assert ada.undo().table.records == before
    assert "Panic Check is set aside" in ada.words("notice")
    assert not ada.sees("Panic")


def test_undoing_only_the_panic_check_makes_it_due_again(ada):
    before = ada.roll(4, 4).tap("Push", 1).table.records
    remove = ada.tap("Panic", 2).tap("Share, undo").control("Remove the Panic Check")
    assert ada.use(remove).table.records == before
    assert "already undone" in ada.use(remove).alert
    assert (ada.table.records, ada.sees("Panic")) == (before, True)


def test_a_twists_inspiration_cannot_pay_for_its_own_reroll():
    player = playing(colonist("Ada")).roll(5, 1).tap("Twist").tap("Take 1 Inspiration")
    assert not player.tap("Share, undo").sees("New Story Die")
    player.send(later_steps.reroll(player.entry.id, "1"))
    assert "is for a later roll" in player.alert
    assert (player.sheet().inspiration, player.total) == (1, 6)


def test_rerolling_the_story_die_takes_its_gift_back(ada):
    assert ada.roll(5, 1).tap("Twist").tap("Take 1 Inspiration").sheet().inspiration == 2
    ada.tap("Share, undo").tap("New Story Die", 10)
    assert (ada.sheet().inspiration, ada.hook("story")) == (0, "complication")
    assert ada.sees("Bane?")


def test_an_undone_roll_is_shared_as_undone(ada):
    ada.roll(6, 7).undo()
    assert "undone" in shared(ada).words("result")
    assert from_log(ada, ada.table.entries[0], "Copy as a line").request.text.endswith("undone]")


def test_a_shared_roll_says_who_rolled(ada):
    other = shared(ada.roll(6, 7))
    assert (other.hook("who"), other.total) == ("Ada", 16)
    assert "not rolled here" in other.words("result")


def test_a_panic_check_has_a_link(ada):
    set_count(ada, "Stress", 3).tap("Stress").tap("Panic Check", 5)
    other = shared(ada)
    assert (other.total, other.hook("who")) == (8, "Ada")
    assert "Minor Break" in other.words("result")


def test_a_shared_turn_of_a_countdown_goes_on_with_the_dice_left():
    other = shared(Player("#countdown?pool=4&speed=fast").roll(6, 5, 1, 1))
    assert (other.total, other.value("Dice left")) == (2, "2")


def test_an_opposed_check_with_both_totals_typed_is_entered():
    player = keyed(Player("#opposed?pool=3&against=3").tap("Your total"), 12, "Done")
    keyed(player.tap("Their total"), 9, "Done")
    assert player.roll().words("result").strip().endswith("entered")
    assert player.hook("outcome") == "success"


def test_the_log_gives_each_yield_and_what_a_twist_gave(ada):
    mined = ada.roll(5, 5).entry
    twist = ada.roll(2, 1).tap("Twist").tap("Take 1 Inspiration").entry
    ada.open("#log")
    assert "2 Ore" in ada.words(f"roll-{mined.id}")
    assert all(each in ada.words(f"roll-{twist.id}") for each in ("1 Ore", "Inspiration 1 → 2"))


def test_a_third_die_that_a_fix_dropped_comes_back_as_it_was(ada):
    ada.tap("More").pick("Augmented or Impaired", "Augmented").roll(2, 3, 9)
    for mode, total in (("Neither", 8), ("Augmented", 15), ("Neither", 8), ("Impaired", 8)):
        ada.tap("Fix").tap("More").pick("Augmented or Impaired", mode).tap("Apply fix")
        assert ada.total == total
    assert ada.result.faces == (2, 3, 9)


def test_relief_at_no_stress_is_refused(ada):
    ada.tap("Stress").tap("Relieve d4 Stress")
    assert ("no Stress" in ada.alert, ada.sheet().inspiration, ada.table.log) == (True, 1, {})


def test_a_panic_check_is_logged_however_many_modifiers_there_are(ada):
    editing(ada, "Ada")
    for _ in range(21):
        ada.tap("Add a modifier")
    assert "20 modifiers" in ada.alert
    ada.tap("Done").tap("Stress").tap("Panic Check", 1)
    assert (len(ada.table.log), ada.sheet().conditions) == (1, {"Anxious": 1})


@pytest.mark.parametrize("name", ["Add a d6", "New Base Die", "Relieve d4 Stress", "Gain an Edge"])
def test_no_inspiration_is_spent_at_zero(ada, name):
    set_count(ada.roll(5, 5), "Stress", 2).tap("Share, undo")
    control = (ada if ada.sees(name) else ada.tap("Close").tap("Stress")).control(name)
    before = set_count(ada.tap("Close"), "Inspiration", 0).table
    assert "Ada has no Inspiration" in ada.use(control).alert
    assert ada.table == before


def test_a_removed_modifier_comes_back(ada):
    before = editing(ada, "Ada").tap("Add a modifier").tap("Add a modifier").table.records
    assert ada.tap("Remove Modifier").tap("Remove Modifier").sheet().effects == ()
    assert ada.tap("Undo").tap("Undo").table.records == before


def test_a_removed_skill_comes_back_with_the_checks_that_use_it(mira):
    before = mira.table.records
    editing(mira, "Mira").tap("Remove Bows")
    assert Player("#pool", mira.table).dice_to_throw == 4
    assert mira.tap("Undo").table.records == before


def test_a_deleted_character_comes_back_at_once_or_later(ada):
    before = ada.table.records
    assert editing(ada, "Ada").tap("Delete").sheet().name == "Bo"
    assert ada.tap("Undo").table.records == before
    editing(ada, "Ada").tap("Delete").open("#menu").reload().open("#removed").tap("Restore")
    assert ada.tap("Back").tap("Ada").roll(5, 5).total == 13


def test_two_removed_countdowns_both_come_back():
    player = Player("#countdown?label=Fire").tap("Keep").tap("New").type("Name", "Flood")
    before = player.table.records
    player.tap("Remove Fire").tap("Remove Flood")
    assert player.tap("Undo").tap("Undo").table.records == before
    player.tap("Remove Fire").tap("Remove Flood").reload()
    assert player.tap("Restore Fire").tap("Restore Flood").table.records == before


def test_a_second_tap_on_remove_removes_nothing_more():
    player = Player("#countdown?label=Fire").tap("Keep").tap("New").type("Name", "Flood")
    before, remove = player.table.records, player.control("Remove Fire")
    assert player.use(remove).use(remove).sees("Remove Flood")
    assert player.tap("Undo").table.records == before


def test_a_notice_lasts_for_one_step(ada):
    assert "Undone" in ada.roll().undo().words("notice")
    assert ada.type("Edges", 1).screen.by_id("notice") is None
    assert ada.roll().undo().tap("Dismiss").screen.by_id("notice") is None


def test_an_offer_of_undo_lasts_for_one_step(ada):
    assert ada.open("#colony").tap("Keep a colony").tap("Stop keeping").sees("Undo")
    assert not ada.tap("Keep a colony").sees("Undo")
