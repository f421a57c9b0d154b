"""A form holds no stale or guessed value."""

import pytest

from tests.support.player import Player
from tests.support.tables import archer, editing, playing, set_count


def test_a_table_rule_applies_after_going_back(mira):
    mira.open("#menu").tap("Gearmasters").back().back()
    assert mira.dice_to_throw == 6
    assert len(mira.roll().result.faces) == 6


def test_a_table_rule_applies_in_a_second_tab(mira):
    other = Player("#pool", mira.table)
    other.app = other.app._replace(table=mira.open("#menu").tap("Gearmasters").table)
    assert other.dice_to_throw == 6


def test_a_kept_task_follows_the_tables_rule_for_ties():
    player = Player("#extended").type("d6", 1).type("Routine 10", 4)
    player.open("#menu").pick("A tie", "Fails").back()
    assert player.roll(4).hook("outcome") == "failure"


def test_plain_dice_for_the_skill_leave_the_rest_of_the_attack(mira):
    pool = mira.tap("More").pick("Skill", "2d6").setup
    assert (pool.attack, pool.gear, str(pool.damage)) == (True, "high", "3d6+2")
    assert (pool.label, pool.skill.dice) == ("Longbow", 2)
    assert "not as on the sheet" in mira.words("pool-size")


@pytest.mark.parametrize("is_named_check", [True, False])
def test_renaming_a_skill_keeps_its_dice(mira, is_named_check):
    if not is_named_check:
        mira.tap("Other", within="checks").pick("Attribute", "4d6 AGI").pick("Skill", "3d6 Bows")
    editing(mira, "Mira").send(mira.control("Skill", within=_bows(mira))["data-do"], "Archery")
    pool = mira.tap("Done").setup
    assert (pool.trained, pool.skill.dice, mira.dice_to_throw) == ("Archery", 3, 5)


def _bows(player):
    return f"item-{player.sheet('Mira').skills[0].id}"


def test_a_calls_label_and_attack_outlast_the_pick_that_answers_it(mira):
    pool = mira.open("#call?game=pool&attack=1&label=Ambush").tap("Sneak").setup
    assert (pool.label, pool.attack, pool.trained) == ("Ambush", True, "Stealth")


def test_numbers_typed_before_a_skill_is_picked_stay():
    player = Player().pick("Attribute", 2).pick("Skill points", 20).tap("Mining")
    assert player.roll(5, 5).total == 14


def test_the_same_modifiers_bring_no_luck_that_is_spent(mira):
    mira.type("LUC", 3).type("Extra", 1).roll().tap("Same mods")
    assert mira.value("LUC") == "0"
    assert len(mira.roll(1, 1, 1, 1, 1, 1).result.faces) == 6
    assert mira.sheet().luck == 0


def test_a_new_sheets_luck_is_full_whatever_the_order_of_typing():
    player = Player("#pool").open("#characters").tap("New character")
    assert not player.sees("LUC left")
    player.type("LUC", 1).type("LUC 1d6", 6).type("LUC left", 3).tap("Done")
    assert "LUC 3/3" in player.words("counters")


def test_more_luck_than_a_day_gives_is_refused(mira):
    assert "from 0 to 3" in editing(mira, "Mira").type("LUC left", 6).alert


def test_a_call_that_is_being_set_up_outlasts_a_visit_to_the_menu(ada):
    ada.open("#ask").tap("Social").type("Banes", 1).tap("Menu")
    assert ada.tap("Call a roll").words("call-words") == "Social, 1 Bane"
    assert ada.tap("Menu").back().words("call-words") == "Social, 1 Bane"


def test_a_task_that_is_being_set_up_outlasts_a_visit_to_the_menu():
    player = Player("#extended").type("Wins needed", 5).tap("Menu")
    assert player.tap("Extended tasks").value("Wins needed") == "5"
    assert player.tap("Menu").back().value("Wins needed") == "5"


