import json
from fractions import Fraction
from itertools import product
from random import Random
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import Check, Damage, InputError, Pool
from tableside.rules.woin import (
    Defense,
    GroupCheck,
    Initiative,
    Opposed,
    first_aid_target,
    turn_order,
)
from tests.support import oracle
from tests.support.cases import DATA

KINDS = {"#pool": Pool, "#damage": Damage, "#opposed": Opposed, "#group": GroupCheck}
CASES = json.loads((DATA / "fights.json").read_bytes())["pool fights"]


def attack(size, **more):
    return Pool(attribute=f"{size}d6", cap="none", attack=True, **more)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_examples(case):
    screen, query = case["link"].split("?")
    keys = dict(parse_qsl(query))
    faces = keys.pop("dice", None)
    setup = KINDS[screen](**keys)
    answers = {
        "dice": lambda: setup.size,
        "total": lambda: setup.read(faces).total,
        "damage": lambda: setup.read(faces).dealt,
        "mean_damage": lambda: float(setup.mean_damage()),
        "chance": lambda: float(setup.odds()["success"]),
    }
    wanted = {key: value for key, value in case.items() if key not in ("name", "link")}
    assert {key: answers[key]() for key in wanted} == pytest.approx(wanted, abs=1e-6)


def test_a_trade_comes_after_the_cap_and_the_modifiers_and_before_luck():
    pool = Pool(
        attribute=10, skill=6, standing=2, modifiers=["cover"], luck=1,
        attack=True, damage="2d6+1", trade=3, soak=4,
    )  # fmt: skip
    assert pool.building == (
        "4 + 3 = 7, capped at 5 by grade 5, +2 exploit, −2 cover, −3 traded: 2d6 + 1 LUC"
    )
    assert pool.damage_roll == Damage(pool=5, bonus=1, soak=4)
    assert pool.read([1, 2, 3]).total == 6


def test_only_an_attack_trades():
    pool = attack(4, damage="2d6", trade=2).but(attack=False)
    assert (pool.size, pool.building, pool.damage_roll) == (4, "4d6", Damage(pool=2))


@pytest.mark.parametrize(
    ("pool", "words"),
    [
        (attack(3, damage="2d6", trade=3), "leave one attack die, so this attack can trade 2 dice"),
        (attack(3, damage="2d6", trade=9, luck=2), "leave one attack die"),
        (attack(9, damage="99d6", trade=2), "100 dice at most, so this attack can trade 1 die"),
    ],
)
def test_a_trade_that_is_too_large_is_explained_and_cannot_be_rolled(pool, words):
    assert words in pool.problem
    assert (pool.damage_roll, pool.but(target=10).mean_damage()) == (None, None)
    legal = pool.but(trade=pool.most_trade).roll(Random(1))
    for use in (pool.roll, lambda: pool.read_total(5), lambda: legal.fix(pool)):
        with pytest.raises(InputError, match=words):
            use()


@pytest.mark.parametrize(
    ("size", "luck", "target", "weapon", "bonus", "soak"),
    [(7, 0, 14, 2, 2, 8), (1, 0, 4, 1, -3, 0), (5, 2, 25, 3, 0, 15), (23, 0, 40, 1, 4, 30)],
)
def test_every_trade_against_icepool(size, luck, target, weapon, bonus, soak):
    pool = attack(size, luck=luck, target=target, damage=f"{weapon}d6{bonus:+}", soak=soak)
    means = oracle.trade_means(size, luck, target, weapon, bonus, soak)
    assert pool.trades() == pool.but(trade=20).trades() == means
    assert means[pool.best_trade] == max(means.values())


def test_the_best_of_equal_trades_is_the_smallest():
    assert attack(3, target=5, damage="1d6", soak=100).best_trade == 0


@pytest.mark.parametrize("pool", [attack(5, target=10), attack(5, damage="2d6")])
def test_expected_damage_takes_a_target_and_a_weapon(pool):
    assert (pool.mean_damage(), pool.trades(), pool.best_trade) == (None, {}, None)


def test_mean_damage_against_icepool():
    for size, bonus, soak in product((1, 2, 5), (-9, 0, 3), (0, 1, 2, 3, 8, 30, 100)):
        damage = Damage(pool=size, bonus=bonus, soak=soak)
        assert damage.mean() == oracle.damage_mean(size, bonus, soak)


@pytest.mark.parametrize(("luck", "soak"), list(product((1, 2), (0, 3, 4, 12, 47, 48, 60))))
def test_mean_damage_with_luck_against_icepool(luck, soak):
    mean = Damage(pool=2, bonus=-1, luck=luck, soak=soak).mean()
    assert 0 < mean - oracle.damage_mean(2, -1, soak, luck) < Fraction(1, 10**15)


