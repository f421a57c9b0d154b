import json

import pytest

from tableside.core.model.characters import Character
from tableside.core.model.records import Record
from tableside.core.model.table import Selection, Table
from tableside.core.play import words
from tableside.games import GAMES
from tableside.games.colonist.characters.sheet import Colonist
from tableside.storage import saved
from tableside.storage.moving import backup
from tableside.storage.saving.rebasing import rebased
from tests.storage import defaults
from tests.storage.samples import V2, V3, V3_FULL, V4, read
from tests.support import games

ADA, BO = Colonist(id="0" * 19 + "a", name="Ada"), Colonist(id="0" * 19 + "b", name="Bo")
BASE = Table().put(ADA, BO)


def test_the_frozen_sample_opens_whole():
    table = read(V4)
    rewritten = Table().put(*table.every(Record)).logged(*table.entries)
    assert json.loads(backup.write(rewritten)) == json.loads(V4)
    assert all(words.evaluate(GAMES, entry.current) for entry in table.entries)


def test_the_frozen_sample_has_every_kind_of_record():
    kinds = {each["kind"] for each in json.loads(V4)["items"]}
    assert kinds == {each.KIND for each in defaults.RECORD_TYPES}


def test_the_frozen_sample_has_every_kind_of_roll():
    kinds = {reading.kind for entry in read(V4).entries for reading in entry.readings}
    assert kinds == {*games.KINDS, *games.EVENTS}


def test_the_frozen_sample_has_notes_and_conditions_in_each_game():
    sheets = read(V4).every(Character)
    keys = {game.key for game in GAMES.all}
    assert {each.GAME for each in sheets if "\n" in each.notes} == keys
    assert {each.GAME for each in sheets if each.conditions} == keys


@pytest.mark.parametrize("old", [V2, V3, V3_FULL], ids=["2", "3", "3 full"])
def test_the_sample_of_an_earlier_version_is_saved_whole(old):
    table = read(old)
    assert read(backup.write(table)) == table
    assert all(words.evaluate(GAMES, entry.current) for entry in table.entries)


def test_no_saved_field_or_default_changes_without_a_new_version():
    assert defaults.today() == json.loads(defaults.FILE.read_bytes())


def test_a_stored_record_is_read_when_it_is_first_used():
    damaged = {}
    text = saved.dumps(ADA).replace('"Ada"', "7")
    table = Table({ADA.id: saved.restore_later(GAMES, ADA.id, text, damaged.__setitem__)})
    assert damaged == {}
    assert table.every(Colonist) == []
    assert damaged == {ADA.id: text}


@pytest.mark.parametrize("text", ["{", 7, None, "[]", saved.dumps(BO), saved.dumps(ADA)[:-1]])
def test_what_is_not_the_record_of_its_key_is_damaged(text):
    assert saved.restore(GAMES, ADA.id, text) is None


def test_a_record_from_another_writer_is_read_at_once():
    text = json.dumps(json.loads(saved.dumps(ADA)), sort_keys=True)
    assert saved.restore_later(GAMES, ADA.id, text, pytest.fail) == ADA


@pytest.mark.parametrize("ours", [BASE, BASE.put(ADA.but(armor=1)), BASE.without(ADA.id)])
def test_a_stale_tab_never_overwrites_what_another_has_saved(ours):
    theirs = BASE.put(ADA.but(armor=5))
    assert rebased(ours, BASE, theirs).table.records[ADA.id].armor == 5


def test_a_stale_tab_does_not_bring_back_what_another_has_removed():
    assert rebased(BASE, BASE, BASE.without(BO.id)).table == Table().put(ADA)


def test_a_tab_keeps_its_unsaved_changes_and_its_own_desk():
    selection, entry = Selection(in_use={"check": ADA.id}), read(V2).entries[0]
    ours = BASE.put(ADA.but(armor=1), selection).logged(entry)
    theirs = BASE.put(BO.but(armor=2), Selection(in_use={"check": BO.id}))
    assert rebased(ours, BASE.put(selection), theirs).table == ours.put(BO.but(armor=2))
