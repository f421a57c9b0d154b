"""Opposed checks, chases, tasks and group checks from a character's own pool."""

import pytest

from tests.games.woin.test_conditions import named
from tests.support.player import Player
from tests.support.tables import archer, keyed, monster, playing, status

CONTESTS = ["Opposed check", "New chase", "New extended task", "Group check"]


@pytest.fixture
def kara():
    """Her Track is INT 3d6 and Tracking 1d6. Bo has INT 2d6."""
    bo = archer("Bo", attributes={"int": 3, "luc": 1})
    return playing(archer("Kara"), bo, monster("Ogre")).tap("Track")


def test_an_opposed_check_takes_the_cap_modifiers_and_luck(kara):
    kara.tap("Sneak").pick("Target", "Opposed check").type("Extra", -2).type("LUC", 1)
    kara.type("Their d6", 2).roll(1, 2, 3, 4, 5, 5)
    assert (kara.total, kara.hook("outcome"), kara.sheet().luck) == (10, "tie", 2)
    assert (kara.setup.pool, kara.setup.luck, kara.setup.against) == (5, 0, 2)


@pytest.mark.parametrize("contest", CONTESTS)
def test_a_contest_says_when_its_pool_has_left_the_sheet(kara, contest):
    assert "not as on the sheet" not in kara.pick("Target", contest).words("forecast")
    kara.tap("More").pick("Skill", "2d6")
    assert "5d6" in kara.words("forecast")
    assert "not as on the sheet" in kara.words("forecast")


@pytest.mark.parametrize("contest", CONTESTS)
@pytest.mark.parametrize("table_rule", ["Gearmasters", "Cinematic"])
def test_a_contest_names_a_table_rule_that_builds_its_pool(kara, contest, table_rule):
    assert table_rule not in kara.pick("Target", contest).words("forecast")
    assert table_rule in kara.open("#menu").tap(table_rule).open("#pool").words("forecast")


def test_a_total_that_is_called_out_owes_nothing_to_the_sheet(kara):
    kara.tap("More").pick("Skill", "2d6").tap("Close").pick("Target", "New chase")
    keyed(kara.tap("Edit").tap("Your total"), 9, "Done")
    assert kara.words("pool-size").startswith("9 against")
    assert "not as on the sheet" not in kara.words("forecast")


def test_a_called_total_lasts_for_one_roll(kara):
    keyed(kara.pick("Target", "Opposed check").tap("Their total"), 9, "Done").roll(3, 3, 3, 1)
    assert kara.hook("outcome") == "success"
    assert kara.setup.against_total is None


def test_a_chase_runs_to_three_wins_and_gives_its_score_once(kara):
    kara.pick("Target", "New chase").type("Their d6", 1).roll(2, 2, 2, 2, 1)
    assert kara.screen.by_id("result").text.count("1–0") == 1
    assert "→" not in kara.words("result")
    assert kara.roll(1, 1, 1, 1, 4).setup.score == "1–0"
    kara.roll(2, 2, 2, 2, 1).reload().roll(2, 2, 2, 2, 1)
    assert "Chase won 3–0" in kara.words("result")
    assert (kara.value("Target"), kara.setup.title) == ("", "Track")
    assert kara.undo().setup.score == "2–0"


def test_a_chase_follows_a_fix(kara):
    kara.pick("Target", "New chase").type("Their d6", 1).roll(1, 1, 1, 1, 5)
    assert kara.tap("Fix").type("Your d6", 5).tap("Apply fix", 3).setup.score == "1–0"


def test_removing_a_picked_chase_leaves_the_plain_pool(kara):
    kara.pick("Target", "New chase").tap("Edit").tap("Remove")
    assert not kara.screen.by_id("panel")
    assert kara.value("Target") == ""
    assert kara.tap("Undo").setup.is_chase
    assert kara.tap("Edit").tap("Remove").roll(1, 2, 3, 4).entry.current.kind == "pool"


