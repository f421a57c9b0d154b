"""A GM plays on two devices, and players hand characters to and fro."""

import pytest

from tableside.core.model.characters import MOST_IN_PLAY, Character
from tableside.core.model.removed import Removed
from tableside.core.model.table import Unread
from tableside.games.colonist.work.colony import projects, stockpile
from tableside.games.woin.pools.table_rules import TableRules
from tableside.storage.moving import backup
from tests.log.helpers import lines
from tests.storage.samples import V2_FULL
from tests.storage.test_imports import bring, link_to, names, said
from tests.storage.test_restoring import restored
from tests.support.colonies import keeping_a_colony, shooter, stock
from tests.support.player import Player
from tests.support.tables import (
    ada_and_bo,
    archer,
    called,
    colonist,
    editing,
    from_log,
    monster,
    playing,
)

GUNNERS = ["Pirate Gunner 1", "Pirate Gunner 2"]


def add_gunners(player, count=2):
    return player.open("#characters").pick("Add enemies", "Pirate Gunner").tap(f"× {count}")


def clear(player):
    return player.open("#characters").tap("Clear the enemies")


def switch_in_play(player, name):
    key, switches = player.sheet(name).id, player.open("#characters").controls
    return player.use(next(it for it in switches if it.name == "In play" and key in it["data-do"]))


def in_play(player):
    return [each.name for each in player.app.cast]


@pytest.fixture
def a():
    return add_gunners(keeping_a_colony(ada_and_bo()))


@pytest.fixture
def b(a):
    return bring(Player(), a.backup())


def test_cleared_enemies_are_cleared_on_the_other_device(a, b):
    gunner = b.sheet(GUNNERS[0])
    b.paste(clear(a).backup())
    assert "Theirs is deleted." in said(b, gunner)
    assert "2 removed" in b.accept_import().words("notice")
    assert (in_play(b.reload()), b.table.every(Removed)) == (["Ada", "Bo"], [])
    assert in_play(restored(b, GUNNERS[0])) == ["Ada", "Bo", GUNNERS[0]]


def test_cleared_enemies_do_not_return_and_the_new_ones_keep_their_names(a, b):
    older = b.backup()
    live = [each.id for each in add_gunners(clear(a)).app.cast]
    for receiver, text in ((a, older), (b, a.backup()), (a, None)):
        bring(receiver, text or b.backup())
        assert [each.id for each in receiver.app.cast] == live
        assert names(receiver) == ["Ada", "Bo", *GUNNERS]


def test_an_enemy_that_was_hurt_here_meanwhile_stays_until_asked(a, b):
    called(b.open("#board"), 9, on=GUNNERS[0])
    assert in_play(bring(b, clear(a).backup())) == ["Ada", "Bo", GUNNERS[0]]
    b.paste(a.backup()).tap("Take all of theirs").accept_import()
    assert in_play(b) == ["Ada", "Bo"]


def test_an_enemys_original_leaves_play_and_returns_on_both():
    a = playing(archer("Kara"), monster("Ogre", health=20))
    b = bring(Player(), older := a.backup())
    assert in_play(bring(b, clear(a).backup()).open("#pool")) == ["Kara"]
    assert in_play(bring(b, older).open("#pool")) == ["Kara"]
    switch_in_play(a, "Ogre")
    assert in_play(bring(b, a.backup()).open("#pool")) == ["Kara", "Ogre"]


def test_a_removed_project_is_removed_on_both(a):
    b = bring(Player(), a.open("#colony").pick("Add a project", "Barracks").backup())
    assert projects(bring(b, a.tap("Remove").backup()).table) == []


@pytest.mark.parametrize(
    ("removal", "words", "left"),
    [
        (lambda a: editing(a, "Bo").tap("Delete"), "Theirs is deleted.", ["Ada"]),
        (
            lambda a: switch_in_play(a, "Bo"),
            "Theirs is out of play.",
            ["Ada", "Bo"],
        ),
    ],
    ids=["deleted", "out of play"],
)
def test_the_removal_of_a_players_character_is_only_offered(a, b, removal, words, left):
    bo, text = b.sheet("Bo"), removal(a).backup()
    assert words in said(b.paste(text), bo)
    assert "Bo" in in_play(b.accept_import())
    b.paste(text).pick("What to do", "Remove mine").accept_import()
    assert ("Bo" in in_play(b), names(b)) == (False, [*left, *GUNNERS])


