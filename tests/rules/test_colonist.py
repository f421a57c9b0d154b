from dataclasses import FrozenInstanceError
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import Check, InputError
from tableside.rules.colonist import Mode, PanicCheck, Skill

checks = st.builds(
    Check,
    skill=st.none() | st.sampled_from(Skill),
    attribute=st.integers(-5, 10),
    points=st.integers(0, 30),
    edges=st.integers(0, 9),
    banes=st.integers(0, 9),
    mode=st.sampled_from(Mode),
    bonus=st.integers(-20, 20),
    dc=st.none() | st.integers(1, 50),
)
sources = st.integers().map(Random)


@pytest.mark.parametrize(
    ("total", "tier"),
    [(2, "struggle"), (11, "struggle"), (12, "success"), (16, "success"), (17, "triumph")],
)
def test_tier_boundaries(total, tier):
    assert Check(bonus=total - 10).read([5, 5]).outcome == tier


@pytest.mark.parametrize(
    ("points", "modifier"), [(0, 0), (9, 0), (10, 1), (19, 1), (20, 2), (29, 2), (30, 3)]
)
def test_skill_bands(points, modifier):
    assert Check(points=points).modifier == modifier


@pytest.mark.parametrize(
    ("attribute", "skills"),
    [
        ("dexterity", "shooting cooking crafting"),
        ("vigor", "melee construction mining"),
        ("mind", "plants medical intellectual"),
        ("spirit", "animals artistic social"),
    ],
)
def test_each_skill_names_its_attribute(attribute, skills):
    assert [skill for skill in Skill if skill.attribute == attribute] == skills.split()


@pytest.mark.parametrize(
    ("edges", "banes", "bonus", "shift", "words"),
    [
        (0, 0, 0, 0, ""),
        (1, 0, 2, 0, "1 Edge: +2"),
        (0, 1, -2, 0, "1 Bane: −2"),
        (2, 0, 0, 1, "2 Edges: Double Edge, one tier up"),
        (0, 9, 0, -1, "9 Banes: Double Bane, one tier down"),
        (2, 2, 0, 0, "2 Edges and 2 Banes cancel"),
        (3, 1, 2, 0, "3 Edges and 1 Bane: one Edge, +2"),
        (1, 9, -2, 0, "1 Edge and 9 Banes: one Bane, −2"),
    ],
)
def test_edges_and_banes(edges, banes, bonus, shift, words):
    check = Check(edges=edges, banes=banes)
    assert (check.net_edge.bonus, check.net_edge.shift, check.mix) == (bonus, shift, words)


@pytest.mark.parametrize(
    ("skill", "amounts"),
    [
        ("melee", ["half damage", "full damage", "double damage and a major injury"]),
        ("plants", ["1 Food", "2 Food, 1 Textile", "4 Food, 2 Textile"]),
        ("mining", ["1 Ore", "2 Ore", "3 Ore, 1 Component"]),
        ("cooking", ["2 Meals", "3 Meals", "4 Meals"]),
        ("construction", ["2 CP", "5 CP", "10 CP"]),
        ("artistic", ["1 CP", "3 CP", "5 CP"]),
        ("crafting", ["1 CP; Normal", "3 CP; Good", "5 CP; Masterwork"]),
        ("intellectual", ["20 RP", "50 RP", "100 RP"]),
        ("medical", ["1 wound", "2 wounds", "all wounds"]),
        ("social", ["", "", ""]),
        ("animals", ["", "", ""]),
    ],
)
def test_yields_follow_the_tier(skill, amounts):
    results = (Check(skill=skill).read([face, face]) for face in (2, 7, 9))
    assert ["; ".join(each.amount for each in result.yields) for result in results] == amounts


def test_social_changes_a_relation_only_with_a_faction():
    results = (Check(skill="social", use="faction").read([face, face]) for face in (2, 7, 9))
    amounts = [each.amount for result in results for each in result.yields]
    assert amounts == ["relations hold", "+1 relation", "+2 relation, or a trade bonus"]


def test_shooting_shows_both_of_its_yields():
    yields = Check(skill="shooting").read([7, 7]).yields
    assert yields == (("Attack", "full damage"), ("Hunting", "2 Food, 1 Textile"))


def test_a_story_die_of_ten_makes_an_item_legendary():
    assert Check(skill="crafting").read([1, 10]).yields[1].amount == "Legendary"


