"""The log keeps its corrected numbers after the records that they were counted on have gone."""

from tableside.storage.moving import backup
from tests.storage.test_restoring import cleared_out
from tests.support.player import Player
from tests.support.tables import called, colonist, from_log, playing


def test_hits_keep_their_corrected_numbers_when_their_victim_returns_by_link():
    home = playing(colonist("Ada", own_hp=17))
    first, second, third = (called(home, amount).table.entries[0] for amount in (10, 7, 3))
    assert home.sheet().is_dead
    from_log(home, first, "Undo")
    away = Player().open(str(backup.to_link(home.sheet()))).accept_import().open("#check")
    home.open(str(backup.to_link(called(away, 1).sheet()))).accept_import().open("#log")
    assert (home.sheet().hp, "kills" in home.text) == (6, False)
    assert "HP 17 → 10" in home.words(f"roll-{second.id}")
    assert "HP 10 → 7" in home.words(f"roll-{third.id}")


def test_shots_keep_their_corrected_numbers_when_their_victim_is_cleared_out(raid):
    first, *_, last = (raid.roll(9, 9).entry for _ in range(4))
    assert raid.sheet("Pirate Gunner 1").is_dead
    from_log(raid, first, "Undo").open("#characters").tap("Clear the enemies")
    line = cleared_out(raid).open("#log").words(f"roll-{last.id}")
    assert ("HP 1 → 0" in line, "kills" in line) == (True, False)


def test_a_summary_keeps_the_corrected_points_of_a_project_that_is_cleared_out(colony):
    colony.pick("Add a project", "My own: Construction").type("Cost", 8).tap("Back")
    first = colony.tap("Construction").roll(6, 6).entry
    from_log(colony.roll(6, 6), first, "Undo").open("#colony").tap("Remove Construction")
    summary = cleared_out(colony).open("#log").tap("Summary").survey().words("summary")
    assert "CP 5" in summary
