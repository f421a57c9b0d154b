"""The page for backups and imports."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.core.records import new_id
from tableside.storage import backup
from tests.storage.samples import KARA, PUSHED, V1, V2, ZOE, read
from tests.support.player import Player


def test_a_backup_pasted_from_a_chat_changes_nothing_until_it_is_accepted():
    player = Player().paste(f"Here it is:\n```json\n{V1}```")
    assert "Zoë is new" in player.text
    assert not player.table.records
    assert player.accept_import().table == read(V1)
    assert (player.words("notice").strip(), player.app.screen.name) == ("Imported.", "characters")


def test_cancel_leaves_the_phone_as_it_was():
    player = Player().paste(V2).tap("Cancel")
    assert (player.sees("Open what I pasted"), player.table.records) == (True, {})


@pytest.mark.parametrize("arrive", [Player.open, Player.paste])
def test_a_character_link_opens_in_its_own_game(arrive):
    player = arrive(Player(), str(backup.to_link(read(V1).records[KARA]))).accept_import()
    assert (player.app.game.key, player.sheet().name) == ("pool", "Kara")


def test_a_cut_character_link_says_so():
    link = str(backup.to_link(read(V1).records[KARA]))
    assert "cut short" in Player(link[:-9]).alert


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" ", "Paste something"), ("see you at 8", "neither"), ('{"a": 1}', "not a Tableside backup")],
)
def test_other_text_is_refused_with_the_cause(text, cause):
    assert cause in Player().paste(text).alert


def test_an_older_backup_says_so_and_replaces_only_when_asked():
    table = read(V1)
    later = table.log[PUSHED].but(id=new_id(after=max(table.log)))
    table = table.put(table.records[ZOE].but(stress=5)).logged(later)
    player = Player(table=table).paste(V1)
    assert "older than the last roll" in player.text
    assert "Stress from 5 to 1" in player.text
    assert player.accept_import().sheet().stress == 5
    assert player.paste(V1).pick("What to do", "Update mine").accept_import().sheet().stress == 1


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=100)
@given(data=st.data())
@pytest.mark.parametrize("sample", [V1, V2], ids=["version 1", "version 2"])
def test_no_edit_of_a_backup_breaks_the_app(sample, data):
    document = json.loads(sample)
    place = data.draw(st.sampled_from(document["items"]))
    while True:
        keys = list(place) if isinstance(place, dict) else range(len(place))
        key = data.draw(st.sampled_from(keys))
        if not (place[key] and isinstance(place[key], dict | list) and data.draw(st.booleans())):
            break
        place = place[key]
    place[key] = data.draw(junk)
    player = Player().paste(json.dumps(document))
    assert not player.table.records
    if not player.alert:
        player.accept_import()
        assert all(player.open(link).text for link in ("#check", "#pool", "#log", "#countdown"))