def test_the_preview_shows_the_choice_that_it_will_carry_out(a, b):
    b.paste(editing(clear(a), "Bo").tap("Delete").backup())
    lists = [each.value for each in b.controls if each.name == "What to do"]
    assert lists == ["keep", "remove", "remove"]
    assert in_play(b.accept_import()) == ["Ada", "Bo"]
    assert "updated" not in b.words("notice")


def test_a_character_who_was_hurt_and_then_deleted_there_is_only_hurt_here(a, b):
    editing(called(a.open("#board"), 5, on="Bo"), "Bo").tap("Delete")
    assert bring(b, a.backup()).sheet("Bo").hp == 10
    assert "Bo" not in names(bring(a, b.backup()))


def test_the_end_of_a_colony_is_only_offered(a, b):
    text = a.open("#colony").tap("Stop keeping a colony").backup()
    assert stockpile(bring(b, text).table)
    b.paste(text).pick("What to do", "Remove mine").accept_import()
    assert not stockpile(b.table)


def test_a_backup_from_the_last_fight_leaves_the_new_one_in_round_1():
    gm = playing(archer("Kara"), monster("Ogre", health=20)).open("#board").tap("Initiative")
    for _ in range(4):
        gm.open("#board").tap("Next")
    assert "round 3" in gm.open("#board").control("Next").name
    older = gm.backup()
    if not gm.sees("End the fight"):
        gm.tap("Turn order")
    gm.tap("End the fight").open("#board").tap("Initiative")
    assert "round 1" in bring(gm, older).open("#board?game=pool").control("Next").name


def test_a_character_who_is_handed_back_updates():
    home = called(playing(colonist("Ada")), 2)
    for hp in (8, 3):
        away = Player(link_to(home, "Ada")).accept_import().open("#check")
        assert home.open(link_to(called(away, 5), "Ada")).accept_import().sheet().hp == hp


def test_a_default_that_nobody_chose_gives_way(a, b):
    bring(b, a.open("#pool").tap("Menu").tap("Gearmasters").backup())
    assert b.table.get(TableRules()).gearmasters


def test_what_came_from_a_file_with_no_versions_follows_later_play():
    a = bring(Player(), V2_FULL)
    b = bring(Player(), a.backup())
    assert stock(a.open("#colony").tap("Mining: Triumph")) != stock(b)
    assert stock(bring(b, a.backup())) == stock(a)


def test_a_roll_that_never_moved_this_stockpile_shows_its_amount_alone(a, b):
    b.open("#colony").type("Ore", 7)
    bring(b, a.open("#check").tap("Mining").roll(6, 6).backup())
    assert stock(b) == {"ore": 7}
    assert "Ore +2" in lines(b.open("#log"))[0]
    assert "Ore" not in b.tap("Summary").survey().words("summary")


def updated_namesake():
    sender, home = playing(colonist("Zoë", stress=1)), playing(colonist("Zoë"))
    return sender, home.open(link_to(sender, "Zoë")).pick("What to do", "Update").accept_import()


def test_an_updated_namesake_follows_later_links():
    sender, home = updated_namesake()
    home.open(link_to(editing(sender, "Zoë").type("Mining", 30), "Zoë")).accept_import()
    assert (names(home), home.sheet().skills["mining"]) == (["Zoë"], 30)


def test_an_updated_namesake_that_has_been_played_here_stays():
    sender, home = updated_namesake()
    called(home.open("#check"), 4)
    home.open(link_to(editing(sender, "Zoë").type("Mining", 30), "Zoë")).accept_import()
    assert (names(home), home.sheet().hp) == (["Zoë"], 11)


def test_a_namesakes_stamps_prove_nothing_about_the_record_that_it_replaced():
    a = ada_and_bo()
    b, first = bring(Player(), a.backup()), a.sheet("Ada")
    editing(editing(a, "Ada").type("Name", "Eve"), "Bo").type("Name", "Cy")
    a.open("#characters").tap("New colonist").type("Name", "Ada").type("Mining", 5)
    b.open(link_to(a, "Ada")).pick("What to do", "Update").accept_import()
    assert not b.app.sheet(first.id).continues(a.sheet("Eve"))
    assert bring(a, b.backup()).app.sheet(first.id).name == "Eve"


