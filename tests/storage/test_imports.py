"""Two phones, and a phone with its own past: an import replaces only what it continues."""

import pytest

from tableside.core.model import records
from tableside.core.model.characters import Character
from tableside.core.model.table import RECENT_ROLLS
from tableside.games.colonist.work.colony import Colony
from tableside.games.woin.pools.table_rules import TableRules
from tableside.storage.moving import backup
from tests.support.full_table import full_table
from tests.support.player import Player
from tests.support.tables import ada_and_bo, archer, editing, monster, playing, set_count

YEAR = 365 * 24 * 3600 * 1000


def bring(player, text):
    return player.paste(text).accept_import().open("#check")


def link_to(player, name):
    return str(backup.to_link(player.sheet(name)))


def said(player, record):
    return player.words(f"arrival-{record.id}")


def food(player):
    return player.table.get(Colony()).count("food").value


def stress(player, name="Ada"):
    return player.sheet(name).count("stress").value


def names(player):
    return sorted(each.name for each in player.table.every(Character) if not each.deleted)


def burning(player):
    """A pool character hits the Ogre, and sets it on fire."""
    player.pick("Target", "Ogre").roll(6, 6, 6, 2, 2).tap("Damage", 2, 2, 2)
    return player.tap("Condition").hand_in("Burning", "Add").tap("Close")


@pytest.fixture
def a():
    return ada_and_bo().open("#colony").tap("Keep a colony").open("#check").tap("Mining").roll(2, 3)


@pytest.fixture
def b(a):
    return bring(Player(), a.backup())


def test_an_older_backup_leaves_later_edits_alone(a):
    older = a.backup()
    editing(a.open("#colony").type("Food", 77), "Ada").type("Mining", 30).paste(older)
    assert (
        "theirs is an older copy. An update changes: Mining from 30 to 20. Yours stays." in a.text
    )
    assert "Food from 77 to 0. Yours stays." in said(a, Colony())
    a.accept_import().reload()
    assert (food(a), a.sheet("Ada").skills["mining"]) == (77, 30)


def test_an_older_backup_leaves_a_push_alone(a):
    older, pushed = a.backup(), a.tap("Push", 4).entry
    assert (bring(a, older).entry, stress(a)) == (pushed, 1)


def test_an_older_backup_leaves_a_sheet_alone_after_the_log_is_cleared_out(a):
    older = a.backup()
    set_count(a, "Stress", 3).open("#log?view=remove&day=2199-01-01").survey()
    assert not a.tap("Remove 1 roll").tap("Remove for good").whole_table.log
    assert stress(bring(a, older)) == 3


def test_an_old_link_leaves_its_character_alone(a):
    link = link_to(a, "Ada")
    assert stress(set_count(a, "Stress", 3).open(link).accept_import()) == 3


def test_a_later_link_updates_the_copy_from_an_earlier_one(a):
    gm = Player(link_to(set_count(a, "Stress", 1), "Ada")).accept_import()
    assert stress(gm.open(link_to(set_count(a, "Stress", 2), "Ada")).accept_import()) == 2


def test_a_link_does_not_pass_for_the_whole_record_on_the_phone_that_sent_it(a):
    whole, link = set_count(a, "Stress", 2).sheet(), link_to(a, "Ada")
    assert "The numbers are the same. Yours stays." in a.open(link).text
    assert not a.sees("Take all of theirs")
    assert a.accept_import().sheet() == whole
    gm = editing(Player(link).accept_import(), "Ada").type("Mining", 30)
    assert bring(a, gm.backup()).sheet().skills["mining"] == 30


@pytest.mark.parametrize("lead", [0, YEAR], ids=["right clock", "clock ahead"])
def test_a_stale_copy_beside_a_later_roll_replaces_nothing(a, b, monkeypatch, lead):
    set_count(a, "Stress", 3)
    later = records.now() + lead
    with monkeypatch.context() as patch:
        patch.setattr(records.new_id, "_latest", later)
        b.choose("Bo").roll(2, 3).tap("Push", 1)
    assert (stress(bring(a, b.backup())), stress(a, "Bo"), len(a.table.log)) == (3, 1, 2)


