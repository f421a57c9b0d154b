import pytest

from tableside import Check
from tableside.play import arrival
from tableside.play.state import App
from tableside.table import backup
from tests.support.player import Player


@pytest.fixture
def viper():
    """Vigor +1, Mining 20, Dexterity +2, Shooting 25, and 1 Inspiration."""
    return Player("#characters").tap("sheets.sample check").set("colonist.skill", "mining")


def test_a_saved_colonist_rolls_in_two_taps(viper):
    assert viper.roll(6, 7).app.result.total == 16


def test_a_newcomers_numbers_are_remembered_and_can_be_named():
    player = Player().set("colonist.skill", "mining")
    player.set("colonist.number attribute", 2).set("colonist.number points", 20)
    assert player.set("colonist.skill", "melee").app.form.modifier == 2
    assert player.set("colonist.skill", "social").app.form.modifier == 0
    player.open(f"#character?id={player.table.colonist.id}").set("sheets.change name", "Ash")
    assert player.open("#check").set("colonist.skill", "mining").app.form.modifier == 4


def test_the_form_never_rewrites_a_named_sheet(viper):
    before = viper.table.colonist
    assert viper.set("colonist.number attribute", 3).table.colonist == before


def test_the_situation_clears_and_one_tap_brings_it_back(viper):
    situation = {"edges": 2, "banes": 1, "mode": "impaired", "bonus": 3, "dc": 12}
    for name, value in situation.items():
        viper.set(f"forms.change {name}", value)
    before = viper.app.form
    assert viper.roll().app.form == Check(skill="mining", attribute=1, points=20)
    assert viper.tap("forms.again").app.form == before


def test_changing_the_form_leaves_the_result_alone(viper):
    result = viper.roll(6, 7).app.result
    assert viper.set("forms.change edges", 2).app.result == result


def test_a_fix_rereads_the_dice_and_leaves_the_form_alone(viper):
    form = viper.roll(6, 7).app.form
    viper.tap("rolls.start_fix").set("forms.change edges", 1).tap("rolls.fix")
    assert (viper.app.result.total, viper.app.entry.origin) == (18, "rolled, edited")
    assert (viper.app.form, len(viper.table.log)) == (form, 1)


def test_a_refused_value_holds_up_the_roll_until_it_is_mended(viper):
    viper.set("forms.change edges", "lots").set("forms.change banes", 1).roll()
    assert "Edges must be" in viper.app.alert
    assert not viper.table.log
    assert viper.set("forms.change edges", 0).roll(6, 7).app.result.total == 14


def test_push_adds_stress_and_a_one_calls_for_panic(viper):
    assert "Success 83%, Triumph 17%\N{NBSP}· Panic 1 in 6" in viper.roll(4, 4).text
    viper.tap("colonist.push", 1)
    assert (viper.table.colonist.stress, viper.table.colonist.panic) == (1, 1)
    assert "colonist.push" not in [each["data-do"] for each in viper.screen.controls]
    viper.tap("colonist.panic", 6)
    assert "7 Minor Break Panic Check: 6 + 1 Stress." in viper.text
    assert (viper.table.colonist.panic, viper.app.result.total) == (0, 12)


def test_a_push_costs_whoever_rolled(viper):
    roller = viper.roll(4, 4).table.colonist.id
    viper.open("#characters").tap("sheets.create colonist").open("#check").tap("colonist.push", 3)
    assert [each.id for each in viper.table.characters if each.stress] == [roller]


def test_anxious_applies_to_dexterity_until_dismissed(viper):
    viper.tap("forms.panel counters").tap("colonist.panic", 2)
    assert viper.app.next_check.modifier == 3
    assert "Shooting +2 in all · Anxious −2" in viper.set("colonist.skill", "shooting").roll().text
    viper.tap("forms.panel counters").tap("sheets.remove")
    assert viper.app.next_check.modifier == 4
    assert viper.tap("records.restore").app.next_check.modifier == 2


