import pytest

from tableside.core.history import findings
from tableside.core.text.links import Link
from tableside.games import GAMES
from tableside.storage.moving import backup
from tests.log.helpers import dated, lines, passes_the_sieve, surveyed
from tests.support.cases import DATA
from tests.support.player import Player
from tests.support.tables import ada_and_bo


@pytest.fixture
def player():
    player = ada_and_bo().tap("Mining").roll(6, 3).tap("Shooting").roll(9, 9)
    player.choose("Bo").tap("Mining").roll(2, 3)
    label = {"label": 'Åsa’s "vault" (a+b) 鬼門'}
    return player.open(str(Link("check", label))).roll(5, 4)


def search(player, query):
    return lines(surveyed(player.open(str(Link("log", {"q": query})))))


@pytest.mark.parametrize(
    ("query", "count"),
    [
        *(("ADA", 2), ("min", 2), ("mining, ada", 1), ("triumph", 1), ("2 ore", 2), ("ining", 0)),
        *(("åSA's", 1), ('"vault"', 1), ("(a+b)", 1), ("門", 1), (".*", 0), ("readings", 0)),
    ],
)
def test_a_search_finds_words_by_their_start_and_the_sieve_loses_none(player, query, count):
    assert len(search(player, query)) == count
    found = player.app.screen.findings.answer
    assert all(passes_the_sieve(player, player.table.entry(key)) for key in found)


def test_the_working_is_found_by_the_close_reading(player):
    assert len(search(player, "dexterity")) == 1
    assert findings.query(player.app).passes[1].patterns == ()


def test_version_1_rolls_are_found():
    player = Player(table=backup.read(GAMES, (DATA / "backup-v1.json").read_bytes()))
    found = search(player, "ZOË mining")
    assert found
    assert all("Zoë, Mining" in line for line in found)


def test_the_filter_and_the_search_combine_and_stay_in_the_address(player):
    surveyed(player.open("#log").pick("Character", "Bo").type("Search", "mining"))
    (line,) = lines(player)
    assert "Bo, Mining" in line
    assert lines(surveyed(player.reload())) == [line]


def test_nothing_is_called_missing_until_the_search_ends(player):
    assert "Searching" in player.open("#log?q=zebra").words("older")
    assert "Nothing matches" in surveyed(player).words("older")


def test_more_matches_come_on_request(player):
    for _ in range(22):
        player.roll()
    assert len(search(player, "vault")) == 20
    assert len(lines(surveyed(player.tap("Show older")))) == 23


def test_days_are_headings(player):
    dated(player, ("2026-03-28", 0), ("2026-03-29", -1), ("2026-03-29", 0), ("2026-03-30", -1))
    log = player.open("#log").screen.by_id("log")
    assert [each.text if each.tag == "h2" else "" for each in log if each.tag in ("h2", "li")] == [
        *("Sunday 29 March 2026", "", ""),
        *("Saturday 28 March 2026", "", ""),
    ]


def test_a_pushed_line_gives_its_working_once():
    (line,) = lines(ada_and_bo().tap("Mining").roll(2, 3).tap("Push", 4).open("#log"))
    assert (line.count("2 + 3"), line.count("8 Struggle")) == (1, 1)


@pytest.mark.parametrize(
    ("link", "cause"),
    [("view=chart", "summary, luck or remove"), ("view=summary&day=2026-02-30", "A day is")],
)
def test_a_bad_link_names_its_fault(link, cause):
    assert cause in Player(f"#log?{link}").alert
