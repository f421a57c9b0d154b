"""A named check, a link or a call lends the pool form values, and the next check returns them."""

from tableside.rules.woin import Pool
from tableside.table.adventurers import Adventurer, NamedCheck
from tableside.table.table import Table

_NOTHING = Pool()
_PARTICULAR = ("label", "gear", "cap", "attack", "damage")
_DICE = ("uses", "attribute", "trained", "skill")


def lend(table: Table, pool: Pool, named: str = "") -> Table:
    return table.on_desk(pool=pool, lent=pool, named=named)


def is_lent(table: Table) -> bool:
    return table.desk.lent != _NOTHING


def returned(table: Table, *, dice: bool = False) -> Table:
    """The form without what it was lent, and perhaps its dice. What was set by hand stays."""
    desk = table.desk
    # Picking one's dice is part of answering a call.
    if desk.called and not desk.named:
        return table
    names = [name for name in _PARTICULAR if getattr(desk.pool, name) == getattr(desk.lent, name)]
    pool = desk.pool.updated({name: Pool.default(name) for name in (*names, *_DICE * dice)})
    pool = pool if desk.called else table.by_our_rules(pool)
    return table.on_desk(pool=pool, lent=_NOTHING, named="")


def handed_to(table: Table, adventurer: Adventurer) -> Table:
    """The table with this sheet in use. LUC that another was about to spend stays behind."""
    if adventurer.id == table.adventurer.id:
        return table
    return table.choosing("pool", adventurer.id).on_desk(pool=table.desk.pool.but(luck=0))


def on_check(table: Table, owner: Adventurer, check: NamedCheck) -> Table:
    table = returned(handed_to(table, owner))
    return lend(table, owner.set_up(check, table.desk.pool), check.id)


def relent(table: Table, pool: Pool) -> Table:
    """The lender has changed. The form follows in just the values that did."""
    lent = table.desk.lent
    changes = {
        name: value
        for name in Pool.declared()
        if (value := getattr(pool, name)) != getattr(lent, name)
    }
    return table.on_desk(pool=table.desk.pool.but(**changes), lent=pool)
