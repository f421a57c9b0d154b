"""The table that the cases play at, and what they share."""

from itertools import cycle
from typing import NamedTuple

from bench.thumb import dice
from tableside.core.model.records import new_id
from tableside.core.model.table import Table
from tableside.core.play import cast
from tableside.games.colonist.characters.sheet import CarriedWeapon
from tableside.games.colonist.work.colony import Colony, Project
from tableside.rules.colonist import Attribute, Skill
from tests.support.tables import archer, colonist, monster

COLONISTS = ("Ada", "Bo", "Cy", "Dee", "Eli")
RAIDERS = ("Raider 1", "Raider 2", "Raider 3")
ARCHERS = ("Kara", "Lio", "Mira", "Noor")
OGRES = ("Ogre 1", "Ogre 2", "Ogre 3", "Ogre 4")


def _fighter(name, **fields):
    return colonist(
        name,
        attributes={each: dice.randint(0, 3) for each in Attribute},
        skills={each: dice.randint(10, 30) for each in Skill},
        weapons=[CarriedWeapon(id=new_id(), name="Gun", damage=dice.randint(4, 8), ranged=True)],
        armor=dice.randint(0, 2),
        **fields,
    )


def _ogre(name):
    defenses = {"melee": dice.randint(8, 14), "ranged": dice.randint(8, 14)}
    return monster(name, dice.randint(5, 9), health=900, soak=dice.randint(0, 5), defenses=defenses)


def table_of_eight():
    """Eight in play in each game, and a colony. The enemies outlast the run, so hits move HP."""
    return cast.joined(
        Table().put(
            Colony(food=50), Project(id=new_id(), name="Wall", cost=dice.randint(150, 300))
        ),
        *map(_fighter, COLONISTS),
        *(_fighter(name, enemy=True, own_hp=900) for name in RAIDERS),
        *(archer(name, grade=dice.randint(5, 8), health=900) for name in ARCHERS),
        *map(_ogre, OGRES),
    )


class Case(NamedTuple):
    name: str
    start: str
    play: object
    must_hold: bool


class Cases(list):
    def add(self, name, start, *, must_hold=False):
        return lambda play: self.append(Case(name, start, play, must_hold))


def in_turn(names):
    return cycle(dice.sample(list(names), len(names)))


def skills():
    return in_turn([each.title() for each in Skill])
