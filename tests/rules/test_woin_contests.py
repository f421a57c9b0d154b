import pickle
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tableside import Damage, InputError, Pool
from tableside.rules import woin
from tableside.rules.woin import Countdown, ExtendedTask, GroupCheck, Opposed
from tests.support import oracle


@pytest.mark.parametrize(
    ("ours", "theirs", "luck"), [(0, 1, 1), (0, 8, 2), (3, 4, 1), (2, 16, 5), (20, 3, 1)]
)
def test_opposed_luck_against_icepool(ours, theirs, luck):
    opposed = Opposed(pool=ours, against=theirs, luck=luck)
    assert opposed.odds() == opposed.round_odds() == oracle.opposed_chances(ours, theirs, luck)


@pytest.mark.parametrize("called", [3, 47, 48, 49])
def test_luck_against_a_called_total(called):
    odds = Opposed(pool=2, luck=1, against_total=called).odds()
    assert odds["success"] == oracle.pool_chance(2, 1, called + 1)
    assert odds["failure"] == 1 - oracle.pool_chance(2, 1, called)


@pytest.mark.parametrize(("won", "lost", "luck"), list(product(range(3), range(3), (0, 2))))
def test_a_chase_against_icepool(won, lost, luck):
    chase = Opposed(pool=3, against=4, luck=luck, wins=3, won=won, lost=lost)
    success = oracle.chase_chance(3, 4, 3 - won, 3 - lost, luck)
    assert chase.odds() == {"success": success, "failure": 1 - success}


def test_called_totals_decide_only_the_next_roll_of_a_chase():
    chase = Opposed(pool=3, against=4, wins=3)
    assert chase.but(pool_total=9, against_total=8).odds() == chase.but(won=1).odds()
    assert chase.but(pool_total=9, against_total=9).odds() == chase.odds()


def test_a_chase_is_played_to_its_end_and_a_tie_scores_for_nobody():
    chase, told = Opposed(pool=1, against=1, wins=2), []
    for faces in ([4, 2], [3, 3], [1, 5], [6, 5]):
        result = chase.read(faces)
        chase = result.after
        told.append((result.progress, *result.notes))
    assert told == [
        ("Chase at 1–0",),
        ("Chase at 1–0", "A tie scores for nobody."),
        ("Chase at 1–1",),
        ("Chase won 2–1",),
    ]
    assert chase.odds() == {"success": 1, "failure": 0}


def test_luck_and_called_totals_last_one_roll():
    assert Opposed(pool=1, luck=1, against_total=5).read([1, 2]).after == Opposed(pool=1)
    assert ExtendedTask(pool=1, luck=1).read([1, 2]).after == ExtendedTask(pool=1, lost=1)


def test_luck_dice_come_before_the_opponents():
    result = Opposed(pool=1, luck=1, against=2).read([2, 6, 1, 4, 4])
    assert str(result) == "9 vs 8: Won by 1 (2, LUC 6 + 1 against 4 + 4)"


def test_a_fix_keeps_each_sides_dice():
    opposed = Opposed(pool=2, against=2)
    result = opposed.read([1, 2, 3, 4])
    assert result.fix(opposed.but(pool=3, against=1), lambda _: 5).faces == (1, 2, 5, 3)
    called = result.fix(opposed.but(against_total=9))
    assert called.faces == (1, 2)
    assert called.fix(opposed, lambda _: 5).faces == (1, 2, 5, 5)


@pytest.mark.parametrize(("pool", "won", "lost"), list(product((0, 3), range(3), range(3))))
def test_a_task_counts_luck_on_the_next_roll_only(pool, won, lost):
    task = ExtendedTask(pool=pool, luck=2, target=13, won=won, lost=lost)
    assert task.odds()["success"] == oracle.task_chance(pool, 13, 3 - won, 3 - lost, luck=2)
    assert task.round_odds()["success"] == oracle.pool_chance(pool, 2, 13)


