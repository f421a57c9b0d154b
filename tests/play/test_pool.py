"""A d6 pool, played from the screen."""

import pytest

from tests.support.player import Player
from tests.support.tables import editing, keyed, set_count

CALL = "#call?game=pool&uses=agi&trained=Bows&attack=1&ties=fail&gearmasters=1&label=Ambush"


def test_a_hit_offers_damage_which_leaves_the_form_alone(mira):
    form = mira.pick("Target", 16).roll(4, 4, 4, 4, 4).setup
    assert (mira.tap("Damage", 1, 2, 3).total, mira.setup) == (8, form)


def test_a_miss_offers_no_damage(mira):
    assert not mira.pick("Target", 16).roll(1, 1, 1, 1, 1).sees("Damage")


def test_undoing_damage_brings_the_hit_back(mira):
    hit = mira.roll().result
    assert mira.tap("Damage").undo().result == hit
    assert mira.sees("Damage")


def test_a_named_check_follows_the_sheet(mira):
    assert (
        editing(mira, "Mira").type("Grade", 20).type("AGI 4d6", 15).tap("Done").dice_to_throw == 9
    )


def test_luck_is_spent_and_refunded(mira):
    mira.type("LUC", 2).roll(1, 1, 1, 1, 1, 6, 2, 3)
    assert (mira.total, mira.sheet().luck, mira.value("LUC")) == (16, 1, "0")
    assert "1 LUC die left" in mira.type("LUC", 2).alert
    mira.type("LUC", 0).tap("Fix").type("LUC", 1).tap("Apply fix")
    assert (mira.total, mira.sheet().luck) == (13, 2)
    assert mira.undo().undo().sheet().luck == 3


def test_a_refill_gives_the_days_luck(mira):
    set_count(mira, "LUC left", 0).use(mira.screen.by_id("counters"))
    assert mira.tap("Refill").sheet().luck == 3


def test_luck_stays_with_whoever_was_to_spend_it(mira):
    assert mira.type("LUC", 1).tap("Sneak").value("LUC") == "1"
    assert mira.choose("Bron").value("LUC") == "0"


def test_modifiers_are_named_and_then_clear(mira):
    mira.tap("Aim").tap("More").type("Range", 2)
    assert "capped at 5 by grade 5, +1 aim, −2 range: 4d6" in mira.words("pool-size")
    assert mira.roll().dice_to_throw == 5


def test_real_dice_follow_an_exploding_luck_die():
    player = Player("#pool?attribute=1&luck=1").tap("Real dice").roll()
    assert "rethrow" in player.tap("2").tap("6").words("panel")
    assert player.tap("3").total == 11


def test_just_the_total(mira):
    mira.tap("Real dice").roll().tap("Just the total").tap("3").tap("1")
    assert "from 5 to 30" in mira.tap("Done").alert
    assert (mira.tap("Backspace").tap("0").tap("Done").total, mira.entry.origin) == (30, "entered")


def test_table_rules_fill_only_a_form_without_keys():
    player = Player("#pool").open("#menu").pick("A tie", "Fails")
    assert player.open("#pool?attribute=6&scale=simple").setup.ties == "succeed"
    pool = player.roll().open("#pool").setup
    assert (pool.ties, pool.scale) == ("fail", "accurate")


def test_a_call_takes_the_players_numbers(mira):
    pool = mira.open("#call?game=pool&uses=AGI&trained=stealth&target=16&modifiers=cover").setup
    assert (pool.size, pool.target, pool.attack) == (3, 16, False)


def test_a_call_asks_a_newcomer_once():
    call = "#call?game=pool&uses=agi&trained=Climbing"
    player = Player(call).pick("Your AGI", "3d6").pick("Your Climbing", "1d6").roll()
    assert (player.open(call).sees("Your"), player.dice_to_throw) == (False, 4)


def test_a_call_for_a_skill_alone_takes_the_attribute_of_its_check(mira):
    assert mira.open("#call?game=pool&trained=Tracking").setup.tested == "INT + Tracking"


