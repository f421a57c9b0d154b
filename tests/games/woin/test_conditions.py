"""Conditions that the GM names, and death by the table's word."""

import pytest

from tests.support.tables import archer, called, from_log, monster, playing, status


@pytest.fixture
def kara():
    """Her Longbow and her Sneak are AGI, and her Track is INT. The Ogre has 30 HEALTH."""
    ogre = monster("Ogre", health=30, soak=2, defenses={"ranged": 10, "vital": 12})
    return playing(archer("Kara"), ogre, monster("Rat", health=4, defenses={"ranged": 10}))


def named(player, name, **terms):
    """Name a condition in the open panel, and give its effect."""
    labels = {"dice": "Dice", "place": "Applies to", "damage": "Damage each", "end": "Lasts"}
    player.hand_in(name, "Add")
    for term, value in terms.items():
        player.pick(labels[term], value)
    return player.tap("Close")


def pools(player):
    return [player.tap(name).dice_to_throw for name in ("Longbow", "Sneak", "Track")]


def critical(player):
    return player.pick("Target", "Ogre").roll(6, 6, 6, 1, 1)


def in_a_fight(player):
    """The order is Kara, Ogre, Rat."""
    return player.tap("Initiative", 6, 6, 6, 3, 3, 3, 1, 1, 1)


@pytest.mark.parametrize(
    ("place", "dice"),
    [("Every pool", [3, 3, 2]), ("Attacks", [3, 5, 4]), ("AGI", [3, 3, 4]), ("STR", [5, 5, 4])],
)
def test_a_condition_counts_after_the_cap_in_the_pools_that_it_names(kara, place, dice):
    assert pools(named(status(kara), "dazed", dice=-2, place=place).reload()) == dice
    assert kara.control("Kara", within="cast")["data-conditions"] == "dazed"
    assert pools(status(kara).tap("Lift Dazed")) == [5, 5, 4]


def test_a_condition_is_in_the_working_and_a_fix_keeps_it(kara):
    named(status(kara), "Dazed", dice=-1).tap("Sneak").roll(1, 2, 3, 4)
    assert "−1 Dazed" in kara.words("result")
    status(kara).tap("Lift Dazed").tap("Last roll").tap("Fix").type("Extra", -1).tap("Apply fix")
    assert kara.total == 6


def test_a_condition_counts_in_contests_and_initiative(kara):
    named(status(kara), "Dazed", dice=-1).tap("Sneak")
    assert kara.pick("Target", "Opposed check").setup.pool == 4
    assert kara.pick("Target", "Group check").setup.pools == (4,)
    assert kara.tap("Initiative", 2, 2, *[1] * 6).sheet("Kara").initiative == 4


def test_a_known_condition_is_picked_from_a_list(kara):
    named(status(kara), "Dazed", dice=-1)
    assert status(kara.choose("Ogre")).pick("Add a condition", "Dazed").dice_to_throw == 6


@pytest.mark.parametrize("name", ["", "a, b"])
def test_a_condition_needs_a_name_that_a_hook_can_list(kara, name):
    assert "Give the condition a name" in status(kara).hand_in(name, "Add").alert


def test_only_a_critical_or_a_called_shot_offers_a_condition(kara):
    assert not kara.pick("Target", "Ogre").roll(5, 5, 5, 1, 1).sees("Condition")
    assert critical(kara).sees("Condition")
    assert kara.tap("More").tap("Called shot").tap("Close").roll(5, 5, 5).sees("Condition")
    assert not kara.tap("More").tap("Called shot").tap("Close").roll(5, 5, 1).sees("Condition")


def test_the_condition_of_a_critical_goes_with_it_and_gives_back_nothing_else(kara):
    attack = critical(kara).entry
    named(kara.tap("Condition"), "Burning")
    called(kara.open("#board"), 7, on="Ogre")
    assert kara.sheet("Ogre").conditions == {"Burning": 1}
    ogre = from_log(kara, attack, "Undo").sheet("Ogre")
    assert (ogre.conditions, ogre.hp) == ({}, 25)


def test_a_condition_is_still_offered_once_the_damage_is_rolled(kara):
    named(critical(kara).tap("Damage", 1, 1, 1).tap("Condition"), "Burning")
    assert (kara.sheet("Ogre").conditions, kara.sees("Condition")) == ({"Burning": 1}, False)