def test_where_both_have_changed_yours_stays_until_one_tap_takes_all_of_theirs(a, b):
    set_count(a, "Stress", 3).open("#colony").type("Food", 5)
    set_count(b, "Stress", 2).open("#colony").type("Food", 9)
    assert "each copy may have changes that the other lacks" in a.paste(b.backup()).text
    assert (stress(a.accept_import()), food(a)) == (3, 5)
    a.paste(b.backup()).tap("Take all of theirs")
    assert "Food from 5 to 9. Theirs replaces yours" in said(a, Colony())
    assert (stress(a.accept_import()), food(a)) == (2, 9)
    assert a.reload().sheet("Ada").version == b.sheet("Ada").version


def test_a_record_goes_to_and_fro_with_no_question(a, b):
    for value, (sender, receiver) in enumerate([(a, b), (b, a)] * 2, 1):
        assert stress(bring(receiver, set_count(sender, "Stress", value).backup())) == value


def test_equal_copies_with_no_common_past_gain_one(a):
    twin = Player(table=a.table.put(a.sheet().but(version={})))
    bring(twin, a.backup()).reload()
    assert stress(bring(twin, set_count(a, "Stress", 2).backup())) == 2


def test_settings_and_table_rules_that_were_chosen_since_stay(a):
    text = a.tap("Real dice").open("#pool").tap("Menu").tap("Gearmasters").backup()
    a.tap("Gearmasters").open("#check").tap("Real dice")
    assert "Real dice from off to on. Yours stays." in a.paste(text).text
    table = a.accept_import().table
    assert (table.settings.real_dice, table.get(TableRules()).gearmasters) == (False, False)
    assert bring(Player(), text).table.settings.real_dice


@pytest.mark.parametrize("rolls_since", [0, RECENT_ROLLS])
def test_a_push_reaches_the_phone_that_has_the_roll(a, b, rolls_since):
    b.choose("Bo")
    for _ in range(rolls_since):
        b.roll(5, 6)
    bring(b, a.tap("Push", 6).backup()).reload().choose("Ada")
    assert (b.entry, b.total, stress(b), b.sees("Push")) == (a.entry, 14, 1, False)


def test_an_undo_reaches_the_phone_that_has_the_roll(a, b):
    key = a.entry.id
    bring(b, a.tap("Push", 6).backup())
    bring(b, a.undo().undo().backup())
    assert (b.table.log[key].undone, stress(b)) == (True, 0)


def test_a_roll_takes_no_step_that_moves_a_record_that_is_kept(a, b):
    before = set_count(b, "Stress", 4).entry
    bring(b, a.tap("Push", 6).backup())
    assert (b.table.log[before.id], stress(b)) == (before, 4)


def test_a_roll_that_each_phone_has_pushed_stays_as_it_is(a, b):
    ours = b.tap("Push", 1).entry
    b.paste(a.tap("Push", 6).backup()).tap("Take all of theirs").accept_import()
    assert b.table.log[ours.id] == ours


def test_a_hit_gains_the_damage_that_was_rolled_for_it():
    a = playing(archer("Kara"), monster("Ogre", health=20, defenses={"ranged": 10}))
    b = bring(Player(), a.pick("Target", "Ogre").roll(5, 5, 5, 5, 4).backup())
    bring(b, a.tap("Damage", 3, 2, 4).backup()).open("#pool")
    assert (b.sheet("Ogre").hp, b.table.log) == (9, a.table.log)


def test_a_change_that_the_preview_did_not_see_is_not_replaced(a, b):
    b.paste(set_count(a, "Stress", 2).backup())
    set_count(b.other_tab(), "Stress", 5)
    assert stress(b.accept_import()) == 5
    assert "Yours changed meanwhile and stays: Ada" in b.words("notice")


def test_an_update_keeps_the_choices_that_were_made_on_this_phone(a, b):
    b.tap("Social").type("Edges", 1)
    bring(b, a.roll(2, 3).tap("Push", 1).backup())
    assert (b.setup.skill, b.setup.edges, b.entry) == ("social", 1, a.entry)


