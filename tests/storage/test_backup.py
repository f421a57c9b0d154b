import base64
import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import InputError
from tableside.core.model.characters import Character
from tableside.games import GAMES
from tableside.storage import saved
from tableside.storage.jobs import finish
from tableside.storage.moving import backup
from tests.storage.samples import KARA, V1, V2, ZOE, from_link, read, with_items
from tests.support.campaign import long_campaign

COLONIST = {"kind": "colonist", "id": "0" * 20}


@pytest.mark.parametrize("sample", [V1, V2], ids=["version 1", "version 2"])
@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: "\ufeff" + json.dumps(json.loads(text), indent=4, sort_keys=True),
    ],
    ids=["BOM", "CRLF", "UTF-16", "reformatted"],
)
def test_a_file_as_editors_save_it(sample, resaved):
    assert read(resaved(sample)) == read(sample)


@pytest.mark.parametrize("name", ["Zoë", "李小龍", "ليلى", "👩‍🚀", '<b>"[{\\', '"items":['])
def test_a_name_in_any_script_travels(name):
    character = read(V1).records[KARA].but(name=name)
    table = from_link(backup.to_link(character).keys["data"])
    assert table.every(Character) == [character]
    assert character.name == name


def test_a_link_carries_its_counts_without_their_facts():
    character = read(V1).records[ZOE].set_by_hand("stress", 4)
    (arrived,) = from_link(backup.to_link(character).keys["data"]).every(Character)
    assert (arrived.stress, arrived.facts, bool(character.facts)) == (4, (), True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        (b"\r\n", "empty"),
        ('{"items":[{"a":"é"}] !', "line 1, column 22"),
        (V1[:-40], "not a whole JSON backup: it breaks at line 18"),
        (V1.replace('"stress":1,', '"stress":1,,', 1), "Item 1 of the backup is not whole JSON"),
        ("[]", "not a Tableside backup"),
        ("[" * 100_000, "nested"),
        (with_items()[:-2] + "[" * 50 + "]" * 51 + "}", "nested"),
        (V1.encode("cp1252", "replace"), "UTF-8"),
        ("9" * 5000, "too many digits"),
        (with_items(version=saved.VERSION + 1), "newer version"),
        (with_items(version="2"), f"version must be from 1 to {saved.VERSION}"),
        (with_items(COLONIST, 7), "Item 2 of the backup: A record must be a JSON object"),
        (with_items(COLONIST | {"stress": -1}), "Item 1 of the backup: Stress must be"),
        (with_items(COLONIST | {"base": {"stress": -1}}, version=3), "Stress must be"),
        (with_items(COLONIST | {"id": "phone-desk"}, version=3), "cannot have the id"),
        (with_items(COLONIST | {"mood": 3}), "unknown field, “mood”"),
        (with_items(COLONIST | {"mood": 3}, version=1), "unknown field, “mood”"),
        (with_items(COLONIST | {"id": "desk"}), "An id must be"),
        (with_items(COLONIST | {"id": "phone-desk"}), "cannot have the id"),
        (with_items({"kind": "settings", "id": "0" * 20}), "cannot have the id"),
        (with_items(COLONIST | {"name": "\ud800"}), "Name must be"),
        (with_items({"kind": "colonist"}), "has no id"),
        (with_items(COLONIST, COLONIST), "same id"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_backup_names_its_fault(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_a_file_past_the_limit_is_refused_by_its_size():
    backup.check_size(backup.MOST_BYTES)
    with pytest.raises(InputError, match="100 MB"):
        backup.check_size(backup.MOST_BYTES + 1)


def test_a_cut_link_and_a_bomb_are_refused():
    with pytest.raises(InputError, match="cut short"):
        from_link(backup.to_link(read(V1).records[ZOE]).keys["data"][:-9])
    with pytest.raises(InputError, match="unpacks to more"):
        from_link(base64.urlsafe_b64encode(zlib.compress(bytes(10**7))).decode())


def streamed(table, stored):
    writer = backup.Writer(table)
    return writer.start() + writer.rolls(stored) + writer.end(), writer.warnings


def as_stored(table):
    return {entry.id: saved.dumps(entry) for entry in table.entries}


def test_a_backup_sheds_its_oldest_rolls_to_stay_importable(monkeypatch):
    table = long_campaign(4, 300)
    monkeypatch.setattr(backup, "MOST_BYTES", 30_000)
    data, warnings = streamed(table._replace(log={}), as_stored(table))
    restored = read(data)
    assert restored.records == table.records
    assert restored.entries == table.entries[: len(restored.log)] != []
    assert warnings == [f"To fit, it leaves out the {300 - len(restored.log)} oldest rolls."]


def test_the_tabs_own_roll_is_backed_up_in_place_of_the_stored_one():
    table = long_campaign(2, 3)
    newer = table.entries[0].but(who="Changed")
    data, warnings = streamed(table._replace(log={newer.id: newer}), as_stored(table))
    assert (read(data), warnings) == (table.logged(newer), [])


@pytest.mark.parametrize("damage", ["{oops", 7, '{"kind":"roll"}'])
def test_a_damaged_roll_is_warned_of_and_carried_raw(damage):
    table = long_campaign(2, 25)
    data, warnings = streamed(table._replace(log={}), as_stored(table) | {min(table.log): damage})
    assert warnings == ["It holds 1 damaged item as raw data."]
    assert json.loads(data)["damaged"] == {min(table.log): damage}
    assert read(data).entries == table.entries[:24]


def test_one_unreadable_roll_does_not_keep_the_rest_out():
    contents = finish(backup.opening(GAMES, V1.replace('"at":1798861993854', '"at":"noon"')))
    assert len(contents.rolls) == 8
    assert [fault[:37] for fault in contents.faults] == ["Item 9 of the backup: Time must be a "]


def test_opening_reports_steady_progress():
    shares = list(backup.opening(GAMES, backup.write(long_campaign(2, 100))))
    assert (shares, shares[-1]) == (sorted(shares), 1)
    assert len(shares) > 100


@given(st.binary() | st.text())
def test_junk_is_only_ever_bad_input(data):
    with pytest.raises(InputError):
        read(data)
    with pytest.raises(InputError):
        from_link(str(data))