def test_a_link_is_rolled_as_it_stands(viper):
    viper.tap("forms.panel counters").tap("sheets.add effects")
    before = viper.table.records
    assert viper.open("#check?skill=mining").table.records == before
    assert viper.roll(5, 5).app.result.total == 10


def test_the_threshold_shows(viper):
    viper.tap("forms.panel counters").set("sheets.change stress", 6)
    assert "6/6!" in viper.text
    assert viper.tap("colonist.end_break").table.colonist.stress == 0


@pytest.mark.parametrize(("story", "gift", "total"), [(1, "edge", 15), (10, "bane", 11)])
def test_a_story_gift_waits_and_is_used_once(viper, story, gift, total):
    viper.roll(5, story).tap("forms.panel story").tap(f"colonist.take {gift}")
    assert f"{gift.title()} from" in viper.text
    assert viper.roll(5, 5).app.result.total == total
    assert viper.undo().roll(5, 5).app.result.total == total
    assert viper.roll(5, 5).app.result.total == 13


def test_rerolling_the_story_die_takes_its_gift_back(viper):
    viper.roll(5, 1).tap("forms.panel story").tap("colonist.take inspiration")
    assert viper.table.colonist.inspiration == 2
    viper.tap("forms.panel entry").tap("colonist.reroll 1", 10)
    assert (viper.table.colonist.inspiration, viper.app.result.story) == (0, "complication")
    assert "Bane?" in viper.text


def test_inspiration_buys_a_d6_or_relief(viper):
    viper.roll(5, 5).tap("forms.panel entry").tap("colonist.inspire", 4)
    assert (viper.app.result.total, viper.table.colonist.inspiration) == (17, 0)
    viper.undo().tap("forms.panel counters").set("sheets.change stress", 2).tap(
        "colonist.relieve", 4
    )
    assert (viper.table.colonist.stress, viper.table.colonist.inspiration) == (0, 0)
    viper.tap("rolls.undo")
    assert (viper.table.colonist.stress, viper.table.colonist.inspiration) == (2, 1)


def test_undo_steps_back_and_the_log_keeps_it_all(viper):
    before = viper.table.colonist
    viper.roll(4, 4).tap("colonist.push", 1).undo()
    assert (viper.table.colonist, viper.app.result.total) == (before, 11)
    assert viper.app.entry.origin == "rolled, edited"
    assert viper.undo().app.result is None
    assert [entry.origin for entry in viper.table.entries] == ["rolled, undone"]


def test_real_dice_cover_the_push_and_the_fix(viper):
    viper.set("forms.setting real_dice", 1).roll().tap("pad.face 9").tap("pad.back")
    viper.tap("pad.face 4").tap("pad.face 5").tap("colonist.push").tap("pad.face 2")
    viper.tap("rolls.start_fix").set("forms.change mode", "augmented").tap("rolls.fix")
    assert "tap the extra die" in viper.text
    viper.tap("pad.face 10")
    assert (viper.app.result.total, viper.app.entry.origin) == (20, "entered, edited")


def test_deleting_can_be_undone_now_or_later(viper):
    before = viper.table.colonist
    viper.open(f"#character?id={before.id}").tap("sheets.delete")
    assert not viper.table.colonist.id
    assert viper.open("#menu").open("#characters").tap("sheets.revive").table.colonist == before


def test_an_edited_sheet_offers_the_gm_a_copy(viper):
    viper.open(f"#character?id={viper.table.colonist.id}").set("sheets.number skills mining", 30)
    assert viper.tap("sheets.choose").app.form.points == 30
    assert viper.tap(viper.app.notice.control).app.screen == "share"


def test_a_call_takes_the_players_numbers(viper):
    assert viper.open("#call?skill=shooting&banes=1&attribute=9").roll(5, 5).app.result.total == 12


