import random
from collections import Counter

import pytest

from tableside import Check, Pool
from tableside.rules.dice import Die

THROWS = 60_000
# A fair die passes these chi-squared bounds in all but one run in a billion.
BOUNDS = {6: 51, 10: 61}


def is_fair(die, source):
    counts = Counter(face for _ in range(THROWS // 6) for face in die.throws(6, source))
    expected = THROWS / die.sides
    spread = sum((counts[face] - expected) ** 2 / expected for face in range(1, die.sides + 1))
    return spread < BOUNDS[die.sides]


@pytest.mark.parametrize("sides", BOUNDS)
def test_the_default_dice_are_fair(sides):
    assert is_fair(Die("die", sides), None)


@pytest.mark.parametrize("sides", BOUNDS)
def test_a_slightly_loaded_die_fails(sides):
    seeded = random.Random(1)

    def loaded(die):
        return die.sides if seeded.random() < 0.025 else seeded.randint(1, die.sides)

    assert not is_fair(Die("die", sides), loaded)


def test_the_default_dice_ignore_the_global_seed():
    def sequence():
        random.seed(1)
        return [Check().roll().faces for _ in range(10)]

    assert sequence() != sequence()


def test_a_seeded_source_repeats():
    assert Check().roll(random.Random(3)) == Check().roll(random.Random(3))


def test_a_seed_gives_the_faces_that_the_first_release_gave():
    assert Pool(attribute="5d6", luck=2).roll(random.Random(1)).faces == (3, 4, 1, 6, 1, 5, 1)
