"""Links, opened in the app or pasted into it."""

import json
import quopri
import textwrap
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside import Check
from tableside.core.play import words
from tableside.core.play.kinds import kind_named
from tableside.core.play.roll_links import link_to, setup_keys
from tableside.games import GAMES
from tests.core.test_link_text import escapes
from tests.rules.test_colonist import checks
from tests.rules.test_woin import pools
from tests.support import games
from tests.support.cases import CASES, DATA
from tests.support.player import Player

SITE = "https://example.org/dice/"
TYPED = json.loads((DATA / "typed.json").read_bytes())


def shown(player):
    """The form and the result that a link has come to."""
    shared = getattr(player.app.mode, "shared", None)
    result = shared and words.evaluate(GAMES, shared.current).result
    return player.alert, player.app.screen, player.setup, result


@pytest.mark.parametrize("case", CASES)
def test_worked_example(case):
    player = Player(case["link"])
    assert not player.alert
    if "dice" in case:
        assert player.dice_to_throw == case["dice"]
        return
    assert (player.total, player.hook("outcome")) == (case["total"], case["outcome"])
    assert player.hook("story") == case.get("story")
    assert (player.hook("panic") == "true") == case.get("panic", False)
    assert case.get("shows", "") in player.words("result")


@pytest.mark.parametrize("case", TYPED["links"], ids=lambda case: case["typed"])
def test_a_typed_link(case):
    player = Player(case["typed"])
    if "same" in case:
        assert (player.alert, shown(player)) == ("", shown(Player(case["same"])))
    else:
        assert (case["names"] in player.alert.lower(), player.total) == (True, None)


@pytest.mark.parametrize("case", TYPED["pasted"], ids=lambda case: case["typed"])
def test_a_pasted_message(case):
    player = Player().paste(case["typed"])
    assert (player.alert, shown(player)) == ("", shown(Player(case["same"])))


@pytest.mark.parametrize("case", TYPED["damage"], ids=lambda case: case["typed"])
def test_typed_damage(case):
    player = Player("#pool").tap("More").type("Damage on a hit", case["typed"])
    if "same" in case:
        assert player.value("Damage on a hit") == case["same"]
    else:
        assert case["names"] in player.alert


@pytest.mark.parametrize("message", ["{} for room #2", "#tonight: {}!", "(“{}”)."])
def test_a_call_is_found_in_a_chat_message(ada, message):
    ada.paste(message.format(f"{SITE}#call?skill=social&banes=1"))
    assert (ada.alert, ada.setup.skill, ada.setup.banes) == ("", "social", 1)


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
    assert shown(Player(link))[-1] == Check(attribute=-1, points=25).read([6, 7])


def test_names_and_dice_in_any_case():
    assert Player("#pool?attribute=2D6&skill=1&gear=High&cap=None&dice=1,2,3,4").total == 10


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
    assert named in player.alert
    assert player.total is None


@pytest.mark.parametrize(
    ("link", "real"),
    [
        ("#check?edge=1&dice=6,5", "edges"),
        ("#check?point=10&dice=6,5", "points"),
        ("#check?dcie=6,5", "dice"),
        ("#pool?attribute=1&luc=1&dice=4", "luck"),
        ("#damage?pool=1&soaks=1&dice=4", "soak"),
        ("#countdown?pool=1&sped=fast&dice=4", "speed"),
        ("#call?skill=mining&bane=1", "banes"),
    ],
)
def test_a_near_miss_names_the_real_key_and_shows_no_result(link, real):
    player = Player(link)
    assert real in player.alert.partition("Did you mean")[2]
    assert player.total is None


@pytest.mark.parametrize("key", ["utm_source", "fbclid", "d", "dx"])
def test_other_unknown_keys_are_ignored(key):
    assert Player(f"#check?{key}=1&dice=6,5").total == 11


def test_the_rest_of_a_bad_link_stays():
    assert Player("#check?attribute=2&points=99").setup == Check(attribute=2)
    assert Player("#pool?attribute=99d6&skill=5d6&cap=none&target=20").setup.target == 20


