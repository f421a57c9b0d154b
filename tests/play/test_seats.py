"""No character's numbers, result or edit lands on another."""

from tableside.storage.moving import backup
from tests.support.player import Player
from tests.support.tables import ada_and_bo, archer, colonist, editing, monster, playing


def test_an_edit_that_arrives_after_back_goes_to_the_sheet_that_it_was_typed_on(ada):
    bo = ada.choose("Bo").sheet()
    editing(ada, "Ada")
    cooking, name = (ada.control(each, ("input",))["data-do"] for each in ("Cooking", "Name"))
    ada.back().back().send(cooking, "17").send(name, "Adele")
    assert (ada.sheet("Adele").skills["cooking"], ada.sheet()) == (17, bo)


def test_a_result_and_its_push_stay_with_whoever_rolled(ada):
    ada.roll(4, 4).choose("Bo")
    assert (ada.total, ada.sees("Push")) == (None, False)
    ada.choose("Ada").tap("Push", 3)
    assert (ada.total, ada.sheet("Ada").stress, ada.sheet("Bo").stress) == (14, 1, 0)
    assert "Stress 1/6" in ada.words("counters")


def test_a_push_that_outran_a_switch_still_costs_whoever_rolled(ada):
    push = ada.roll(4, 4).control("Push")
    ada.choose("Bo").use(push, [3])
    assert (ada.sheet("Ada").stress, ada.sheet("Bo").stress) == (1, 0)


def test_a_panic_check_and_the_end_of_its_break_belong_to_whoever_pushed():
    player = playing(colonist("Ada", stress=2), colonist("Bo", stress=3))
    player.choose("Bo").roll(4, 4).tap("Push", 1)
    assert not player.choose("Ada").sees("Panic")
    assert "Break is over" in player.choose("Bo").tap("Panic", 6).words("result")
    player.tap("Stress").tap("Break is over")
    assert (player.sheet("Ada").stress, player.sheet("Bo").stress) == (2, 0)


def test_an_attribute_does_not_follow_a_check_without_a_skill(ada):
    ada.choose("Bo").tap("Social").tap("More").pick("Without a skill", "Just the dice")
    assert ada.choose("Ada").tap("More").pick("Without a skill", "none").roll(5, 5).total == 10


def test_the_situation_and_the_label_stay_in_their_seat(ada):
    ada.choose("Bo").tap("Social").type("Edges", 1).tap("More").type("Bonus", 3)
    ada.type("Label", "Haggle").choose("Ada").roll(5, 5)
    assert (ada.total, "Haggle" in ada.text) == (13, False)
    assert ada.choose("Bo").roll(5, 5).total == 19
    assert "Haggle" in ada.words("result")


def test_switching_back_brings_the_roll_with_its_story_die_push_and_fix(ada):
    ada.roll(5, 10).choose("Bo").roll(2, 2).choose("Ada")
    assert (ada.total, ada.hook("who")) == (18, "Ada")
    assert ada.sees("Push")
    assert ada.sees("Fix")
    ada.tap("Bane?").tap("Take a Bane")
    assert (len(ada.sheet("Ada").conditions), ada.sheet("Bo").conditions) == (1, {})


def test_an_import_does_not_take_the_place_of_a_colonist_who_was_never_chosen():
    earlier = colonist("Ada", attributes={"vigor": 3})
    player = Player("#characters").tap("New colonist").type("Name", "Me").tap("Done")
    player.open(str(backup.to_link(earlier))).accept_import()
    player.open("#call?skill=mining").roll(5, 5)
    assert (player.hook("who"), player.total) == ("Me", 10)


def test_the_first_import_is_in_use_at_once():
    player = Player(str(backup.to_link(archer("Mira")))).accept_import()
    assert player.open("#pool").roll().hook("who") == "Mira"


def test_a_new_colonist_does_not_come_into_use(ada):
    ada.open("#characters").tap("New colonist").back().back()
    assert (ada.sheet().name, ada.roll(5, 5).total) == ("Ada", 13)


