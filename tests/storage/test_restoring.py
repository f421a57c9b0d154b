"""Whatever is deleted, replaced or removed can be restored, until Clear out."""

import pytest

from tableside.core.model.trackers import Tracker
from tableside.core.play.restoring import restorable
from tableside.games.colonist.work.colony import projects, stockpile
from tests.storage.test_imports import bring, food, names, stress
from tests.support.player import Player
from tests.support.tables import ada_and_bo, archer, editing, playing, set_count


def restored(player, name):
    return player.open("#characters").reload().tap("Deleted and replaced").tap(f"Restore {name}")


def cleared_out(player):
    return player.open("#removed").tap("Clear out").tap("Remove").tap("Remove for good")


@pytest.fixture
def replaced():
    """A phone whose Stress 3, Food 77 and settings have given way to an older backup's."""
    player = ada_and_bo().open("#colony").tap("Keep a colony").tap("Menu").tap("Keep the screen")
    older = player.backup()
    player.tap("Keep the screen").open("#colony").type("Food", 77).open("#check")
    return set_count(player, "Stress", 3).paste(older).tap("Take all of theirs").accept_import()


def test_a_replaced_character_comes_back_under_its_own_id_and_can_be_swapped_again(replaced):
    key = replaced.sheet("Ada").id
    assert (stress(replaced), stress(restored(replaced, "Ada"))) == (0, 3)
    assert (replaced.sheet().id, names(replaced)) == (key, ["Ada", "Bo"])
    assert stress(restored(replaced, "Ada")) == 0


def test_a_replaced_stockpile_and_settings_come_back(replaced):
    assert (food(replaced), replaced.table.settings.awake) == (0, True)
    restored(restored(replaced, "Stockpile"), "Settings")
    assert (food(replaced), replaced.table.settings.awake) == (77, False)


def test_restoring_can_be_undone(replaced):
    before = replaced.table
    assert restored(replaced, "Ada").tap("Undo").table == before


def test_what_can_be_restored_moves_to_a_new_phone(replaced):
    assert food(restored(bring(Player(), replaced.backup()), "Stockpile")) == 77


def test_a_project_comes_back():
    player = ada_and_bo().open("#colony").tap("Keep a colony")
    player.pick("Add a project", "My own: Construction")
    before = projects(player.table)
    assert projects(player.tap("Remove").table) == []
    assert projects(restored(player, "Construction project").table) == before


def test_a_colony_comes_back_after_back():
    player = ada_and_bo().open("#colony").tap("Keep a colony").type("Food", 77)
    player.tap("Stop keeping a colony").back()
    assert (stockpile(player.table), player.sees("Undo")) == (None, False)
    assert stockpile(restored(player, "Stockpile").table).value("food") == 77


def test_an_item_comes_back_to_its_sheet_once():
    player = playing(archer("Kara"))
    checks, older = set(player.sheet().checks), player.backup()
    editing(player, "Kara").tap("Remove Longbow").open("#removed")
    assert "Longbow removed from Kara" in player.text
    assert set(restored(player, "Longbow").sheet().checks) == checks
    editing(player, "Kara").tap("Remove Longbow").paste(older).tap("Take all").accept_import()
    assert len(restored(player, "Longbow").sheet().checks) == len(checks)


def test_a_tracker_comes_back_and_no_tab_stays_on_one_that_is_cleared_out():
    player = Player("#countdown?pool=3").roll(1, 1, 1)
    (tracker,) = player.table.every(Tracker)
    other = player.other_tab("#countdown")
    assert restored(player.tap("Remove"), tracker.title).table.every(Tracker) == [tracker]
    assert not cleared_out(player.open("#countdown").tap("Remove")).table.every(Tracker)
    assert not other.refresh().screen.by_id(f"running-{tracker.id}")
    (started,) = other.roll(1, 1, 1, 1).table.every(Tracker)
    assert started.id != tracker.id


def test_clear_out_removes_all_of_it(replaced):
    editing(replaced, "Bo").tap("Delete")
    assert "Removed 4 items" in cleared_out(replaced).words("notice")
    assert restorable(replaced.reload().table) == []
    assert "Nothing has been deleted" in replaced.open("#removed").text
