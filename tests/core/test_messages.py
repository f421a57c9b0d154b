"""What a correction asks the player to tell another phone."""

from tests.support.tables import colonist, playing


def test_a_number_of_wounds_is_corrected_by_all_of_them_and_back():
    medic = playing(colonist("Ada")).tap("Medical").roll(8, 7).tap("Push", 6)
    assert "Tell your patient: all wounds, not 2." in medic.words("result")
    assert "Tell your patient: 2 wounds, not all wounds." in medic.undo().words("result")
