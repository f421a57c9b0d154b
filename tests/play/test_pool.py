import pytest

from tableside.table import backup
from tests.support.player import Player


def pick(player, name):
    key = next(key for key, (_, check) in player.table.named_checks().items() if check.name == name)
    return player.tap(f"pool.named {key}")


@pytest.fixture
def kara():
    """AGI 4d6, Bows 3d6 and 3 LUC dice, with Longbow set up at its cap of 5d6."""
    return pick(Player("#characters").tap("sheets.sample pool"), "Longbow")


def add_monster(player, name, dice):
    player.open("#characters").tap("sheets.create monster").set("sheets.change name", name)
    control = f"sheets.item checks {player.tap('sheets.add checks').app.character.checks[0].id}"
    for field, value in {
        "name": f"{name} bite",
        "dice": dice,
        "attack": 1,
        "damage": "2d6+1",
    }.items():
        player.set(f"{control} {field}", value)
    return player.tap("sheets.choose")


def test_a_hit_offers_damage_which_leaves_the_form_alone(kara):
    form = kara.set("forms.change target", 16).roll(4, 4, 4, 4, 4).app.form
    kara.tap("pool.damage", 1, 2, 3)
    assert (kara.app.result.total, kara.app.form) == (8, form)


def test_a_miss_offers_no_damage(kara):
    assert "Damage 3d6+2" not in kara.set("forms.change target", 16).roll(1, 1, 1, 1, 1).text


def test_bare_damage(kara):
    form = kara.app.form
    kara.tap("forms.panel damage").set("pool.change_damage all", "7D6 + 2").roll(*[6] * 7)
    assert (kara.app.result.total, kara.app.form, kara.app.panel) == (44, form, "")


def test_a_named_check_follows_the_sheet(kara):
    kara.open(f"#character?id={kara.table.adventurer.id}").set("sheets.change grade", 20)
    kara.set("sheets.number attributes agi", 15)
    assert kara.open("#pool").app.form.size == 9


def test_four_monsters_stay_one_tap_away(kara):
    names = ("Orc", "Ogre", "Wolf", "Wight")
    for dice, name in enumerate(names, 6):
        add_monster(kara, name, dice)
    for name in names:
        pick(kara.tap("forms.panel checks"), f"{name} bite")
    for dice, name in enumerate(names, 6):
        pick(kara, f"{name} bite").roll().tap("pool.damage")
        assert [each.who for each in kara.table.entries[:2]] == [name, name]
        assert len(kara.table.entries[1].current.result.dice) == dice


def test_luck_is_spent_refunded_and_refilled(kara):
    kara.set("pool.luck", 2).roll(1, 1, 1, 1, 1, 6, 2, 3)
    assert (kara.app.result.total, kara.table.adventurer.luck, kara.app.form.luck) == (16, 1, 0)
    assert "1 LUC die left" in kara.set("pool.luck", 2).app.alert
    kara.set("pool.luck", 0).tap("rolls.start_fix").set("pool.luck", 1).tap("rolls.fix")
    assert (kara.app.result.total, kara.table.adventurer.luck) == (13, 2)
    assert kara.undo().undo().table.adventurer.luck == 3
    kara.tap("forms.panel counters").set("sheets.change luck", 0)
    assert kara.tap("pool.refill").table.adventurer.luck == 3


def test_modifiers_are_named_and_then_clear(kara):
    kara.tap("forms.panel modifiers").set("forms.modifier aim", 1).set("forms.modifier range", 2)
    assert "capped at 5 by grade 5, +1 aim, −2 range: 4d6" in kara.text
    assert kara.roll().app.form.size == 5


def test_real_dice_follow_an_exploding_luck_die():
    player = Player("#pool?attribute=1&luck=1").set("forms.setting real_dice", 1).roll()
    assert "rethrow" in player.tap("pad.face 2").tap("pad.face 6").text
    assert player.tap("pad.face 3").app.result.total == 11


