"""What a correction asks the player to tell another phone."""

from tests.support.tables import colonist, playing


def test_a_number_of_wounds_is_corrected_by_all_of_them_and_back():
    medic = playing(colonist("Ada")).tap("Medical").roll(8, 7).tap("Push", 6)
    assert "Tell your patient: all wounds, not 2." in medic.words("result")
    assert "Tell your patient: 2 wounds, not all wounds." in medic.undo().words("result")


def test_a_push_that_changes_no_amount_does_not_call_it_afresh():
    medic = playing(colonist("Ada")).tap("Medical").roll(6, 6).tap("Push", 2)
    assert "Tell your patient: still 2 wounds." in medic.words("result")