def test_back_does_not_change_who_is_in_use(ada):
    ada.open("#characters").tap("Bo").back().back()
    assert ada.roll().hook("who") == "Bo"


def test_a_monster_without_a_named_check_is_not_capped():
    player = Player("#pool").open("#characters").tap("New monster").tap("Done")
    assert player.pick("Attribute", "8d6").dice_to_throw == 8
    assert "capped" not in player.text


def test_a_monsters_cap_and_damage_do_not_pass_to_a_player(mira):
    mira.choose("Ogre").tap("More").pick("Cap", "No cap").type("Damage on a hit", "9d6")
    mira.choose("Mira").tap("Other", within="checks")
    mira.pick("Attribute", "4d6 AGI").pick("Skill", "3d6 Bows")
    assert (mira.dice_to_throw, mira.setup.damage) == (5, None)


def test_a_target_does_not_outlast_the_attack_that_was_rolled_against_it(mira):
    mira.pick("Target", 18).roll(4, 3, 3, 3, 3)
    assert mira.hook("outcome") == "failure"
    assert mira.tap("Track").roll(4, 4, 4, 4).hook("outcome") is None
    assert mira.choose("Bron").roll(4, 3, 3, 3, 3).hook("outcome") is None


def test_luck_is_refilled_for_the_name_beside_it(mira):
    mira.choose("Bron").type("LUC", 1).roll().choose("Mira").type("LUC", 2).roll()
    assert not mira.choose("Bron").undo().sees("Fix")
    mira.roll().choose("Mira").tap("Fix").use(mira.screen.by_id("counters"))
    assert mira.words("panel-bar") == "Mira"
    mira.tap("Refill")
    assert (mira.sheet("Mira").luck, mira.sheet("Bron").luck) == (3, 2)


def test_damage_is_logged_to_whoever_hit(mira):
    damage = mira.choose("Bron").roll().control("Damage")
    assert not mira.choose("Ogre").sees("Damage")
    mira.use(damage, [1, 2, 3])
    assert (mira.table.entries[0].who, mira.total) == ("Bron", None)
    assert mira.choose("Bron").total == 8


def test_a_chart_marks_only_its_own_characters_roll(mira):
    mira.roll(6, 6, 6, 5, 5)
    assert "Rolled 28" in mira.tap("More").tap("Chart").text
    assert "Rolled" not in mira.choose("Bron").tap("More").tap("Chart").text


def test_a_shared_result_is_never_logged_under_the_readers_name(ada):
    records = ada.table.records
    ada.open("#check?attribute=9&dice=6,7&who=Cy").open("#menu").back()
    assert (ada.total, ada.hook("who")) == (22, "Cy")
    ada.roll(5, 5)
    assert (ada.total, ada.hook("who")) == (19, None)
    assert all(ada.table.records[key] == each for key, each in records.items())
    assert ada.tap("From a link").roll(5, 5).total == 13


def test_someone_without_a_character_keeps_what_they_typed():
    player = Player().tap("Mining").pick("Vigor", 2).pick("Skill points", 20)
    assert player.tap("Social").pick("Spirit", 0).pick("Skill points", 0).setup.modifier == 0
    assert player.reload().tap("Mining").roll(5, 5).total == 14


def test_a_character_out_of_play_leaves_the_strip_and_keeps_their_seat():
    player = ada_and_bo().choose("Bo").tap("Social").type("Edges", 1).open("#characters")
    line = f"character-{player.sheet('Bo').id}"
    player.tap("In play", within=line).open("#check")
    assert ("Bo" in player.words("cast"), player.sheet().name) == (False, "Ada")
    assert player.open("#characters").tap("Bo").roll(5, 5).total == 16


def test_each_game_shows_only_its_own_characters_and_settings():
    player = playing(colonist("Ada"), monster("Ogre"))
    assert "Ogre" not in player.open("#characters").text
    assert not player.open("#menu").sees("Gearmasters")
    assert "Ada" not in player.tap("Switch to").open("#characters").text
    assert player.open("#menu").sees("Gearmasters")