def test_just_the_total(kara):
    kara.set("forms.setting real_dice", 1).roll().tap("pad.switch").tap("pad.digit 3").tap(
        "pad.digit 1"
    )
    assert "from 5 to 30" in kara.tap("pad.total").app.alert
    kara.tap("pad.back").tap("pad.digit 0").tap("pad.total")
    assert (kara.app.result.total, kara.app.entry.origin) == (30, "entered")


def test_settings_fill_only_a_form_without_keys():
    player = Player("#pool").set("forms.change ties", "fail")
    assert player.open("#pool?attribute=6&scale=simple").app.form.ties == "succeed"
    form = player.roll().open("#pool").app.form
    assert (form.ties, form.scale) == ("fail", "accurate")


def test_a_call_takes_the_players_numbers(kara):
    form = kara.open("#call?game=pool&uses=AGI&trained=stealth&target=16&modifiers=cover").app.form
    assert (form.size, form.target, form.attack, kara.app.panel) == (3, 16, False, "")


def test_a_call_asks_a_newcomer_once():
    call = "#call?game=pool&uses=agi&trained=Climbing"
    player = Player(call).set("pool.learn attribute", "3d6").set("pool.learn skill", "1d6").roll()
    assert (player.open(call).app.panel, player.app.form.size) == ("", 4)


def test_the_chart_has_every_benchmark_and_one_more_luck_die():
    text = Player("#pool?attribute=15&target=16").tap("forms.panel chart").text
    assert all(words in text for words in ("Difficult 16 69%", "Mythical 45 0%", "takes 69.5% to"))


def test_a_race_is_two_tasks():
    player = Player("#extended?pool=1&target=4&successes=2&label=Hare").roll(6)
    hare = player.app.form.id
    player.open("#extended?pool=1&target=4&label=Tortoise").roll(1)
    tortoise = player.app.form.id
    assert "done (2/2 won, 0/3 lost)" in player.tap(f"contests.advance {hare}", 5).text
    assert "over" in player.roll().app.alert
    assert player.undo().table.records[hare].won == 1
    assert player.table.records[tortoise].lost == 1


def test_a_countdown_loses_dice_and_takes_them_back():
    player = Player("#countdown?pool=3&speed=fast").roll(4, 3, 6)
    assert float(player.screen.by_id("odds")["data-mean-turns"]) == 2
    assert player.set("contests.left", 5).app.form.left == 5
    assert not player.tap("contests.remove").app.form.id
    assert player.tap("records.restore").app.form.left == 5


def test_a_called_total_clears_after_its_roll():
    player = Player("#opposed?pool=2&against=4").set("forms.change against_total", 7).roll(3, 4)
    assert (player.screen.by_id("result")["data-outcome"], player.app.form.against_total) == (
        "tie",
        None,
    )


def test_the_form_follows_an_undone_edit(kara):
    sheet = kara.table.adventurer
    kara.open(f"#character?id={sheet.id}").tap(f"sheets.remove skills {sheet.skills[0].id}")
    assert kara.table.desk.pool.size == 4
    assert kara.tap("records.restore").table.desk.pool.size == 5


def test_a_links_rules_do_not_follow_into_a_named_check(kara):
    assert pick(kara.open("#pool?attribute=3&ties=fail"), "Sneak").app.form.ties == "succeed"
    assert kara.open("#pool?attribute=3").roll().table.desk.named == ""


def test_a_call_for_a_skill_alone_takes_the_attribute_of_its_check_or_asks(kara):
    assert kara.open("#call?game=pool&trained=Tracking").app.form.title == "INT + Tracking"
    kara.open("#pool?attribute=9d6").roll().open("#call?game=pool&trained=Bows")
    assert (kara.app.form.attribute.dice, "Pick what to roll" in kara.text) == (0, True)


def test_a_roll_uses_a_refused_value_that_has_become_right():
    player = Player("#pool?attribute=90d6&cap=none").set("forms.change extra", 20)
    assert len(player.set("pool.rating attribute", "3d6").roll().app.result.dice) == 23


