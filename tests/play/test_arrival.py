"""What a player does on the pre-rendered page, before Python is there."""

from tableside import Check
from tableside.core.play import arrival
from tableside.core.play.arrival import EarlyInput
from tests.support.player import Player


def early(name, value=None, game="check"):
    """A step on the page that everyone gets, which is drawn for an empty phone."""
    tags = ("button",) if value is None else ("input", "select")
    return EarlyInput(game, Player(f"#{game}").control(name, tags)["data-do"], value)


def arrive(link, *steps, table=None, masked=False):
    player = Player(link, table)
    player.app = arrival.with_early_input(player.app, steps, masked=masked)
    return player


def test_a_skill_picked_last_keeps_the_numbers_that_were_on_screen():
    player = arrive("", early("Attribute", "2"), early("Mining", "mining"), early("Roll"))
    assert player.result.check == Check(skill="mining", attribute=2)


def test_one_roll_however_many_taps_and_later_edits_wait_for_the_next():
    player = arrive("", early("Roll"), early("Edges", "1"), early("Roll"))
    assert (len(player.table.log), player.result.check.edges, player.setup.edges) == (1, 0, 1)


def test_no_early_roll_on_a_bad_link_or_a_bad_field():
    for player in (
        arrive("#check?points=99", early("Roll"), masked=True),
        arrive("", early("Edges", "x"), early("Roll")),
    ):
        assert "must be" in player.alert
        assert not player.table.log


def test_no_early_roll_on_saved_numbers_that_the_form_contradicted():
    table = Player().pick("Attribute", 3).table
    assert not arrive("", early("Roll"), table=table).table.log
    assert arrive("", early("Roll"), table=table, masked=True).result.check.attribute == 3


def test_early_steps_go_to_the_character_in_use(ada):
    player = arrive("", early("Edges", "1"), early("Roll"), table=ada.table, masked=True)
    assert (player.hook("who"), player.result.check.edges) == ("Ada", 1)


def test_edits_on_the_other_games_form_are_kept():
    assert arrive("#check", early("Extra", "2", "pool")).open("#pool").value("Extra") == "2"
