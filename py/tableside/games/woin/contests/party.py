"""The members of a group check, each with the roller's attribute and skill from their own sheet."""

from tableside.core.model.records import vars_of
from tableside.core.model.table import Table
from tableside.games.woin.characters.items import NamedCheck
from tableside.games.woin.characters.sheet import Adventurer, adventurers, pool_from
from tableside.games.woin.pools.against import Party
from tableside.games.woin.pools.table_rules import RULES
from tableside.rules.woin import GroupCheck, Pool, Rating
from tableside.rules.woin.group import MOST_MEMBERS


def allies(table: Table, sheet: Adventurer) -> list[Adventurer]:
    """The roller, and everyone else on their side who is up and has a sheet here."""
    others = (each for each in adventurers(table) if each.id != sheet.id)
    able = (each for each in others if not (each.guest or each.is_down or each.is_dead))
    return [sheet, *(each for each in able if each.monster == sheet.monster)]


def members(table: Table, party: Party, sheet: Adventurer) -> list[Adventurer]:
    return [each for each in allies(table, sheet) if each.id not in party.left_out][:MOST_MEMBERS]


def member_pool(
    party: Party, sheet: Adventurer, picked: NamedCheck | None, pool: Pool, member: Adventurer
) -> Pool:
    """The roller's modifiers apply to everyone, and so do dice that are on nobody's sheet."""
    if member.id == sheet.id:
        return pool
    training = member.skill_named(pool.trained)
    # A check of their own for the same attribute and skill brings its gear and its exploits.
    check = member.check_for(pool.uses, training, attack=pool.attack) if pool.uses else None
    if picked and not (picked.attribute or pool.uses):
        # A stat block prints dice for a name, which is all that it has in place of a skill.
        check = member.check_named(picked.title)
    return pool_from(
        {
            **vars_of(pool, "attribute", "skill", "trained", "modifiers", "extra", *RULES),
            **member.caps,
            **(member.attribute_fields(pool.uses) if pool.uses else {}),
            **({"skill": training.rating if training else Rating()} if pool.trained else {}),
            **(member.check_fields(check) if check else {}),
            "conditions": member.condition_dice(pool.uses, attack=pool.attack),
            "luck": min(party.group_luck.get(member.id, 0), member.luck_to_spend),
        }
    )


def group_check(
    table: Table, party: Party, sheet: Adventurer, picked: NamedCheck | None, pool: Pool
) -> GroupCheck:
    present = members(table, party, sheet)
    pools = [member_pool(party, sheet, picked, pool, each) for each in present]
    return GroupCheck(
        pools=(*(each.size for each in pools), *party.pools)[:MOST_MEMBERS],
        luck=tuple(each.luck for each in pools) if any(each.luck for each in pools) else (),
        names=() if sheet.is_nobody else tuple(each.title for each in present),
        totals=party.totals,
        target=party.target,
        **vars_of(pool, "scale", "ties"),
    )
