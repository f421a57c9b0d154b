import base64
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import InputError
from tableside.table import backup, samples, saved
from tableside.table.merging import Incoming, Resolution
from tableside.table.table import Table
from tests.support.campaign import long_campaign
from tests.support.cases import DATA
from tests.support.player import Player

FROZEN = (DATA / "backup-v1.json").read_text("utf-8")


def with_items(*items, version=1):
    return json.dumps({"format": "tableside", "version": version, "items": items})


def test_the_frozen_sample_opens_whole():
    table = backup.read(FROZEN)
    assert json.loads(backup.write(table).text) == json.loads(FROZEN)
    assert {item["kind"] for item in json.loads(FROZEN)["items"]} == saved.KINDS.keys()
    assert all(entry.current.result or not entry.current.link for entry in table.entries)


def defaults(kind):
    found = {
        kind.__name__: json.loads(
            json.dumps(
                {name: field.write(default) for name, (field, default) in kind.declared().items()}
            )
        )
    }
    for field, _ in kind.declared().values():
        if inner := getattr(getattr(field, "item", field), "kind", None):
            found |= defaults(inner)
    return found


def test_the_defaults_that_the_format_leaves_out_do_not_change():
    today = {
        name: fields for kind in saved.KINDS.values() for name, fields in defaults(kind).items()
    }
    for name, fields in json.loads((DATA / "defaults-v1.json").read_bytes()).items():
        assert {field: today[name][field] for field in fields} == fields


@pytest.mark.parametrize(
    "data",
    [
        FROZEN.encode("utf-8-sig"),
        FROZEN.replace("\n", "\r\n").encode(),
        FROZEN.encode("utf-16"),
        "\ufeff" + json.dumps(json.loads(FROZEN), indent=4, sort_keys=True),
    ],
    ids=["BOM", "CRLF", "UTF-16", "reformatted"],
)
def test_a_file_as_editors_save_it(data):
    assert backup.read(data) == backup.read(FROZEN)


def test_a_backup_pasted_from_a_chat():
    player = Player("#import").set("transfer.paste", f"Here it is:\n```json\n{FROZEN}```")
    assert player.app.incoming.table == backup.read(FROZEN)


@pytest.mark.parametrize("name", ["Zoë", "李小龍", "ليلى", "👩‍🚀", '<b>"[{\\', "a\u00a0b"])
def test_a_name_in_any_script_travels(name):
    character = samples.adventurer().but(name=name)
    assert backup.from_link(backup.to_link(character).keys["data"]).characters == [character]
    assert character.name == name


COLONIST = {"kind": "colonist", "id": "0" * 20}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "line 1"),
        (FROZEN[:-40], "not a whole JSON backup"),
        ("[]", "not a Tableside backup"),
        ("[" * 100_000, "nested"),
        (FROZEN.encode("cp1252", "replace"), "UTF-8"),
        (b" " * (backup.MOST_BYTES + 1), "32 MB"),
        ("9" * 5000, "too many digits"),
        (with_items(version=2), "newer version"),
        (with_items(COLONIST | {"stress": -1}), "Item 1 of the backup: Stress must be"),
        (with_items(COLONIST | {"mood": 3}), "unknown field, “mood”"),
        (with_items(COLONIST | {"id": "desk"}), "An id must be"),
        (with_items(COLONIST | {"name": "\ud800"}), "Name must be"),
        (with_items({"kind": "colonist"}), "has no id"),
        (with_items(COLONIST, COLONIST), "same id"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_backup_names_its_fault(data, cause):
    with pytest.raises(InputError, match=cause):
        backup.read(data)


def test_a_cut_link_and_a_bomb_are_refused():
    with pytest.raises(InputError, match="cut short"):
        backup.from_link(backup.to_link(samples.colonist()).keys["data"][:-9])
    with pytest.raises(InputError, match="unpacks to more"):
        backup.from_link(base64.urlsafe_b64encode(zlib.compress(bytes(10**7))).decode())


def test_a_backup_sheds_its_oldest_rolls_to_stay_importable(monkeypatch):
    monkeypatch.setattr(backup, "MOST_BYTES", 30_000)
    table = long_campaign(4, 300)
    text, left_out = backup.write(table)
    restored = backup.read(text.encode())
    assert restored.records == table.records
    assert 0 < left_out < 300
    assert restored.entries == table.entries[:-left_out]


@pytest.mark.parametrize(
    ("resolution", "stresses"),
    [
        (Resolution.UPDATE, [(0, True), (4, False)]),
        (Resolution.KEEP, [(0, False)]),
        (Resolution.BOTH, [(0, False), (4, False)]),
    ],
)
def test_a_known_character_is_never_lost_to_an_import(resolution, stresses):
    ours = samples.colonist()
    incoming = Incoming(Table().put(ours.but(stress=4)), {ours.id: resolution})
    merged = incoming.merged(Table().put(ours))
    assert sorted((each.stress, each.deleted) for each in merged.characters) == stresses


def test_a_namesake_is_offered_as_an_update_but_kept_apart_by_default():
    ours, theirs = samples.colonist(), samples.colonist().but(stress=1)
    incoming = Incoming(Table().put(theirs))
    assert incoming.arrivals(Table().put(ours))[0].ours == ours
    assert len(incoming.merged(Table().put(ours)).characters) == 2


def test_damaged_items_are_set_aside():
    good = samples.colonist()
    restored = saved.restore(
        {good.id: saved.dumps(good), "desk": "{", "x": 7, "y": saved.dumps(good)}
    )
    assert (restored.table.characters, restored.damaged.keys()) == ([good], {"desk", "x", "y"})


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=5,
)


@given(st.data())
def test_no_edit_of_a_backup_breaks_the_app(data):
    document = json.loads(FROZEN)
    place = data.draw(st.sampled_from(document["items"]))
    while True:
        key = data.draw(
            st.sampled_from(list(place) if isinstance(place, dict) else range(len(place)))
        )
        if not (place[key] and isinstance(place[key], dict | list) and data.draw(st.booleans())):
            break
        place = place[key]
    place[key] = data.draw(junk)
    player = Player("#import").set("transfer.paste", json.dumps(document))
    assert not player.table.records
    if not player.app.alert:
        player.tap("transfer.confirm")
        assert all(player.open(screen).text for screen in ("check", "pool", "log", "countdown"))


@given(st.binary() | st.text())
def test_junk_is_only_ever_bad_input(data):
    with pytest.raises(InputError):
        backup.read(data)
    with suppress(InputError):
        assert backup.from_link(str(data)) is None
