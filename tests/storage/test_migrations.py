"""Version 1 opens whole, and the defaults that old versions left out still hold."""

import base64
import json
import zlib

import pytest

from tableside.core.model import ledger
from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.records import without
from tableside.core.model.state import App
from tableside.core.model.table import Settings
from tableside.core.play import roll_steps, words
from tableside.games import GAMES
from tableside.games.woin.pools.table_rules import TableRules
from tableside.rules.colonist import Check
from tableside.rules.fields import InputError
from tableside.rules.woin import Pool
from tableside.storage.moving import backup
from tests.storage import defaults
from tests.storage.samples import (
    BURNED,
    CLIMB,
    CLIMBED,
    FIXED,
    FUSE,
    KARA,
    LONGBOW,
    ONI,
    PANIC,
    PUSHED,
    V1,
    ZOE,
    from_link,
    read,
    with_items,
)
from tests.support.cases import DATA
from tests.support.player import Player
from tests.support.tables import from_log

ITEMS = json.loads(V1)["items"]
SHEETS = {each["id"]: each for each in ITEMS if each["kind"] in ("colonist", "adventurer")}
# The old files list each class under the name that it had then.
PLACES = {
    **{name: name.lower() for name in ("Adventurer", "Cast", "Colonist", "Colony", "Desk")},
    **{name: name.lower() for name in ("Project", "Removed", "Settings")},
    **{name: f"setup of {name.lower()}" for name in ("Check", "Countdown", "Damage", "Dice")},
    **{name: f"setup of {name.lower()}" for name in ("Opposed", "Pool", "Rest")},
    **{
        name: f"pool-seat.opposition.{name.lower()}"
        for name in ("Number", "Opponent", "Party", "Patient", "Round", "Victim")
    },
    "Affliction": "adventurer.afflictions",
    "CarriedWeapon": "colonist.weapons",
    "ColonistSeat": "colonist-seat",
    "Effect": "colonist.effects",
    "Entry": "roll",
    "ExtendedTask": "setup of extended",
    "GroupCheck": "setup of group",
    "Healing": "setup of medicine",
    "Initiative": "setup of first",
    "InitiativeRoll": "setup of initiative",
    "MajorInjury": "setup of injury",
    "NamedCheck": "adventurer.checks",
    "PanicCheck": "setup of panic",
    "PoolSeat": "pool-seat",
    "Reading": "roll.readings",
    "RunningChase": "chase",
    "RunningCountdown": "countdown",
    "RunningTask": "task",
    "StressRelief": "setup of relief",
    "TableRules": "table-rules",
    "Training": "adventurer.skills",
}
# The classes that a migration reads with declarations of its own, or drops.
REBUILT = {
    1: {"Desk", "Reading", "Change"},
    2: {"Change", "Event", "Fight", "Harm", "Pin"},
    3: {"Event", "Fight", "Harm", "Marking"},
}
CONVERTED = {
    "Adventurer": (
        "harm",
        "luck",
        "luck_spent",
        "initiative",
        "tie_rank",
        "initiative_dice",
        "death_dice_lost",
        "halted",
    ),
    "Colonist": ("harm", "stress", "stress_gained", "inspiration", "panic", "cover"),
    "Colony": ("food", "textile", "ore", "components", "meals"),
    "Effect": ("once",),
    "Entry": ("targets", "victim_name"),
    "PoolSeat": ("victim", "contest", "patient"),
    "Project": ("done",),
    "Reading": ("changes", "follow_ups", "set_aside", "earlier_targets", "thrown", "what", "text"),
}


def upgraded(*items):
    return read(with_items(*items, version=1))


def test_every_character_counter_task_and_setting_is_there():
    table = read(V1)
    for key, old in SHEETS.items():
        written = json.loads(json.dumps(table.records[key].dump()))
        counts = ("luck", "stress", "inspiration", "effects")
        assert without(written, "base", "version") == without(old, "kind", *counts)
    zoe = table.records[ZOE]
    assert (zoe.stress, zoe.inspiration, zoe.conditions, zoe.effects) == (1, 1, {"Anxious": 1}, ())
    assert table.records[KARA].count("luck") == ("LUC", 2, 0, 3)
    assert (table.records[CLIMB].value("won"), table.records[FUSE].value("left")) == (1, 2)
    assert table.settings == Settings(real_dice=True)
    assert table.get(TableRules()) == TableRules(ties="fail")


def test_the_living_are_in_play_and_the_chosen_stay_in_use():
    table = read(V1)
    assert [Cast.of(table, game).members for game in ("check", "pool")] == [(ZOE,), (KARA, ONI)]
    assert table.selection.in_use == {"check": ZOE, "pool": ONI}
    assert table.records[f"seat-{ZOE}"].last_roll == FIXED


def test_the_character_in_use_is_in_play_however_many_there_are():
    keys = [f"{number:020x}" for number in range(70)]
    selection = {"kind": "desk", "chosen": {"check": keys[-1]}}
    table = upgraded(selection, *({"kind": "colonist", "id": key} for key in keys))
    assert Cast.of(table, "check").members == (*keys[:59], keys[-1])


