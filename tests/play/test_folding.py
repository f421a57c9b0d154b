"""A record keeps only its newer facts. A roll whose facts are folded is closed as it stood."""

import pytest

from tableside.core.model.counts import KEPT_FACTS, MOST_FACTS
from tableside.core.play import rolling
from tests.support.colonies import keeping_a_colony, stock
from tests.support.tables import ada_and_bo, from_log


def add_ore(player, times):
    more = player.open("#colony").control("Ore: more")
    for _ in range(times):
        player.use(more)
    return player.tap("Back")


@pytest.fixture
def mined():
    """Bo has mined 1 Ore, and then Ada 2."""
    player = keeping_a_colony(ada_and_bo()).choose("Bo").tap("Mining").roll(2, 2)
    return player.choose("Ada").tap("Mining").roll(5, 5)


def test_a_roll_stays_open_under_as_many_facts_as_are_kept(mined):
    assert stock(add_ore(mined, KEPT_FACTS - 1).tap("Push", 5))["ore"] == KEPT_FACTS + 3


def test_a_folded_roll_is_closed_and_says_why(mined):
    entry, push = mined.entry, mined.control("Push")
    add_ore(mined, MOST_FACTS).reload()
    assert not any(map(mined.sees, ("Push", "Fix")))
    assert "This roll is closed" in mined.tap("Share, undo").words("panel")
    for control in (push["data-do"], rolling.undo(entry.id)):
        assert "This roll is closed" in mined.send(control).alert
    assert (stock(mined), mined.sheet().stress) == ({"ore": MOST_FACTS + 3}, 0)


def test_a_folded_roll_keeps_the_numbers_that_it_came_to(mined):
    assert "Ore 1 → 3" in mined.words("result")
    from_log(mined, mined.table.entries[1], "Undo")
    assert "Ore 0 → 2" in add_ore(mined, MOST_FACTS).reload().open("#check").words("result")