def test_the_message_says_what_an_import_did(a, b):
    assert b.paste(a.backup()).accept_import().words("notice").strip() == "Nothing changed."
    older = a.backup()
    called(a.open("#board"), 5, on="Bo").paste(older).accept_import()
    assert a.words("notice").strip() == "Nothing changed. Yours stays: Bo."
    b.paste(a.backup()).accept_import()
    assert b.words("notice").strip() == "Imported: 1 updated, 1 new roll."


@pytest.mark.parametrize("make", [ada_and_bo, Player], ids=["a character", "nobody"])
def test_the_card_shows_the_last_roll_of_a_newer_backup(make):
    a = make().tap("Social").roll(2, 3)
    b = bring(Player(), older := a.backup())
    assert bring(b, a.roll(6, 7).backup()).entry == a.entry
    assert bring(b, older).entry == a.entry


def test_two_replaced_copies_can_be_told_apart(a, b):
    for food in (5, 9):
        bring(b, a.open("#colony").type("Food", food).backup())
    text = b.open("#removed").words("removed")
    assert "Food from 9 to 5" in text
    assert "Food from 9 to 0" in text


def test_a_restored_enemy_has_a_name_of_its_own(a):
    restored(add_gunners(clear(a)), GUNNERS[0])
    assert in_play(a)[2:] == [*GUNNERS, "Pirate Gunner 3"]
    assert "Restored: Pirate Gunner 1, as Pirate Gunner 3." in a.words("notice")


def test_a_restored_character_has_a_name_of_their_own(a):
    editing(editing(a, "Bo").tap("Delete"), "Ada").type("Name", "Bo")
    assert names(restored(a, "Bo"))[:2] == ["Bo", "Bo (2)"]


def test_restoring_with_a_full_cast_names_the_limit():
    player = playing(*(colonist(f"Hand {number}") for number in range(MOST_IN_PLAY)))
    editing(player, "Hand 7").tap("Delete").open("#characters").tap("Hunter")
    assert f"{MOST_IN_PLAY} characters can be in play" in restored(player, "Hand 7").alert


def read_records(table):
    records = table.records.values()
    return sum(not isinstance(each, Unread) or "record" in vars(each) for each in records)


def test_cleared_enemies_are_neither_read_nor_listed(a, b):
    def costs():
        b.reload().open("#check").roll(5, 5).open("#characters").open("#board")
        b.paste(a.backup())
        theirs = b.app.screen.preview.contents
        listed = [each for each in b.screen.by_id("preview") if each.tag == "li"]
        return read_records(b.table), read_records(theirs), len(listed)

    def fight():
        add_gunners(a, 12).choose(GUNNERS[0]).pick("Victim", "Bo")
        bring(b, clear(a).backup())

    clear(a)
    fight()
    few = costs()
    fight()
    fight()
    assert len([each for each in a.table.every(Character) if each.deleted]) == 38
    assert costs() == few
    assert "38 items will be listed" in Player().paste(backup.write(a.table)).text


def test_a_hit_that_an_import_has_put_back_on_its_first_victim_cannot_land_twice():
    a = playing(shooter("Ada", 6), colonist("Bo"), colonist("Cy"))
    shot = a.tap("Shooting").pick("Victim", "Bo").roll(7, 6).entry
    b = bring(Player(), a.tap("Fix").pick("Victim", "Cy").tap("Apply fix").backup())
    from_log(a, shot, "Undo the fix")
    bring(called(b.open("#board"), 1, on="Cy"), a.backup())
    b.open("#log").tap("Share or undo", within=f"roll-{shot.id}")
    assert (b.sheet("Bo").hp, b.sees("Undo the fix")) == (9, False)


def test_the_same_fix_on_both_devices_hits_once():
    a = playing(shooter("Ada", 6), colonist("Bo"), colonist("Cy"))
    shot = a.tap("Shooting").pick("Victim", "Bo").roll(7, 6).entry
    b = bring(Player(), a.backup())
    a.tap("Fix").pick("Victim", "Cy").tap("Apply fix")
    bring(called(b.open("#board"), 1, on="Bo"), a.backup())
    from_log(b, shot, "Reopen").tap("Fix").pick("Victim", "Cy").tap("Apply fix")
    assert (b.sheet("Bo").hp, b.sheet("Cy").hp) == (14, 9)