def test_a_condition_does_not_stay_with_the_wrong_victim(kara):
    named(critical(kara).tap("Condition"), "Burning")
    kara.tap("Fix").pick("Target", "Rat").tap("Apply fix")
    assert (kara.sheet("Ogre").conditions, kara.sees("Condition")) == ({}, True)


def test_damage_comes_as_the_turn_starts_past_soak_and_goes_back_with_the_turn(kara):
    in_a_fight(named(status(kara.choose("Ogre")), "Burning", damage=3))
    assert [kara.tap("Next").sheet("Ogre").hp for _ in range(4)] == [27, 27, 27, 24]
    assert kara.open("#board").tap("Turn order").tap("Back one turn").sheet("Ogre").hp == 27


def test_a_condition_ends_with_its_turn_or_with_the_fight(kara):
    for name, end in (("Dazed", "turn"), ("Afraid", "fight"), ("Blind", "hand")):
        named(status(kara.choose("Ogre")), name, end=end)
    assert list(in_a_fight(kara).tap("Next").sheet().conditions) == ["Dazed", "Afraid", "Blind"]
    assert list(kara.tap("Next").sheet("Ogre").conditions) == ["Afraid", "Blind"]
    kara.open("#board").tap("Turn order").tap("End the fight")
    assert list(kara.sheet("Ogre").conditions) == ["Blind"]


def test_a_condition_for_one_turn_deals_its_damage_once_to_whoever_fights_alone(kara):
    named(status(kara.choose("Ogre")), "Burning", damage=3, end="turn")
    assert in_a_fight(kara).tap("Next").sheet("Ogre").hp == 27
    for name in ("Kara", "Rat"):
        status(kara.choose(name)).tap("Dead").tap("Close")
    ogre = kara.tap("Next").sheet()
    assert (ogre.name, ogre.hp, list(ogre.conditions)) == ("Ogre", 27, [])


def test_the_dead_lose_their_turns(kara):
    status(in_a_fight(kara)).tap("Dead").tap("Close")
    assert "Kara is dead" in kara.words("forecast")
    assert [kara.tap("Next").sheet().name for _ in range(3)] == ["Ogre", "Rat", "Ogre"]


def test_the_table_brings_back_someone_whose_countdown_has_run_out(kara):
    assert "Kara is dying" in called(kara, 25).words("forecast")
    assert kara.tap("Death countdown", 6, 6, 6).sheet().state == "dead"
    assert status(kara).tap("Dead").tap("Close").sees("Death countdown 3d6")
    assert called(kara, 5, "Heal").sheet().state == ""


def test_a_listed_condition_comes_with_the_effect_that_the_list_shows(kara):
    status(named(status(kara.choose("Ogre")), "Burning", damage=3)).tap("Lift Burning")
    status(kara.choose("Rat")).hand_in("Burning", "Add")
    status(kara).tap("Effect of Burning").pick("Damage each", 9).tap("Close")
    status(kara.choose("Ogre")).pick("Add a condition", "Burning: 9 damage")
    assert in_a_fight(kara).tap("Next").sheet("Ogre").hp == 21


def test_a_conditions_damage_restarts_a_halted_countdown_and_takes_no_die(kara):
    named(status(called(kara, 25)), "Burning", damage=3)
    status(kara).tap("Halted by first aid").tap("Close")
    kara.tap("Initiative", 1, 1, 1, 6, 6, 6, 3, 3, 3).tap("Next")
    assert kara.sheet("Kara").state_label == "stable"
    sheet = kara.tap("Next").sheet("Kara")
    assert (sheet.hp, sheet.is_counting_down, sheet.death_dice) == (-4, True, 3)


def test_a_condition_goes_when_its_critical_is_fixed_away_and_returns_with_it(kara):
    named(kara.pick("Target", "Ogre").roll(1, 1, 6, 6, 6).tap("Condition"), "Burning")
    kara.tap("Fix").type("Extra", -1).tap("Apply fix")
    assert (kara.hook("outcome"), kara.sheet("Ogre").conditions) == ("success", {})
    assert kara.undo().sheet("Ogre").conditions == {"Burning": 1}


def test_the_card_of_a_new_condition_claims_no_end_before_one_is_set(kara):
    named(status(kara), "Dazed", end=2)
    assert "Dazed" in kara.words("result")
    assert "until lifted" not in kara.text.lower()
    status(kara.choose("Ogre")).pick("Add a condition", "Dazed")
    assert "For 2 turns." in kara.words("result")
