"""Whatever a player taps, in whatever order, the screen is sound and the data can be saved."""

from collections import Counter
from random import Random

import pytest

from tableside.play.dispatch import perform
from tableside.play.state import GAMES
from tableside.table import backup
from tableside.views.regions import patches
from tableside.views.screens import render
from tests.support.monkey import LINKS, TYPED
from tests.support.player import Player


def choices(screen, control):
    if control["tag"] == "button":
        return TYPED if "data-takes" in control else [None]
    if control["tag"] == "select":
        after = screen.elements[screen.elements.index(control) + 1 :]
        end = next((at for at, each in enumerate(after) if each["tag"] != "option"), None)
        return [each["value"] for each in after[:end]]
    return {"radio": [control.get("value")], "checkbox": ["0", "1"]}.get(control.get("type"), TYPED)


@pytest.mark.parametrize("seed", range(4))
def test_random_play(seed):
    random, player = Random(seed), Player()
    for _ in range(1500):
        screen, before = player.screen, player.app
        ids = Counter(each["id"] for each in screen.elements if "id" in each)
        assert max(ids.values()) == 1
        controls = [each for each in screen.controls if not each["data-do"].startswith("device.")]
        if not controls or random.random() < 0.06:
            sheets = [each["href"] for each in screen.elements if "id=" in each.get("href", "")]
            player.open(random.choice([*LINKS, *sheets * 5]))
        elif before.screen in GAMES and not before.linked and random.random() < 0.02:
            player.reload()
        else:
            control = random.choice(
                controls + [each for each in controls if "data-once" in each] * 3
            )
            value = random.choice(choices(screen, control))
            player.app = perform(before, control["data-do"], value, random)
        assert before.table.log.keys() <= player.table.log.keys()
        assert all(
            each.id in ids or each.action == "afterend"
            for each in patches(render(before), render(player.app))
        )
    assert len(player.table.log) > 20
    assert backup.read(backup.write(player.table).text) == player.table
