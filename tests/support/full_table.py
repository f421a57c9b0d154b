"""A phone in the middle of both games."""

from tableside.core.model.records import new_id
from tableside.core.model.table import Table
from tableside.core.play import cast
from tableside.games.colonist.characters.sheet import CarriedWeapon
from tableside.games.colonist.work.colony import Colony, Project
from tests.support.tables import archer, colonist, monster


def _arms(damage, **fields):
    return [
        CarriedWeapon(id=new_id(), name=name, damage=damage, ranged=ranged, **fields)
        for name, ranged in (("Gun", True), ("Club", False))
    ]


def full_table():
    """Three characters of each game, ready for a fight, and a colony with a project."""
    ada = {"attributes": {"dexterity": 3, "vigor": 1}, "skills": {"shooting": 30, "mining": 20}}
    bo = {"attributes": {"spirit": 4, "dexterity": 2}, "skills": {"melee": 25}, "stress": 5}
    raider = {"attributes": {"dexterity": 2}, "modifiers": {"shooting": 4}, "armor": 2}
    colonists = (
        colonist(
            "Ada", **ada, harm=2, weapons=_arms(6, piercing=1), inspiration=3, stress=2, cover=1
        ),
        colonist("Bo", **bo, harm=3, weapons=_arms(3, blunt=True), inspiration=1, armor=1),
        colonist("Raider", **raider, weapons=_arms(5), enemy=True, cover=2),
    )
    bron = archer("Bron", grade=8, attributes={"agi": 15, "int": 3, "end": 6, "luc": 3}, health=9)
    ogre = monster("Ogre", health=20, soak=1, defenses={"melee": 12, "ranged": 10})
    table = Table().put(Colony(base={"food": 3}), Project(id=new_id(), name="Wall"))
    return cast.joined(table, *colonists, archer("Mira", harm=4), bron, ogre)