def test_keep_both_gives_the_copy_a_name_of_its_own(a, b):
    text = set_count(b, "Stress", 2).backup()
    for name in ("Ada (2)", "Ada (3)"):
        assert f"theirs is added as {name}." in a.paste(text).pick("What to do", "Keep both").text
        assert stress(a.accept_import(), name) == 2
    assert (names(a), stress(a)) == (["Ada", "Ada (2)", "Ada (3)", "Bo"], 0)


def test_another_players_namesake_keeps_its_new_name_through_an_update(a):
    other = ada_and_bo()
    a.open(link_to(other, "Ada")).accept_import()
    a.open(link_to(set_count(other, "Stress", 2), "Ada")).accept_import()
    assert (names(a), stress(a, "Ada (2)")) == (["Ada", "Ada (2)", "Bo"], 2)


def test_the_phones_own_stamp_is_never_exported(a, b):
    assert "stamp" not in a.backup()
    assert len(set_count(b, "Stress", 2).sheet().version) == 2


def test_the_sheet_of_no_character_is_not_called_you():
    text = Player().roll(2, 3).tap("Push", 1).backup()
    assert (
        "The numbers for no character (Colonist check) will be added." in Player().paste(text).text
    )


def test_changed_lists_are_told_item_by_item():
    a = playing(archer("Kara"))
    b = bring(Player(), a.backup())
    editing(a, "Kara").tap("Remove Longbow").type("AGI", "5d6")
    assert "An update changes: AGI from 10 to 5d6, Longbow is removed." in b.paste(a.backup()).text


@pytest.mark.parametrize("note", ["Owes Bo", "one\ntwo", "A long story. " * 1400], ids=len)
def test_the_preview_says_what_becomes_of_a_note_without_quoting_it(a, b, note):
    for text, state_label in ((note, "added"), (f"{note}!", "changed"), ("", "removed")):
        b.paste(editing(a, "Ada").type("Notes", text).backup())
        assert f"An update changes: Notes {state_label}. Theirs replaces" in said(b, a.sheet("Ada"))
        assert b.accept_import().sheet("Ada").notes == a.sheet("Ada").notes


def test_conditions_are_told_in_plain_words():
    a = Player("#check", full_table())
    b = bring(Player(), a.backup())
    a.tap("Shooting").pick("Victim", "Bo").roll(9, 9).tap("Injury", 1)
    burning(a.open("#pool").choose("Mira"))
    b.paste(editing(a, "Ogre").type("Notes", "Fears fire").backup())
    ada, bo, ogre = (said(b, a.sheet(name)) for name in ("Ada", "Bo", "Ogre"))
    assert "changes: Has acted from no to yes." in ada
    assert "changes: HP from 12 to 0, Bleeding gained." in bo
    assert "Notes added, Conditions added, HEALTH from 20 to 13, Burning gained." in ogre
    older = b.backup()
    assert "Burning gone." in said(a.paste(older), a.sheet("Ogre"))


@pytest.mark.parametrize(
    ("name", "counts"),
    [("Ada", ("cover",)), ("Bo", ("acted",)), ("Ogre", ("initiative",))],
)
def test_a_character_sent_during_a_fight_arrives_in_none(name, counts):
    a = Player("#check", full_table()).open("#board").tap("End the round")
    a.open("#check").choose("Bo").tap("Melee").pick("Victim", "Raider").roll(2, 3)
    burning(a.open("#pool").open("#board").tap("Initiative").open("#pool").choose("Mira"))
    whole, link = a.sheet(name), link_to(a, name)
    b = Player(link).accept_import()
    arrived = b.sheet(name)
    assert (arrived.hp, arrived.conditions) == (whole.hp, whole.conditions)
    for count in map(arrived.count, counts):
        assert count.value == count.low
    assert all(whole.value(each) != arrived.value(each) for each in counts)
    assert "theirs is an older copy" in said(a.paste(b.backup()), whole)
    assert a.accept_import().sheet(name) == whole
    assert bring(b, a.backup()).sheet(name) == whole


def test_a_backup_of_nothing_says_so():
    assert "It holds no characters" in Player().paste(Player().backup()).text
