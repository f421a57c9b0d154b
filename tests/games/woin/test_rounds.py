"""Everyone has one turn in a round, and each turn can be taken back with all that it dealt."""

from random import Random

import pytest

from tableside.core.model.table import RECENT_ROLLS, changed_keys
from tableside.core.play import rolling
from tableside.games.woin.combat import turns
from tests.games.woin.test_conditions import in_a_fight, named
from tests.support.tables import archer, called, editing, from_log, keyed, monster, playing, status


@pytest.fixture
def table():
    ogre = monster("Ogre", health=30, soak=2, defenses={"ranged": 10})
    return playing(archer("Kara"), ogre, monster("Rat", health=40))


def give(player, who, name="Burning", **terms):
    return named(status(player.open("#board").tap(who, within="board")), name, **terms)


def onward(player, count=1):
    for _ in range(count):
        player.tap("Next")
    return player


def back(player, count=1):
    for _ in range(count):
        player.open("#board").tap("Turn order").tap("Back one turn")
    return player


def total(player, who, number):
    return keyed(player.open("#board").tap(f"Total of {who}"), number, "Done")


def now(player):
    return turns.active(player.table).name, turns.encounter(player.table).round


def coming(player, count):
    return [now(onward(player)) for _ in range(count)]


def hp(player, who="Ogre"):
    return player.sheet(who).hp


def test_going_back_two_turns_does_not_burn_a_monster_twice(table):
    back(onward(in_a_fight(give(table, "Ogre", damage=4)), 2), 2)
    assert (hp(table), now(table), table.sheet().name) == (30, ("Kara", 1), "Kara")
    assert hp(onward(table)) == 26
    assert "Burning deals 4. HEALTH 30 → 26." in " ".join(table.words("result").split())


def test_a_condition_that_ran_out_is_back_with_its_turn(table):
    onward(in_a_fight(give(table, "Ogre", "Dazed", end="turn")), 3)
    assert table.sheet("Ogre").conditions == {}
    assert back(table, 2).sheet("Ogre").conditions == {"Dazed": 1}


def test_whoever_wins_initiative_takes_their_damage_once(table):
    in_a_fight(give(table, "Kara", damage=3))
    assert [hp(onward(table), "Kara") for _ in range(4)] == [19, 19, 16, 16]
    assert hp(back(table, 4), "Kara") == 22


def test_many_turns_go_back_and_their_rolls_stay(table):
    in_a_fight(give(table, "Rat", damage=1)).tap("Attack Ogre").roll(3, 3, 3, 3, 3)
    onward(table.tap("Damage", 1, 1, 1), 2 * RECENT_ROLLS).reload()
    assert (hp(table, "Rat"), now(table)) == (27, ("Ogre", 14))
    back(table, 2 * RECENT_ROLLS)
    assert (hp(table), hp(table, "Rat"), now(table)) == (27, 40, ("Kara", 1))
    assert back(table).alert == "This is the first turn of the fight."


def test_an_old_turn_is_undone_only_after_the_later_ones(table):
    burnt = onward(in_a_fight(give(table, "Ogre", damage=4))).table.entries[0]
    onward(table).send(rolling.undo(burnt.id))
    assert (hp(table), "Undo that first" in table.alert) == (26, True)
    assert hp(back(table).send(rolling.undo(burnt.id))) == 30


def test_lowering_a_total_delays_and_the_damage_comes_once(table):
    total(onward(in_a_fight(give(table, "Ogre", damage=4))), "Ogre", 2)
    assert coming(table, 3) == [("Rat", 1), ("Ogre", 1), ("Kara", 2)]
    assert hp(table) == 26
    assert coming(table, 2) == [("Rat", 2), ("Ogre", 2)]


def test_a_delay_keeps_a_condition_that_lasts_for_that_turn(table):
    total(onward(in_a_fight(give(table, "Ogre", "Dazed", end="turn"))), "Ogre", 2)
    assert [list(onward(table).sheet("Ogre").conditions) for _ in range(3)] == [
        ["Dazed"],
        ["Dazed"],
        [],
    ]


def test_the_first_turn_can_be_delayed_too(table):
    total(in_a_fight(table), "Kara", 5)
    assert coming(table, 4) == [("Ogre", 1), ("Kara", 1), ("Rat", 1), ("Ogre", 2)]


def test_raising_a_total_gives_nobody_a_second_turn(table):
    total(onward(in_a_fight(table), 2), "Rat", 30)
    assert coming(table, 3) == [("Rat", 2), ("Kara", 2), ("Ogre", 2)]


def test_a_total_raised_past_the_present_turn_comes_next(table):
    total(onward(in_a_fight(table)), "Rat", 30)
    assert coming(table, 2) == [("Rat", 1), ("Rat", 2)]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_to_the_totals_each_burns_once_a_round(table, seed):
    random, names = Random(seed), ("Kara", "Ogre", "Rat")
    give(table, "Kara", damage=1)
    for who in names[1:]:
        status(table.choose(who)).pick("Add a condition", "Burning")
    onward(in_a_fight(table))
    while now(table)[1] < 5:
        onward(total(table, random.choice(names), random.randint(1, 20)))
    lost = {who: table.sheet(who).most_hp - hp(table, who) for who in names}
    assert lost == {who: 5 if who == now(table)[0] else 4 for who in names}


