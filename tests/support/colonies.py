"""A colony's stockpile, and colonists who fight."""

from tableside.core.model.records import new_id
from tableside.games.colonist.characters.sheet import CarriedWeapon
from tableside.games.colonist.work.colony import STOCK, Colony
from tests.support.tables import colonist


def keeping_a_colony(player):
    return player.open("#colony").tap("Keep a colony").tap("Back")


def stock(player):
    kept = player.table.get(Colony())
    return {name: kept.value(name) for name in STOCK if kept.value(name)}


def shooter(name, damage):
    """Shoots at +0, and has 1 Inspiration."""
    gun = CarriedWeapon(id=new_id(), damage=damage, ranged=True)
    return colonist(name, weapons=[gun], inspiration=1)
