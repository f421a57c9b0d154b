import pytest

from tableside import Damage, InputError, Pool
from tableside.rules.woin import Attribute, ExtendedTask, GroupCheck, Opposed, Scale


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        ("9+2d6", "2d6+9"),
        ("2d6+1d6", "3d6"),
        ("3d6+2 heat", "3d6+2"),
        ("(2d6+2-1)", "2d6+1"),
        ("2d6 2", "2d6+2"),
        ("D6 − 1", "1d6-1"),
    ],
)
def test_damage_as_people_write_it(typed, same):
    assert str(Damage.of(typed)) == same
    assert Pool(damage=typed) == Pool(damage=same)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2d8", "only d6"),
        ("2d6+1d4", "only d6"),
        ("7", "dice such as 4d6"),
        ("1d6-2d6", "dice such as 4d6"),
        ("2d6+101", "100d6±100"),
        ("2d6 x2", "x2"),
        (Damage(soak=3), "no LUC, SOAK or label"),
    ],
)
def test_damage_that_cannot_be_used(typed, words):
    with pytest.raises(InputError, match=words):
        Pool(damage=typed)


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        (
            {"uses": "Agility", "attribute": "10 (4d6)", "extra": "-1d6", "luck": "2d6"},
            {"uses": "agi", "attribute": 10, "extra": -1, "luck": 2},
        ),
        (
            {"attribute": "d6", "target": "Difficult", "modifiers": "high ground"},
            {"attribute": "1d6", "target": 16, "modifiers": ["high-ground"]},
        ),
        ({"skill": "3d6 (6)", "cap": "6D6"}, {"skill": 6, "cap": 6}),
        ({"standing": "+2d6", "trade": "1d6"}, {"standing": 2, "trade": 1}),
        ({"target": "Difficult [16]"}, {"target": 16}),
        ({"target": "very difficult", "scale": "simple"}, {"target": 25, "scale": "simple"}),
        ({"target": "Superhuman 40", "scale": "simple"}, {"target": 40, "scale": "simple"}),
    ],
)
def test_a_pool_as_people_write_it(typed, same):
    assert Pool(**typed) == Pool(**same)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"attribute": "10 (5d6)"}, "Attribute: a score of 10 gives 4d6, not 5d6"),
        ({"attribute": "3d6+2"}, "Attribute must be"),
        ({"attribute": "-1d6"}, "Attribute must be"),
        ({"luck": "2d8"}, "Luck .* 5d6"),
        ({"trade": 21}, "Trade must be 0 to 20"),
        ({"target": "Superhuman", "scale": "simple"}, "35 or 40 on the simple scale"),
        ({"target": "Routine", "scale": "simple"}, "simple scale has no Routine"),
        ({"target": "Difficult 17"}, "Target must be"),
        ({"target": "Trivial"}, "needs no roll"),
    ],
)
def test_a_pool_that_cannot_be_read(typed, words):
    with pytest.raises(InputError, match=words):
        Pool(**typed)


@pytest.mark.parametrize("kind", [Pool, ExtendedTask, GroupCheck])
@pytest.mark.parametrize(("scale", "number"), [(Scale.ACCURATE, 16), (Scale.SIMPLE, 20)])
def test_a_benchmark_takes_its_number_from_the_scale(kind, scale, number):
    # A link reads each key alone, before it makes the setup.
    read_alone = kind.model_fields()["target"][0].read("Difficult")
    for setup in (kind(target=read_alone, scale=scale), kind(scale=scale).but(target="Difficult")):
        assert (setup.target, type(setup.target)) == (number, int)


def test_a_chance_against_a_benchmark():
    pool = Pool(attribute="5d6", scale="simple")
    assert pool.chance("Difficult") == pool.chance(20)


def test_every_attribute_by_its_full_name():
    names = "Strength Agility Endurance Intuition Logic Willpower Charisma Luck Reputation Magic"
    assert [Pool(uses=name).uses for name in f"{names} Chi Psionics".split()] == list(Attribute)


def test_contests_count_dice_as_a_pool_does():
    assert Opposed(pool="d6", against="2d6+1d6", luck="1d6") == Opposed(pool=1, against=3, luck=1)
    assert GroupCheck(pools="5d6, 4d6 3") == GroupCheck(pools=[5, 4, 3])
