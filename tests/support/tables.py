"""Phones with characters on them, ready to play."""

from tableside.core.model.records import new_id
from tableside.core.model.table import Table
from tableside.core.play import cast
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.woin.characters.items import NamedCheck
from tableside.games.woin.characters.sample import sample
from tableside.games.woin.characters.sheet import Adventurer
from tests.support.player import Player


def with_counts(record, **fields):
    """The record with some fields changed. A count starts at its value, and `harm` is HP lost."""
    counts = {"hp": fields.pop("harm")} if "harm" in fields else {}
    counts |= {name: fields.pop(name) for name in list(fields) if name in record.COUNTS}
    return record.but(base={**record.folded().base, **counts}, facts=(), **fields)


def colonist(name, **fields):
    return with_counts(Colonist(id=new_id()), name=name, **fields)


def archer(name, **fields):
    """AGI 4d6, Bows 3d6 and 3 LUC dice, with a Longbow at its cap of 5d6 that deals 3d6+2."""
    return with_counts(sample(), name=name, **fields)


def monster(name, dice=7, **fields):
    """Its Bite deals 2d6+1."""
    bite = NamedCheck(id=new_id(), name="Bite", dice=dice, attack=True, damage="2d6+1")
    return with_counts(Adventurer(id=new_id()), name=name, monster=True, checks=(bite,), **fields)


def playing(*characters):
    """The first is in use, on its game's roll screen."""
    return Player(f"#{characters[0].GAME}", cast.joined(Table(), *characters))


def ada_and_bo(**bo):
    """Ada mines at +3 and shoots at +4, with 1 Inspiration. Bo has Spirit +4."""
    ada = colonist(
        "Ada",
        attributes={"dexterity": 2, "vigor": 1},
        skills={"shooting": 25, "mining": 20},
        inspiration=1,
    )
    return playing(ada, colonist("Bo", attributes={"spirit": 4}, **bo))


def editing(player, name):
    """Open a character's sheet."""
    return player.open("#characters").tap(f"Edit {name}")


def reading(player):
    """Open the sheet to read of whoever is in use."""
    return player.open(f"#character?id={player.sheet().id}")


def status(player):
    """Open the panel of whoever is in use."""
    return player.use(player.screen.by_id("counters"))


def keyed(player, number, button, *faces):
    """Enter a number on the open pad, and tap one of its buttons."""
    for digit in str(number):
        player.tap(digit, within="number-keys")
    return player.tap(button, *faces, within="panel")


def called(player, amount, button="Take damage", *faces, on=""):
    """Enter damage or healing that was called out, for whoever is in use or is named."""
    return keyed(player.tap(f"Hit points of {on or player.sheet().title}"), amount, button, *faces)


def set_count(player, name, value):
    """Type one of the counts of whoever is in use into their panel, and close it again."""
    status(player).type(name, value)
    return player.tap("Close")


def from_log(player, entry, name, *faces):
    """Open a roll's line in the log, and tap one of its buttons."""
    line = f"roll-{entry.id}"
    return player.open("#log").tap("Share or undo", within=line).tap(name, *faces, within=line)
