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
    assert pad(board, "12").words("keyed") == "Takes 9 of 12: HP 15 → 6."
    assert board.tap("Backspace").words("keyed") == "Takes 0 of 1: HP 15 → 15."
    assert board.sheet("Bo").hp == 15
    keyed(board, 0, "Take damage")
    assert pad(board, "4").words("keyed") == "Takes 1 of 4: HP 8 → 7. Or heal to 12."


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


def test_the_pad_warns_before_a_hit_that_downs_or_kills(board):
    assert pad(board, "18").words("keyed") == "Takes 15 of 18: HP 15 → 0, Downed."
    board.tap("Take damage")
    assert "this kills Bo" in pad(board, "4").words("keyed")
    assert "kills" not in pad(board.tap("Close"), "3").words("keyed")


def test_a_called_hit_is_on_the_card_with_the_last_roll_a_tap_away(ada):
    called(ada.roll(4, 4), 7)
    assert ("17 → 10" in ada.words("result"), ada.sees("Push")) == (True, False)
    assert "17 → 10" in ada.reload().words("result")
    assert (ada.tap("Last roll").total, ada.sees("Push")) == (11, True)


def test_a_called_hit_says_who_was_hit_and_what_stopped_it(board):
    card = called(board, 7, on="Bo").tap("Bo", within="board").words("result")
    assert ("Bo is hit" in card, "7 called, less 3 for armor" in card) == (True, True)


def test_a_called_hit_is_no_roll(ada):
    entry = called(ada, 7).table.entries[0]
    assert (entry.is_event, entry.origin, entry.current.thrown) == (True, "noted", ())
    assert ada.tap("Undo").sheet().hp == 17


@pytest.fixture
def crowd():
    """Three raiders with 15 HP each, and armor 0, 2 and 5."""
    raiders = (colonist(f"R{at}", enemy=True, armor=it) for at, it in enumerate((0, 2, 5), 1))
    return playing(colonist("Ada"), *raiders).open("#board")


def hit_points(player):
    return [each.hp for each in player.app.cast if each.is_enemy]


def blast(player, *names):
    player.tap(f"Hit points of {names[0]}").tap("Several")
    for name in names[1:]:
        player.tap(name, within="victims")
    return player


def test_one_hit_meets_each_victims_armor_and_has_one_undo(crowd):
    keyed(blast(crowd, "R1", "R2", "R3"), 6, "Take damage")
    assert (hit_points(crowd), len(crowd.table.log)) == ([9, 11, 14], 1)
    assert hit_points(crowd.tap("Undo")) == [15, 15, 15]


def test_a_hit_on_several_needs_a_name(crowd):
    keyed(blast(crowd, "R1").tap("R1", within="victims"), 6, "Take damage")
    assert (crowd.alert, crowd.table.log) == ("Pick at least one name.", {})


def test_a_triumph_on_several_injures_each_and_a_fix_keeps_their_dice(crowd):
    keyed(blast(crowd, "R1", "R2").tap("Triumph"), 6, "Take damage", 7, 9)
    crowd.tap("R1", within="board").tap("Fix").tap("Victims")
    crowd.tap("R1", within="victims").tap("R3", within="victims").tap("Apply fix")
    assert hit_points(crowd) == [15, 11, 14]
    assert [crowd.sheet(f"R{at}").conditions for at in (1, 2, 3)] == [
        {},
        {"Eye or ear": 1},
        {"Lung": 1},
    ]


def test_a_called_hit_is_fixed_without_a_new_injury(ada):
    keyed(ada.tap("Hit points of Ada").tap("Triumph"), 8, "Take damage", 7)
    assert keyed(ada.tap("Fix"), 5, "Apply fix").sheet().hp == 12
    assert ada.sheet().conditions == {"Lung": 1}
    assert ada.tap("Fix").tap("Triumph").tap("Apply fix").sheet().conditions == {}
    assert ada.tap("Fix").tap("Triumph").tap("Apply fix").sheet().conditions == {"Lung": 1}
    assert len(ada.table.log) == 2


def test_a_called_triumph_that_is_fixed_still_lowers_the_last_of_the_cover():
    player = playing(colonist("Bo", cover=1))
    keyed(player.tap("Hit points of Bo").tap("Triumph"), 8, "Take damage", 7)
    assert keyed(player.tap("Fix"), 5, "Apply fix").sheet().cover == 0
    assert player.tap("Fix").tap("Triumph").tap("Apply fix").sheet().cover == 1


