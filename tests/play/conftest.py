import pytest

from tests.support.tables import ada_and_bo, archer, monster, playing


@pytest.fixture
def ada():
    """Ada is in use, with Mining at +3 picked. Bo, with Spirit +4, is in play too."""
    return ada_and_bo().tap("Mining")


@pytest.fixture
def mira():
    """Mira is in use, on her Longbow. Bron, another archer, and an Ogre are in play too."""
    return playing(archer("Mira"), archer("Bron"), monster("Ogre"))
