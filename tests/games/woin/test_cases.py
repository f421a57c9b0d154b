"""The worked examples of pool fights, through their links and the page's hooks."""

import json

import pytest

from tests.support.cases import DATA
from tests.support.player import Player

_HOOKS = {
    "dice": lambda player: player.dice_to_throw,
    "total": lambda player: int(player.hook("total")),
    "damage": lambda player: int(player.hook("damage")),
    "mean_damage": lambda player: float(player.hook("mean-damage", "odds")),
    "chance": lambda player: player.chance("success"),
}
_CASES = json.loads((DATA / "fights.json").read_bytes())["pool fights"]


@pytest.mark.parametrize("case", _CASES, ids=lambda case: case["name"])
def test_a_link_gives_its_worked_example(case):
    player = Player(case["link"])
    expected = {name: value for name, value in case.items() if name not in ("name", "link")}
    assert not player.alert
    assert {name: _HOOKS[name](player) for name in expected} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("#initiative?pools=2,1&dice=1,2,6", "Pool 2 (6), Pool 1 (3)"),
        ("#rest?pool=2&dice=3,4", "healed 7"),
        ("#group?pools=1,1&luck=0,1&totals=9&target=7&dice=1,2,5", "1, 7, 9 called against 7"),
        ("#opposed?pool=1&against=1&wins=2&won=1&dice=4,2", "Chase won 2–0"),
        ("#extended?pool=3&luck=1&total=12", "Task at 1–0"),
    ],
)
def test_a_link_shows_a_result(link, words):
    assert words in Player(link).words("result")
