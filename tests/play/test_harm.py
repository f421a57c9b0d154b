"""Damage and healing that are called across the table, on the pad."""

import pytest

from tests.support.tables import archer, called, colonist, from_log, keyed, playing


@pytest.fixture
def board():
    """Bo has 15 HP, armor 3 and heavy cover."""
    return playing(colonist("Ada"), colonist("Bo", armor=3, cover=2)).tap("Mining").open("#board")


def pad(player, digits=""):
    player.tap("Hit points of Bo")
    for digit in digits:
        player.tap(digit, within="number-keys")
    return player


def test_the_pad_takes_damage_and_heals(ada):
    assert called(ada, 9).sheet().hp == 8
    assert called(ada, 9, "Heal").sheet().hp == 17


def test_nothing_is_logged_without_a_number(board):
    assert (pad(board).tap("Take damage").alert, board.table.log) == ("Tap the number first.", {})


def test_the_sum_is_shown_before_it_is_applied(board):
    assert pad(board, "12").words("keyed") == "12, −3 armor = 9 · 15 → 6"
    assert board.tap("Backspace").words("keyed") == "1, −3 armor = 0 · 15 → 15"
    assert board.sheet("Bo").hp == 15
    keyed(board, 0, "Take damage")
    assert pad(board, "4").words("keyed") == "4, −3 armor = 1 · 8 → 7, or heal to 12"


def test_the_pad_changes_no_seat_and_nobody_comes_into_use(board):
    seat = board.app.seat(board.sheet())
    called(board, 7, on="Bo")
    assert (board.app.screen.name, board.sheet().name) == ("board", "Ada")
    assert (board.sheet("Bo").hp, board.app.seat(board.sheet())) == (11, seat)


def test_the_pad_does_not_move_the_turn():
    player = playing(archer("Kara"), archer("Bo", soak=2)).open("#board")
    player.tap("Initiative", 6, 6, 6, 1, 1, 1).open("#board")
    assert called(player, 7, on="Bo").sheet("Bo").hp == 17
    assert player.tap("Next").sheet().name == "Bo"


def test_a_name_in_the_strip_turns_the_open_pad_on_that_character(board):
    keyed(board.tap("Back").tap("Hit points of Ada").choose("Bo"), 5, "Take damage")
    assert (board.sheet().name, board.sheet().hp, board.sheet("Bo").hp) == ("Ada", 15, 13)


def test_a_club_that_is_called_in_adds_one_against_armor(board):
    assert keyed(pad(board).tap("Blunt"), 4, "Take damage").sheet("Bo").hp == 13
    assert keyed(board.tap("Hit points of Ada").tap("Blunt"), 4, "Take damage").sheet().hp == 11


def test_a_number_and_its_options_last_for_one_blow(board):
    keyed(pad(board).pick("Armor ignored", 2), 4, "Take damage")
    pad(board, "9").tap("Triumph").tap("Close")
    assert called(board, 4, on="Bo").sheet("Bo").hp == 15 - 3 - 1
    assert board.sheet("Bo").cover == 2


def test_a_called_triumph_lowers_cover_and_injures_whoever_took_it(board):
    keyed(pad(board).tap("Triumph"), 8, "Take damage", 7)
    bo = board.sheet("Bo")
    assert (bo.hp, bo.cover, bo.conditions, board.sheet().conditions) == (10, 1, {"Lung": 1}, {})
    assert "Lung injury" in board.words("notice")
    assert "Bo, Major Injury" in board.open("#log").words("log")


def test_a_called_triumph_takes_real_dice(board):
    board.tap("Back").tap("Real dice").open("#board")
    keyed(pad(board).tap("Triumph"), 8, "Take damage").tap("7", within="panel")
    assert (board.sheet("Bo").hp, board.sheet("Bo").conditions) == (10, {"Lung": 1})
    assert pad(board).words("keyed") == "Tap the number"
    assert not board.value("Triumph")


def test_a_called_triumph_is_undone_whole_after_another_hit(board):
    triumph = keyed(pad(board).tap("Triumph"), 8, "Take damage", 7).table.entries[-1]
    bo = from_log(called(board, 5, on="Bo"), triumph, "Undo").sheet("Bo")
    assert (bo.hp, bo.cover, bo.conditions) == (13, 2, {})


def test_a_guest_is_asked_for_their_most_hit_points_first(board):
    keyed(board.hand_in("Cy", "Add").tap("Hit points of Cy"), 17, "Put it on the sheet")
    assert keyed(board, 5, "Take damage").sheet("Cy").hp == 12
