"""Medical tends a patient's wounds."""

import pytest

from tests.support.tables import called, colonist, from_log, playing, status

ALL = ["Bleeding out", "Bleeding", "Bleeding", "Concussion"]


@pytest.fixture
def medic():
    """Ada tends at +0. Bo is Downed with three more wounds, and Cy has one."""
    bo = colonist("Bo", harm=15, Bleeding=2, Concussion=1, Lung=1)
    player = playing(colonist("Ada"), bo, colonist("Cy", Bleeding=1))
    return player.tap("Medical").pick("Patient", "Bo · 4 wounds")


def wounds(player):
    return player.sheet("Bo").wounds, player.sheet("Cy").wounds


@pytest.mark.parametrize(("face", "left"), [(5, ALL[1:]), (7, ALL[2:]), (9, [])])
def test_the_tier_says_how_many_wounds_are_tended(medic, face, left):
    bo = medic.roll(face, face).sheet("Bo")
    assert (bo.wounds, bo.hp, bo.value("Lung")) == (left, 0, 1)
    assert "Bo is no longer bleeding out" in medic.words("result")


def test_the_medic_picks_the_order(medic):
    medic.pick("Tend first", "Concussion,Bleeding,Bleeding out").roll(7, 7)
    assert medic.sheet("Bo").wounds == ["Bleeding out", "Bleeding"]


def test_a_push_tends_more_and_its_undo_takes_that_back(medic):
    assert medic.roll(5, 5).tap("Push", 3).sheet("Bo").wounds == ALL[2:]
    assert medic.undo().sheet("Bo").wounds == ALL[1:]
    assert medic.undo().sheet("Bo").wounds == ALL


def test_a_push_does_not_tend_a_wound_that_came_later(medic):
    medic.pick("Patient", "Cy").roll(5, 5)
    status(medic.choose("Cy")).pick("Add a condition", "Bleeding").choose("Ada").tap("Push", 3)
    assert medic.sheet("Cy").wounds == ["Bleeding"]


def test_a_wrong_patient_is_corrected_and_the_bleeding_follows(medic):
    medic.pick("Patient", "Cy").roll(7, 7).open("#board").tap("End the round").open("#check")
    medic.tap("Fix").pick("Patient", "Bo").tap("Apply fix")
    assert (wounds(medic), medic.sheet("Cy").hp) == ((ALL[2:], ["Bleeding"]), 14)
    assert (wounds(medic.undo()), medic.sheet("Cy").hp) == ((ALL, []), 15)


def test_a_fix_changes_the_order_or_takes_the_patient_away(medic):
    medic.roll(5, 5).tap("Fix").pick("Tend first", "Concussion").tap("Apply fix")
    assert medic.sheet("Bo").wounds == ALL[:3]
    assert medic.tap("Fix").pick("Patient", "Nobody").tap("Apply fix").sheet("Bo").wounds == ALL


def test_a_roll_of_the_wrong_skill_gets_its_patient_in_a_fix(medic):
    assert wounds(medic.tap("Mining").roll(9, 9)) == (ALL, ["Bleeding"])
    medic.tap("Fix").tap("Medical").pick("Patient", "Cy").tap("Apply fix")
    assert wounds(medic) == (ALL, [])


def test_someone_who_falls_again_bleeds_out_again(medic):
    called(medic.roll(9, 9).choose("Bo"), 2, "Heal")
    assert called(medic, 2).sheet().wounds == ["Bleeding out"]


def test_tending_a_fall_that_is_undone_does_not_tend_the_next():
    player = called(playing(colonist("Bo"), colonist("Ada")), 15)
    (fall,) = player.table.entries
    player.choose("Ada").tap("Medical").pick("Patient", "Bo").roll(5, 5)
    from_log(player, fall, "Undo").open("#board")
    assert called(player, 15, on="Bo").sheet("Bo").wounds == ["Bleeding out"]


@pytest.mark.parametrize(
    ("vigor", "heart", "time"), [(-1, 0, "1 hour"), (3, 0, "3 hours"), (3, 1, "1.5 hours")]
)
def test_the_downed_are_told_how_long_they_have(vigor, heart, time):
    player = playing(colonist("Bo", attributes={"vigor": vigor}, harm=30, Heart=heart))
    assert f"dies in {time} unless" in status(player).words("panel")


def test_a_check_with_no_patient_tends_nobody_and_offers_the_wounded():
    player = playing(colonist("Ada"), colonist("Bo", Bleeding=1)).tap("Medical")
    assert player.sees("Tend Bo")
    assert "Nobody here was tended" in player.roll(7, 7).words("result")
    assert player.sheet("Bo").wounds == ["Bleeding"]
    assert player.tap("Tend Bo", within="actions").sheet("Bo").wounds == []
    assert ("1 wound tended" in player.words("result"), "Tell" in player.text) == (True, False)


def test_a_fix_lists_only_the_wounds_that_the_check_could_tend(medic):
    medic.roll(9, 9)
    status(medic.choose("Cy")).pick("Add a condition", "Concussion").choose("Ada").tap("Fix")
    assert "Cy · 1 wound" in medic.pick("Patient", "Cy").words("work")
    assert medic.tap("Apply fix").sheet("Cy").wounds == ["Concussion"]


def test_an_enemy_tends_its_own_side_and_its_patient_can_be_fixed():
    raider = colonist("Raider", enemy=True, Bleeding=1)
    player = playing(raider, colonist("Ada", Bleeding=1)).tap("Medical")
    assert player.sees("Patient")
    assert "Tend Ada" not in player.roll(7, 7).words("actions")
    assert player.tap("Tend Raider", within="actions").sheet().wounds == []
    player.tap("Fix").pick("Patient", "Ada").tap("Apply fix")
    assert [each.wounds for each in player.app.cast] == [["Bleeding"], []]


def test_the_patients_scroll_in_one_row_and_so_leave_the_card_its_room(medic):
    row = medic.pick("Patient", "Nobody").screen.by_id("work")
    assert (row.attributes["class"], "Tend Cy" in row.text) == ("choices", True)
