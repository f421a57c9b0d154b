"""A change to an older roll replays each count, whatever has happened since."""

import pytest

from tableside.core.model.records import new_id
from tableside.core.play import cast, words
from tableside.games.colonist.characters.sheet import CarriedWeapon
from tableside.rules.colonist import CheckResult
from tests.support.player import Player
from tests.support.tables import archer, colonist, from_log, monster, playing, set_count


@pytest.fixture
def fight():
    """Mira aims at an Ogre with 20 HEALTH, which any roll hits."""
    ogre = monster("Ogre", health=20, defenses={"ranged": 5})
    return playing(archer("Mira"), ogre).pick("Target", "Ogre")


def hit(player, *damage):
    return player.roll(1, 2, 3, 4, 5).tap("Damage", *damage).entry


def test_undoing_an_older_push_leaves_the_later_ones_stress(ada):
    first = ada.roll(4, 4).tap("Push", 2).entry
    ada.roll(4, 4).tap("Push", 2)
    assert from_log(ada, first, "Undo the push").sheet().stress == 1


def test_an_older_roll_can_be_pushed(ada):
    first = ada.roll(4, 4).entry
    ada.roll(4, 4).tap("Push", 2)
    from_log(ada, first, "Reopen").tap("Push", 5)
    assert (ada.total, ada.sheet().stress) == (16, 2)


def test_fixing_an_older_roll_moves_luck_by_the_difference(mira):
    first = mira.type("LUC", 2).roll(1, 1, 1, 1, 1, 2, 3).entry
    mira.type("LUC", 1).roll()
    from_log(mira, first, "Reopen").tap("Fix").type("LUC", 1).tap("Apply fix")
    assert (mira.total, mira.sheet().luck) == (7, 1)


def test_a_fix_cannot_spend_luck_that_a_later_roll_has_spent(mira):
    first = mira.roll().entry
    mira.type("LUC", 3).roll()
    from_log(mira, first, "Reopen").tap("Fix").type("LUC", 1).tap("Apply fix")
    assert ("has no LUC left" in mira.alert, mira.table.log[first.id]) == (True, first)


def test_fixing_and_undoing_older_damage_moves_health_by_the_difference(fight):
    first = hit(fight, 1, 1, 1)
    hit(fight, 2, 2, 2)
    assert fight.sheet("Ogre").hp == 7
    from_log(fight, first, "Reopen").tap("Fix").type("Bonus", 5).tap("Apply fix")
    assert fight.sheet("Ogre").hp == 4
    assert fight.undo().sheet("Ogre").hp == 7
    assert fight.undo().sheet("Ogre").hp == 12


def test_undo_keeps_what_was_added_by_hand(ada):
    set_count(ada.roll(4, 4).tap("Push", 2), "Stress", 4)
    assert (ada.undo().alert, ada.sheet().stress) == ("", 3)


def test_a_fix_keeps_what_was_added_by_hand(mira):
    set_count(mira.type("LUC", 2).roll(), "LUC left", 2)
    assert (mira.tap("Fix").type("LUC", 1).tap("Apply fix").alert, mira.sheet().luck) == ("", 3)


def test_a_fix_that_moves_no_count_is_not_held_up(mira):
    set_count(mira.type("LUC", 1).roll(1, 1, 1, 1, 1, 2), "LUC left", 0)
    mira.tap("Fix").pick("Target", 7).tap("Apply fix")
    assert (mira.alert, mira.hook("outcome"), mira.sheet().luck) == ("", "success", 0)


def test_a_push_after_a_hand_set_value_can_be_undone(ada):
    before = set_count(ada.roll(4, 4), "Stress", 4).table.records
    assert ada.tap("Push", 2).sheet().stress == 5
    assert ada.undo().table.records == before


def test_undoing_a_push_from_before_a_break_leaves_the_stress_since(ada):
    ada.roll(4, 4).tap("Push", 2).tap("Stress").tap("Break is over")
    ada.tap("Stress").type("Stress", 2).tap("Close").tap("Last roll")
    assert (ada.undo().alert, ada.total, ada.sheet().stress) == ("", 11, 2)


def test_undo_after_a_refill_makes_no_extra_luck(mira):
    mira.type("LUC", 1).roll().use(mira.screen.by_id("counters")).tap("Refill").tap("Last roll")
    assert (mira.undo().alert, mira.total, mira.sheet().luck) == ("", None, 3)


