from collections import Counter

import pytest

from tableside.core import rolls
from tableside.core.fairness import Sample, thrown
from tableside.games import GAMES
from tableside.games.colonist import second_thoughts
from tests.log.helpers import surveyed
from tests.support.player import Player
from tests.support.tables import ada_and_bo


def dice(player):
    return [(die.sides, die.face) for _, die in thrown(GAMES, player.table.entries[0])]


def undone(player, times=1):
    for _ in range(times):
        player.send(rolls.undo(player.table.entries[0].id))
    return player


def fixed(player, *faces, **changes):
    player.send(rolls.start_fix(player.entry.id))
    mode = player.app.mode
    player.app = player.app._replace(mode=mode._replace(setup=mode.setup.but(**changes)))
    return player.send(rolls.fix(), faces=faces)


def test_each_die_counts_once_through_pushes_and_undos():
    player = ada_and_bo().tap("Mining").roll(3, 3).tap("Push", 4)
    assert dice(player) == [(10, 3), (10, 3), (6, 4)]
    undone(undone(player).tap("Push", 4), times=2)
    assert dice(player) == [(10, 3), (10, 3), (6, 4), (6, 4)]


@pytest.mark.parametrize(("position", "face"), [(0, 8), (0, 2), (0, 5), (1, 5), (1, 7)])
def test_a_reroll_is_one_more_die_even_with_the_same_face(position, face):
    player = ada_and_bo().tap("Mining").roll(2, 5)
    player.send(second_thoughts.reroll(player.entry.id, str(position)), faces=[face])
    assert dice(player) == [(10, 2), (10, 5), (10, face)]


def test_an_extra_die_that_a_fix_brings_back_was_thrown_once():
    player = fixed(ada_and_bo().tap("Mining").roll(2, 5), 7, mode="augmented")
    fixed(fixed(player, mode="normal"), mode="augmented")
    assert dice(player) == [(10, 2), (10, 5), (10, 7)]


def test_a_pool_die_that_a_fix_throws_anew_counts_again():
    player = fixed(Player("#pool?attribute=6").roll(1, 2, 3), extra=-1)
    assert [face for _, face in dice(fixed(player, 3, extra=0))] == [1, 2, 3, 3]


def test_entered_dice_are_kept_apart():
    player = ada_and_bo().tap("Mining").roll(2, 5)
    player.app = player.app.put(player.table.settings.but(real_dice=True))
    surveyed(player.tap("Push").tap("6").open("#log").tap("Luck"))
    ((name, samples),) = player.app.screen.findings.answer
    assert (name, samples) == ("Ada", (Sample(False, 10, {2: 1, 5: 1}), Sample(True, 6, {6: 1})))
    assert "1 d6 entered" in player.text
    assert not any("style" in each for each in player.screen)


@pytest.mark.parametrize("sides", [4, 6, 10])
@pytest.mark.parametrize("raised", [2, 4, 6, 8])
def test_the_chance_is_close_to_the_exact_one(sides, raised):
    sums = Counter([0])
    for _ in range(20):
        before, sums = sums, Counter()
        for face in range(1, sides + 1):
            sums.update({total + face: ways for total, ways in before.items()})
    sample = Sample(False, sides, {1: 10 - raised // 2, sides: 10 + raised // 2})
    exact = 2 * sum(ways for total, ways in sums.items() if total >= round(sample.mean * 20))
    assert sample.chance == pytest.approx(exact / sides**20, rel=0.15)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ({6: 19}, "Too few dice"),
        ({3: 10, 4: 10}, "average is ordinary"),
        ({4: 20}, "high, but ordinary: fair dice stray as far, up or down, about 1 time in 5."),
        ({2: 10, 3: 10}, "unusually low"),
        ({6: 2000}, "less than 1 time in 1,000"),
    ],
)
def test_the_sentence_claims_no_more_than_the_dice_show(counts, verdict):
    assert verdict in str(Sample(False, 6, counts))
