"""A full phone of version 2 opens as the app of that version showed it."""

import json
import re
from itertools import product

import pytest

from tableside.core.model import ledger
from tableside.core.model.characters import Character
from tableside.core.model.records import Record
from tableside.core.play import cast, roll_steps, words
from tableside.games import GAMES
from tableside.games.woin.combat import turns
from tableside.rules.fields import InputError
from tableside.storage.moving import backup
from tests.storage.samples import MOVE, V1, V2, V2_FULL, V3_FULL, moves_of, read, with_items
from tests.support.cases import DATA
from tests.support.player import Player
from tests.support.tables import from_log

SHOWN = json.loads((DATA / "shown-v2-full.json").read_bytes())
ITEMS = json.loads(V2_FULL)["items"]
ROLLS = {each["id"]: each for each in ITEMS if each["kind"] == "roll"}


def numbers(text):
    """The words of cards and lines have changed since. Their numbers must not."""
    return set(re.findall(r"\d+(?:\.\d)?%?", text))


def has_moved_a_count(key):
    steps = ROLLS[key]["readings"]
    follow_ups = (each for step in steps for each in step.get("follow_ups", ()))
    is_own = any(step.get("changes") and not step.get("undone") for step in steps)
    return is_own or any(map(has_moved_a_count, follow_ups))


@pytest.fixture(scope="module")
def table():
    return read(V2_FULL)


def test_every_record_and_roll_is_there(table):
    kinds = [each.KIND for each in (*table.every(Record), *table.entries)]
    assert sorted(kinds) == sorted(each["kind"].replace("fight", "encounter") for each in ITEMS)
    assert {each["id"] for each in ITEMS if "id" in each} <= {*table.records, *table.log}


def test_every_count_has_the_value_that_it_showed(table):
    for key, counts in SHOWN["counts"].items():
        assert {name: table.records[key].value(name) for name in counts} == counts


@pytest.mark.parametrize(("key", "shown"), SHOWN["forms"].items())
def test_each_character_has_the_same_form_and_result(table, key, shown):
    sheet = table.records[key]
    player = Player(f"#{sheet.GAME}", table)
    if sheet.name == "Rook":
        # Only this one's initiative was ever called in, so they roll on another phone.
        assert sheet.guest
        return
    player.app = cast.choose.run(player.app, key)
    assert set(re.findall(r"\d+%", shown["forecast"])) <= numbers(player.words("forecast"))
    if shown["result"] != "Pick a skill, then roll 2d10.":
        # The faces run together as text, and the Story Die's name no longer stands among them.
        assert numbers(shown["result"].replace("Story", "")) <= numbers(player.words("result"))


def test_the_fight_stands_where_it_stood(table):
    for game, names in SHOWN["order"].items():
        assert [each.title for each in Player(f"#{game}", table).app.cast] == names
    assert turns.encounter(table).round == SHOWN["round"]
    assert turns.active(table).name == SHOWN["turn"]
    player = Player("#pool", table).tap("Next")
    assert (player.sheet().name, player.control("Next").name) == ("Kara", "Next round 2")


def test_the_log_has_the_same_lines(table):
    lines = {key: words.line(GAMES, ledger.resolve(table, table.log[key])) for key in ROLLS}
    for key, shown in SHOWN["log"].items():
        assert numbers(MOVE.sub("", shown)) <= numbers(lines[key])
        assert set(MOVE.findall(shown)) <= moves_of(table, table.log[key])
        assert lines[key].replace("[noted", "[entered").endswith(shown[shown.rindex("[") :])


def test_only_the_numbered_enemies_that_were_copies_are_marked_so(table):
    copies = {each.name: each.copy_of for each in table.every(Character) if each.copy_of}
    assert set(copies.values()) == {"Pirate Gunner", "Ghoul"}
    assert "Unit 7" not in copies


def test_just_the_rolls_that_moved_a_count_are_closed(table):
    closed = {key for key, entry in table.log.items() if ledger.why_closed(table, entry)}
    assert closed == set(filter(has_moved_a_count, ROLLS))


def test_a_closed_roll_offers_no_step_and_says_why(table):
    player = Player("#check", table).choose("Bo")
    assert not any(map(player.sees, ("Push", "Fix")))
    assert "This roll is closed" in player.tap("Share, undo").words("panel")
    assert not player.sees("Undo")