def test_an_undo_after_a_refill_makes_no_extra_luck(kara):
    kara.set("pool.luck", 1).roll().tap("forms.panel counters").tap("pool.refill")
    assert kara.undo().table.adventurer.luck == 3


def test_an_oversized_link_keeps_its_other_fields():
    assert Player("#pool?attribute=99d6&skill=5d6&cap=none&target=20").app.form.target == 20


def test_a_monster_starts_on_its_first_check_and_stays_uncapped(kara):
    form = add_monster(kara, "Troll", 3).set("pool.rating attribute", "9d6").app.form
    assert (form.size, form.attack, form.title) == (9, True, "Troll bite")


def test_undoing_damage_brings_the_hit_back(kara):
    hit = kara.roll().app.result
    assert kara.tap("pool.damage").undo().app.result == hit


def test_a_call_takes_a_matching_checks_gear_and_names_an_unknown_skill(kara):
    assert kara.open("#call?game=pool&uses=agi&trained=bows&attack=1").app.form.gear == "high"
    assert "no skill of that name" in kara.open("#call?game=pool&uses=agi&trained=Bow").text


def test_real_dice_go_to_the_countdown_on_screen():
    player = Player("#countdown?label=Fire").tap("contests.keep")
    fire = player.app.form
    player.tap("contests.new").tap("contests.keep").set("forms.setting real_dice", 1)
    assert (player.tap(f"contests.advance {fire.id}").app.form, player.app.pad.faces) == (fire, ())
    assert player.open("#menu").open("#countdown?label=Fire").app.form == fire


def test_a_monster_can_have_a_cap(kara):
    troll = add_monster(kara, "Troll", 8).table.adventurer
    kara.open(f"#character?id={troll.id}").set(f"sheets.item checks {troll.checks[0].id} cap", 6)
    assert kara.tap("sheets.choose").app.form.size == 6


def test_done_waits_for_a_refused_value(kara):
    sheet = kara.table.adventurer
    kara.open(f"#character?id={sheet.id}").set("sheets.number attributes agi", "lots")
    assert kara.tap("sheets.choose").app.screen == "character"
    assert kara.app.alert.startswith("AGI: ")


def agi_and_bows(player):
    form = player.set("pool.rating attribute", "@agi").set("pool.rating skill", "@Bows").app.form
    return form.size, form.title, form.attack, form.damage, form.ties


OWN = (5, "AGI + Bows", False, None, "succeed")


def test_a_monsters_changed_attack_does_not_pass_to_a_player(kara):
    sheet = kara.table.adventurer
    add_monster(kara, "Troll", 3).set("pool.rating attribute", "7d6")
    assert agi_and_bows(kara.open("#characters").tap(f"sheets.choose {sheet.id}")) == OWN


@pytest.mark.parametrize(
    "link",
    [
        "#pool?attribute=6d6&cap=none&attack=1&label=Club&damage=4d6&ties=fail",
        "#call?game=pool&uses=str&attack=1&label=Lift&ties=fail",
    ],
)
def test_a_link_or_a_call_lasts_until_the_player_picks_something_else(kara, link):
    first = kara.open(link).roll().app.result.setup
    assert kara.roll().app.result.setup == first
    assert agi_and_bows(kara) == OWN
    assert pick(kara.open(link).roll(), "Longbow").app.form.ties == "succeed"


def test_a_call_outlasts_the_picks_that_answer_it(kara):
    kara.open("#call?game=pool&label=Dodge&ties=fail")
    assert ("Pick what to roll" in kara.text, kara.app.form.size) == (True, 0)
    assert agi_and_bows(kara) == (5, "Dodge", False, None, "fail")


def test_a_call_for_any_attack_keeps_the_one_in_hand(kara):
    assert kara.open("#call?game=pool&attack=1&target=16").app.form.title == "Longbow"


