"""The page for backups and imports."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.core.play import dispatch
from tableside.storage.moving import backup
from tableside.storage.moving.differences import differences
from tableside.storage.saving.database import ROLLS
from tests.storage.samples import KARA, V1, V2, V3, V4, ZOE, read
from tests.support.player import Player
from tests.support.tables import ada_and_bo, editing, with_counts


def test_a_backup_pasted_from_a_chat_changes_nothing_until_it_is_accepted():
    player = Player().paste(f"Here it is:\n```json\n{V1}```")
    assert "Zoë is new" in player.text
    assert not player.table.records
    assert player.accept_import().table == read(V1)
    assert player.words("notice").strip() == "Imported: 7 added, 9 new rolls, 1 deleted item."
    assert player.app.screen.name == "characters"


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


def test_a_backup_of_an_old_format_replaces_only_when_asked():
    table = read(V1)
    player = Player(table=table.put(with_counts(table.records[ZOE], stress=5))).paste(V1)
    assert "theirs is an older copy" in player.text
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
@pytest.mark.parametrize("sample", [V1, V2, V3, V4], ids=["1", "2", "3", "4"])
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


def test_an_import_leaves_alone_a_roll_that_only_this_tab_has():
    player = ada_and_bo().roll(4, 4)
    older = player.backup()
    player.database.failure = "UnknownError"
    pushed = player.tap("Push", 2).entry
    (plan,) = player.paste(older).tap("Import").request
    # Storage lacks the roll, so the import counts it as new.
    player.database.failure, player.database.stores[ROLLS] = "", {}
    assert player.finish_import(plan).reload().table.log[pushed.id] == pushed


def test_an_undo_from_before_the_end_of_an_import_cannot_take_the_import_back():
    player = ada_and_bo()
    (plan,) = player.paste(V1).tap("Import").request
    editing(player, "Bo").tap("Delete")
    player.finish_import(plan).send(dispatch.undo_edit())
    assert "Zoë" in [each.name for each in player.app.cast]


def test_the_preview_sees_no_difference_in_the_same_gear_from_two_phones():
    ours, theirs = (Player("#characters").tap("Hunter") for _ in range(2))
    assert differences(ours.sheet(), theirs.sheet()) == []
    disarmed = theirs.sheet().but(weapons=theirs.sheet().weapons[1:])
    assert differences(ours.sheet(), disarmed) == [f"{ours.sheet().weapons[0].name} is removed"]