def test_a_panic_check_that_was_due_can_be_rolled(table):
    player = Player("#check", table).choose("Bo").tap("Panic", 1)
    assert (player.alert, player.sheet().panic) == ("", 0)


def test_every_open_roll_can_be_undone_and_moves_no_count(table):
    app = Player("#check", table).app._replace(table=table)
    standing = (each for each in table.entries if not each.undone)
    entries = [each for each in standing if not has_moved_a_count(each.id)]
    assert entries
    for entry in entries:
        after = roll_steps.undo(app, entry).table
        assert len(after.log[entry.id].standing) == len(entry.standing) - 1
        assert after.records == table.records


def test_an_open_attack_is_fixed_and_deals_its_damage(table):
    player = Player("#pool", table).choose("Ghoul 1")
    assert player.tap("Fix").type("Extra", 2).tap("Apply fix", 5).total == 19
    assert player.tap("Damage", 4, 4).sheet("Kara").hp == 10
    assert (player.undo().undo().total, player.sheet("Kara").hp) == (14, 17)


def test_a_die_that_an_old_fix_added_is_not_thrown_anew(table):
    player = Player("#pool", table).choose("Ghoul 1")
    assert player.tap("Fix").type("Extra", 0).tap("Apply fix").total == 8
    player.tap("Fix").type("Extra", 1).tap("Apply fix")
    assert (player.total, player.entry.current.thrown) == (14, ())


def test_an_open_check_is_pushed_fixed_and_undone():
    ada, roll, step = (f"{number:020x}" for number in (1, 2, 3))
    reading = {"id": step, "kind": "check", "setup": {"skill": "mining"}, "faces": {"dice": [4, 5]}}
    old = with_items(
        {"kind": "colonist", "id": ada, "name": "Ada", "stress": 2},
        {"kind": "cast", "id": "cast-check", "members": [ada]},
        {"kind": "roll", "id": roll, "who": "Ada", "subject": ada, "readings": [reading]},
        version=2,
    )
    player = Player("#check", read(old))
    from_log(player, player.table.log[roll], "Reopen").tap("Push", 3)
    assert (player.total, player.sheet().stress) == (12, 3)
    assert player.reload().tap("Fix").type("Edges", 1).tap("Apply fix").total == 14
    assert (player.undo().undo().total, player.sheet().stress) == (9, 2)
    assert player.undo().table.log[roll].undone


@pytest.mark.parametrize("old", [V1, V2, V2_FULL, V3_FULL], ids=["1", "2", "2 full", "3 full"])
def test_converting_twice_changes_nothing(old):
    table = read(old)
    written = backup.write(table)
    assert read(old) == table == read(written)
    assert backup.write(read(written)) == written


def damaged(value, wrong):
    """Each copy of a JSON value that has one of its parts replaced."""
    yield wrong
    if isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: each} for each in damaged(part, wrong))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], each, *value[at + 1 :]] for each in damaged(part, wrong))


def shape(value):
    """The keys that a JSON value has, at any depth."""
    if isinstance(value, dict):
        return {(key, *rest) for key, part in value.items() for rest in shape(part) | {()}}
    return {rest for part in value for rest in shape(part)} if isinstance(value, list) else set()


def one_of_each_shape(items):
    seen = set()
    for item in items:
        if keys := {(item["kind"], *each) for each in shape(item)} - seen:
            seen |= keys
            yield item


WRONG = [None, [[1]], "x", True, -1, 10**30, 1.5, [], {"x": [{}]}]


@pytest.mark.parametrize(
    ("old", "wrong"),
    [*product([V1, V2_FULL], WRONG), *product([V3_FULL], WRONG[:2])],
    ids=lambda each: str(each)[:34],
)
def test_damaged_old_data_opens_or_gives_a_message(old, wrong):
    sample, refused = json.loads(old), 0
    for item in one_of_each_shape(sample["items"]):
        # The desk of version 1 is converted with the sheets that it names.
        others = [each for each in sample["items"] if item["kind"] == "desk" != each["kind"]]
        for each in damaged(item, wrong):
            try:
                table = read(with_items(each, *others * (old == V1), version=sample["version"]))
            except InputError:
                refused += 1
            else:
                assert read(backup.write(table)) == table
    assert refused
