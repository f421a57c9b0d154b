"""Whatever a player taps, in whatever order, the screen is sound and the data can be saved."""

import pkgutil
from collections import Counter
from importlib import import_module
from random import Random

import tableside
from tableside.core import cast, routes
from tableside.core.actions import Panel
from tableside.core.table import Table
from tableside.games import GAMES
from tableside.storage import backup
from tableside.ui.regions import patches
from tableside.ui.screens import render
from tests.support.document import Document
from tests.support.full_table import full_table
from tests.support.monkey import Explorer
from tests.support.player import Player
from tests.support.tables import archer

STEPS = 1200


def play(seed, table):
    """Check each step of one run, and give the screens, panels and kinds of roll that it met."""
    player = Player(table=table)
    monkey, drawn, met = Explorer(player, Random(seed)), render(player.app), set()
    document = Document(drawn.html)
    for _ in range(STEPS):
        before = monkey.step()
        for patch in patches(drawn, drawn := render(player.app)):
            document.apply(patch)
        assert document.shows(player.screen)
        ids = Counter(each["id"] for each in player.screen if "id" in each)
        assert [key for key, count in ids.items() if count > 1] == []
        assert before.table.log.keys() <= player.table.log.keys()
        met |= {player.app.screen.name, player.app.panel.partition(" ")[0]}
        if player.table.log is not before.table.log:
            met |= {each.current.kind for each in player.table.entries}
            assert backup.read(GAMES, backup.write(player.table)) == player.table
    return met


def panels():
    found = pkgutil.walk_packages(tableside.__path__, "tableside.")
    views = (each.name for each in found if each.name.split(".")[1] in ("ui", "games"))
    values = (value for name in views for value in vars(import_module(name)).values())
    return {each.name for each in values if isinstance(each, Panel)}


def test_random_play_is_sound_and_reaches_every_screen():
    pages = {*routes.PAGES, *(page for game in GAMES.all for page in game.pages)}
    screens = {"roller", "character", "share", "log", "ask", "import"}
    dying = cast.joined(Table(), archer("Cy", attributes={}, harm=30))
    met = play(0, Table()) | play(1, full_table()) | play(2, dying)
    assert ", ".join({*screens, *pages, *GAMES.kinds, *panels()} - met) == ""
