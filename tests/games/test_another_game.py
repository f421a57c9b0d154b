"""What the shared layers give a game that adds almost nothing."""

from typing import NamedTuple

import pytest

from tableside.core.model.characters import Character
from tableside.core.model.games import Game, Games
from tableside.core.model.records import EMPTY, Partial
from tableside.core.model.seats import Seat
from tableside.core.play.cards import Card
from tableside.games import GAMES
from tableside.rules.dice import Die
from tableside.rules.fields import Flag, Integer
from tableside.rules.setup import Setup
from tableside.ui.plugin import Plugin
from tableside.ui.rolls.kinds import MainKind
from tests.support.player import Player


class Thrown(NamedTuple):
    faces: tuple[int, ...]


class Throw(Setup[Thrown]):
    title = "Throw"
    twice: bool = Flag("Twice").default(False)

    def roll(self, source=None):
        return Thrown(Die("d8", 8).throws(1 + self.twice, source))


class Thrower(Character):
    KIND, GAME = "thrower", "d8"
    most_hp: int = Integer("Most HP", 1, 99).default(9)


class ThrowerSeat(Seat):
    KIND = "thrower-seat"
    edits = Partial("Edits", Throw).default(EMPTY)

    def setup(self, table, sheet, call):
        return Throw().updated(self.edits)


class ThrowKind(MainKind):
    name, setup_type = "d8", Throw

    def card(self, setup, result):
        return Card("Thrown", sum(result.faces), (), "")


class ThrowParts(Plugin):
    sheet_type, seat_type, main_kind, credit = Thrower, ThrowerSeat, ThrowKind(), ""

    def sheet(self, app, sheet):
        return ()


@pytest.fixture
def player():
    return Player("#d8", games=Games(*GAMES.all, Game("d8", "Throws", "d8", ThrowParts)))


def test_a_key_may_have_digits(player):
    assert player.roll(5).reload().total == 5
    assert len(player.other_tab("#d8").whole_table.log) == 1


@pytest.mark.parametrize("key", ["", "2d6", "Morale", "my_game", "thirteenchars"])
def test_a_key_that_no_id_can_hold_is_refused(key):
    with pytest.raises(ValueError, match="A game's key"):
        Game(key, "Throws", "d8", ThrowParts)


def test_a_flag_has_a_switch(player):
    assert player.tap("Twice").roll(5, 2).total == 7
    assert player.open("#d8?twice=1").value("Twice")


def test_a_field_for_the_most_hit_points_reaches_the_board(player):
    player.open("#characters").tap("New character").type("Name", "Ada").tap("Done")
    assert player.open("#board").sees("Hit points of Ada: 9/9 HP")