@pytest.mark.parametrize(
    ("who", "selection", "setup_type"),
    [
        (ZOE, {"check": {"skill": "mining", "attribute": 3, "points": 20, "dc": 12}}, Check),
        ("nobody-check", {"check": {"attribute": 2, "edges": 1, "label": "Dig"}}, Check),
        (KARA, {"pool": {"attribute": 10, "uses": "agi", "skill": 6, "trained": "Bows"}}, Pool),
        ("nobody-pool", {"pool": {"attribute": "8d6", "cap": "none", "target": 21}}, Pool),
    ],
)
def test_a_form_becomes_the_seat_of_the_character_in_use(who, selection, setup_type):
    sheets = [SHEETS[who]] if who in SHEETS else []
    app = App(GAMES, GAMES.all[0], upgraded({"kind": "desk", **selection}, *sheets))
    (form,) = selection.values()
    assert app.seat(app.sheet(who)).setup(app.table, app.sheet(who), None) == setup_type(**form)


def test_a_shown_roll_goes_to_the_seat_of_its_own_roller():
    selection = {"kind": "desk", "chosen": {"pool": ONI}, "shown": {"pool": LONGBOW}}
    table = upgraded(selection, *(each for each in ITEMS if each["kind"] != "desk"))
    assert [table.records[f"seat-{key}"].last_roll for key in (KARA, ONI)] == [LONGBOW, ""]


@pytest.mark.parametrize(
    ("task", "ties"),
    [({}, "fail"), ({"ties": "fail"}, "fail"), ({"scale": "simple"}, "succeed")],
)
def test_a_task_follows_the_tables_rules_unless_it_had_others(task, ties):
    table = upgraded({"kind": "settings", "ties": "fail"}, {"kind": "task", "id": CLIMB, **task})
    assert table.records[CLIMB].setup(table).ties == ties


def test_each_roll_keeps_its_words_and_comes_to_the_same_total():
    table = read(V1)
    for old in (each for each in ITEMS if each["kind"] == "roll"):
        for step, reading in zip(old["readings"], table.log[old["id"]].readings, strict=True):
            assert words.title(GAMES, reading)[:7] == step["what"][:7]
            assert words.step_text(GAMES, reading) == step["text"]
            if "link" in step and reading.kind != "countdown":
                assert words.evaluate(GAMES, reading).card.total == int(step["text"][:2].strip(":"))
    assert read(V1) == table == read(backup.write(table))


def test_changes_add_up_over_a_rolls_steps():
    changes = [str(each) for each in read(V1).log[PUSHED].changes]
    assert changes == ["Edge from Twist of Fate gained", "Panic Checks due +1", "Stress +1"]


@pytest.mark.parametrize("roll", [LONGBOW, CLIMBED, BURNED, PANIC, PUSHED, FIXED])
def test_a_roll_that_moved_a_count_is_closed(roll):
    app = App(GAMES, GAMES.all[0], read(V1))
    with pytest.raises(InputError, match="This roll is closed"):
        roll_steps.undo(app, app.table.log[roll])


def test_a_roll_that_moved_none_can_still_be_fixed_and_undone():
    player = Player("#pool", read(V1)).choose("Kara")
    (damage,) = (each for each in player.table.entries if each.current.kind == "damage")
    assert from_log(player, damage, "Reopen").total == 8
    assert player.tap("Fix").type("Bonus", 5).tap("Apply fix").total == 11
    assert player.undo().undo().table.log[damage.id].undone


def test_a_tasks_roll_says_what_it_did_to_its_task():
    table = read(V1)
    (change,) = ledger.changes(table, table.log[CLIMBED])
    assert (change.record, str(change)) == (CLIMB, "Successes so far +1")


def test_a_character_link_of_version_1_opens():
    packed = zlib.compress(with_items(SHEETS[KARA], version=1).encode())
    table = from_link(base64.urlsafe_b64encode(packed).decode().rstrip("="))
    assert table.every(Character) == [read(V1).records[KARA]]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_defaults_that_an_old_version_left_out_still_hold(version):
    """A field that is gone is converted, and the frozen samples test what becomes of it."""
    today = defaults.today()
    old = json.loads((DATA / f"defaults-v{version}.json").read_bytes())
    today["settings"] |= without(today["table-rules"], "id")
    for tracker in ("task", "chase", "countdown"):
        today[tracker] = today[f"{tracker}.terms"] | today[tracker]
    for name in old.keys() - REBUILT[version]:
        kept = without(old[name], *CONVERTED.get(name, ()), "pins")
        assert {field: today[PLACES[name]][field] for field in kept} == kept


def test_a_deleted_characters_numbers_do_not_pass_to_the_one_who_is_left():
    table = read(V1)
    check = table.records[f"seat-{ZOE}"].setup(table, table.records[ZOE], None)
    assert (check.skill, check.attribute, check.points) == ("mining", 1, 20)