def test_a_dc_has_no_yield():
    assert Check(skill="mining", dc=10).read([9, 9]).yields == ()


def test_only_an_animal_may_resist():
    meanings = {skill: Check(skill=skill).read([2, 2]).meaning for skill in Skill}
    assert [skill for skill, words in meanings.items() if "manhunter" in words] == ["animals"]
    assert not any("fail" in words for words in meanings.values())


@pytest.mark.parametrize(
    ("check", "dice", "note"),
    [
        (Check(edges=2), [5, 5], "one tier up from Struggle"),
        (Check(edges=2), [9, 9], "no tier beyond Triumph"),
        (Check(banes=2, dc=10), [5, 5], "counts as −2"),
        (Check(dc=10), [5, 5], "A tie with the DC passes"),
        (Check(mode="augmented", edges=1), [5, 5, 5], "ignores Edges"),
    ],
)
def test_the_result_names_a_ruling_that_bore_on_it(check, dice, note):
    assert note in " ".join(check.read(dice).notes)


def test_one_push_for_each_check():
    with pytest.raises(InputError, match="only once"):
        Check().roll().push().push()


def test_push_odds_list_each_better_tier():
    assert Check().read([6, 5]).push_odds() == {
        "success": Fraction(5, 6),
        "triumph": Fraction(1, 6),
    }
    assert Check().read([2, 3]).push_odds() == {}
    assert Check(dc=12).read([4, 4]).push_odds() == {"success": Fraction(1, 2)}


def test_the_inspiration_die_never_causes_panic():
    result = Check().read([5, 5]).inspire(lambda _: 1)
    assert (result.total, result.panic) == (11, False)


def test_rerolling_the_story_die_replaces_its_effect():
    assert Check().read([5, 1]).reroll(1, lambda _: 10).story == "complication"


def test_a_fix_throws_only_the_missing_die_and_drops_the_last():
    asked = []
    pushed = Check().read([3, 4], push=2)
    wider = pushed.fix(Check(mode="augmented"), lambda die: asked.append(die.name) or 9)
    assert (asked, wider.faces, wider.total) == (["extra die"], (3, 4, 9), 15)
    assert wider.fix(Check()) == pushed


@pytest.mark.parametrize(
    ("total", "name"),
    [
        (1, "Anxious"),
        (6, "Anxious"),
        (7, "Minor"),
        (9, "Minor"),
        (10, "Major"),
        (12, "Major"),
        (13, "Extreme"),
    ],
)
def test_panic_boundaries(total, name):
    assert PanicCheck(stress=total - 1).roll(lambda _: 1).outcome.name.startswith(name)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"attribute": 11}, "Attribute must be a whole number from -5 to 10"),
        ({"attribute": -6}, "Attribute"),
        ({"attribute": 1.5}, "Attribute"),
        ({"attribute": True}, "Attribute"),
        ({"attribute": 10**5000}, "a number that large"),
        ({"points": 31}, "Skill points must be a whole number from 0 to 30"),
        ({"edges": 10}, "Edges"),
        ({"dc": 0}, "DC"),
        ({"skill": "hacking"}, "Skill must be one of shooting"),
        ({"label": "x" * 201}, "Label must be text of at most 200"),
    ],
    ids=lambda value: None if isinstance(value, str) else next(iter(value)),
)
def test_the_library_refuses_bad_input(given, message):
    with pytest.raises(InputError, match=message):
        Check(**given)


@pytest.mark.parametrize("dice", [[5], [5, 5, 5], [0, 5], [5, 11], [5, "x"], 55, [5.0, 5]])
def test_wrong_dice_are_refused(dice):
    with pytest.raises(InputError, match=r"(?i)dice"):
        Check().read(dice)


def test_results_are_immutable():
    with pytest.raises(FrozenInstanceError):
        Check().roll().faces = (10, 10)


@given(checks, sources)
def test_a_roll_reads_back_the_same_and_shows_its_sum(check, source):
    result = check.roll(source).push(source)
    assert check.read(result.faces, push=result.push_face) == result
    kept = [die.face for die in result.dice if die.kept]
    assert len(kept) == 2
    assert result.total == sum(kept) + check.modifier + result.push_face


@given(checks, sources)
def test_a_push_never_lowers_the_outcome(check, source):
    result = check.roll(source)
    assert check.outcomes.index(result.push(source).outcome) >= check.outcomes.index(result.outcome)