def test_a_calls_table_rules_can_be_kept(kara):
    assert not kara.open("#call?game=pool&uses=agi").app.notice.control
    kara.open("#call?game=pool&uses=agi&ties=fail")
    assert kara.table.settings.ties == "succeed"
    assert pick(kara.tap("called.adopt").roll(), "Longbow").app.form.ties == "fail"


def test_a_cap_set_by_hand_outlasts_a_change_of_dice(kara):
    kara.set("pool.rating attribute", "@str").set("forms.change cap", "none").roll()
    assert kara.set("pool.rating attribute", "@agi").app.form.cap == "none"


def test_luck_stays_with_whoever_was_to_spend_it(kara):
    pick(add_monster(kara, "Troll", 3), "Troll bite")
    pick(kara.tap("forms.panel checks"), "Longbow").set("pool.luck", 1)
    assert pick(kara, "Sneak").app.form.luck == 1
    assert pick(kara, "Troll bite").app.form.luck == 0


def test_a_form_that_leaves_the_sheet_says_so(kara):
    assert "not as on the sheet" not in kara.text
    assert "not as on the sheet" in kara.set("pool.grade", 9).text


def test_an_old_backup_rewinds_a_countdown_only_when_asked():
    player = Player("#countdown?pool=4").tap("contests.keep")
    old, key = backup.write(player.table).text, player.app.form.id
    player.roll(6, 6, 1, 1).open("#import").set("transfer.paste", old)
    assert "Dice removed from 2 to 0" in player.text
    assert player.tap("transfer.confirm").table.records[key].left == 2
    player.open("#import").set("transfer.paste", old).set("transfer.resolve", "update")
    assert player.tap("transfer.confirm").table.records[key].left == 4


CALL = "#call?game=pool&uses=agi&trained=Bows&attack=1&ties=fail&gearmasters=1&label=Ambush"


def test_a_call_waits_whole_through_the_menu_and_a_choice_of_character(kara):
    form, key = kara.open(CALL).app.form, kara.table.adventurer.id
    assert kara.open("#menu").open("#pool").app.form == form
    assert kara.open("#characters").tap(f"sheets.choose {key}").app.form == form


def test_a_call_is_returned_even_after_a_reload(kara):
    assert agi_and_bows(kara.open(CALL).reload().roll()) == OWN


def test_what_was_set_by_hand_outlasts_the_check_that_it_was_set_on(kara):
    form = (
        kara.set("forms.change label", "Trick shot").set("pool.rating attribute", "@str").app.form
    )
    assert (form.label, form.gear, form.attack, form.damage) == (
        "Trick shot",
        "standard",
        False,
        None,
    )


def test_an_edit_to_the_sheet_changes_only_what_it_touches(kara):
    kara.set("forms.change gear", "improvised").open(f"#character?id={kara.table.adventurer.id}")
    form = kara.set("sheets.number attributes agi", 15).tap("sheets.choose").app.form
    assert (form.gear, form.attribute.dice) == ("improvised", 5)


def test_a_newcomer_keeps_the_grade_that_they_set_and_never_a_links():
    call = "#call?game=pool&uses=agi"
    assert Player("#pool").set("pool.grade", 12).open(call).app.form.grade == 12
    player = Player("#pool?attribute=5d6&grade=30").roll().set("pool.rating attribute", "@agi")
    assert player.set("pool.learn attribute", "3d6").table.adventurer.grade == 5


def test_a_fix_reads_the_sheet_of_whoever_rolled(kara):
    add_monster(kara.roll(), "Troll", 3).tap("rolls.start_fix")
    assert kara.set("pool.rating attribute", "@agi").app.form.attribute.dice == 4


def test_an_import_gives_the_skill_that_would_change(kara):
    sheet = kara.table.adventurer
    better = sheet.but(skills=[sheet.skills[0].but(rating=21), *sheet.skills[1:]])
    assert (
        "Bows from 6 to 21"
        in kara.open("#import").set("transfer.paste", backup.to_link(better)).text
    )
