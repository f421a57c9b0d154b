"""A roll is open only on the copies of records that hold its facts, and no others."""

import pytest

from tableside.core.model import ledger
from tests.storage.test_imports import bring, stress
from tests.storage.test_restoring import cleared_out, restored
from tests.support.colonies import keeping_a_colony, shooter, stock
from tests.support.player import Player
from tests.support.tables import ada_and_bo, colonist, from_log, playing, set_count

ANOTHER_COPY = "This roll is closed: it is too old, or was made on another copy of a sheet."
GONE = "This roll is closed: something that it changed is no longer on this phone."


@pytest.fixture
def a():
    return keeping_a_colony(ada_and_bo()).tap("Mining").roll(2, 3)


@pytest.fixture
def b(a):
    return bring(Player(), a.backup())


def control(player, name):
    return player.control(name)["data-do"]


def assert_refused(player, controls, reason):
    """Controls from before, as a stale screen would send them."""
    before, dice = player.table, player.dice.getstate()
    for each in controls:
        assert player.send(each).alert == reason
    assert (player.table, player.dice.getstate()) == (before, dice)


def test_a_push_shows_on_the_other_phone_once_and_can_be_undone_there(a, b):
    bring(b, a.tap("Push", 6).backup())
    assert (b.words("result"), stock(b), stress(b)) == (a.words("result"), {"ore": 2}, 1)
    assert "Stress 0 → 1" in b.words("result")
    assert not b.sees("Push")
    assert stress(bring(b, a.backup())) == 1
    assert (b.undo().total, stock(b), stress(b)) == (8, {"ore": 1}, 0)


def test_a_new_roll_on_a_kept_character_is_closed_and_leaves_it_alone(a, b):
    ours = set_count(b, "Stress", 4).sheet()
    pushed = a.tap("Social").roll(2, 3).tap("Push", 4).entry
    undo = control(a.tap("Share, undo"), "Undo")
    from_log(bring(b, a.backup()), pushed, "Reopen")
    assert (b.entry.readings, b.sheet()) == (pushed.readings, ours)
    assert "Stress +1" in b.words("result")
    assert ANOTHER_COPY in b.tap("Share, undo").words("panel")
    assert not any(map(b.sees, ("Push", "Fix", "Undo")))
    assert_refused(b, [undo], ANOTHER_COPY)


def test_a_push_whose_stress_came_without_its_ore_is_not_offered_again(a, b):
    push = control(b, "Push")
    bring(b.open("#colony").type("Food", 5), a.tap("Push", 6).backup())
    assert (stress(b), stock(b), b.total) == (1, {"food": 5, "ore": 1}, 8)
    assert not b.sees("Push")
    assert_refused(b, [push], ANOTHER_COPY)


def test_a_miss_is_closed_once_its_victim_arrives_with_the_harm_of_its_push():
    a = playing(shooter("Ada", 6), colonist("Bo", armor=3)).tap("Shooting").pick("Victim", "Bo")
    b = bring(Player(), a.roll(5, 5).backup())
    bring(set_count(b, "Stress", 4), a.tap("Push", 6).backup())
    assert (b.sheet("Bo").hp, b.total, stress(b)) == (12, 10, 4)
    assert ledger.why_closed(b.table, b.entry) == ANOTHER_COPY


def test_a_roll_is_closed_while_its_record_has_another_of_its_results(a):
    older = a.backup()
    fixed = a.tap("Fix").type("Edges", 2).tap("Apply fix").entry
    a.paste(older).tap("Take all of theirs").accept_import()
    assert (stock(a), ledger.why_closed(a.table, fixed)) == ({"ore": 1}, ANOTHER_COPY)
    assert (stock(restored(a, "Stockpile")), ledger.why_closed(a.table, fixed)) == ({"ore": 2}, "")


@pytest.mark.parametrize(
    ("skill", "removal"), [("Construction", "Remove"), ("Mining", "Stop keeping a colony")]
)
def test_work_on_what_is_cleared_out_takes_no_step(skill, removal):
    player = keeping_a_colony(ada_and_bo()).open("#colony").pick("Add a project", "Barracks")
    shown = player.open("#check").tap(skill).roll(4, 4).words("result")
    steps = [control(player, "Push"), control(player, "Fix")]
    player.tap("Share, undo")
    steps += (control(player, each) for each in ("New Base Die", "Undo"))
    cleared_out(player.open("#colony").tap(removal)).open("#check")
    assert (player.words("result"), player.sees("Push"), player.sees("Fix")) == (shown, 0, 0)
    assert GONE in player.tap("Share, undo").words("panel")
    assert_refused(player, steps, GONE)


def test_a_round_of_a_task_that_is_cleared_out_takes_no_step():
    player = Player("#extended?pool=3").roll(6, 1, 1)
    entry, fix = player.entry, control(player, "Fix")
    undo = control(player.tap("Share, undo"), "Undo")
    cleared_out(player.tap("Close").tap("Remove")).open("#log").tap("Share or undo")
    assert GONE in player.words(f"roll-{entry.id}")
    assert_refused(player, [fix, undo], GONE)
