"""What a scanned code opens, and how a link gets from an iPhone's tab to its installed app."""

import pytest

from tableside.core.play import browser_actions, guests, scanning
from tableside.games.colonist import plugin
from tableside.storage.moving import backup
from tableside.ui.pages import scanner
from tests.support.player import Player
from tests.support.tables import playing

SITE = "https://another.example/dice/"
CALL = "#call?game=check&skill=shooting&label=Ambush"
CHARACTER = str(backup.to_link(plugin.sample().but(name="Marla")))


def scan(text):
    player = Player("#menu").tap("Scanner").tap("Scan a code")
    player.app = scanner.scanned(player.app, text)
    return player


def in_iphone_tab(player):
    player.app = player.app._replace(
        device=player.app.device._replace(address=SITE, should_install=True)
    )
    return player


@pytest.mark.parametrize(
    ("link", "words"),
    [(CALL, "Ambush"), (CHARACTER, "Marla is new"), ("#check?dice=6,7&who=Odo", "Odo")],
    ids=["call", "character", "result"],
)
def test_the_apps_links_open_from_any_host(link, words):
    player = scan(SITE + link)
    assert words in player.text
    assert not scanning.is_looking(player.app)


@pytest.mark.parametrize(
    "text",
    [
        SITE,
        f"{SITE}#import",
        f"{SITE}#prize?id=7",
        f"{SITE}call?game=check",
        "WIFI:S:Inn;T:WPA;P:ale;;",
        "javascript:alert(1)",
        "\ufffd\0",
    ],
)
def test_a_foreign_code_is_refused_and_the_camera_stays_on(text):
    player = scan(text)
    assert "not a Tableside call" in player.alert
    assert scanning.is_looking(player.app)


def test_the_code_that_a_player_shows_the_gm_fills_a_row_on_the_board():
    link = guests.link_for(plugin.sample().but(name="Marla"))
    gm = Player("#board").tap("Scan a player")
    assert scanning.is_looking(gm.app)
    gm.app = scanner.scanned(gm.app, f"{SITE}{link}")
    assert gm.sheet("Marla").guest
    assert gm.sheet("Marla").hp == plugin.sample().hp


def test_a_code_with_one_of_our_words_and_a_foreign_value_leaves_the_camera_on():
    player = scan(f"{SITE}#check?skill=knitting")
    assert "knitting" in player.alert
    assert scanning.is_looking(player.app)


@pytest.mark.parametrize("link", [f"{SITE}rules#combat", f"{SITE}#prize?id=7"])
def test_a_foreign_link_that_is_pasted_does_not_leave_the_scanner(link):
    player = Player("#scan").hand_in(link, "Open what I pasted")
    assert "neither a Tableside link" in player.alert
    assert player.sees("Scan a code")


def test_after_a_refusal_the_page_offers_the_reload_that_asks_again():
    player = Player("#scan").tap("Scan a code")
    player.app = scanner.refused(player.app)
    assert "refused" in player.alert
    assert "Reload to be asked again" in player.words("notice")
    assert isinstance(player.tap("Reload").request, browser_actions.Restart)


def test_a_code_that_is_read_as_the_page_is_left_opens_nothing():
    app = Player("#scan").tap("Scan a code").open("#menu").app
    assert scanner.scanned(app, SITE + CALL) is app


def test_a_reload_does_not_start_the_camera():
    assert Player("#scan").tap("Scan a code").reload().sees("Scan a code")


@pytest.mark.parametrize(("link", "words"), [(CALL, "Ambush"), (CHARACTER, "Marla is new")])
def test_an_empty_iphone_tab_offers_the_link_for_the_installed_app(link, words):
    request = in_iphone_tab(Player()).open(link).tap("Copy for the app").request
    assert isinstance(request, browser_actions.Copy)
    assert words in Player("#scan").hand_in(request.text, "Open what I pasted").text


def test_no_copy_is_offered_elsewhere():
    assert not Player(CALL).sees("Copy for the app")
    assert not in_iphone_tab(Player()).open("#check").sees("Copy for the app")
    assert not in_iphone_tab(playing(plugin.sample())).open(CALL).sees("Copy for the app")
