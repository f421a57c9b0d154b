"""The members of a group check, each with a pool from their own sheet (ruling 13)."""

from typing import NamedTuple

from tableside.core.model.records import values_of
from tableside.core.model.table import Table
from tableside.games.woin.characters.items import NamedCheck
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.pools.against import Party
from tableside.games.woin.pools.table_rules import RULES
from tableside.rules.fields import normalized
from tableside.rules.woin import Attribute, GroupCheck, Pool, Rating
from tableside.rules.woin.group import MOST_MEMBERS

# The attribute behind each pool that a stat block prints by name.
_ATTRIBUTE_OF = {"perception": Attribute.INT, "initiative": Attribute.INT}


class Member(NamedTuple):
    sheet: Adventurer
    # None until the player gives the dice that the sheet lacks.
    pool: Pool | None
    # Whether the sheet has no dice for this check, so that the player is asked for them.
    is_asked: bool = False


def side_of(table: Table, roller: Adventurer) -> list[Adventurer]:
    """Everyone else on the roller's side who is up, guests included."""
    others = (each for each in adventurers(table) if each.id != roller.id)
    return [it for it in others if it.monster == roller.monster and not (it.is_down or it.is_dead)]


def candidates(
    table: Table, party: Party, roller: Adventurer, picked: NamedCheck | None, pool: Pool
) -> list[Member]:
    """Everyone who could roll on this phone, from the roller on. A guest rolls on their own."""
    others = (each for each in side_of(table, roller) if not each.guest)
    return [Member(roller, pool), *(_member(each, party, picked, pool) for each in others)]


def taking_part(party: Party, members: list[Member]) -> list[Member]:
    return [each for each in members if each.sheet.id not in party.left_out][:MOST_MEMBERS]


def _member(sheet: Adventurer, party: Party, picked: NamedCheck | None, pool: Pool) -> Member:
    """Only the roller's modifiers and the table's rules apply to another member."""
    own, given = _own_fields(sheet, picked, pool), party.given_dice.get(sheet.id)
    if own is None and given is None:
        return Member(sheet, None, is_asked=True)
    own_pool = sheet.pool(
        values_of(pool, "uses", "attack", "modifiers", "extra", *RULES),
        own or {"attribute": Rating(given or 0, None), "cap": "none"},
        {"luck": min(party.group_luck.get(sheet.id, 0), sheet.luck_to_spend)},
    )
    return Member(sheet, own_pool, is_asked=own is None)


def _own_fields(
    sheet: Adventurer, picked: NamedCheck | None, pool: Pool
) -> dict[str, object] | None:
    """The sheet's printed pool of the check's name, or else its attribute and skill, or None."""
    name = picked.title if picked else pool.trained
    for check in (sheet.check_named(name), sheet.check_named(pool.trained)):
        if check and not (check.attribute and pool.uses):
            return {**sheet.check_fields(check)}
    attribute = pool.uses or _ATTRIBUTE_OF.get(normalized(name))
    if not attribute or attribute not in sheet.attributes:
        return None
    skill = sheet.skill_named(pool.trained or name)
    # A check of their own for the same attribute and skill brings its gear and its exploits.
    check = sheet.check_for(attribute, skill, attack=pool.attack)
    return {
        **sheet.attribute_fields(attribute),
        **(sheet.skill_fields(skill.id) if skill else {}),
        **(sheet.check_fields(check) if check else {}),
    }


def group_check(
    table: Table, party: Party, roller: Adventurer, picked: NamedCheck | None, pool: Pool
) -> GroupCheck:
    present = taking_part(party, candidates(table, party, roller, picked, pool))
    sizes = (each.pool.size if each.pool else 0 for each in present)
    luck = tuple(each.pool.luck if each.pool else 0 for each in present)
    return GroupCheck(
        pools=(*sizes, *party.pools)[:MOST_MEMBERS],
        luck=luck if any(luck) else (),
        names=() if roller.is_nobody else tuple(each.sheet.title for each in present),
        totals=party.totals,
        target=party.target,
        scale=pool.scale,
        ties=pool.ties,
    )
