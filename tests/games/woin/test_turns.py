"""Initiative, turns and rounds."""

import pytest

from tableside.core.model.encounters import Encounter
from tableside.core.model.records import new_id
from tableside.core.play import cast
from tableside.games.woin.characters.items import NamedCheck
from tests.support.tables import archer, from_log, keyed, monster, playing, with_counts


def quick(sheet, dice):
    check = NamedCheck(id=new_id(), name="Reflexes", initiative=True, dice=dice, cap="none")
    return sheet.but(checks=(*sheet.checks, check))


def strip(player):
    return [each.title for each in player.app.cast]


def turn(player):
    return player.sheet().title, player.control("Next").name


def turn_order(player):
    return player.open("#board").tap("Turn order")


@pytest.fixture
def table():
    """Kara rolls INT, which is 3d6. The others have a check for initiative."""
    return playing(
        archer("Kara"), quick(monster("Ogre", health=30), 1), quick(monster("Rat", health=4), 2)
    )


@pytest.fixture
def fight(table):
    """Rat 12, Kara 9 and Ogre 2."""
    return table.tap("Initiative", 3, 3, 3, 2, 6, 6)


def test_a_party_with_no_enemy_sees_nothing_of_turns():
    player = playing(archer("Kara"), archer("Bo"))
    assert not player.sees("Initiative for all")
    assert not player.tap("Initiative").roll().sees("Next")
    assert player.open("#board").tap("Initiative").sees("Next")


def test_one_tap_orders_the_strip_and_gives_the_first_turn(fight):
    assert strip(fight) == ["Rat", "Kara", "Ogre"]
    assert turn(fight) == ("Rat", "Next round 1")
    assert "Rat (12), Kara (9), Ogre (2)" in fight.words("result")
    assert "Rat: 12 (6 + 6), Kara: 9 (3 + 3 + 3), Ogre: 2 (2)" in fight.open("#log").words("log")
    assert not fight.sees("Initiative")


def test_undo_takes_the_fight_back(fight):
    fight.undo()
    assert strip(fight) == ["Kara", "Ogre", "Rat"]
    assert not fight.sees("Next")


@pytest.mark.parametrize("turns", [0, 4])
def test_undone_initiative_leaves_no_round_or_turn_to_the_next_fight(fight, turns):
    (initiative,) = fight.table.entries
    for _ in range(turns):
        fight.tap("Next")
    assert not from_log(fight, initiative, "Undo").open("#pool").sees("Next")
    assert turn(fight.tap("Initiative", 1, 1, 1, 6, 1, 1)) == ("Ogre", "Next round 1")


def test_an_ended_fight_leaves_no_round(fight):
    turn_order(fight.tap("Next").tap("Next").tap("Next")).tap("End the fight")
    assert "round" not in fight.open("#board").words("bar")
    assert Encounter.of(fight.table, "pool").round == 1


def test_initiative_takes_real_dice(table):
    table.tap("Real dice").tap("Initiative")
    assert "Kara" in table.words("panel")
    for face in "111624":
        table.tap(face, within="panel")
    assert strip(table) == ["Rat", "Ogre", "Kara"]
    assert "entered" in table.open("#log").words("log")


def test_a_sheet_without_int_rolls_plain_dice_and_says_so():
    player = playing(monster("Ogre")).tap("Initiative", 1, 2, 3)
    assert "Ogre (6)" in player.words("result")
    assert "With no INT on the sheet, Ogre threw 3d6." in player.words("notice")


def test_next_counts_rounds_and_survives_a_reload(fight):
    turns = [turn(fight.tap("Next").reload()) for _ in range(4)]
    assert turns == [
        ("Kara", "Next round 1"),
        ("Ogre", "Next round 1"),
        ("Rat", "Next round 2"),
        ("Kara", "Next round 2"),
    ]


def test_looking_at_another_character_does_not_move_the_turn(fight):
    assert turn(fight.choose("Ogre").tap("Next")) == ("Kara", "Next round 1")


def test_next_skips_a_fallen_monster_but_not_a_dying_character(fight):
    fight.app = fight.app.put(
        with_counts(fight.sheet("Rat"), harm=4), with_counts(fight.sheet("Kara"), harm=30)
    )
    assert [turn(fight.tap("Next"))[0] for _ in range(3)] == ["Kara", "Ogre", "Kara"]
    assert turn(fight)[1] == "Next round 2"


def test_the_turn_passes_on_from_someone_who_has_left_play(fight):
    fight.tap("Next").send(cast.set_in_play(fight.sheet("Kara").id), "0")
    assert turn(fight.tap("Next")) == ("Ogre", "Next round 1")


