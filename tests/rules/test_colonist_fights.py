import json
from fractions import Fraction
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import Check, Dice, InputError, Pool
from tableside.rules.colonist import Influence, PanicCheck, StressRelief
from tableside.rules.colonist.enemies import ENEMIES
from tableside.rules.colonist.fights import Healing, Initiative, MajorInjury
from tableside.rules.colonist.gear import WEAPONS, Cover
from tableside.rules.colonist.influences import INFLUENCES
from tableside.rules.colonist.traits import TRAITS
from tableside.rules.colonist.work import Era, can_bank, rolls_left
from tests.support import oracle
from tests.support.cases import DATA

FIGHTS = json.loads((DATA / "fights.json").read_bytes())


@pytest.mark.parametrize("case", FIGHTS["Colonist attacks"], ids=lambda case: case["name"])
def test_worked_attacks(case):
    keys = dict(parse_qsl(case["link"].partition("?")[2]))
    dice, push = keys.pop("dice", None), keys.pop("push", None)
    if dice is None:
        assert float(Check(**keys).mean_damage()) == case["mean_damage"]
        return
    result = Check(**keys).read(dice, push)
    for name in ("total", "outcome", "damage"):
        assert getattr(result, name) == case[name]


@pytest.mark.parametrize("case", FIGHTS["plain dice"], ids=lambda case: case["name"])
def test_worked_plain_dice(case):
    keys = dict(parse_qsl(case["link"].partition("?")[2]))
    assert Dice(notation=keys["roll"]).read(keys["dice"]).total == case["total"]


@pytest.mark.parametrize(
    ("fields", "damage", "working"),
    [
        ({"blunt": True}, 5, "5"),
        ({"blunt": True, "armor": 2}, 4, "5, +1 blunt, −2 armor"),
        ({"piercing": 2, "armor": 1}, 5, "5, −1 armor, +1 piercing"),
        ({"tough": True, "banes": 2}, 1, "5 halved to 2, −1 Tough"),
        ({"armor": 20, "edges": 2}, 0, "5 doubled to 10, −20 armor"),
    ],
)
def test_damage_shows_its_working(fields, damage, working):
    result = Check(weapon=5, **fields).read([7, 7])
    assert (result.damage, result.damage_working) == (damage, working)


@pytest.mark.parametrize("mode", ["normal", "augmented", "impaired"])
@pytest.mark.parametrize(("edges", "banes"), [(0, 0), (2, 0), (0, 2), (3, 1)])
def test_attack_odds_agree_with_icepool(mode, edges, banes):
    named = [Influence("Cover", -banes), Influence("Drug", amount=1)]
    check = Check(attribute=2, mode=mode, edges=edges, influences=named, weapon=7, armor=2, hp=5)
    struggle, success, triumph = oracle.check_chances(3, edges, banes, mode).values()
    assert check.mean_damage() == struggle + 5 * success + 12 * triumph
    assert check.chance_to_down() == success + triumph


@pytest.mark.parametrize(
    ("skill", "gains", "points"),
    [
        ("construction", (2, 5, 10), 23),
        ("crafting", (1, 3, 5), 7),
        ("intellectual", (20, 50, 100), 215),
    ],
)
def test_rolls_left_agree_with_icepool(skill, gains, points):
    expected = oracle.mean_rolls(2, gains, points)
    assert rolls_left(Check(skill=skill, attribute=2), points) == expected


def test_only_points_finish_a_project():
    assert rolls_left(Check(skill="construction"), 0) == 0
    assert rolls_left(Check(skill="intellectual", bonus=20), Era.SPACER.costs[-1]) == Fraction(70)
    assert rolls_left(Check(skill="mining"), 10) is None
    assert rolls_left(Check(skill="crafting", use="item"), 10) is None


