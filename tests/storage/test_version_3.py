"""A full phone of version 3 opens as the app of that version showed it."""

import json

import pytest

from tableside.core.model import ledger
from tableside.core.model.records import Record, without
from tableside.core.model.versions import Versioned
from tableside.core.play import rolling, words
from tableside.games import GAMES
from tableside.games.woin.combat import turns
from tableside.storage import saved
from tableside.storage.saving.database import META, RECORDS, ROLLS
from tests.storage.samples import MOVE, V3, V3_FULL, moves_of, read, with_items
from tests.support.cases import DATA
from tests.support.memory import Memory
from tests.support.player import Player

SHOWN = json.loads((DATA / "shown-v3-full.json").read_bytes())
FIXED_IDS = {
    "colony": "check-colony",
    "desk": "phone-desk",
    "fight": "pool-fight",
    "settings": "phone-settings",
    "table-rules": "pool-rules",
}
ITEMS = {each.get("id") or FIXED_IDS[each["kind"]]: each for each in json.loads(V3_FULL)["items"]}


def phone_of_version_3():
    database = Memory()
    for key, item in ITEMS.items():
        database.stores[ROLLS if item["kind"] == "roll" else RECORDS][key] = saved.encode(item)
    meta = {"version": 3, "revision": "0", "stamp": ["0123456789ab", 2]}
    database.stores[RECORDS][META] = json.dumps(meta)
    return database


def has_moved_a_count(key):
    roll = ITEMS[key]
    standing = (each for each in roll["readings"] if not each.get("undone"))
    is_own = any(each.get("moves") or each.get("costs") for each in standing)
    return is_own or any(map(has_moved_a_count, roll.get("follow_ups", ())))


@pytest.fixture(scope="module", params=["backup", "database"])
def table(request):
    if request.param == "backup":
        return read(V3_FULL)
    return Player(database=phone_of_version_3()).reload().whole_table


def test_every_record_and_roll_is_there(table):
    assert ITEMS.keys() - {"pool-fight"} <= {*table.records, *table.log}


def test_every_count_has_the_value_that_it_showed(table):
    for key, counts in SHOWN["counts"].items():
        # A colonist's round is now the encounter's, which the test of the fights looks at.
        kept = without(counts, "round")
        assert {name: table.find(key, Record).value(name) for name in kept} == kept


def test_the_fallen_and_the_conditions_are_the_same(table):
    for key, shown in SHOWN["states"].items():
        sheet = table.find(key, Record)
        assert (bool(sheet.state), sheet.is_dead) == (bool(shown["fate"]), shown["fate"] == "dead")
        assert sheet.conditions == shown["conditions"]


def test_each_fight_stands_where_it_stood(table):
    for game, names in SHOWN["order"].items():
        player = Player(f"#{game}", table).open("#board")
        assert [each.title for each in player.app.cast] == names
        assert f"round {SHOWN['rounds'][game]}" in player.text.lower()
    assert turns.active(table).name == SHOWN["turn"] == "Ghoul"


def test_the_pool_fight_goes_on_in_order_with_its_conditions(table):
    player = Player("#pool", table)
    had_turns = [turns.active(player.open("#board").tap("Next").table).name for _ in range(6)]
    assert had_turns == ["Una", "Ogre", "Mira", "Kara", "Rook", "Bron"]
    assert (player.sheet("Ogre").hp, player.sheet("Bron").conditions) == (14 - 3, {"Dazed": 1})
    assert player.open("#board").tap("Next round 3").sheet("Bron").conditions == {}


def test_a_condition_for_one_turn_ends_with_the_turn_that_was_under_way():
    bron = next(key for key, each in ITEMS.items() if each.get("name") == "Bron")
    items = ITEMS | {"pool-fight": ITEMS["pool-fight"] | {"turn": bron}}
    player = Player("#board?game=pool", read(with_items(*items.values(), version=3)))
    assert player.tap("Next").sheet("Bron").conditions == {}


def test_the_colonists_round_ends_with_its_bleeding(table):
    player = Player("#board?game=check", table).tap("End the round")
    assert (player.sheet("Cy").hp, "Board · round 4" in player.text) == (14 - 1, True)


def test_an_old_twist_pays_nothing():
    ada, roll, step = (f"{number:020x}" for number in (1, 2, 3))
    reading = {"id": step, "kind": "check", "faces": {"dice": [4, 1]}, "thrown": []}
    old = with_items(
        {"kind": "colonist", "id": ada, "name": "Ada"},
        {"kind": "colonist-seat", "id": f"seat-{ada}", "last_roll": roll},
        {"kind": "cast", "id": "cast-check", "members": [ada]},
        {"kind": "roll", "id": roll, "who": "Ada", "subject": ada, "readings": [reading]},
        version=3,
    )
    player = Player("#check", read(old))
    assert (player.total, player.sheet().inspiration) == (5, 0)
    assert not any(map(player.sees, ("Push", "Fix")))
    assert player.roll(5, 5).sheet().inspiration == 0


def test_every_roll_keeps_its_numbers(table):
    for key, shown in SHOWN["log"].items():
        entry = table.log[key]
        line = words.line(GAMES, ledger.resolve(table, entry))
        assert set(MOVE.findall(shown)) <= moves_of(table, entry), line
        if any(entry.current.faces.values()):
            assert words.evaluate(GAMES, entry.current), shown


def test_a_roll_keeps_the_numbers_that_a_correction_before_it_gave(table):
    assert any("124 → 126" in moves_of(table, each) for each in table.entries)


def test_the_rolls_that_moved_a_count_are_closed(table):
    closed = {key for key, entry in table.log.items() if ledger.why_closed(table, entry)}
    assert closed >= set(filter(has_moved_a_count, SHOWN["log"]))
    assert min(table.log) not in closed


def test_every_open_roll_can_be_fixed_and_undone(table):
    fixed = 0
    for entry in table.entries:
        if not (entry.is_void or entry.is_event or ledger.why_closed(table, entry)):
            player = Player(table=table).send(rolling.reopen(entry.id))
            if player.sees("Fix"):
                assert player.tap("Fix").tap("Apply fix").entry.current.faces == entry.current.faces
                fixed += 1
            assert player.undo().alert == ""
    assert fixed > 3


def test_a_hit_that_was_rolled_before_the_upgrade_deals_its_damage(table):
    player = Player("#pool", table).choose("Bron")
    assert player.tap("Damage", 1, 1, 1).sheet("Ghoul").hp < 14


def test_every_record_keeps_its_version(table):
    for record in table.every(Versioned):
        if record.id in ITEMS:
            assert record.version == ITEMS[record.id].get("version", {})


def test_two_devices_that_were_in_step_stay_so():
    first, second = (Player(database=phone_of_version_3()) for _ in range(2))
    first.open("#colony").type("Ore", 7)
    second.paste(first.backup()).accept_import()
    assert second.open("#colony").value("Ore") == "7"


def test_an_upgrade_that_cannot_be_written_changes_nothing():
    database = phone_of_version_3()
    database.failure = "AbortError"
    Player(database=database)
    assert database.stores == phone_of_version_3().stores


@pytest.mark.parametrize("old", [V3, V3_FULL], ids=["3", "3 full"])
def test_no_fact_is_left(old):
    assert not any(getattr(each, "facts", ()) for each in read(old).every(Record))
