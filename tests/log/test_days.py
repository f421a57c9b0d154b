import time

from tableside.core.history import findings
from tableside.core.model.seats import Seat
from tableside.core.play import browser_actions
from tableside.storage import saved
from tests.log.helpers import dated, lines, passes_the_sieve, surveyed
from tests.support.colonies import keeping_a_colony, stock
from tests.support.player import Player
from tests.support.tables import ada_and_bo, archer, called, playing

# The clocks go forward on this day, so it has 23 hours.
DAY, NEXT = "2026-03-29", "2026-03-30"


def miners():
    player = ada_and_bo().tap("Mining").roll(6, 3).roll(2, 3).tap("Push", 4).roll(6, 3).undo()
    player.choose("Bo").tap("Mining").roll(3, 5).roll(9, 9)
    return dated(player, (DAY, 0), (DAY, 1), (DAY, 2), (NEXT, -1), (NEXT, 0))


def test_a_summary_adds_up_what_stands_on_that_day():
    player = surveyed(miners().open("#log").tap("Summary"))
    text = "Sunday 29 March 2026\nAda: 2 rolls, Ore 4\nBo: 1 roll, Ore 1\nIn all: 3 rolls, Ore 5"
    assert player.tap("Copy as text").request == browser_actions.Copy(text)
    assert type(player.tap("Share").request) is browser_actions.ShareText
    assert all(passes_the_sieve(player, each) for each in player.table.entries[1:])


def test_every_time_follows_a_change_of_zone(monkeypatch):
    player = dated(Player().roll(6, 3), (NEXT, 0)).on_a_tablet()
    assert "30 Mar 00:00" in player.words("recent")
    assert "00:00" in player.open("#log").text
    monkeypatch.setenv("TZ", "UTC0")
    time.tzset()
    assert "29 Mar 22:00" in player.open("#check").words("recent")
    assert "22:00" in player.open("#log").words(f"rolls-{DAY}")


def test_a_summary_has_damage_and_is_not_shared_before_it_is_whole():
    player = playing(archer("Kit")).roll(6, 6, 5, 5, 4).tap("Damage", 3, 2, 4)
    assert not player.open("#log?view=summary").sees("Share")
    assert "2 rolls, damage 11" in surveyed(player).words("summary")


def test_old_rolls_go_after_a_count_and_a_second_tap():
    player = surveyed(miners().open("#log").tap("Clear out").type("From before this day", NEXT))
    assert player.sees("Download a backup")
    assert not player.sees("Remove for good")
    player.tap("Remove 4 rolls").tap("Remove for good")
    (line,) = lines(player.open("#log"))
    assert "9 + 9" in line
    assert player.sheet("Ada").stress == 1


def test_skimming_finds_the_same_old_rolls_as_parsing():
    player = surveyed(miners().open(f"#log?view=remove&day={NEXT}"))
    survey = findings.query(player.app)
    assert all(survey.skim(each.id, saved.dumps(each)) for each in player.table.entries)
    assert survey.answer() == player.app.screen.findings.answer


def test_a_deleted_character_goes_with_their_seat_and_their_rolls_stay():
    player = miners()
    bo = player.sheet("Bo").id
    player.open(f"#character?id={bo}&edit=1").tap("Delete").open("#log?view=remove")
    player.tap("Remove 1 character").tap("Remove for good")
    assert not {bo, Seat.id_for(bo)} & player.table.records.keys()
    assert not player.sees("Undo")
    assert len(lines(surveyed(player.open("#log").pick("Character", "Bo")))) == 2
    assert not player.tap("Share or undo").sees("Undo")
    assert "Bo is no longer on this phone" in player.text


def test_a_summary_has_the_stockpiles_own_totals():
    player = keeping_a_colony(ada_and_bo()).open("#colony")
    player.tap("Mining: Triumph").tap("Back").tap("Cooking").roll(9, 9)
    player.tap("Plants").roll(6, 6).tap("Cooking").roll(6, 6)
    assert stock(player) == {"ore": 3, "components": 1, "textile": 1, "meals": 3}
    text = surveyed(player.open("#log").tap("Summary")).tap("Copy as text").request.text
    assert text.endswith("In all: 3 rolls, Components 1, Meals 3, Ore 3, Textile 1")


def test_events_are_not_rolls_in_a_summary():
    player = keeping_a_colony(ada_and_bo()).open("#colony").tap("Mining: Success")
    called(player.open("#check"), 1, "Heal").choose("Bo").tap("Mining").roll(2, 2)
    text = surveyed(player.open("#log").tap("Summary")).tap("Copy as text").request.text
    assert text.splitlines()[1:] == [
        "Bo: 1 roll, Ore 1",
        "The table: Ore 2",
        "In all: 1 roll, Ore 3",
    ]


def test_a_line_says_how_its_dice_came_about_only_where_that_is_unusual():
    player = ada_and_bo().tap("Mining").roll(6, 3).roll(2, 3).undo()
    undone, plain = lines(player.open("#log"))
    assert ("Mining · undone" in undone, "rolled" in undone + plain) == (True, False)


def test_a_summary_counts_only_the_points_that_a_project_took():
    player = (
        keeping_a_colony(ada_and_bo()).open("#colony").pick("Add a project", "My own: Construction")
    )
    player.type("Cost", 12).tap("Back").tap("Construction").roll(9, 9).roll(9, 9)
    assert "2 rolls, CP 12" in surveyed(player.open("#log").tap("Summary")).words("summary")
