"""The board, and the hooks that it shares with the cast."""

import pytest

from tableside.core.model.characters import MOST_IN_PLAY
from tests.support.full_table import full_table
from tests.support.player import Player
from tests.support.tables import called, colonist, from_log, playing

HOOKS = ("data-hp", "data-state", "data-conditions")


def rows(player):
    lines = (each for each in player.screen.by_id("board") if each.tag == "li")
    return {each["data-who"]: tuple(map(each.get, HOOKS)) for each in lines}


@pytest.fixture
def board():
    others = colonist("Bo", harm=15, Lung=1, Bleeding=2), colonist("Cy", dead=1)
    return playing(colonist("Ada", armor=2, cover=1), *others).open("#board")


def test_the_board_and_the_cast_have_the_same_hooks(board):
    expected = {
        "Ada": ("15", None, None),
        "Bo": ("0", "down", "bleeding,lung"),
        "Cy": ("15", "dead", None),
    }
    assert rows(board) == expected
    board.tap("Back")
    chips = {name: board.control(name, within="cast") for name in expected}
    assert {name: tuple(map(each.get, HOOKS)) for name, each in chips.items()} == expected


def test_a_row_says_what_an_attacker_must_know(board):
    assert board.sees("Ada armor 2 · light cover")
    assert board.sees("Bo Downed Bleeding ×2 Lung")


def test_the_hooks_follow_an_undo(board):
    (fall,) = called(board, 17, on="Ada").table.entries
    assert rows(called(board, 3, on="Ada"))["Ada"] == ("0", "dead", None)
    assert rows(from_log(board, fall, "Undo").open("#board"))["Ada"] == ("14", None, None)


def test_a_name_goes_to_its_roller_and_one_tap_comes_back(board):
    assert (board.tap("Bo Downed").app.screen.name, board.sheet().name) == ("roller", "Bo")
    assert board.tap("Board").app.screen.name == "board"


def test_a_link_picks_the_game():
    assert list(rows(Player("#board?game=pool", full_table()))) == ["Mira", "Bron", "Ogre"]


def test_a_guest_needs_only_a_name_and_is_never_in_use(board):
    assert list(rows(board.hand_in("Di, Ed, di, Ada", "Add")))[3:] == ["di", "Ed"]
    assert (board.tap("Ed on another phone").app.screen.name, board.sheet().name) == (
        "board",
        "Ada",
    )


@pytest.mark.parametrize("game", ["check", "pool"])
def test_a_guests_name_opens_their_conditions(game):
    player = Player(f"#board?game={game}").hand_in("Di", "Add").tap("Di on another phone")
    assert rows(player.tap("Dead"))["Di"] == (None, "dead", None)


def test_the_board_holds_sixty():
    player = Player("#board").hand_in(",".join(map(str, range(MOST_IN_PLAY))), "Add")
    assert "60 characters can be in play" in player.hand_in("One more", "Add").alert
    assert len(rows(player)) == 60
