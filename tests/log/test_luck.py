from collections import Counter

import pytest

from tableside.core.history import findings
from tableside.core.history.fairness import Sample
from tableside.core.play import forms, rolling
from tableside.games.colonist.checks import later_steps
from tableside.storage import saved
from tests.log.helpers import surveyed
from tests.support.player import Player
from tests.support.tables import ada_and_bo, archer, from_log, monster, playing


def dice(player):
    """The sides and the face of each die that Luck counts for its one thrower."""
    (found,) = luck(player).values()
    return found


def luck(player):
    """Each thrower's dice, which are the same whether the rolls are parsed or only skimmed."""
    app = surveyed(player.open("#log").tap("Luck")).app
    survey = findings.query(app)
    assert all(survey.skim(it.id, saved.dumps(it)) or it.is_event for it in player.table.entries)
    assert survey.answer() == app.screen.findings.answer
    return {
        name: sorted((it.sides, face) for it in samples for face in Counter(it.counts).elements())
        for name, samples in survey.answer()
    }


def d6(*faces):
    return [(6, face) for face in faces]


def undone(player, times=1):
    for _ in range(times):
        player.send(rolling.undo(player.table.entries[0].id))
    return player


def fixed(player, *faces, **changes):
    player.tap("Fix")
    for name, value in changes.items():
        player.send(forms.change(forms.FIX, name), str(value))
    return player.tap("Apply fix", *faces)


def test_each_die_counts_once_through_pushes_and_undos():
    player = ada_and_bo().tap("Mining").roll(3, 3).tap("Push", 4)
    assert dice(player) == [(6, 4), (10, 3), (10, 3)]
    undone(undone(player.open("#check")).tap("Push", 4), times=2)
    assert dice(player) == [(6, 4), (6, 4), (10, 3), (10, 3)]


@pytest.mark.parametrize(("position", "face"), [(0, 8), (0, 2), (0, 5), (1, 5), (1, 7)])
def test_a_reroll_is_one_more_die_even_with_the_same_face(position, face):
    player = ada_and_bo().tap("Mining").roll(2, 5)
    player.send(later_steps.reroll(player.entry.id, str(position)), faces=[face])
    assert dice(player) == sorted([(10, 2), (10, 5), (10, face)])


def test_an_extra_die_that_a_fix_brings_back_was_thrown_once():
    player = fixed(ada_and_bo().tap("Mining").roll(2, 5), 7, mode="augmented")
    fixed(fixed(player, mode="normal"), mode="augmented")
    assert dice(player) == [(10, 2), (10, 5), (10, 7)]


def test_a_pool_die_that_a_fix_brings_back_was_thrown_once():
    player = fixed(Player("#pool?attribute=6").roll(1, 2, 3), extra=-1)
    assert dice(fixed(fixed(player, extra=0), 5, extra=1)) == d6(1, 2, 3, 5)


def test_the_other_sides_dice_are_not_the_rollers():
    player = playing(archer("Kara")).pick("Target", "Opposed check").roll(*[1] * 5, *[6] * 3)
    assert luck(player)["Kara"] == d6(1, 1, 1, 1, 1)
    assert "5 d6 rolled. Their average is 1.00" in player.text


def test_an_opponents_dice_are_not_those_of_a_player_with_no_character():
    player = Player("#opposed?pool=2&against=1").roll(1, 2, 6)
    assert luck(player) == {"": d6(1, 2), "Opponents and others": d6(6)}


def test_a_real_d100_counts():
    player = ada_and_bo().tap("Real dice").tap("Other dice").tap("d100")
    player.tap("4", within="digits").tap("2", within="digits").tap("Done")
    assert (player.total, dice(player)) == (42, [(100, 42)])


def test_initiative_for_all_counts_for_each_who_threw():
    player = playing(archer("Kara"), monster("Ogre")).tap("Initiative", 1, 2, 3, 4, 5, 6)
    assert luck(player) == {"Kara": d6(1, 2, 3), "Ogre": d6(4, 5, 6)}


def test_a_group_check_counts_for_each_member_with_their_luck_dice():
    player = playing(archer("Kara"), archer("Bo")).tap("Track").pick("Target", "Group check")
    player.tap("2 members").type("LUC for Bo", 1).roll(1, 1, 1, 1, 2, 2, 2, 2, 6, 3)
    assert luck(player) == {"Bo": d6(2, 2, 2, 2, 3, 6), "Kara": d6(1, 1, 1, 1)}
    ((name, _),) = surveyed(player.pick("Character", "Bo")).app.screen.findings.answer
    assert name == "Bo"


def test_damage_that_lapses_and_returns_was_thrown_once():
    player = playing(archer("Kara")).pick("Target", 16)
    attack = player.roll(4, 4, 4, 4, 4).entry
    from_log(player.tap("Damage", 1, 2, 3), attack, "Reopen")
    assert dice(fixed(fixed(player, extra=-2), extra=0)) == d6(1, 2, 3, 4, 4, 4, 4, 4)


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
