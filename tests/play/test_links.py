from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import Check, InputError, Pool
from tableside.table import calls, links
from tests.rules.test_colonist import checks, sources
from tests.rules.test_woin import pools
from tests.support.cases import CASES
from tests.support.player import Player


@pytest.mark.parametrize("case", CASES)
def test_worked_example(case):
    if "dice" in case:
        assert links.setup_of(Pool, links.parse(case["link"]).keys)[0].size == case["dice"]
        return
    result = links.resolve(case["link"])
    assert (result.total, result.outcome) == (case["total"], case["outcome"])
    assert getattr(result, "story", None) == case.get("story")
    assert getattr(result, "panic", False) == case.get("panic", False)
    assert case.get("shows", "") in Player(case["link"]).text


@pytest.mark.parametrize(
    "link",
    [
        "#check?attribute=-1&points=25&dice=6,7",
        "#check?attribute=−1&points=+25&dice=6 7",
        "#check?attribute=%E2%88%921&points=%2B25&dice=6%2C7",
        "#Check?Attribute= -1 &points=２５&dice=6, 7&utm_source=chat&dc=",  # noqa: RUF001
        "#check?attribute=-1&amp;points=25&amp;dice=6,7",
        "#check%3Fattribute%3D-1%26points%3D25%26dice%3D6%2C7",
        "https://example.org/tableside/#check?attribute=-1&points=25&points=25&dice=6,7",
    ],
)
def test_links_as_people_and_chat_apps_write_them(link):
    assert links.resolve(link) == Check(attribute=-1, points=25).read([6, 7])


def test_names_and_dice_in_any_case():
    result = links.resolve("#pool?attribute=2D6&skill=1&gear=High&cap=None&dice=1,2,3,4")
    assert result.total == 10


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("#check?points=31&dice=6,7", "Skill points"),
        ("#check?attribute=1.5&dice=6,7", "Attribute"),
        ("#check?attribute=1_0", "Attribute"),
        ("#check?mode=augmented&dice=6,7", "extra die"),
        ("#check?dice=6,7&push=7", "Push"),
        ("#check?push=3", "Dice"),
        ("#check?edges=1&edges=2", "twice"),
        ("#pool?attribute=3d8", "Attribute"),
        ("#pool?attribute=501", "score from 0 to 500"),
        ("#pool?cap=0", "Cap"),
        ("#pool?attack=2", "Attack"),
        ("#pool?attribute=3&dice=1,2,3", "takes 2 dice"),
        ("#pool?attribute=90d6&skill=20d6&cap=none", "100 dice at most"),
        ("#opposed?pool=101", "Pool"),
        ("#extended?successes=21", "Successes"),
        ("#countdown?speed=warp", "Speed"),
        ("#call?game=chess", "Game"),
        ("#nowhere", "no screen"),
        pytest.param("#check?label=" + "x" * 200_000, "100,000 characters", id="huge"),
    ],
)
def test_a_bad_link_names_its_fault_and_shows_no_result(link, named):
    player = Player().roll().open(link)
    assert named in player.app.alert
    assert "data-total" not in player.screen.by_id("result")


def test_the_rest_of_a_bad_link_stays():
    assert Player("#check?attribute=2&points=99").app.form == Check(attribute=2)


def test_our_links_spell_out_the_table_rules():
    assert (
        str(links.to_setup(Pool())) == "#pool?scale=accurate&ties=succeed&gearmasters=0&cinematic=0"
    )


def test_a_call_carries_no_numbers_of_the_roller():
    call = Check(skill="mining", attribute=3, points=30, banes=1)
    assert str(calls.to_link(call)) == "#call?game=check&skill=mining&banes=1"


@given(
    checks | pools, st.text(st.characters(categories=["L", "P", "S", "Zs"]), max_size=200), sources
)
def test_a_result_survives_its_link(setup, label, source):
    result = setup.but(label=label).roll(source)
    assert links.resolve(str(links.to_result(result))) == result


KEYS = sorted(
    {"dice", "push", "total", "game", "data"}.union(
        *(kind.declared() for kind in links.SETUPS.values())
    )
)
values = st.text() | st.integers(-3, 30).map(str) | st.sampled_from(["none", "3d6", "6,6", "pool"])
fragments = st.builds(
    lambda screen, keys: f"#{screen}?" + "&".join(f"{key}={value}" for key, value in keys),
    st.sampled_from([*links.SETUPS, "call", "ask", "import", "character", "share", "log"]),
    st.lists(st.tuples(st.sampled_from(KEYS), values), max_size=6),
)


@given(fragments | st.text())
def test_no_link_breaks_the_app_or_saves_a_roll(fragment):
    with suppress(InputError):
        links.resolve(fragment)
    player = Player(fragment)
    assert player.text
    assert not player.table.log
    assert not player.table.characters
    assert "settings" not in player.table.records