@pytest.mark.parametrize(
    ("fields", "goods"),
    [
        ({"skill": "cooking"}, {"food": -2, "meals": 4}),
        ({"skill": "mining"}, {"ore": 3, "components": 1}),
        ({"skill": "mining", "dc": 10}, {}),
        ({"skill": "shooting"}, {}),
        ({"skill": "shooting", "use": "hunting", "weapon": 6}, {"food": 4, "textile": 2}),
        ({"skill": "crafting", "use": "work"}, {"cp": 5}),
        ({"skill": "crafting", "use": "finished item"}, {}),
    ],
)
def test_goods_follow_the_use(fields, goods):
    result = Check(**fields).read([9, 9])
    assert (result.tier, result.goods, result.damage) == ("triumph", goods, None)


def test_cooking_needs_two_food():
    goods = Check(skill="cooking").roll().goods
    assert [can_bank(goods, {"food": food}) for food in (1, 2)] == [False, True]


def test_a_trait_is_a_source_like_any_other():
    check = Check(skill="construction", edges=1)
    check = check.but(influences=[*TRAITS["Industrious"].influences(check), ("Fatigue", 0, -2)])
    assert check.mix == "2 Edges (Industrious, 1 other): Double Edge, one tier up; −2 Fatigue"
    assert str(check.read([7, 7])) == (
        "12 Triumph (7 + 7, −2 Fatigue; with 2 Edges (Industrious, 1 other)), Double Edge"
    )


def test_traits_and_cover_bear_only_on_their_checks():
    checks = [Check(skill="shooting"), Check(skill="shooting", use="hunt"), Check(skill="melee")]
    for source, edges in (
        (TRAITS["Trigger-Happy"], [-1, 0, -1]),
        (TRAITS["Brawler"], [-1, -1, 1]),
        (Cover.HEAVY, [-2, -2, 0]),
    ):
        assert [sum(each.edges for each in source.influences(check)) for check in checks] == edges
    assert [cover.lowered for cover in Cover] == ["none", "none", "light"]


@settings(derandomize=True, max_examples=50)
@given(st.text(st.characters(exclude_categories=("Cc", "Cs")), max_size=30))
def test_an_influence_of_any_name_survives_json_and_a_link(name):
    check = Check(influences=[Influence(name, -1, 2), Influence('a,b:"%2C]')])
    assert Check(**json.loads(json.dumps(check.dump()))) == check
    assert Check(influences=INFLUENCES.to_text(check.influences)) == check


@pytest.mark.parametrize("text", ["Brawler", '"Brawler"', "[[]]", '[["a",10]]', "[" * 5000])
def test_unreadable_influences_are_refused(text):
    with pytest.raises(InputError, match="nfluence"):
        Check(influences=text)


def test_enemies_have_their_printed_numbers():
    printed = [19, 19, 23, 23, 21, 19, 31, 17, 21, 25, 21, 23, 27]
    assert [enemy.hp for enemy in ENEMIES.values()] == printed
    assert ENEMIES["Pirate Gunner"].attack(WEAPONS["Revolver"]).modifier == 4


def test_an_enemy_has_no_story_die_or_push():
    result = Check(enemy=True).read([5, 1])
    assert (result.story, result.push_odds()) == (None, {})
    with pytest.raises(InputError, match="An enemy has no Push"):
        result.push()


@pytest.mark.parametrize(
    ("setup", "dice", "words"),
    [
        (Initiative(), [5], "Enemies go first (5 on a d10, and the players need 6)"),
        (Initiative(), [6], "Players go first (6 on a d10, and the players need 6)"),
        (MajorInjury(), [3], "Bleeding (3 on a d10)"),
        (MajorInjury(), [10, 2], "Severed arm (10 on a d10, then 2 on a d4)"),
        (Healing(medicine="industrial"), [8], "Heals 8 HP (8 on a d8)"),
        (StressRelief(stress=2), [3], "Removes 2 Stress (3 on a d4, Stress 2 to 0)"),
        (PanicCheck(stress=4), [3], "7 Minor Break (3 + 4 Stress)"),
    ],
)
def test_the_small_rolls_take_real_dice(setup, dice, words):
    result = setup.read(dice)
    assert (str(result), result.faces, result.setup) == (words, tuple(dice), setup)


def test_a_check_cannot_be_fixed_with_a_pool():
    with pytest.raises(TypeError, match="fixed with a Check, not a Pool"):
        Check().roll().fix(Pool())
