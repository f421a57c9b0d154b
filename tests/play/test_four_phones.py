"""Whole fights end the same on one phone, and on four that pass only what the cards say to tell."""

from collections import Counter

import pytest

from tableside.core.model.records import new_id
from tableside.games.colonist.characters.sheet import CarriedWeapon
from tableside.games.colonist.combat import rounds
from tableside.games.woin.combat import turns
from tests.support.skirmishes import PoolFight, Raid
from tests.support.tables import archer, colonist, monster

MOST_SEEDS = 12


def armed(name, armor, **weapon):
    weapons = [CarriedWeapon(id=new_id(), name="Weapon", **weapon)]
    scores = {"attributes": {"vigor": 3, "dexterity": 1}, "skills": {"shooting": 10}}
    return colonist(name, **scores, armor=armor, weapons=weapons, stress=3)


def raids(phones, seed):
    players = (
        armed("Marla", 2, damage=4, ranged=True),
        armed("Ivo", 0, damage=4, blunt=True),
        armed("Zed", 1, damage=5, ranged=True, piercing=1),
    )
    raid = Raid(players, phones, seed)
    for enemies in ({"Pirate Gunner": 2}, {"Tribal Warrior": 1, "Megascarab": 2}):
        raid.play(enemies)
    return raid


def pool_fights(phones, seed):
    numbers = {"soak": 1, "defenses": {"melee": 16, "ranged": 16}}
    fight = PoolFight([archer(name) for name in ("Kara", "Mira", "Bron")], phones, seed)
    for names in (("Ogre", "Rat"), ("Troll", "Wolf")):
        fight.play([monster(name, health=30, **numbers) for name in names])
    return fight


def compare(play, seed):
    """What has happened on four phones, which must have gone step by step as on one."""
    one, four = play(1, seed), play(4, seed)
    for shared, apart in zip(one.history, four.history, strict=False):
        assert apart == shared, f"the phones differ, with seed {seed}"
    assert (len(four.history), four.met, one.phones.heard) == (len(one.history), one.met, {})
    return four.met + Counter({f"told {each}": n for each, n in four.phones.heard.items()})


@pytest.mark.parametrize(
    ("play", "wanted"),
    [
        (
            raids,
            "a player bleeds, an enemy bleeds, stun on a player, stun on an enemy, Panic Check, "
            "death, Push by a player, Banes by the GM, Edges by a player, victim by the GM, "
            "victim by a player, undo by the GM, undo by a player, told Triumph, told Stress, "
            "told Triumph corrected, told damage corrected, told no damage, told wounds",
        ),
        (
            pool_fights,
            "a player burns, a monster burns, a condition runs out, death countdown, "
            "Bonus by the GM, Bonus by a player, victim by the GM, undo by the GM, "
            "undo by a player, told condition, told forget, told damage corrected, told no damage",
        ),
    ],
    ids=["Colonist", "pool"],
)
def test_fights_go_the_same_on_one_phone_and_on_four(play, wanted):
    met = Counter()
    for seed in range(MOST_SEEDS):
        met += compare(play, seed)
        if not (unmet := [each for each in wanted.split(", ") if not met[each]]):
            break
    assert unmet == []


@pytest.mark.parametrize(
    ("play", "command"), [(raids, rounds.end), (pool_fights, turns.my_turn)], ids=["round", "turn"]
)
def test_a_button_that_does_nothing_on_a_players_phone_is_noticed(monkeypatch, play, command):
    run = command.run
    monkeypatch.setattr(command, "run", lambda app, *who: run(app, *who) if app.cast[1:] else app)
    with pytest.raises(AssertionError, match="the phones differ"):
        list(map(compare, [play] * MOST_SEEDS, range(MOST_SEEDS)))