def test_a_task_is_one_task_from_a_seat_and_from_its_own_screen(kara):
    kara.pick("Target", "Challenging 13").pick("Target", "New extended task")
    kara.type("LUC", 1).roll(3, 3, 3, 3, 1)
    assert "Task at 1–0" in kara.words("result")
    kara.open("#extended").roll(1, 1, 1, 1)
    assert "Task at 1–1" in kara.words("result")
    assert kara.open("#pool").setup.score == "1–1"
    assert kara.sheet().luck == 2
    assert kara.undo().setup.score == "0–1"
    assert kara.sheet().luck == 3


def test_another_character_can_roll_for_a_task(kara):
    kara.pick("Target", "New extended task").choose("Bo").tap("Track")
    kara.pick("Target", "Extended task").roll(4, 4, 4)
    assert kara.open("#extended").setup.score == "1–0"


def test_a_group_is_the_rollers_side_with_each_ones_own_dice(kara):
    kara.pick("Target", "Group check").type("Extra", 1)
    assert kara.setup.pools == (5, 4)


def test_each_member_pays_their_own_luck(kara):
    kara.pick("Target", "Group check").tap("2 members")
    kara.type("LUC for Bo", 1).type("LUC for Kara", 2).roll(*[2] * 10)
    assert (kara.sheet("Kara").luck, kara.sheet("Bo").luck) == (1, 0)
    assert kara.setup.luck == ()
    kara.tap("Fix").type("Each member’s LUC", "2, 0").tap("Apply fix")
    assert (kara.sheet("Kara").luck, kara.sheet("Bo").luck) == (1, 1)
    assert kara.undo().undo().sheet("Kara").luck == 3


def test_a_member_cannot_ask_for_more_luck_than_they_have(kara):
    kara.pick("Target", "Group check").tap("2 members").type("LUC for Bo", 2)
    assert "Bo has 1 LUC die left" in kara.alert


def test_members_are_left_out_and_others_added(kara):
    kara.pick("Target", "Group check").tap("2 members").tap("Kara", within="panel")
    kara.type("Others’ d6", "2").tap("Totals called out")
    keyed(keyed(kara, 17, "Add"), 3, "Add").tap("Close").roll(4, 4, 4, 1, 1)
    assert kara.result.totals == (12, 2, 17, 3)
    assert kara.hook("outcome") == "failure"
    assert (kara.setup.pools, kara.setup.totals) == ((3, 2), ())
    assert kara.tap("2 members").type("Others’ d6", "").setup.pools == (3,)


def test_monsters_in_a_group_use_the_check_of_the_same_name():
    player = playing(monster("Wolf", 4), monster("Pup", 2), monster("Bones", health=1, harm=1))
    assert player.pick("Target", "Group check").setup.pools == (4, 2)
    assert player.tap("More").type("Label", "Harry").setup.pools == (4, 2)


def scouts():
    """Lynx's sheet prints her Perception. Bo has INT 2d6 and perception 1d6."""
    lynx = "Lynx\nINT 3\nPERCEPTION 5d6\nINITIATIVE 6d6\nPounce 4d6 (1d6 damage)"
    player = Player("#pool").paste(f"{lynx}\n\nBo\nINT 3\nSkills: perception 1").tap("Import")
    return player.open("#pool")


def group_pools(player):
    return dict(zip(player.setup.names, player.setup.pools, strict=True))


def test_a_printed_pool_is_not_lent_to_another_member():
    player = scouts().choose("Lynx").tap("Perception").pick("Target", "Group check")
    assert group_pools(player) == {"Lynx": 5, "Bo": 3}


def test_a_member_rolls_their_printed_pool_for_another_ones_skill():
    player = scouts().choose("Bo").pick("Attribute", "2d6 INT").pick("Skill", "1d6 perception")
    assert group_pools(player.pick("Target", "Group check")) == {"Bo": 3, "Lynx": 5}


def test_a_member_with_no_dice_for_the_check_is_asked_for_them():
    player = scouts().choose("Lynx").tap("Pounce").pick("Target", "Group check").type("Extra", 1)
    assert "How many dice for Bo?" in player.words("forecast")
    assert "not on the sheet of Bo" in player.roll().alert
    assert not player.entry
    player.tap("2 members").type("Dice for Bo", 2).tap("Close").reload().roll(*[2] * 8)
    assert player.result.totals == (10, 6)


