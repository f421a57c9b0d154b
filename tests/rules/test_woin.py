from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import Damage, InputError, Pool
from tableside.rules.woin import Countdown, ExtendedTask, Gear, Opposed, Scale

pools = st.builds(
    Pool,
    attribute=st.integers(1, 500),
    skill=st.integers(0, 500),
    gear=st.sampled_from(Gear),
    grade=st.integers(1, 100),
    extra=st.integers(-20, 20),
    luck=st.integers(1, 20),
    target=st.none() | st.integers(1, 500),
    attack=st.booleans(),
    gearmasters=st.booleans(),
    cinematic=st.booleans(),
)
sources = st.integers().map(Random)

SCORES = [
    (0, 0, 0), (1, 2, 4), (3, 5, 7), (6, 9, 11), (10, 14, 14), (15, 20, 18), (21, 27, 21),
    (28, 35, 25), (36, 44, 28), (45, 54, 32), (55, 65, 35), (66, 77, 39), (78, 90, 42),
    (91, 104, 46), (105, 119, 49),
]  # fmt: skip
GRADES = [
    (1, 3, 3), (4, 4, 4), (5, 5, 5), (6, 7, 6), (8, 10, 7), (11, 14, 8), (15, 19, 9),
    (20, 25, 10), (26, 32, 11), (33, 40, 12), (41, 49, 13),
]  # fmt: skip
BENCHMARKS = {
    "accurate": "Easy 7, Routine 10, Challenging 13, Difficult 16, Demanding 21, Strenuous 25, "
    "Severe 29, Herculean 33, Superhuman 37, Impossible 40, Legendary 40, Mythical 45",
    "simple": "Easy 10, Challenging 15, Difficult 20, Very Difficult 25, Herculean 30, "
    "Superhuman 35, Superhuman 40, Mythical 45",
}


@pytest.mark.parametrize(("dice", "row"), list(enumerate(SCORES)))
def test_score_boundaries(dice, row):
    *scores, static = row
    for score in scores:
        pool = Pool(attribute=score, cap="none")
        assert (pool.size, pool.static_value) == (dice, static)


@pytest.mark.parametrize(("low", "high", "cap"), GRADES)
def test_grade_boundaries(low, high, cap):
    assert {Pool(attribute="30d6", grade=grade).size for grade in (low, high)} == {cap}


def test_equipment_dice():
    sizes = [Pool(attribute="3d6", skill="5d6", gear=gear, cap="none").size - 8 for gear in Gear]
    assert sizes == [-2, 0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("scale", Scale)
def test_benchmark_boundaries(scale):
    assert ", ".join(map(str, scale.benchmarks)) == BENCHMARKS[scale]
    pool = Pool(attribute="1d6", luck=1, scale=scale)
    for benchmark in scale.benchmarks:
        assert pool.read_total(benchmark.number).best.number == benchmark.number
        for short in (
            pool.read_total(benchmark.number - 1),
            pool.but(ties="fail").read_total(benchmark.number),
        ):
            assert short.best is None or short.best.number < benchmark.number


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"modifiers": ["aim"]}, "4 + 3 + 2 gear = 9, capped at 5 by grade 5, +1 aim: 6d6"),
        (
            {"gearmasters": True, "luck": 1},
            "4 + 3 = 7, capped at 5 by grade 5, +2 gear: 7d6 + 1 LUC",
        ),
        ({"skill": 0, "gear": "standard"}, "4d6"),
        ({"attribute": 0, "gear": "standard", "luck": 1}, "3d6 + 1 LUC"),
        ({"attribute": 28, "skill": 0, "gear": "standard"}, "7, capped at 5 by grade 5: 5d6"),
        ({"skill": 1, "cap": "none"}, "4 + 1 + 1 gear (Exceptional held to skill) = 6: 6d6"),
        (
            {"gear": "improvised", "cap": 4, "extra": -1},
            "4 + 3 − 2 gear = 5, capped at 4, −1 extra: 3d6",
        ),
    ],
)
def test_the_pool_is_explained_in_order(given, words):
    assert Pool(**{"attribute": 10, "skill": 6, "gear": "exceptional"} | given).building == words


