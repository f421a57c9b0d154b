"""Whatever a player taps, in whatever order, the screen is sound and the data can be saved."""

from collections import Counter
from random import Random

import pytest

from tableside.games import GAMES
from tableside.storage import backup
from tableside.ui.regions import patches
from tableside.ui.screens import render
from tests.support.document import Document
from tests.support.monkey import Monkey
from tests.support.player import Player
from tests.support.tables import full_table

STEPS = 1500


@pytest.mark.parametrize("seed", range(4))
def test_random_play(seed):
    player = Player(table=full_table() if seed % 2 else None)
    monkey, drawn = Monkey(player, Random(seed)), render(player.app)
    document = Document(drawn.html)
    for _ in range(STEPS):
        logged = player.table.log.keys()
        monkey.step()
        for patch in patches(drawn, drawn := render(player.app)):
            document.apply(patch)
        assert document.shows(player.screen)
        ids = Counter(each["id"] for each in player.screen if "id" in each)
        assert [key for key, count in ids.items() if count > 1] == []
        assert logged <= player.table.log.keys()
    assert len(player.table.log) > 20
    assert backup.read(GAMES, backup.write(player.table)) == player.table
