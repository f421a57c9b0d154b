from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tableside import Check, Pool
from tableside.rules.colonist import Mode
from tableside.rules.woin import Countdown, ExtendedTask, Opposed, Speed
from tableside.rules.words import percent
from tests.support import oracle


def by_brute_force(setup, dice, sides):
    throws = list(product(range(1, sides + 1), repeat=dice))
    tally = Counter(setup.read(faces).outcome for faces in throws)
    return {outcome: Fraction(tally[outcome], len(throws)) for outcome in setup.odds()}


def plain(size, **more):
    return Pool(attribute=f"{size}d6", cap="none", **more)


@pytest.mark.parametrize(
    ("more", "shown"),
    [
        ({}, "28.0% 44.0% 28.0%"),
        ({"edges": 1}, "15.0% 40.0% 45.0%"),
        ({"edges": 2}, "0% 28.0% 72.0%"),
        ({"mode": "augmented"}, "10.6% 36.8% 52.6%"),
    ],
)
def test_known_check_odds(more, shown):
    assert (
        " ".join(percent(each, 1) for each in Check(attribute=3, **more).odds().values()) == shown
    )


def test_known_pool_odds():
    assert percent(plain(5).chance(16), 2) == "69.48%"
    assert percent(plain(5, ties="fail").chance(16), 2) == "60.03%"


@pytest.mark.parametrize(("mode", "dc"), list(product(Mode, (None, 13))))
def test_every_mix_of_edges_and_banes(mode, dc):
    for edges, banes in product(range(10), repeat=2):
        modifier = (3 * edges + banes) % 9 - 3
        check = Check(attribute=modifier, edges=edges, banes=banes, mode=mode, dc=dc)
        assert check.odds() == oracle.check_chances(modifier, edges, banes, mode, dc)
        assert check.odds() == by_brute_force(check, len(mode.dice), 10)


@pytest.mark.parametrize("luck", [0, 1])
def test_every_pool_size_against_icepool(luck):
    for size in range(1, 101):
        target = 3 * size + size % 17 + 2
        assert plain(size, luck=luck).chance(target) == oracle.pool_chance(size, luck, target)


@pytest.mark.parametrize(
    ("size", "luck", "target", "attack"),
    [
        (0, 1, 48, False), (0, 2, 49, True), (0, 3, 25, True), (1, 2, 30, True), (2, 0, 13, True),
        (5, 3, 40, True), (5, 3, 97, False), (12, 0, 60, True), (20, 5, 95, False),
        (20, 2, 80, True), (3, 20, 90, False), (100, 3, 370, False), (1, 1, 500, False),
    ],
)  # fmt: skip
def test_luck_and_attacks_against_icepool(size, luck, target, attack):
    pool = plain(size, luck=luck, attack=attack)
    assert pool.chance(target) == oracle.pool_chance(size, luck, target, attack=attack)


@pytest.mark.parametrize(("attack", "ties"), list(product((False, True), ("succeed", "fail"))))
def test_small_pools_against_brute_force(attack, ties):
    for size in range(1, 5):
        for target in range(1, 6 * size + 3):
            pool = plain(size, target=target, attack=attack, ties=ties)
            assert pool.odds() == by_brute_force(pool, size, 6)


@pytest.mark.parametrize("attack", [False, True])
def test_exploding_luck_against_brute_force(attack):
    pool = plain(1, luck=2, target=23, attack=attack)
    # Four sixes in a row already beat the target, so every miss is among these throws.
    chains = [(6,) * sixes + (last,) for sixes in range(4) for last in range(1, 6)]
    results = (pool.read((own, *a, *b)) for own, a, b in product(range(1, 7), chains, chains))
    misses = sum(Fraction(1, 6 ** len(each.faces)) for each in results if each.outcome == "failure")
    assert pool.odds()["failure"] == misses


def test_an_empty_pool_cannot_succeed():
    assert Pool(target=1).odds() == {"success": 0, "failure": 1}


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (5, 4), (2, 13), (40, 3), (60, 58)])
def test_opposed_against_icepool(ours, theirs):
    assert Opposed(pool=ours, against=theirs).odds() == oracle.opposed_chances(ours, theirs)


@pytest.mark.parametrize("called", [1, 7, 12, 13])
def test_a_called_total_against_brute_force(called):
    for opposed in (Opposed(pool=2, against_total=called), Opposed(pool_total=called, against=2)):
        assert opposed.odds() == by_brute_force(opposed, 2, 6)


@pytest.mark.parametrize(("won", "lost"), list(product(range(4), range(3))))
def test_a_task_from_where_it_stands(won, lost):
    task = ExtendedTask(pool=4, target=14, successes=4, failures=3, won=won, lost=lost, ties="fail")
    assert task.odds()["success"] == oracle.task_chance(4, 15, 4 - won, 3 - lost)


@pytest.mark.parametrize(("size", "speed"), list(product((1, 2, 7, 30), Speed)))
def test_countdown_length_against_icepool(size, speed):
    assert Countdown(pool=size, speed=speed).mean_turns() == oracle.mean_turns(
        size, speed.removes_from
    )


@pytest.mark.parametrize("speed", Speed)
def test_a_countdown_ending_now_against_brute_force(speed):
    countdown = Countdown(pool=5, removed=2, speed=speed)
    ends = sum(not countdown.read(faces).after.left for faces in product(range(1, 7), repeat=3))
    assert countdown.chance_to_end() == Fraction(ends, 216)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1e-90", "<1%"),
        ("0.005", "1%"),
        ("0.995", ">99%"),
        ("0.694", "69%"),
    ],
)
def test_only_certainty_reads_as_certain(chance, shown):
    assert percent(Fraction(chance)) == shown