@pytest.mark.parametrize(
    ("dice", "target", "verdict"),
    [
        ([6, 6, 6, 1], 19, "Critical on a tie"),
        ([6, 6, 6, 1], 20, "Hit on sixes"),
        ([6, 6, 5, 1], 20, "Miss by 2"),
        ([6, 6, 5, 1], 15, "Hit by 3"),
    ],
)
def test_attacks(dice, target, verdict):
    assert Pool(attribute="4d6", attack=True, target=target).read(dice).verdict == verdict


def test_a_tie_is_pointed_out():
    assert Pool(attribute=3, target=7).read([3, 4]).notes == ("A tie succeeds at this table.",)
    assert Pool(attribute=3, target=7, ties="fail").read([3, 4]).notes == (
        "A tie fails at this table.",
    )


def test_an_empty_pool_says_why():
    with pytest.raises(InputError, match=r"No dice to throw \(1, −3 extra"):
        Pool(attribute=1, extra=-3).roll()


def test_a_pool_holds_a_hundred_dice_before_luck():
    assert len(Pool(attribute="100d6", cap="none", luck=20).roll().dice) == 100
    with pytest.raises(InputError, match="100 dice at most, not 101"):
        Pool(attribute="100d6", cap="none", extra=1)


@pytest.mark.parametrize("dice", [[1, 2], [1, 2, 6], [1, 2, 3, 4], [1, 7, 3]])
def test_wrong_dice_are_refused(dice):
    with pytest.raises(InputError, match="Dice"):
        Pool(attribute=3, luck=1).read(dice)


def test_a_fix_keeps_the_dice_on_the_table():
    pool = Pool(attribute="3d6", luck=1)
    result = pool.read([1, 2, 3, 6, 4])
    assert result.fix(pool.but(extra=1, luck=2), lambda _: 5).faces == (1, 2, 3, 5, 6, 4, 5)
    assert result.fix(pool.but(extra=-1, luck=0)).faces == (1, 2)


def test_a_bare_total_can_be_judged_again_and_gain_dice_but_not_lose_them():
    pool, faces = Pool(attribute="3d6", target=12), iter([2, 6, 1])
    result = pool.read_total(11)
    assert result.fix(pool.but(target=11)).outcome == "success"
    assert result.fix(pool.but(extra=1, luck=1), lambda _: next(faces)).total == 20
    with pytest.raises(InputError, match="no die can be taken out"):
        result.fix(pool.but(extra=-1))
    with pytest.raises(InputError, match="from 3 to 18"):
        pool.read_total(19)


def test_damage_has_no_cap():
    assert Damage.of("12d6+2").roll(lambda _: 6).total == 74


def test_opposed_checks():
    assert Opposed(pool=2, against=1).read([3, 3, 6]).verdict == "Tie"
    assert Opposed(pool=2, against_total=9).read([3, 3]).verdict == "Lost by 3"
    assert Opposed(pool_total=9, against=1).read([3]).verdict == "Won by 6"


def test_an_extended_task_ends():
    task = ExtendedTask(pool=1, target=4, successes=2, failures=2)
    for face in (4, 1, 6):
        task = task.after(task.attempt.read([face]))
    assert (task.won, task.lost, task.outcome) == (2, 1, "success")
    with pytest.raises(InputError, match="over"):
        task.after(task.attempt.read([6]))


@pytest.mark.parametrize(("speed", "left"), [("slow", 5), ("medium", 4), ("fast", 3)])
def test_countdown_speeds(speed, left):
    assert Countdown(pool=6, speed=speed).read([1, 2, 3, 4, 5, 6]).after.left == left


@given(pools, sources)
def test_a_roll_reads_back_the_same(pool, source):
    result = pool.roll(source)
    assert pool.read(result.faces) == result
    assert (len(result.dice), result.total) == (pool.size, sum(result.faces))
    assert all(set(throws[:-1]) <= {6} and throws[-1] < 6 for throws in result.luck_dice)


@given(pools)
def test_a_higher_grade_never_shrinks_a_pool(pool):
    assert pool.but(grade=100).size >= pool.size
