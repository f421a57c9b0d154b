"""Another tab has changed the table, and this tab takes its tap again or draws its screen anew."""

from tableside.core.play import cast, dispatch
from tests.support.tables import editing, from_log

GONE = "no longer there"


def deleted_elsewhere(player, name):
    other_tab = dispatch.perform(player.app, cast.delete(player.sheet(name).id))
    player.app = dispatch.with_selection(player.app._replace(table=other_tab.table))
    return player


def test_a_deleted_character_cannot_be_chosen(ada):
    chip = ada.control("Bo", within="cast")
    deleted_elsewhere(ada, "Bo").use(chip)
    assert (GONE in ada.alert, ada.sheet().name) == (True, "Ada")


def test_a_deleted_character_cannot_be_put_in_play(ada):
    switch = cast.set_in_play(ada.sheet("Bo").id)
    before = deleted_elsewhere(ada, "Bo").table
    assert (GONE in ada.send(switch, "1").alert, ada.table) == (True, before)


def test_nobody_rolls_unseen_for_a_character_who_has_left(ada):
    roll = ada.control("Roll")
    deleted_elsewhere(ada, "Ada").use(roll)
    assert (GONE in ada.alert, ada.table.log) == (True, {})


def test_the_roll_of_a_removed_character_changes_no_other_sheet(ada):
    entry, push = ada.roll(4, 4).entry, ada.control("Push")
    editing(ada, "Ada").tap("Delete").open("#log?view=remove")
    before = ada.tap("Remove 1 character").tap("Remove for good").table
    assert not from_log(ada, entry, "Reopen").sees("Push")
    assert "Ada is no longer on this phone" in ada.tap("Share, undo").text
    ada.use(push)
    assert ("Ada is no longer on this phone" in ada.alert, ada.table) == (True, before)