def test_a_member_with_no_dice_can_be_left_out():
    player = scouts().choose("Lynx").tap("Pounce").pick("Target", "Group check")
    player.tap("2 members").tap("Bo", within="panel").tap("Close").roll(1, 2, 3, 4)
    assert player.result.totals == (10,)


def test_dice_that_are_set_by_hand_are_the_rollers_alone(kara):
    kara.tap("More").pick("Skill", "2d6").tap("Close").pick("Target", "Group check")
    assert group_pools(kara) == {"Kara": 5, "Bo": 2}


def test_a_guest_calls_their_total():
    player = playing(archer("Kara"), archer("Marla", guest=True)).tap("Track")
    assert group_pools(player.pick("Target", "Group check")) == {"Kara": 4}
    assert "On another phone: Marla" in player.tap("1 member").words("panel")


def test_a_groups_card_says_how_many_of_how_many():
    player = Player("#group?pools=1,1,1&target=5").roll(6, 6, 1)
    assert (player.total, player.entry.current.outcome) == (2, "success")
    assert "of 3: Success" in player.words("result")


@pytest.fixture
def hunted():
    wolf = "Wolf\nSmall sentient beast (5d6)\nAGI 10\nPERCEPTION 6d6\nSkills running 3 (2d6)"
    return playing(archer("Kara"), archer("Bo")).paste(wolf).tap("Import").open("#pool")


@pytest.mark.parametrize("contest", ["Opposed check", "New chase"])
def test_a_monsters_pool_can_be_picked(hunted, contest):
    player = hunted.choose("Kara").tap("Track").pick("Target", contest).tap("Edit")
    assert player.pick("Opponent", "Wolf").setup.against == 4
    assert player.pick("Their skill", "running").setup.against == 5
    assert player.pick("Their pool", "Perception").tap("Close").reload().setup.against == 6
    assert "against Wolf’s Perception 6d6" in player.words("forecast")
    assert player.roll(*[3] * 4, *[1] * 6).hook("outcome") == "success"
    assert player.type("Their d6", 2).setup.against == 2
    assert "Wolf" not in player.words("forecast")


def test_a_chase_follows_its_opponents_sheet_for_everyone_in_it(hunted):
    player = hunted.choose("Kara").tap("Track").pick("Target", "New chase").tap("Edit")
    player.pick("Opponent", "Wolf").tap("Close").choose("Bo").tap("Track").pick("Target", "Chase")
    player.app = player.app.put(player.sheet("Wolf").but(attributes={"agi": 3}))
    assert player.setup.against == 2


def test_a_new_countdown_says_how_it_works():
    assert "Each turn takes out" in Player("#pool").open("#menu").tap("Countdowns").words("result")


def test_a_tasks_own_screen_says_whose_dice_it_throws_and_leads_back_to_the_sheet(kara):
    kara.pick("Target", "New extended task").roll(3, 3, 3, 3)
    kara.choose("Bo").tap("Track").open("#menu").tap("Extended tasks").tap("Extended task 1/3")
    assert "4d6 as set here, without your sheet" in kara.text
    kara.tap("Use Bo’s pool").roll(4, 4, 4)
    assert (kara.hook("who"), kara.setup.won) == ("Bo", 2)


def test_the_log_gives_a_tasks_score_once(kara):
    kara.pick("Target", "New extended task").roll(3, 3, 3, 3)
    assert kara.open("#log").words("log").count("1–0") == 1


def test_the_log_gives_a_groups_count_once():
    log = Player("#group?pools=1,1,1&target=5").roll(6, 6, 1).open("#log").words("log")
    assert log.count("2 of 3") == 1
    assert "2 had to succeed" in log


def test_a_member_takes_the_conditions_of_the_check_that_they_roll():
    player = scouts().choose("Bo")
    named(status(player), "Dazed", dice=-1, place="INT")
    player.choose("Lynx").tap("Perception").pick("Target", "Group check")
    assert group_pools(player) == {"Lynx": 5, "Bo": 2}
