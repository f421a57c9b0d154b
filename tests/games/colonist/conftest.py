import pytest

from tests.support.tables import ada_and_bo


@pytest.fixture
def player():
    """Ada shoots at +4 and mines at +3, and has 17 HP. Bo has 15 HP."""
    return ada_and_bo()


@pytest.fixture
def raid(player):
    """Ada aims a rifle of 6 damage at the first of three gunners, who have 19 HP and armor 3."""
    player.open("#characters").pick("Add enemies", "Pirate Gunner").tap("× 3")
    return player.tap("Shooting").pick("Weapon", "Bolt-action rifle").pick("Victim", "Pirate")


@pytest.fixture
def colony(player):
    return player.tap("Menu").tap("Colony").tap("Keep a colony")
