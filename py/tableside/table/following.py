"""The forms follow the sheets of the characters in use."""

from tableside.table import lending
from tableside.table.colonists import Colonist
from tableside.table.table import Character, Table


def refilled(table: Table, character: Character) -> Table:
    """The table with this character's numbers in its game's form."""
    desk = table.desk
    if isinstance(character, Colonist):
        return table.on_desk(check=character.filled(desk.check))
    if check := next((each for each in character.checks if each.id == desk.named), None):
        return lending.relent(table, character.set_up(check, desk.lent))
    has_lent_dice = lending.is_lent(table) and not (desk.called or desk.pool.uses)
    is_foreign = bool(desk.named or character.monster or has_lent_dice)
    # Dice that are not this character's give way to its first check.
    if is_foreign and character.checks:
        return lending.on_check(table, character, character.checks[0])
    table = lending.returned(table, dice=is_foreign)
    return table.on_desk(pool=character.filled(table.desk.pool))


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
