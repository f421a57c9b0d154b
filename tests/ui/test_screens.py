"""What the screens say and leave out, in both games."""

import pytest

from tableside.core.model.records import new_id
from tableside.games.woin.characters.items import NamedCheck
from tableside.ui.screens import render
from tests.log.helpers import lines, surveyed
from tests.support import markup, tour
from tests.support.player import Player
from tests.support.tables import archer, colonist, editing, monster, playing


@pytest.fixture(scope="module")
def stops():
    return tour.stops()


def elements(stops):
    return ((app, each) for app in stops.values() for each in markup.parse(render(app).html))


def test_no_example_in_a_field_can_be_taken_for_its_value(stops):
    hints = {each.get("placeholder") or "" for _, each in elements(stops)}
    numbers = {each for each in hints if any(map(str.isdigit, each))}
    assert numbers
    assert [each for each in numbers if not each.startswith("such as")] == []


def test_a_button_whose_field_is_empty_asks_for_its_text(stops):
    player, alerts = Player(), {}
    for app, each in elements(stops):
        if "data-takes" in each and (action := each["data-do"].split()[0]) not in alerts:
            player.app = app
            alerts[action] = player.send(each["data-do"], "").alert
    assert len(alerts) > 3
    assert {name: each for name, each in alerts.items() if not each or "“”" in each} == {}


def test_a_real_d100_takes_00_as_100():
    player = Player().tap("Real dice").tap("Other dice").tap("d100")
    assert player.tap("0").tap("0").tap("Done").total == 100


@pytest.mark.parametrize("game", ["check", "pool"])
def test_someone_with_no_character_sees_none_of_the_depth(game):
    player = Player(f"#{game}").roll()
    depth = ("Board", "Hit points", "Victim", "Range", "Initiative", "End the round", "Status")
    assert [each for each in depth if player.sees(each)] == []


@pytest.mark.parametrize(("query", "count"), [("zoe", 1), ("ZOË", 1), ("soren", 1), ("zoé", 0)])
def test_a_search_needs_no_accents(query, count):
    player = playing(colonist("Zoë"), colonist("Søren")).roll().choose("Søren").roll()
    assert len(lines(surveyed(player.open("#log").type("Search", query)))) == count


@pytest.mark.parametrize("page", ["Summary", "Luck", "Clear out"])
def test_back_from_a_page_of_the_log_keeps_the_search(page):
    player = surveyed(Player().tap("Mining").roll().open("#log?q=mining"))
    assert player.tap(page).tap("Back").value("Search") == "mining"


def test_a_calls_code_outlasts_a_reload_and_back_returns_to_its_form():
    player = Player("#ask").tap("Mining").tap("Show the QR code").reload()
    assert player.screen.by_id("code")
    assert player.tap("Back").sees("Show the QR code")
    assert player.words("call-words") == "Mining"


def test_undo_names_the_story_dies_answer():
    player = playing(colonist("Ada")).roll(5, 1).tap("Twist").tap("Take 1 Inspiration")
    assert player.tap("Share, undo").sees("Undo the Twist")


def test_no_result_of_a_raid_is_left_for_the_next():
    player = playing(colonist("Ada"), colonist("Raider", enemy=True)).tap("Melee").roll(6, 6)
    assert player.open("#characters").tap("Clear the enemies").open("#check").total is None


def test_no_result_of_a_pool_fight_is_left_for_the_next():
    player = playing(archer("Kara"), monster("Ogre")).tap("Initiative").choose("Kara").roll()
    player.open("#board").tap("Turn order").tap("End the fight")
    assert player.open("#pool").total is None


def test_an_enemys_sheet_has_no_work_and_one_field_for_armor():
    player = editing(playing(colonist("Raider", enemy=True)), "Raider")
    names = ("Shooting", "Armor", "Mining", "Wears", "Threshold")
    assert [each for each in names if player.sees(each)] == ["Shooting", "Armor"]


def test_the_pad_for_damage_has_nothing_of_stress():
    panel = playing(colonist("Ada")).tap("Hit points of Ada").words("panel")
    assert [each for each in ("Take damage", "Panic", "Threshold") if each in panel] == [
        "Take damage"
    ]


def test_initiative_meets_no_benchmark():
    check = NamedCheck(id=new_id(), name="Initiative", dice=3, initiative=True)
    player = playing(monster("Ogre").but(checks=(check,))).roll(4, 4, 2)
    words = player.words("result")
    assert words.startswith("Initiative 10")
    assert [each for each in ("target", "tie", "Routine") if each in words] == []


def test_the_turn_of_a_player_on_another_phone_shows_no_form():
    player = playing(monster("Ogre")).open("#board").hand_in("Ada", "Add").tap("Called initiative")
    tour.keyed(player, 1).tap("Done").tap("Initiative")
    assert player.sees("Roll")
    player.tap("Next")
    assert not player.sees("Roll")
    assert "Ada rolls on another phone" in player.text


def test_luck_folds_away_the_dice_that_are_seldom_thrown():
    player = Player().roll().tap("Other dice").tap("d20")
    (folded,) = (
        each for each in surveyed(player.open("#log?view=luck")).screen if each.tag == "details"
    )
    assert ("d20" in folded.text, "d10" in folded.text) == (True, False)


def test_a_card_works_out_its_damage_only_where_there_is_a_sum():
    hit = "#check?skill=melee&weapon=6&hp=9&dice=6,6"
    assert "Damage" not in Player(hit).words("result")
    assert "Damage: 6, −2 armor." in Player(f"{hit}&armor=2").words("result")


def test_an_unarmed_colonist_alone_on_a_phone_has_a_number_to_call_out():
    player = Player("#characters").tap("Medic").tap("Melee").roll(7, 7)
    assert (player.hook("damage"), "Tell the GM: 2" in player.words("result")) == ("2", True)


def test_a_player_alone_on_a_phone_rolls_initiative_in_two_taps():
    player = playing(archer("Kara")).tap("Initiative").roll(4, 4, 5)
    assert player.words("result").startswith("Initiative 13")
