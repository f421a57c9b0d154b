"""Whatever a player taps, in whatever order, the screen is sound and the data can be saved."""

import pkgutil
from collections import Counter
from importlib import import_module
from random import Random

import tableside
from tableside.core.play import routes
from tableside.core.play.actions import Panel
from tableside.games import GAMES
from tableside.storage.moving import backup
from tableside.storage.saving.database import ROLLS
from tableside.ui.drawing.regions import patches
from tableside.ui.screens import render
from tests.support import games
from tests.support.document import Document
from tests.support.full_table import full_table
from tests.support.monkey import Explorer
from tests.support.player import Player
from tests.support.tables import archer, called, colonist, monster, playing, reading, status

FEWEST_STEPS, MOST_STEPS = 3000, 9000


def starts():
    """Moments whose controls random play would come upon only by luck."""
    yield playing(archer("Mira"), monster("Unknown"))
    yield status(playing(colonist("Ada", harm=3)))
    burning = status(playing(archer("Mira"), archer("Bron"))).hand_in("Burning", "Add")
    yield burning.pick("Lasts", "turn").open("#board").tap("Initiative", *[3] * 6)
    yield Player(table=full_table()).tap("Stress")
    yield Player(table=full_table()).tap("Shooting").pick("Victim", "Bo").roll(9, 9)
    yield Player(table=full_table()).tap("Cooking").roll(5, 1)
    yield playing(archer("Mira", harm=4)).tap("LUC", within="bar")
    yield playing(archer("Cy", attributes={}, harm=30))
    yield Player("#countdown").tap("Keep").tap("New").open("#pool")
    yield Player("#pool", full_table()).tap("Initiative").pick("Target", "Group check")
    yield Player("#pool", full_table()).pick("Target", "New chase")
    yield Player("#pool").tap("More")
    yield Player("#pool", full_table()).roll()
    yield Player("#board", full_table()).tap("Hit points of Bo").tap("Triumph").tap("9")
    yield Player("#board?game=pool", full_table()).hand_in("Rook, Una", "Add")
    yield status(playing(archer("Mira"))).hand_in("Burning", "Add")
    yield Player("#pool", full_table()).pick("Target", "Ogre").roll(6, 6, 6, 6, 6)
    yield Player("#pool", full_table()).pick("Target", "Group check").tap("2 members")
    yield Player("#colony", full_table()).pick("Add a project", "Barracks")
    yield playing(colonist("Ada"), colonist("Bo", harm=15, Bleeding=2)).tap("Medical")
    yield playing(colonist("Ada"), colonist("Bo", dead=1))
    yield called(playing(colonist("Ada")), 3)
    yield reading(playing(colonist("Ada")))
    # With only two games, no control leads here.
    yield Player("#games")
    yield Player()


def play(wanted):
    """Check each step, and give those of the wanted screens, panels and kinds that were not met."""
    player = Player()
    explorer, drawn, met = Explorer(player, Random(0)), render(player.app), set()
    document = Document(drawn.html)
    for start in starts():
        explorer.look_at(start)
        met.add(start.app.screen.name)
    for step in range(MOST_STEPS):
        if step >= FEWEST_STEPS and not explorer.untried and wanted <= met:
            break
        shown, before = player.app, explorer.step()
        if before is not shown:
            # The explorer has gone back to an earlier state, as no tap could.
            drawn = render(before)
            document = Document(drawn.html)
        changes = list(patches(drawn, drawn := render(player.app)))
        assert changes or player.app.panel == before.panel, "a panel is not drawn"
        for patch in changes:
            document.apply(patch)
        assert document.shows(player.screen)
        ids = Counter(each["id"] for each in player.screen if "id" in each)
        assert [key for key, times in ids.items() if times > 1] == []
        assert before.table.log.keys() <= player.database.stores[ROLLS].keys()
        met |= {player.app.screen.name, player.app.panel.partition(" ")[0]}
        if player.table.log is not before.table.log:
            met |= {each.current.kind for each in player.table.entries}
            assert backup.read(GAMES, backup.write(player.table)) == player.table
    return wanted - met


def panels():
    found = pkgutil.walk_packages(tableside.__path__, "tableside.")
    views = (each.name for each in found if each.name.split(".")[1] in ("ui", "games"))
    values = (value for name in views for value in vars(import_module(name)).values())
    return {each.name for each in values if isinstance(each, Panel)}


def test_random_play_is_sound_and_reaches_every_screen():
    pages = {*routes.PAGES, *(page for game in GAMES.all for page in game.plugin.pages)}
    screens = {"roller", "character", "share", "log", "ask", "import"}
    assert ", ".join(play({*screens, *pages, *games.KINDS, *panels()})) == ""
