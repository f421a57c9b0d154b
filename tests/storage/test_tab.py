"""Saving and paging, as the page runs them, on a database in memory."""

import json

import pytest

from tableside.core.model.table import RECENT_ROLLS
from tableside.storage import saved
from tableside.storage.saving import meta, tab
from tableside.storage.saving.database import META, RECORDS, ROLLS
from tableside.storage.saving.store import Store
from tests.log.helpers import lines
from tests.storage.samples import V1, ZOE, read
from tests.support.memory import Memory
from tests.support.player import Player
from tests.support.tables import ada_and_bo, archer, called, editing, monster, playing, set_count


def an_old_hit_is_undone_with_its_damage():
    player = playing(archer("Kara"), monster("Ogre", health=20, defenses={"ranged": 10}))
    player.pick("Target", "Ogre").roll(5, 5, 5, 5, 4).tap("Damage", 3, 2, 4)
    hit = player.entry.parent or player.entry.id
    assert player.sheet("Ogre").hp == 9
    player.open("#dice?roll=1d6")
    for _ in range(RECENT_ROLLS):
        player.roll()
    line = f"roll-{hit}"
    player.reload().open("#log?q=longbow").survey()
    player.tap("Share or undo", within=line).tap("Undo", within=line)
    assert player.sheet("Ogre").hp == 20, "the damage stands"


def only_a_choice_is_shown_before_it_is_saved():
    player = ada_and_bo()
    assert player.type("Edges", 1).glass.early.table == player.table
    assert player.choose("Bo").glass.early.character.name == "Bo"
    assert player.roll().glass.early is None, "shown unsaved"
    player.use(player.screen.by_id("counters"))
    assert player.type("Stress", 3).glass.early is None, "shown unsaved"
    assert editing(player, "Ada").type("Name", "Eve").glass.early is None, "shown unsaved"


def _loads_no_follow_ups(monkeypatch):
    rolls = Store.rolls

    async def faulty(store, ids):
        return [each for each in await rolls(store, ids) if not each.parent]

    monkeypatch.setattr(Store, "rolls", faulty)


def _takes_a_sheet_for_a_choice(monkeypatch):
    monkeypatch.setattr(tab, "is_choice", lambda before, after: before.log is after.log)


@pytest.mark.parametrize(
    ("promise", "plant", "complaint"),
    [
        (an_old_hit_is_undone_with_its_damage, _loads_no_follow_ups, "the damage stands"),
        (only_a_choice_is_shown_before_it_is_saved, _takes_a_sheet_for_a_choice, "shown unsaved"),
    ],
)
def test_a_promise_holds_until_a_fault_is_planted(monkeypatch, promise, plant, complaint):
    promise()
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        promise()


def test_memory_holds_the_newest_rolls_and_storage_all():
    player = ada_and_bo().choose("Bo").roll(3, 4).choose("Ada")
    for _ in range(RECENT_ROLLS + 5):
        player.roll()
    assert (len(player.table.log), len(player.whole_table.log)) == (20, 26)
    assert player.reload().choose("Bo").result.faces == (3, 4)
    assert len(lines(player.open("#log").tap("Show older"))) == 26


def test_a_step_that_meets_another_tabs_is_taken_again():
    first = ada_and_bo()
    second = first.other_tab()
    for each in (first, second, first, second):
        each.roll(2, 3).tap("Push", 1)
    assert (len(first.reload().table.log), first.sheet().stress) == (4, 4)


def test_a_step_that_is_taken_again_keeps_the_dice_that_it_threw():
    first, faces = ada_and_bo(), [2, 3, 9, 10]
    first.other_tab().roll(5, 5)
    first.dice = lambda _: faces.pop(0)
    assert (first.roll().result.faces, faces) == ((2, 3), [9, 10])


def test_tabs_with_their_own_characters_do_not_save_in_turns():
    first = ada_and_bo()
    second = first.other_tab().choose("Bo")
    assert not first.refresh().glass.outcome.wrote
    assert (first.sheet().name, second.refresh().sheet().name) == ("Ada", "Bo")
    assert first.roll().other_tab().sheet().name == "Ada"


def test_unsaved_rolls_stay_in_memory_until_storage_works_again():
    player = ada_and_bo()
    player.database.failure = "QuotaExceededError"
    for _ in range(RECENT_ROLLS + 1):
        player.roll()
    assert ("storage is full" in player.alert, player.database.stores[ROLLS]) == (True, {})
    player.database.failure = ""
    assert (player.roll().alert, len(player.database.stores[ROLLS])) == ("", 22)