def test_a_condition_lasts_its_number_of_turns(table):
    in_a_fight(give(table, "Ogre", damage=2, end="For 2 turns"))
    assert "Burning (1 turn left)" in onward(table).words("state")
    assert "Burning (last turn)" in onward(table, 3).words("state")
    assert (onward(table).sheet("Ogre").conditions, hp(onward(table, 3))) == ({}, 26)
    status(table.choose("Ogre")).pick("Add a condition", "Burning")
    assert hp(onward(table, 9)) == 22


def test_editing_or_giving_a_condition_again_leaves_earlier_turns_alone(table):
    onward(in_a_fight(give(table, "Ogre", damage=3)))
    status(table).tap("Effect of Burning").pick("Damage each", 9).pick("Lasts", "turn")
    assert (hp(table.tap("Close")), table.sheet("Ogre").conditions) == (27, {"Burning": 1})
    assert hp(onward(table, 3).reload()) == 18
    status(onward(table).choose("Ogre")).pick("Add a condition", "Burning")
    status(table).tap("Effect of Burning").pick("Damage each", 1).pick("Lasts", "hand")
    assert hp(table.tap("Close")) == 18


def test_a_condition_that_ended_with_a_fight_stays_gone_when_it_is_edited(table):
    in_a_fight(give(table, "Ogre", "Afraid", end="fight"))
    table.open("#board").tap("Turn order").tap("End the fight").tap("Ogre", within="board")
    status(table).pick("Add a condition", "Afraid")
    status(table).tap("Effect of Afraid").pick("Lasts", "hand").tap("Close").tap("Undo")
    assert table.sheet("Ogre").conditions == {}


def test_a_turns_damage_goes_with_the_critical_that_caused_it(table):
    attack = in_a_fight(table).tap("Attack Ogre").roll(6, 6, 6, 1, 1).entry
    assert hp(onward(named(table.tap("Condition"), "Burning", damage=4), 4)) == 22
    assert hp(from_log(table, attack, "Undo")) == 30


def test_a_turns_damage_follows_a_correction_to_an_earlier_hit(table):
    hit = called(give(table, "Ogre", damage=4), 12).table.entries[0]
    burnt = onward(in_a_fight(table)).table.entries[0]
    assert "HEALTH 30 → 26" in from_log(table, hit, "Undo").words(f"roll-{burnt.id}")


def test_turns_in_which_nothing_happened_are_not_listed(table):
    onward(in_a_fight(give(table, "Ogre", damage=4)), 3).open("#log")
    assert [name in table.words("log") for name in ("Ogre’s turn", "Rat’s turn")] == [True, False]


def test_a_turn_writes_to_two_sheets_however_many_are_in_play():
    player = playing(*(monster(f"Rat {number}") for number in range(60))).tap("Initiative")
    before = onward(player, 59).table
    changed = changed_keys(before.records, onward(player).table.records)
    assert len(changed & {each.id for each in player.app.cast}) == 2
    assert now(player)[1] == 2


def test_the_end_of_a_fight_is_undone_with_its_conditions_and_its_turn(table):
    onward(in_a_fight(give(table, "Ogre", "Afraid", end="fight")), 4)
    table.open("#board").tap("Turn order").tap("End the fight").open("#pool").reload()
    assert (table.sheet("Ogre").conditions, table.sees("Next")) == ({}, False)
    assert (table.tap("Undo").sheet("Ogre").conditions, now(table)) == ({"Afraid": 1}, ("Ogre", 2))


def test_someone_who_left_play_midway_starts_the_next_fight_afresh(table):
    onward(in_a_fight(table), 10).open("#characters")
    table.tap("In play", within=f"character-{table.sheet('Kara').id}").tap("Clear the enemies")
    table.tap("Kara").open("#board").tap("Initiative", 1, 1, 1)
    assert (now(table), coming(table, 1)) == (("Kara", 1), [("Kara", 2)])


def test_a_hurt_monster_keeps_its_wounds_and_its_turn_when_copies_join(table):
    called(onward(in_a_fight(table)), 12)
    editing(table, "Ogre").pick("Add copies", 2).tap("Initiative for the rest", 1, 1, 2, 1, 2, 2)
    assert (hp(table), hp(table, "Ogre 1"), now(table)) == (20, 30, ("Ogre", 1))
    assert [name for name, _ in coming(table, 4)] == ["Ogre 2", "Ogre 1", "Rat", "Kara"]


def test_going_back_says_whose_turn_it_is(table):
    assert "Back to Ogre’s turn." in back(onward(in_a_fight(table), 2)).words("notice")