def test_a_turn_can_be_taken_back_across_a_round(fight):
    fight.tap("Next").tap("Next").tap("Next")
    assert turn(turn_order(fight).tap("Back one turn")) == ("Ogre", "Next round 1")


def test_a_tie_goes_to_the_larger_pool_until_the_gm_reorders(table):
    table.tap("Initiative", 2, 2, 2, 6, 3, 3)
    assert strip(table) == ["Kara", "Rat", "Ogre"]
    turn_order(table).tap("Earlier: Ogre").tap("Earlier: Ogre")
    assert not table.sees("Earlier: Ogre")
    assert strip(table.reload()) == ["Ogre", "Kara", "Rat"]
    assert turn(table.tap("Next"))[0] == "Kara"


def test_a_latecomer_joins_without_taking_the_turn(fight):
    fight.tap("Next")
    fight.app = cast.add(fight.app, quick(monster("Wolf"), 3))
    fight.tap("Initiative", 6, 6, 6)
    assert strip(fight) == ["Wolf", "Rat", "Kara", "Ogre"]
    assert [turn(fight.tap("Next")) for _ in range(3)] == [
        ("Wolf", "Next round 1"),
        ("Ogre", "Next round 1"),
        ("Wolf", "Next round 2"),
    ]


def with_guests(player, names):
    return player.open("#board").hand_in(names, "Add")


def called_in(player, name, total):
    keyed(with_guests(player, name).tap("Called initiative"), total, "Done")
    return player.tap("Back")


def test_a_total_is_called_in_for_someone_with_no_sheet(fight):
    assert strip(called_in(fight, "Old Rook", 10)) == ["Rat", "Old Rook", "Kara", "Ogre"]
    keyed(turn_order(fight).tap("Old Rook", within="panel"), 1, "Done")
    assert strip(with_guests(fight, "old rook")) == ["Rat", "Kara", "Ogre", "Old Rook"]


def test_a_call_needs_a_name_and_a_total(fight):
    assert "Type a name" in with_guests(fight, " , ").alert
    assert len(fight.app.cast) == 3
    with_guests(fight, "Rook").tap("Called initiative").tap("Done")
    assert (fight.alert, fight.sheet("Rook").initiative) == ("Tap the number first.", None)


def test_the_pad_moves_down_the_list_of_guests(table):
    with_guests(table, "Al, Bea, Cy, Di").tap("Called initiative")
    keyed(keyed(table, 11, "Next"), 14, "Next").tap("Leave out")
    assert "Initiative of Di" in table.words("panel")
    keyed(table, 7, "Done")
    totals = {each.name: each.initiative for each in table.app.cast if each.guest}
    assert totals == {"Bea": 14, "Al": 11, "Di": 7, "Cy": None}


def test_monsters_who_roll_after_the_totals_were_called_can_still_go_first(table):
    called_in(table, "Rook", 10).tap("Initiative for the rest", 3, 3, 3, 2, 6, 6)
    assert turn(table) == ("Rat", "Next round 1")
    assert "Rook rolls on another phone" in table.tap("Next").words("notice")
    assert turn(table.tap("Next")) == ("Kara", "Next round 1")


def test_undoing_the_rolled_totals_keeps_the_called_ones(fight):
    (rolled,) = fight.table.entries
    from_log(called_in(fight, "Rook", 10), rolled, "Undo")
    assert [each.initiative for each in fight.app.cast] == [10, None, None, None]


def test_a_higher_total_called_before_the_first_turn_ends_goes_first(fight):
    called_in(fight, "Rook", 20)
    assert turn(fight.tap("Next")) == ("Rat", "Next round 1")


def test_ending_the_fight_clears_the_order(fight):
    turn_order(called_in(fight.tap("Next").tap("Next").tap("Next"), "Rook", 20))
    fight.tap("End the fight")
    assert strip(fight) == ["Kara", "Ogre", "Rat", "Rook"]
    assert not fight.sees("Next")
    assert turn(fight.tap("Undo")) == ("Rat", "Next round 2")
    turn_order(fight).tap("End the fight").tap("Initiative", 6, 6, 6, 1, 1, 1)
    assert turn(fight) == ("Kara", "Next round 1")
    assert fight.sheet("Rook").initiative is None


def test_more_initiative_dice_than_one_roll_holds_are_refused_before_any_is_thrown():
    player = playing(*(quick(monster(f"Giant {number}"), 84) for number in range(60)))
    thrown = []
    player.dice = lambda die: thrown.append(die) or 1
    assert "5,000 dice at most, and this initiative has 5,040" in player.tap("Initiative").alert
    assert (thrown, player.table.log) == ([], {})