def test_storage_cleared_under_a_tab_is_written_again_though_no_tap_changes_anything():
    player = ada_and_bo().roll(4, 4)
    before = player.table
    player.database.clear()
    assert player.tap("Menu").reload().table == before


def test_storage_that_another_tab_has_begun_anew_gains_what_this_one_held():
    first = ada_and_bo()
    first.database.clear()
    first.other_tab("#characters").tap("New colonist").type("Name", "Cy")
    first.refresh().reload()
    assert all(first.sheet(name) for name in ("Ada", "Bo", "Cy"))


def test_a_summary_follows_a_roll_in_another_tab():
    first = ada_and_bo().tap("Mining").roll(6, 3).open("#log?view=summary").survey()
    first.other_tab().roll(6, 3)
    assert not first.refresh().sees("Copy as text")
    assert "Ada: 2 rolls, Ore 4" in first.survey().tap("Copy as text").request.text


def test_a_filtered_log_follows_a_roll_in_another_tab():
    first = ada_and_bo().tap("Mining").roll(6, 3).open("#log?q=mining").survey()
    first.other_tab().roll(6, 3)
    assert len(lines(first.refresh().survey())) == 2


def test_each_change_continues_the_last_and_so_does_taking_it_back():
    player = ada_and_bo()
    first, bo = player.sheet("Ada"), player.sheet("Bo")
    second = set_count(player, "Stress", 2).sheet("Ada")
    third = editing(player.reload(), "Ada").tap("Delete").table.require(first.id, type(first))
    fourth = player.tap("Undo").reload().sheet("Ada")
    assert [second.continues(first), third.continues(second), fourth.continues(third)] == [True] * 3
    assert (fourth, player.sheet("Bo").version) == (second, bo.version)


def test_typing_keeps_nothing_of_its_drafts_and_each_one_is_a_change():
    player = editing(ada_and_bo(), "Ada")
    control, sheets = player.control("Name")["data-do"], [player.sheet()]
    sheets += [player.send(control, name, is_draft=True).sheet() for name in ("A", "Ada", "Ad")]
    assert [each.name for each in sheets] == ["Ada", "A", "Ada", "Ad"]
    assert all(map(type(sheets[0]).continues, sheets[1:], sheets))


def test_a_change_that_was_never_saved_does_not_pass_for_a_later_one():
    player = ada_and_bo()
    first = player.sheet()
    player.database.failure = "UnknownError"
    unsaved = set_count(player, "Stress", 2).sheet()
    player.database.failure = ""
    later = set_count(set_count(player.reload(), "Stress", 4), "Stress", 5).sheet()
    assert (unsaved.continues(first), later.continues(unsaved)) == (True, False)


def version_1_phone():
    database = Memory()
    database.stores[RECORDS] |= {META: '{"version": 1}', "~words a b": "0 0"}
    for item in json.loads(V1)["items"]:
        store = database.stores[ROLLS if item["kind"] == "roll" else RECORDS]
        store[item.get("id", item["kind"])] = saved.encode(item)
    return database


def test_an_upgrade_stamps_the_records_and_drops_the_word_lists():
    database = version_1_phone()
    player, records = Player(database=database).reload(), database.stores[RECORDS]
    assert player.app.sheet(ZOE).version == read(V1).records[ZOE].version != {}
    assert (meta.version_of(records[META]), "~words a b" in records) == (saved.VERSION, False)


def test_an_upgrade_that_cannot_be_written_changes_nothing():
    database = version_1_phone()
    database.failure = "QuotaExceededError"
    assert Player(database=database).sheet().name == "Zoë"
    assert database.stores == version_1_phone().stores


@pytest.fixture
def unsaved():
    """A tab in which Ada took 6 damage while storage was full. There is room again."""
    player = ada_and_bo()
    player.database.failure = "QuotaExceededError"
    editing(called(player, 6), "Ada").type("Mining", 30).open("#check")
    player.database.failure = ""
    return player


def test_unsaved_play_is_merged_with_another_tabs_changes_to_that_sheet(unsaved):
    editing(called(unsaved.other_tab(), 2), "Ada").type("Name", "Eve")
    eve = unsaved.refresh().reload().sheet("Eve")
    assert (eve.hp, eve.skills["mining"]) == (17 - 6 - 2, 30)


def test_unsaved_play_that_cannot_be_merged_is_named_and_can_be_restored(unsaved):
    editing(unsaved.other_tab(), "Ada").type("Mining", 5)
    assert "Another tab changed Ada" in unsaved.roll(4, 4).alert
    assert unsaved.reload().open("#removed").tap("Restore Ada").sheet("Ada").hp == 11
