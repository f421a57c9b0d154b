"""Cases from the table that cut across a game's screens, in both games."""

import pytest

from tableside.games.colonist.work.colony import projects
from tests.log.helpers import surveyed
from tests.support.colonies import keeping_a_colony, shooter
from tests.support.player import Player
from tests.support.tables import (
    ada_and_bo,
    archer,
    called,
    colonist,
    from_log,
    monster,
    playing,
    status,
)

# Each Major Injury's dice, and what ends it, other than a hand.
INJURY_ENDS = [
    ((1,), {"tending"}),
    ((4,), {"round", "scene"}),
    ((5,), {"scene"}),
    ((6,), {"tending"}),
    *(((face,), set()) for face in (7, 8, 9)),
    *(((10, face), set()) for face in (1, 2, 3)),
]
ENDINGS = {
    "round": lambda player: player.open("#board").tap("End the round"),
    "scene": lambda player: player.open("#scene").tap("End the scene"),
    "tending": lambda player: _medical_triumph(player.tap("Medical")),
}


def _medical_triumph(player):
    return (player.pick("Patient", "Bo") if player.sees("Patient") else player).roll(9, 9)


@pytest.mark.parametrize(("faces", "ends"), INJURY_ENDS)
def test_each_injury_ends_as_its_row_says_and_no_sooner(faces, ends):
    hit = playing(shooter("Ada", 2), colonist("Bo"), colonist("Raider", enemy=True))
    hit.tap("Shooting").pick("Victim", "Bo").roll(9, 9).tap("Injury", *faces)
    after = {name: end(Player("#check", hit.table)) for name, end in ENDINGS.items()}
    assert {name for name, each in after.items() if not each.sheet("Bo").conditions} == ends
    (name,) = hit.sheet("Bo").conditions
    assert not status(hit.choose("Bo")).tap(f"Lift {name}").sheet().conditions


def test_a_fix_banks_work_for_which_no_project_was_chosen():
    player = keeping_a_colony(ada_and_bo()).open("#colony").pick("Add a project", "Barracks")
    player.tap("Back").tap("Construction").pick("Project", "None").roll(6, 6)
    assert projects(player.table)[0].left == 20
    player.tap("Fix").pick("Project", "Barracks").tap("Apply fix")
    assert projects(player.table)[0].left == 15


@pytest.mark.parametrize("make", [colonist, archer])
def test_the_summary_counts_only_the_healing_that_came_back(make):
    player = called(playing(make("Bo", harm=3)), 10, "Heal")
    assert "healed 3" in player.words("result")
    assert "healed 3" in surveyed(player.open("#log").tap("Summary")).words("summary")


def test_a_pool_that_is_undone_off_screen_gives_no_dice_to_the_next():
    player = playing(archer("Kara"), archer("Mira")).tap("Sneak").type("Extra", 2)
    entry = player.roll().entry
    from_log(player.choose("Mira").roll(), entry, "Undo").open("#pool")
    assert player.choose("Kara").tap("Track").dice_to_throw == 4


def test_undoing_the_answer_to_a_pool_call_brings_the_call_back():
    player = playing(archer("Kara")).open("#call?game=pool&uses=agi&target=16&modifiers=cover")
    player.roll().reload().undo()
    assert (player.setup.target, player.setup.modifiers) == (16, ("cover",))


def test_a_member_who_has_picked_nothing_rolls_the_groups_skill():
    player = playing(archer("Kara"), archer("Mira", attributes={"agi": 3})).tap("Sneak")
    setup = player.pick("Target", "Group check").setup
    assert (setup.pools, setup.names) == ((5, 4), ("Kara", "Mira"))


def test_the_form_says_that_a_monster_is_down():
    player = called(playing(monster("Ogre", health=5)), 9)
    assert "Ogre is down" in player.words("forecast")
    assert player.control("Ogre", within="cast")["data-state"] == "down"


def test_the_log_says_that_called_damage_has_taken_the_last_death_die():
    player = called(playing(archer("Kara")), 25)
    for _ in range(3):
        called(player, 9)
    line = player.reload().open("#log").words(f"roll-{player.table.entries[0].id}")
    assert (player.sheet().state, "Time is up for Kara" in line) == ("dead", True)


def test_a_finished_chase_frees_the_seat():
    player = playing(archer("Kara")).tap("Track").pick("Target", "New chase").type("Their d6", 1)
    for _ in range(3):
        player.roll(6, 6, 6, 6, 1)
    assert (player.roll(1, 2, 3, 4).alert, player.entry.current.kind) == ("", "pool")


def test_the_pad_of_a_d20_has_every_face():
    player = Player().tap("Real dice").tap("Other dice").tap("d20")
    keys = [each.name for each in player.controls if each.name.isdigit()]
    assert keys == [str(face) for face in range(1, 21)]