def test_a_hit_that_is_fixed_to_a_triumph_rolls_its_injury(ada):
    called(ada, 8).tap("Fix").tap("Triumph").tap("Apply fix", 7)
    assert (ada.sheet().hp, ada.sheet().conditions) == (9, {"Lung": 1})


def test_a_called_hit_is_fixed_onto_someone_else_and_back(ada):
    keyed(ada.tap("Hit points of Ada").tap("Triumph"), 8, "Take damage", 7)
    ada.tap("Fix").pick("Victim", "Bo").tap("Apply fix")
    assert [(it.hp, it.conditions) for it in ada.app.cast] == [(17, {}), (7, {"Lung": 1})]
    assert {each.who for each in ada.table.entries} == {"Bo"}
    ada.choose("Bo").undo()
    assert [(it.hp, it.conditions) for it in ada.app.cast] == [(9, {"Lung": 1}), (15, {})]
    assert {each.who for each in ada.table.entries} == {"Ada"}


@pytest.fixture
def guest(board):
    return board.open("#board").hand_in("Cy", "Add")


def test_a_guest_is_noted_as_downed_in_two_taps(guest):
    assert guest.tap("Hit points of Cy").tap("Downed").sheet("Cy").state == "down"
    assert guest.tap("Hit points of Cy").tap("Up again").sheet("Cy").state == ""


def test_a_guests_hit_points_are_noted_with_no_armor_taken_off(guest):
    guest.app = guest.app.put(guest.sheet("Cy").but(armor=3))
    assert called(guest, 17, "Set HP", on="Cy").sheet("Cy").hp == 17
    cy = called(guest, 12, "Set HP", on="Cy").sheet("Cy")
    assert (cy.hp, cy.most_hp) == (12, 17)
    assert guest.tap("Hit points of Cy").tap("Downed").sheet("Cy").hp == 0


def test_a_guest_among_the_victims_is_told_and_not_moved(guest):
    called(guest, 17, "Set HP", on="Cy")
    keyed(blast(guest, "Bo", "Cy").tap("Triumph"), 8, "Take damage", 7)
    assert "Tell Cy: 8 damage, a Triumph." in guest.words("notice")
    assert (guest.sheet("Bo").hp, guest.sheet("Cy").hp, guest.sheet("Cy").conditions) == (
        10,
        17,
        {},
    )
    keyed(guest.tap("Bo", within="board").tap("Fix").tap("Triumph"), 4, "Apply fix")
    assert "Tell Cy: 4, not 8, and no Triumph." in guest.words("result")
    assert "Tell Cy: 8, not 4, and a Triumph." in guest.undo().words("result")
    assert "Tell Cy: no damage, not 8." in guest.undo().words("result")


def test_a_called_hit_is_fixed_from_the_log_of_its_own_game(ada):
    (hit,) = called(ada, 8).table.entries
    assert keyed(from_log(ada, hit, "Fix"), 5, "Apply fix").sheet().hp == 12
    ada.open("#pool").open("#log").tap("Share or undo", within=f"roll-{hit.id}")
    assert not ada.sees("Fix")


def test_a_hit_on_several_says_that_armor_counted_and_offers_nobody_dead(crowd):
    keyed(blast(crowd, "R1", "R2"), 16, "Take damage")
    assert "16 called, less each one’s armor" in crowd.tap("R2", within="board").words("result")
    called(crowd.open("#board"), 1, on="R1").tap("Hit several")
    assert crowd.words("victims") == "R2R3Ada"


def test_death_is_told_before_what_first_aid_needs():
    words = called(playing(archer("Kara", health=8)), 11).words("result")
    assert words.index("Kara is dying") < words.index("First aid needs")


def test_an_injury_that_is_set_aside_returns_though_another_victim_has_rolled_one(crowd):
    def swap(*names, faces=()):
        crowd.tap("Fix").tap("Victims")
        for name in names:
            crowd.tap(name, within="victims")
        crowd.tap("Apply fix", *faces)

    keyed(blast(crowd.hand_in("Gus", "Add"), "R1", "R2").tap("Triumph"), 2, "Take damage", 7, 7)
    crowd.tap("R2", within="board")
    swap("R1", "Gus")
    swap("R3", faces=[9])
    swap("Gus", "R1")
    assert (crowd.sheet("R1").conditions, len(crowd.table.log)) == ({"Lung": 1}, 4)