def test_a_call_takes_a_matching_checks_gear_and_names_an_unknown_skill(mira):
    assert mira.open("#call?game=pool&uses=agi&trained=bows&attack=1").setup.gear == "high"
    assert "no skill of that name" in mira.open("#call?game=pool&uses=agi&trained=Bow").text


def test_a_call_for_any_attack_keeps_the_one_in_hand(mira):
    assert mira.open("#call?game=pool&attack=1&target=16").setup.title == "Longbow"


def test_a_calls_table_rules_last_only_if_they_are_kept(mira):
    assert not mira.open("#call?game=pool&uses=agi").sees("Keep them")
    assert mira.open(CALL).reload().roll().setup.ties == "succeed"
    assert mira.open(CALL).tap("Keep them").roll().setup.ties == "fail"


@pytest.mark.parametrize(("page", "way_back"), [("#menu", "Back"), ("#characters", "Bron")])
def test_a_call_waits_whole_through_another_page(mira, page, way_back):
    pool = mira.open(CALL).setup
    assert mira.open(page).tap(way_back).setup == pool


def test_a_link_lasts_until_the_player_leaves_it(mira):
    own = mira.setup
    linked = mira.open("#pool?attribute=6d6&cap=none&attack=1&damage=4d6&ties=fail").setup
    assert mira.roll().roll().result.setup == linked
    assert mira.tap("From a link").setup == own


def test_a_cap_set_by_hand_outlasts_a_change_of_dice(mira):
    mira.tap("More").pick("Cap", "No cap").roll().tap("More")
    assert mira.pick("Attribute", "4d6 AGI").setup.cap == "none"


def test_a_form_that_leaves_the_sheet_says_so(mira):
    assert "not as on the sheet" not in mira.text
    assert "not as on the sheet" in mira.tap("More").type("Grade", 9).text


def test_a_monster_can_have_a_cap(mira):
    editing(mira.choose("Ogre"), "Ogre").pick("Largest pool", 6)
    assert mira.tap("Done").dice_to_throw == 6


def test_a_newcomer_keeps_the_grade_that_they_set_and_never_a_links():
    call = "#call?game=pool&uses=agi"
    assert Player("#pool").tap("More").type("Grade", 12).open(call).setup.grade == 12
    assert Player("#pool?attribute=5d6&grade=30").roll().open(call).setup.grade == 5


def test_the_chart_has_every_benchmark_and_one_more_luck_die():
    text = Player("#pool?attribute=15&target=16").tap("More").tap("Chart").text
    assert all(words in text for words in ("Difficult 16 69%", "Mythical 45 0%", "takes 69.5% to"))


def test_a_race_is_two_tasks():
    player = Player("#extended?pool=1&target=4&successes=2&label=Hare").roll(6)
    hare = player.app.mode.tracker
    tortoise = player.open("#extended?pool=1&target=4&label=Tortoise").roll(1).app.mode.tracker
    assert "won (2/2 won, 0/3 lost)" in player.tap("Turn", 5, within=f"running-{hare}").text
    assert "over" in player.roll().alert
    assert player.undo().table.records[hare].value("won") == 1
    assert player.table.records[tortoise].value("lost") == 1


def test_a_countdown_loses_dice_and_takes_them_back():
    player = Player("#countdown?pool=3&speed=fast").roll(4, 3, 6)
    assert float(player.hook("mean-turns", "odds")) == 2
    assert player.type("Dice left", 5).setup.left == 5


def test_real_dice_go_to_the_countdown_whose_turn_it_is():
    player = Player("#countdown?label=Fire&pool=2").tap("Keep")
    fire = player.app.mode.tracker
    player.tap("New").tap("Real dice").tap("Turn", within=f"running-{fire}").tap("6").tap("1")
    assert (player.setup.label, player.setup.left) == ("Fire", 1)


def test_a_called_total_clears_after_its_roll():
    player = keyed(Player("#opposed?pool=2&against=4").tap("Their total"), 7, "Done").roll(3, 4)
    assert (player.hook("outcome"), player.sees("Their total if called")) == ("tie", True)
