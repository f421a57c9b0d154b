"""The parts of the roll screen that both games share."""

import pytest

from tableside.ui.rolls.foes import short_names
from tests.support.player import Player
from tests.support.tables import archer, called, colonist, monster, playing


def filled(element):
    """How much of the bar inside an element is filled, and its tone."""
    (bar,) = (each for each in element if each.tag == "svg" and "meter" in each["class"])
    return bar.children[0]["width"], bar["class"].removeprefix("meter ")


def state(player):
    return [player.hook(name, "app") for name in ("view", "panel")]


@pytest.mark.parametrize("game", ["#check", "#pool"])
def test_the_first_screen_names_the_app_and_both_games_and_offers_each_role(game):
    player = Player(game)
    assert all(each in player.words("bar") for each in ("Tableside", "2d10", "What’s OLD is NEW"))
    assert "Who are you?" in player.tap("Get a character").words("bar")
    assert player.tap("Back").tap("I’m the GM").app.screen.name == "board"
    assert player.tap("Back").roll().total
    assert (player.sees("Get a character"), player.sees("Characters")) == (False, True)


@pytest.mark.parametrize("make", [colonist, archer, monster])
def test_the_name_in_use_opens_a_sheet_to_read_and_edit_is_one_tap_further(make):
    player = playing(make("Ada"), make("Bo")).tap("Bo", within="cast")
    assert (player.app.screen.name, player.sheet().name) == ("roller", "Bo")
    assert not player.tap("Bo", within="cast").sees("Name")
    assert player.tap("Edit").reload().value("Name") == "Bo"


@pytest.mark.parametrize(
    ("damage", "bar"), [(3, ("80%", "good")), (9, ("40%", "warning")), (12, ("20%", "harm"))]
)
def test_health_is_a_bar_in_the_header_the_cast_and_the_board(damage, bar):
    player = called(playing(colonist("Ada"), colonist("Bo")), damage)
    assert filled(player.control("Hit points of Ada")) == bar
    assert filled(player.control("Ada", within="cast")) == bar
    assert filled(player.open("#board").control("Hit points of Ada")) == bar


def test_being_down_is_a_word_over_the_card():
    player = playing(colonist("Ada"))
    assert player.screen.by_id("state") is None
    assert "Downed" in called(player, 15).words("state")


def test_the_board_groups_the_sides():
    player = playing(colonist("Raider", enemy=True), colonist("Ada")).open("#board")
    board = player.hand_in("Bo", "Add").screen.by_id("board")
    listed = [each.get("data-who") or each.text for each in board if each.tag in ("h2", "li")]
    assert listed == ["Players", "Ada", "Players, as last told", "Bo", "Enemies", "Raider"]


def test_a_tablet_has_the_board_or_the_log_beside_the_roller_and_a_phone_has_neither():
    alone, several = Player().roll(), playing(colonist("Ada"), colonist("Bo")).roll()
    for player, side in ((alone, "log"), (several, "board")):
        assert player.screen.by_id(side) is None
        assert player.on_a_tablet().screen.by_id(side)
    openers = [each for each in several.controls if each.name.startswith("Hit points of Ada")]
    assert len(openers) == 1


def test_a_view_names_its_state_for_the_style_sheets():
    player = playing(colonist("Ada"))
    assert state(player) == ["roller", None]
    assert state(player.tap("Other dice")) == ["roller", "half"]
    assert state(player.tap("Stress")) == ["roller", "tall"]
    assert state(player.open("#board").tap("Hit points of Ada")) == ["page", "keys"]


def test_a_copy_is_shortened_only_as_far_as_it_stays_unlike_the_others():
    stems = ("Pirate Gunner", "Tribal Gunner", "Pirate Boss")
    copies = [colonist(stem).copy(colonist("").id, stem, 1) for stem in stems]
    names = short_names([*copies, colonist("Old Tom 2")])
    assert list(names.values()) == ["Pirate Gunner 1", "Tribal Gunner 1", "Boss 1", "Old Tom 2"]


def test_any_dice_remembers_its_notation_through_other_throws_and_a_reload():
    player = Player().tap("Other dice").hand_in("2d8+3", "Throw")
    player.tap("Other dice").tap("d20").roll().reload()
    assert player.tap("Other dice").value("Any dice") == "2d8+3"