def test_a_later_roll_that_reached_a_limit_takes_less_once_a_push_is_undone():
    player = playing(colonist("Ada", stress=1, inspiration=1)).roll(4, 4).tap("Push", 2)
    relief = player.tap("Stress").tap("Relieve d4 Stress", 4).table.entries[0]
    assert player.tap("Last roll").undo().sheet().stress == 0
    assert "Stress 1 → 0" in player.open("#log").words(f"roll-{relief.id}")
    assert from_log(player, relief, "Undo").sheet().stress == 1


def test_inspiration_that_was_spent_stops_at_nothing_when_its_twist_is_undone():
    player = playing(colonist("Ada"))
    twist = player.roll(5, 1).tap("Twist").tap("Take 1 Inspiration").entry
    player.tap("Cooking").roll(5, 5).tap("Share, undo").tap("Add a d6", 3)
    assert (from_log(player, twist, "Undo").alert, player.sheet().inspiration) == ("", 0)
    assert player.open("#check").total == 13


def test_a_roll_keeps_an_edge_whose_twist_is_undone(ada):
    twist = ada.roll(5, 1).tap("Twist").tap("Take an Edge").entry
    ada.tap("Social").roll(5, 5)
    assert (from_log(ada, twist, "Undo").alert, ada.open("#check").total) == ("", 12)
    assert ada.undo().sheet().conditions == {}


def test_undoing_a_hit_on_someone_who_is_down_leaves_their_sheet_as_it_was():
    gun = CarriedWeapon(id=new_id(), ranged=True)
    player = playing(colonist("Ada", weapons=[gun]), colonist("Raider", enemy=True, harm=40))
    before = player.tap("Shooting").pick("Victim", "Raider").table.records
    assert player.roll().undo().table.records == before


def test_undoing_initiative_restores_every_sheet(mira):
    before = mira.app.cast
    assert mira.tap("Initiative").undo().app.cast == before


def test_a_changed_rule_does_not_alter_a_logged_total(ada, monkeypatch):
    entry = ada.roll(6, 7).entry
    monkeypatch.setattr(CheckResult, "total", property(lambda _: 20))
    words.evaluate.cache_clear()
    # Views are cached by the entry, so the same facts are shown under another time.
    ada.app = ada.app._replace(table=ada.table.logged(entry.but(at=entry.at + 1)))
    assert (ada.total, ada.hook("outcome"), ada.sees("Push")) == (16, "success", False)
    assert "16 Success" in ada.open("#log").words(f"roll-{entry.id}")
    assert from_log(ada, entry, "Undo").table.log[entry.id].undone
    words.evaluate.cache_clear()


def test_a_changed_table_rule_does_not_alter_a_logged_outcome(mira):
    mira.pick("Target", 15).roll(3, 3, 3, 3, 3).open("#menu").pick("A tie", "Fails").back()
    assert mira.reload().hook("outcome") == "success"


@pytest.mark.parametrize(
    "link",
    [
        "#check",
        "#check?attribute=2",
        "#pool",
        "#damage?pool=3",
        "#opposed?pool=3&against=2",
        "#opposed?pool=3&against=2&wins=2",
        "#extended",
        "#group?pools=3,4&target=10",
        "#countdown",
        "#dice?roll=2d8",
        "#panic?stress=3",
        "#relief?stress=3",
    ],
)
@pytest.mark.parametrize("has_characters", [True, False])
def test_any_roll_can_be_reopened_from_the_log(link, has_characters):
    player = playing(colonist("Ada"), archer("Mira")) if has_characters else Player()
    entry, shown = player.open(link).roll().entry, player.words("result")
    player.open("#check").roll().open("#pool").roll()
    assert from_log(player, entry, "Reopen").words("result") == shown
    assert player.undo().table.log[entry.id].undone


def test_reopening_a_roll_brings_its_roller_into_use(ada):
    entry = ada.roll(4, 4).entry
    from_log(ada.choose("Bo"), entry, "Reopen")
    assert (ada.sheet().name, ada.total) == ("Ada", 11)


def test_a_twist_that_was_passed_over_can_be_taken_from_the_log(ada):
    twist = ada.roll(5, 1).entry
    assert from_log(ada.roll(5, 5), twist, "Take 1 Inspiration").sheet().inspiration == 2
    assert not ada.sees("Take 1 Inspiration")


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_reopened_roll_names_a_roller_who_is_out_of_play(ada, is_deleted):
    entry = ada.roll(4, 4).entry
    if is_deleted:
        ada.send(cast.delete(entry.subject))
    else:
        ada.send(cast.set_in_play(entry.subject), "0")
    assert from_log(ada, entry, "Reopen").sees("Ada’s result")
    assert ada.reload().sees("Ada’s result")
    assert "link" not in ada.text
    assert ada.roll(5, 5).words("leave-link").startswith("From the log")
    assert ada.tap("From the log").sheet().name == "Bo"