def test_the_apps_own_address_in_a_new_tab_counts_anxious_and_a_waiting_edge(ada):
    ada.tap("Shooting").tap("Stress").tap("Panic Check", 1).tap("Stress").tap("Gain an Edge")
    address, _ = ada.history[-1]
    tab = Player(address, ada.table).roll(5, 5)
    assert (tab.total, tab.hook("who")) == (14, "Ada")
    assert tab.sheet().conditions == {"Anxious": 1}


def test_a_link_that_leaves_out_the_sheet_says_so(ada):
    ada.tap("Stress").tap("Gain an Edge").open("#check?skill=mining&attribute=1&points=20")
    assert "without your sheet" in ada.words("next")
    assert (ada.roll(5, 5).total, len(ada.sheet().conditions)) == (13, 1)


@pytest.mark.parametrize("button", ["Share the link", "Show the QR code"])
def test_a_call_with_a_refused_bonus_is_not_shared(ada, button):
    ada.open("#ask").type("Bonus", 99).type("Banes", 1).tap(button)
    assert (ada.request, ada.sees("Copy the link")) == (None, False)
    assert "Bonus must be" in ada.alert


def test_a_refused_value_holds_up_the_roll_until_it_is_mended(ada):
    ada.type("Edges", "lots").type("Banes", 1).roll()
    assert "Edges must be" in ada.alert
    assert not ada.table.log
    assert ada.type("Edges", 0).roll(6, 7).total == 14


def test_a_refused_value_that_has_become_right_is_rolled():
    player = Player("#pool?attribute=90d6&cap=none").type("Extra", 20)
    assert len(player.pick("Attribute", "3d6").roll().result.faces) == 23


def test_done_waits_for_a_refused_value(mira):
    editing(mira, "Mira").type("AGI 4d6", "lots").tap("Done")
    assert mira.alert.startswith("AGI: ")
    assert mira.sees("Done")


@pytest.mark.parametrize("emptied", ["", " "])
def test_an_emptied_edges_field_means_none(ada, emptied):
    ada.type("Edges", 1).type("Edges", emptied)
    assert (ada.alert, ada.roll(5, 5).total) == ("", 13)


def test_changing_the_form_leaves_the_result_alone(ada):
    assert ada.roll(6, 7).type("Edges", 1).total == 16


def test_the_form_never_rewrites_a_named_sheet(ada):
    before = ada.sheet()
    assert ada.tap("More").pick("Vigor", 3).sheet() == before
    assert "not as on the sheet" in ada.words("next")


def test_the_situation_clears_and_one_tap_brings_it_back(ada):
    plain = ada.setup
    ada.type("Edges", 2).type("Banes", 1).tap("More").pick("Augmented or Impaired", "Impaired")
    before = ada.type("Bonus", 3).pick("DC", 12).setup
    assert ada.roll().setup == plain
    assert ada.tap("Same mods").setup == before


def test_a_named_check_follows_the_sheet_but_for_what_was_changed_by_hand(mira):
    mira.tap("More").pick("Gear", "improvised")
    pool = editing(mira, "Mira").type("AGI 4d6", 15).tap("Done").setup
    assert (pool.gear, pool.attribute.dice) == ("improvised", 5)


def test_luck_that_was_set_follows_a_supply_that_has_shrunk():
    player = playing(archer("Mira")).type("LUC", 3)
    assert set_count(player, "LUC left", 1).value("LUC") == "1"


def test_roll_leaves_half_entered_dice_alone(ada):
    ada.tap("Real dice").roll().tap("4").roll()
    assert "Enter the rest of your dice" in ada.words("notice")
    assert (ada.tap("5").total, ada.entry.origin) == (12, "entered")


def test_a_field_that_may_be_negative_gets_a_keyboard_with_a_minus():
    player = Player("#check")
    assert player.control("Edges", ("input",))["inputmode"] == "numeric"
    assert player.tap("More").control("Bonus", ("input",))["inputmode"] == "text"