def test_a_call_asks_a_newcomer_once():
    player = Player("#call?skill=mining")
    assert player.app.panel == "missing"
    player.set("colonist.number attribute", 1).set("colonist.number points", 10).roll()
    assert (player.open("#call?skill=mining").app.panel, player.app.form.modifier) == ("", 2)


def test_the_form_follows_an_import_and_a_deletion(viper):
    ours = viper.table.colonist
    advanced = ours.but(skills={**ours.skills, "mining": 30})
    viper.open("#import").set("transfer.paste", backup.to_link(advanced)).tap("transfer.confirm")
    assert viper.table.desk.check.modifier == 4
    viper.tap("sheets.create colonist").set("sheets.number attributes vigor", 9)
    assert viper.table.desk.check.modifier == 9
    assert viper.tap("sheets.delete").table.desk.check.modifier == 4


def test_fixing_the_skill_brings_that_skills_modifiers(viper):
    viper.tap("forms.panel counters").tap("colonist.panic", 2).set("colonist.skill", "shooting")
    viper.roll(6, 6).tap("rolls.start_fix").set("colonist.skill", "mining").tap("rolls.fix")
    assert viper.app.result.total == 15


def test_spent_inspiration_cannot_be_given_back(viper):
    viper.tap("forms.panel counters").set("sheets.change inspiration", 0).roll(5, 1)
    viper.tap("forms.panel story").tap("colonist.take inspiration")
    assert "is spent" in viper.tap("forms.panel counters").tap("colonist.buy_edge").undo().app.alert


def test_each_skill_shows_what_it_would_roll(viper):
    viper.tap("forms.panel counters").tap("colonist.panic", 2)
    assert all(words in viper.text for words in ("Shooting +2", "Mining +3"))
    assert "not as on the sheet" not in viper.text
    viper.open("#check?skill=mining&attribute=-1").roll()
    assert "Mining +3" not in viper.text
    assert "Mining −1 in all · not as on the sheet" in viper.text


def test_a_twist_that_was_passed_over_can_be_taken_from_the_log(viper):
    twist = viper.roll(5, 1).app.entry.id
    viper.roll(5, 5).open("#log").tap(f"forms.panel {twist}").tap("colonist.take inspiration")
    assert viper.table.colonist.inspiration == 2
    assert "Take 1 Inspiration" not in viper.tap(f"forms.panel {twist}").text


def test_a_panic_check_names_a_colonist_who_is_not_the_chosen_one(viper):
    viper.roll(4, 4).open("#characters").tap("sheets.create colonist").open("#check")
    assert "Panic Check for Viper" in viper.tap("colonist.push", 1).text


@pytest.mark.parametrize("message", ["{} for room #2", "#tonight: {}!", "(“{}”)."])
def test_a_call_is_found_in_a_chat_message(viper, message):
    text = message.format("https://example.org/#call?skill=social&banes=1")
    viper.open("#import").set("transfer.paste", text)
    assert (viper.app.alert, viper.app.form.skill, viper.app.form.banes) == ("", "social", 1)


def test_a_fix_leaves_out_a_penalty_that_came_after_the_roll(viper):
    viper.set("colonist.skill", "shooting").roll(5, 5).tap("colonist.push", 1).tap(
        "colonist.panic", 1
    )
    viper.tap("rolls.start_fix").set("colonist.skill", "cooking").set("colonist.skill", "shooting")
    assert viper.tap("rolls.fix").app.result.total == 15


def test_an_edge_that_was_used_cannot_be_given_back(viper):
    twist = viper.roll(5, 1).tap("forms.panel story").tap("colonist.take edge").app.entry.id
    viper.roll(5, 5).open("#log").tap(f"forms.panel {twist}").tap("rolls.undo")
    assert "used up" in viper.app.alert


def test_a_link_that_matches_the_form_gains_no_modifiers_in_a_new_tab(viper):
    viper.tap("forms.panel counters").tap("sheets.add effects").roll()
    link = "#check?skill=mining&attribute=1&points=20"
    assert arrival.opened(App(viper.table), link, own=False).next_check.modifier == 3
