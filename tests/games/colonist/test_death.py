"""Downed and dead are states, which only a correction or the table's word reverses."""

import pytest

from tableside.core.play import rolling
from tableside.games.colonist.combat import medicine
from tests.support.colonies import shooter
from tests.support.tables import called, colonist, from_log, playing, status


@pytest.fixture
def death():
    """Ada's shot has killed Bo, who was Downed."""
    player = playing(shooter("Ada", 4), colonist("Bo", harm=15), colonist("Cy"))
    return player.tap("Shooting").pick("Victim", "Bo").roll(7, 7)


def stress(player):
    return [each.stress for each in player.app.cast]


@pytest.mark.parametrize(("fields", "words"), [({"harm": 15}, "Downed"), ({"dead": 1}, "dead")])
def test_the_form_says_that_its_roller_cannot_act(fields, words):
    assert f"Bo is {words}" in playing(colonist("Bo", **fields)).tap("Melee").words("forecast")


def test_a_hit_that_deals_nothing_does_not_kill():
    assert called(playing(colonist("Bo", harm=15, armor=3)), 3).sheet().state == "down"


def test_neither_healing_nor_medicine_raises_the_dead(death):
    assert "Bo is dead" in called(death.choose("Bo"), 4, "Heal").words("result")
    assert "Bo is dead" in death.send(medicine.give(death.sheet().id), "industrial").alert
    assert (death.sheet().state, death.sheet().hp) == ("dead", 0)


def test_the_table_overrules_in_both_directions(death):
    assert status(death.choose("Bo")).tap("Dead").sheet().state == "down"
    assert called(death.tap("Close"), 4, "Heal").sheet().hp == 4
    assert status(death).tap("Dead").reload().sheet().state == "dead"


def test_the_tables_word_outlasts_the_undoing_of_an_earlier_hit():
    player = called(playing(colonist("Bo")), 15)
    (hit,) = player.table.entries
    from_log(status(player).tap("Dead"), hit, "Undo")
    assert (player.sheet().state, player.sheet().hp) == ("dead", 15)


def test_a_death_offers_its_stress_to_the_others_once(death):
    assert stress(death.tap("+3 Stress Bo died")) == [3, 0, 3]
    assert not death.sees("+3 Stress")
    assert stress(death.undo()) == [0, 0, 0]
    assert death.sees("+3 Stress")


def test_the_offer_goes_with_the_death(death):
    assert not death.tap("Fix").pick("Victim", "Cy").tap("Apply fix").sees("+3 Stress")
    assert [each.state for each in death.app.cast] == ["", "down", ""]


def test_the_offer_goes_with_the_scene(death):
    assert not death.open("#scene").tap("End the scene").open("#check").sees("+3 Stress")


def test_the_stress_for_a_death_is_undone_before_the_death(death):
    shot = death.entry
    assert (
        "The death of Bo” came after this"
        in death.tap("+3 Stress").send(rolling.undo(shot.id)).alert
    )
    assert (stress(death), death.sheet("Bo").state) == ([3, 0, 3], "dead")
    assert (stress(death.undo().undo()), death.sheet("Bo").state) == ([0, 0, 0], "down")
    assert death.roll(7, 7).sees("+3 Stress")


def test_the_stress_for_a_death_is_taken_once_from_the_board_too(death):
    death.open("#scene").tap("Stress").tap("A colonist's death").tap("Close")
    assert (stress(death), death.sees("+3 Stress")) == ([3, 0, 3], False)


def test_the_downed_do_not_witness_a_death():
    player = playing(colonist("Ada"), colonist("Bo", dead=1), colonist("Cy"))
    fall = called(player.open("#board"), 15, on="Cy").table.entries[0]
    assert stress(player.tap("+3 Stress")) == [3, 0, 0]
    assert stress(from_log(player, fall, "Undo")) == [3, 0, 3]


def test_a_second_death_is_mourned_after_the_first_was_overruled(death):
    status(death.tap("+3 Stress").choose("Bo")).tap("Dead").tap("Close")
    assert death.choose("Ada").roll(7, 7).sees("+3 Stress")


def test_an_enemy_is_not_mourned():
    assert not playing(colonist("Ada"), colonist("Raider", enemy=True, dead=1)).sees("+3 Stress")
