"""The forms follow the sheets of the characters in use."""

from tableside.table.adventurers import unnamed
from tableside.table.colonists import Colonist
from tableside.table.table import Character, Table


def refilled(table: Table, character: Character) -> Table:
    """The table with this character's numbers in its game's form."""
    desk = table.desk
    if isinstance(character, Colonist):
        return table.on_desk(check=character.filled(desk.check))
    check = next((each for each in character.checks if each.id == desk.named), None)
    if check is None and (desk.named or character.monster):
        # The form held a check that this character lacks, so it starts afresh.
        check = next(iter(character.checks), None)
        if check is None:
            pool = unnamed(desk.pool).but(
                uses=None, attribute=0, trained="", skill=0, gear="standard"
            )
            return table.on_desk(named="", pool=character.filled(pool))
    if check is None:
        return table.on_desk(pool=character.filled(desk.pool))
    return table.on_desk(named=check.id, pool=character.set_up(check, desk.pool))


def followed(before: Table, table: Table) -> Table:
    """Refill each form whose character's numbers have changed under it, for whatever reason."""
    if table.desk.check == before.desk.check and table.colonist.numbers != before.colonist.numbers:
        table = refilled(table, table.colonist)
    if (
        table.desk.pool == before.desk.pool
        and table.adventurer.numbers != before.adventurer.numbers
    ):
        table = refilled(table, table.adventurer)
    return table