def test_a_task_tells_where_it_stands():
    task = ExtendedTask(pool=2, target=7, lost=2)
    assert str(task.read([4, 4])) == "8 vs 7: Success by 1 (4 + 4). Task at 1–2"
    assert task.read_total(6).progress == "Task failed 0–3"
    assert task.read_total(6).fix(task.but(target=6)).after.won == 1


@pytest.mark.parametrize(
    ("members", "totals", "target"),
    [
        ([(4, 0)], [], 13),
        ([(5, 0), (4, 0), (3, 0), (3, 0)], [], 13),
        ([(2, 2), (0, 1), (0, 0), (6, 0)], [15, 16], 16),
        ([(size, size % 3) for size in range(1, 21)], [], 37),
        ([], [9, 10, 11], 10),
    ],
)
def test_a_group_against_icepool(members, totals, target):
    pools, luck = [size for size, _ in members], [luck for _, luck in members]
    group = GroupCheck(pools=pools, luck=luck, totals=totals, target=target)
    assert group.odds()["success"] == oracle.group_chance(members, target, totals)
    assert group.but(ties="fail").odds()["success"] == oracle.group_chance(
        members, target + 1, totals
    )


@pytest.mark.parametrize("ties", ["succeed", "fail"])
def test_a_group_against_brute_force(ties):
    group = GroupCheck(pools=[1, 2, 1], totals=[4], target=4, ties=ties)
    results = [group.read(faces) for faces in product(range(1, 7), repeat=4)]
    successes = sum(result.outcome == "success" for result in results)
    assert group.odds()["success"] == Fraction(successes, len(results))


def test_half_of_a_group_is_not_enough():
    result = GroupCheck(pools=[1, 0], luck=[1], totals=[9, 3], target=5).read([2, 4])
    assert str(result) == "2 of 4 vs 5: Failure (2, LUC 4 = 6; no dice; 9 called; 3 called)"
    assert result.notes == ("Half is not enough: more than half must succeed.",)


def test_a_fix_keeps_each_members_dice():
    result = GroupCheck(pools=[1, 2]).read([1, 2, 3])
    assert result.fix(GroupCheck(pools=[2, 1, 1]), lambda _: 5).totals == (6, 2, 5)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        (Pool(), "No dice to throw"),
        (Opposed(pool=0), "No dice to throw"),
        (Opposed(wins=2, lost=2), "chase is over"),
        (ExtendedTask(pool=0), "No dice to throw"),
        (ExtendedTask(won=3), "task is over"),
        (GroupCheck(), "Give the pools"),
        (
            GroupCheck(pools=[3], luck=[1, 1]),
            "Luck is given for 2 members, but the group has 1 pool",
        ),
        (Countdown(pool=2, removed=2), "countdown is over"),
    ],
)
def test_what_cannot_be_rolled_says_why(setup, words):
    assert words in setup.problem
    with pytest.raises(InputError, match=words):
        setup.roll()


@pytest.mark.parametrize(
    "setup",
    [
        Pool(attribute=10, luck=1),
        Damage(luck=1, soak=3),
        Opposed(luck=1, wins=3),
        ExtendedTask(luck=1),
        GroupCheck(pools=[3, 4], luck=[1], totals=[12]),
        Countdown(),
    ],
    ids=lambda setup: setup.title,
)
def test_every_kind_of_roll_has_the_same_parts(setup):
    result = setup.roll(Random(1))
    assert (setup.problem, result.setup) == (None, setup)
    assert result == setup.read(result.faces) == pickle.loads(pickle.dumps(result))
    assert result.total >= 0
    assert result.outcome in ("success", "tie", "failure", None)
    assert f"{result.verdict} ({result.working})" in str(result)
    assert isinstance(result.notes, tuple)


def test_every_public_name_loads():
    assert [getattr(woin, name).__name__ for name in woin.__all__] == woin.__all__
    assert not hasattr(woin, "Chase")
