"""The sheet to read, and a sheet that changes sides."""

import pytest

from tableside.core.model.records import new_id
from tableside.games.woin.characters.items import Skill
from tests.support.fights import Counting
from tests.support.tables import archer, editing, monster, playing, reading


def with_skills(*names):
    """Kara has AGI 4d6, INT 3d6 and LOG 2d6, and 1d6 in each of these skills."""
    return playing(archer("Kara", checks=(), skills=[Skill(id=new_id(), name=it) for it in names]))


@pytest.mark.parametrize(
    ("name", "title", "dice"),
    [
        ("Longbow", "Longbow", 5),
        ("Track", "Track", 4),
        ("Initiative", "Initiative", 3),
        ("STR", "STR", 2),
        ("Tracking", "INT + Tracking", 4),
    ],
)
def test_a_tap_on_the_sheet_sets_a_roll_up_and_throws_nothing(name, title, dice):
    player = reading(playing(archer("Kara")).tap("Sneak")).tap(name)
    assert (player.setup.title, player.dice_to_throw, player.table.log) == (title, dice, {})


def test_a_tap_on_another_characters_sheet_puts_them_in_use():
    player = playing(archer("Kara"), archer("Bo", attributes={"agi": 1}))
    player.open(f"#character?id={player.sheet('Bo').id}").tap("AGI")
    assert (player.sheet().name, player.dice_to_throw) == ("Bo", 1)


def test_a_skill_comes_with_the_attribute_that_it_last_had():
    player = reading(with_skills("stealth", "medicine")).tap("stealth")
    assert player.setup.tested == "AGI + stealth"
    player.pick("Attribute", "3d6 INT")
    assert reading(player).tap("medicine").setup.tested == "LOG + medicine"
    assert reading(player.reload()).tap("stealth").setup.tested == "INT + stealth"


def test_a_skill_with_no_attribute_to_go_by_asks_for_one():
    player = reading(with_skills("falconry")).tap("falconry")
    assert (player.dice_to_throw, player.words("odds").strip()) == (
        1,
        "Pick the attribute that goes with falconry.",
    )
    player.pick("Attribute", "3d6 INT")
    assert reading(reading(player).tap("STR")).tap("falconry").dice_to_throw == 4


def test_a_skill_rolls_against_a_benchmark_in_five_taps():
    player = Counting("#pool", with_skills("stealth").table)
    player.tap("Kara", within="cast").tap("stealth").pick("Target", "Difficult 16")
    assert (player.roll(4, 4, 4, 4, 4).hook("outcome"), player.taps) == ("success", 5)


def test_a_monster_becomes_a_players_character_and_back():
    player = playing(monster("Vik", health=9, harm=9, attributes={"end": "2d6"}))
    editing(player, "Vik").tap("Monster").tap("Done")
    assert (player.sheet().is_enemy, player.sees("Death countdown 2d6")) == (False, True)
    editing(player, "Vik").tap("Monster").tap("Done")
    assert (player.sheet().is_enemy, player.sees("Death countdown")) == (True, False)


def test_the_card_stops_asking_for_dice_once_a_roll_is_set_up():
    kara = reading(playing(archer("Kara"))).tap("Stealth")
    assert kara.words("result") == "Roll when ready."


def test_a_skill_still_lacks_its_attribute_after_a_roll_of_initiative():
    player = reading(with_skills("falconry")).tap("falconry").tap("Initiative").roll(1, 2, 3)
    assert (player.dice_to_throw, "Pick the attribute" in player.words("odds")) == (1, True)


def test_a_skill_with_no_attribute_does_not_keep_the_next_from_having_its_own():
    player = reading(with_skills("falconry", "piloting")).tap("falconry")
    assert player.pick("Skill", "1d6 piloting").setup.tested == "AGI + piloting"


def test_initiative_says_when_its_dice_are_a_guess():
    player = playing(archer("Kara", checks=(), attributes={"agi": 10})).tap("Initiative")
    assert player.words("odds").strip() == "With no INT on the sheet, 3d6 stand in for it."
    assert "no INT" not in playing(archer("Bo", checks=())).tap("Initiative").text