def test_our_links_spell_out_the_table_rules():
    address = Player("#pool").tap("More").tap("Share this pool").request.address
    assert address.endswith("scale=accurate&ties=succeed&gearmasters=0&cinematic=0")


def test_a_call_carries_no_numbers_of_the_gms_character(ada):
    ada.open("#ask").tap("Mining").type("Banes", 1).tap("Share the link")
    assert ada.request.address == "#call?game=check&skill=mining&banes=1"


@st.composite
def shared_results(draw):
    """A result of either game, and the link that the app shares it by."""
    label = draw(st.text(st.characters(categories=["L", "P", "S", "Zs"]), max_size=40))
    setup = draw(checks | pools).but(label=label)
    player = Player(
        str(link_to(kind_named(GAMES, "check" if isinstance(setup, Check) else "pool"), setup))
    )
    player.dice = Random(draw(st.integers()))
    player.roll().tap("Share, undo").tap("Share a link")
    assert player.entry.current.setup.get("label", "") == setup.label
    return player.result, player.request.address


def _wrapped(text, width, prefix):
    pieces = textwrap.wrap(text, width - len(prefix), break_on_hyphens=False)
    return "\n".join(prefix + piece for piece in pieces)


quotings = st.sampled_from(["{}", "GM: {}.", "[roll]({}) 🎲", '"{}"', "<{}>", "_{}_", "{} ok?"])
mailings = st.sampled_from(
    [
        lambda text: _wrapped(text, 76, ""),
        lambda text: _wrapped(text, 72, "> ") + "\n\nThanks",
        lambda text: _wrapped(text, 60, ">> ") + "\n-- \nAnn",
        lambda text: quopri.encodestring(text.encode()).decode(),
    ]
)


@given(shared_results(), escapes, quotings)
def test_an_escaped_and_quoted_link_gives_the_same_result(shared, steps, quoting):
    result, link = shared
    for step in steps:
        link = step(link)
    assert shown(Player(link))[-1] == result
    assert shown(Player().paste(quoting.format(SITE + link)))[-1] == result


@given(shared_results(), quotings, mailings)
def test_a_mailed_link_gives_the_same_result_or_a_message(shared, quoting, mail):
    result, link = shared
    player = Player().paste(mail(quoting.format(SITE + link)))
    assert shown(player)[-1] == (None if player.alert else result)


KEYS = sorted(
    {"dice", "push", "total", "game", "data", "who", "undone", "id"}.union(
        *(setup_keys(kind_named(GAMES, name)) for name in games.KINDS)
    )
)
values = st.text() | st.integers(-3, 30).map(str) | st.sampled_from(["none", "3d6", "6,6", "pool"])
fragments = st.builds(
    lambda screen, keys: f"#{screen}?" + "&".join(f"{key}={value}" for key, value in keys),
    st.sampled_from([*games.KINDS, "call", "ask", "import", "character", "share", "log"]),
    st.lists(st.tuples(st.sampled_from(KEYS), values), max_size=6),
)


@given(fragments | st.text())
def test_no_link_breaks_the_app_or_saves_anything(fragment):
    player = Player(fragment)
    assert player.text
    assert (player.table.records, player.table.log) == ({}, {})


def test_a_result_with_no_working_has_no_colon_before_it():
    card = Player("#event?label=A&verdict=B&dice=none").words("result")
    assert card.split() == ["B", "A", "not", "rolled", "here"]


def test_a_gm_can_call_for_a_number_that_is_not_listed():
    player = Player("#ask?game=pool").pick("Target", "Another number")
    assert "target=57" in player.type("Target number", 57).history[-1][0]


def test_a_link_keeps_the_brackets_that_end_its_conditions():
    player = Player('#pool?attribute=10&conditions=[["Dazed",-1]]')
    assert (player.alert, player.dice_to_throw) == ("", 3)
