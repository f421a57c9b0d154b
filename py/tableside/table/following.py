"""The forms follow the sheets of the characters in use."""

from tableside.table.adventurers import Adventurer, unnamed, without_dice
from tableside.table.colonists import Colonist
from tableside.table.table import Character, Table


def handed_to(table: Table, adventurer: Adventurer) -> Table:
    """The table with this sheet in use. LUC that another was about to spend stays behind."""
    if adventurer.id == table.adventurer.id:
        return table
    return table.choosing("pool", adventurer.id).on_desk(pool=table.desk.pool.but(luck=0))


def returned(table: Table) -> Table:
    """The table without what a named check, a link or a call brought to the pool."""
    desk = table.desk
    if not (desk.named or desk.borrowed):
        return table
    pool = table.by_our_rules(desk.pool) if desk.borrowed else desk.pool
    return table.on_desk(named="", borrowed=False, pool=unnamed(pool))


def refilled(table: Table, character: Character) -> Table:
    """The table with this character's numbers in its game's form."""
    desk = table.desk
    if isinstance(character, Colonist):
        return table.on_desk(check=character.filled(desk.check))
    check = next((each for each in character.checks if each.id == desk.named), None)
    has_plain_dice = desk.borrowed and not desk.pool.uses
    if check is None and (desk.named or character.monster or has_plain_dice):
        # The form held dice that are not this character's, so it starts afresh.
        table = table.on_desk(pool=without_dice(desk.pool))
        check = next(iter(character.checks), None)
    table = returned(table)
    if check is None:
        return table.on_desk(pool=character.filled(table.desk.pool))
    return table.on_desk(named=check.id, pool=character.set_up(check, table.desk.pool))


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