@pytest.mark.parametrize(
    ("damage", "faces", "total", "line", "notes"),
    [
        (Damage.of("1d6-6"), [1], 0, "0 damage (1, −6)", ("Damage stops at 0.",)),
        (Damage(soak=9), [3, 4], 7, "0 damage (3 + 4, −9 SOAK)", ("SOAK stops all of it.",)),
        (Damage(luck=1, bonus=1), [2, 3, 6, 4], 16, "16 damage (2 + 3, LUC 6 + 4, +1)", ()),
    ],
)
def test_damage_shows_its_working(damage, faces, total, line, notes):
    result = damage.read(faces)
    assert (result.total, str(result), result.notes) == (total, line, notes)


def test_damage_is_fixed_like_a_pool():
    damage = Damage(pool=2, luck=1)
    result = damage.read([1, 2, 6, 4])
    assert result.fix(damage.but(pool=3), lambda _: 5).faces == (1, 2, 5, 6, 4)
    assert result.fix(damage.but(luck=0, soak=1)).dealt == 2


def test_a_damage_total_keeps_its_dice_when_it_stops_at_zero():
    result = Damage(pool=2, bonus=-9).read_total(5)
    assert str(result) == "0 damage (5 on the dice, −9)"
    assert result.fix(Damage(pool=3), lambda _: 2).total == 7
    with pytest.raises(InputError, match="no die can be taken out"):
        result.fix(Damage(pool=1))


@given(
    st.builds(
        Damage,
        pool=st.integers(1, 100),
        bonus=st.integers(-100, 100),
        luck=st.integers(0, 20),
        soak=st.integers(0, 100),
    ),
    st.integers().map(Random),
)
def test_damage_reads_back_and_is_never_negative(damage, source):
    result = damage.roll(source)
    assert damage.read(result.faces) == result
    assert 0 <= result.dealt <= result.total == max(sum(result.faces) + damage.bonus, 0)


@pytest.mark.parametrize(
    ("faces", "ties", "reaches", "notes"),
    [
        ([6, 5, 5], "succeed", True, ["reaches VITAL DEFENSE 15"]),
        ([5, 5, 5], "succeed", True, ["reaches VITAL DEFENSE 15", "A tie succeeds"]),
        ([5, 5, 5], "fail", False, ["does not reach VITAL DEFENSE 15", "A tie fails"]),
        ([4, 4, 4], "succeed", False, ["does not reach VITAL DEFENSE 15"]),
        ([1, 1, 1], "succeed", False, []),
    ],
)
def test_a_called_shot_says_whether_it_reached_vital_defense(faces, ties, reaches, notes):
    result = attack(5, modifiers=["called-shot"], target=10, vital=15, ties=ties).read(faces)
    assert result.reaches_vital is reaches
    assert all(words in note for words, note in zip(notes, result.notes, strict=True))


def test_vital_defense_matters_only_to_a_called_shot():
    assert attack(2, target=5, vital=7).read([4, 4]).notes == ()
    assert attack(2, target=5).read([4, 4]).reaches_vital is None


def test_the_modifiers_of_a_firefight():
    pool = attack(4, modifiers="flanking, crossfire, crossfire, into melee")
    assert pool.building == "4, +1 flanking, +2 crossfire, −2 into melee: 5d6"


@pytest.mark.parametrize("setup", [Pool(attribute=10, luck=1), Damage(luck=1), Opposed(luck=1)])
def test_a_source_of_endless_sixes_is_refused(setup):
    with pytest.raises(InputError, match="sixes in a row"):
        setup.roll(lambda die: die.sides)


def test_a_fix_takes_a_setup_of_the_same_kind():
    with pytest.raises(TypeError, match="Pool, not a Check"):
        attack(1).read([3]).fix(Check())


def test_turn_order_goes_by_total_then_pool_then_the_list():
    rolls = {"a": (9, 5), "b": (12, 0), "c": (12, 3), "d": (9, 5), "e": (13, 1)}
    assert turn_order({who: Initiative(*roll) for who, roll in rolls.items()}) == list("ecbad")


def test_turn_order_reads_totals_given_as_text():
    assert turn_order({"a": Initiative("9"), "b": Initiative("12")}) == ["b", "a"]


def test_words_in_place_of_a_total_or_of_health_are_refused():
    with pytest.raises(InputError, match="soon"):
        turn_order({"a": Initiative("soon")})
    with pytest.raises(InputError, match="low"):
        first_aid_target("low")


@pytest.mark.parametrize(
    ("health", "target"), [(0, 10), (-10, 10), (-11, 11), ("-4", 10), ("−14", 14)]
)
def test_first_aid(health, target):
    assert first_aid_target(health) == target


def test_defenses_are_named_as_sheets_print_them():
    assert Defense("ranged").label == "RANGED DEFENSE"
