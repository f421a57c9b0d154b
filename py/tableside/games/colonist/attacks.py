"""What an attack does to its victim, and the words for it."""

from collections.abc import Iterator, Mapping

from tableside.core.characters import HP, Character
from tableside.core.counts import Move
from tableside.core.log import VICTIM, Entry
from tableside.core.table import Table
from tableside.games.colonist.sheet import COVER, CarriedWeapon, Colonist
from tableside.rules.colonist import Check, CheckResult
from tableside.rules.colonist.gear import Cover
from tableside.rules.words import percent

# A sheet counts its cover in steps, so that a roll can lower it and Undo can raise it again.
COVERS = tuple(Cover)


def armed(check: Check, weapon: CarriedWeapon, victim: Colonist | None) -> Check:
    """The check with a weapon's numbers, and with all that protects its victim."""
    check = check.but(weapon=weapon.damage, piercing=weapon.piercing, blunt=weapon.blunt)
    return against(check, victim) if victim else check


def against(check: Check, victim: Colonist) -> Check:
    return check.but(
        armor=victim.armor,
        tough=victim.is_tough,
        hp=victim.hp or None,
        influences=(*check.influences, *COVERS[victim.cover].influences(check)),
    )


def targets(victim: Colonist) -> dict[str, str]:
    """A Triumph lowers only cover that was there when the attack was rolled."""
    return {VICTIM: victim.id, COVER: victim.id} if victim.cover else {VICTIM: victim.id}


def moves(table: Table, roles: Mapping[str, str], result: CheckResult) -> Iterator[Move]:
    victim = table.find(roles.get(VICTIM, ""), Colonist)
    if victim and result.damage is not None:
        yield from victim.harmed(result.damage)
        if result.injures and COVER in roles:
            yield Move(victim.id, COVER, -1, is_quiet=True)


def aftermath(entry: Entry, result: CheckResult) -> Iterator[str]:
    check = result.check
    if VICTIM not in entry.targets and not (check.armor or check.tough or check.hp):
        yield f"Call out {result.damage_before_armor}, before armor"
        if check.piercing:
            yield f"piercing {check.piercing}"
        if check.blunt:
            yield "blunt: 1 more against armor"
    elif VICTIM not in entry.targets and check.hp and result.damage is not None:
        yield f"{check.hp - result.damage} HP left" if check.hp > result.damage else "Downed"
    for change in entry.changes:
        if change.count == HP and not change.wanted:
            yield f"{change.whose} stays at {change.before} HP"
        elif change.count == HP:
            yield Colonist.fate(change)
        elif change.count == COVER and change.amount and change.before:
            yield f"cover falls to {COVERS[change.before].lowered}"


def prospect(check: Check, victim: Character | None) -> str:
    """What to expect of an attack. It names the victim, for whom the row has too little room."""
    words = f"{float(check.mean_damage()):.1f} damage on average"
    if (downs := check.chance_to_down()) is not None:
        words += f" · downs {percent(downs)}"
    if victim:
        return f"{victim.title}{' is Downed' if victim.is_down else ''}: {words}"
    return words
