"""What an attack does to its victim, and the words for it."""

from collections.abc import Iterator

from tableside.core import harm
from tableside.core.characters import HP, Character
from tableside.core.facts import Move
from tableside.core.ledger import Account
from tableside.core.log import VICTIM
from tableside.games.colonist.sheet import COVER, CarriedWeapon, Colonist
from tableside.rules.colonist import Check, CheckResult
from tableside.rules.colonist.gear import Cover
from tableside.rules.words import percent

# A sheet counts its cover in steps, so that a roll can lower it and Undo can raise it again.
COVERS = tuple(Cover)


def armed(check: Check, weapon: CarriedWeapon) -> Check:
    return check.but(weapon=weapon.damage, piercing=weapon.piercing, blunt=weapon.blunt)


def unarmed(check: Check) -> Check:
    return against(check.but(weapon=None, piercing=0, blunt=False), None)


def against(check: Check, victim: Colonist | None) -> Check:
    """The attack with all that its victim wears and is, apart from their cover."""
    if victim is None:
        return check.but(armor=0, tough=False, hp=None)
    return check.but(armor=victim.armor, tough=victim.is_tough, hp=victim.hp or None)


def moves(victim: Colonist, cover: int, result: CheckResult) -> Iterator[Move]:
    """A Triumph lowers only `cover` that was there when the attack was rolled."""
    if result.damage is not None:
        yield from victim.hit(result.damage)
        if result.injures and cover:
            yield Move(victim.id, COVER, -1)


def aftermath(account: Account, result: CheckResult) -> Iterator[str]:
    check, has_victim = result.check, VICTIM in account.entry.targets
    if not has_victim and not (check.armor or check.tough or check.hp):
        yield f"Call out {result.damage_before_armor}, before armor"
        if check.piercing:
            yield f"piercing {check.piercing}"
        if check.blunt:
            yield "blunt: 1 more against armor"
    elif not has_victim and check.hp and result.damage is not None:
        yield f"{check.hp - result.damage} HP left" if check.hp > result.damage else "Downed"
    if (wound := account.change(HP)) and not wound.wanted:
        yield f"{wound.whose} stays at {wound.before} HP"
    yield harm.aftermath(account)
    if (cover := account.change(COVER)) and cover.amount:
        yield f"cover falls to {COVERS[cover.after]}"


def prospect(check: Check, victim: Character | None) -> str:
    """What to expect of an attack. It names the victim, for whom the row has too little room."""
    words = f"{float(check.mean_damage()):.1f} damage on average"
    if (downs := check.chance_to_down()) is not None:
        words += f" · downs {percent(downs)}"
    if victim:
        return f"{victim.title}{' is Downed' if victim.is_down else ''}: {words}"
    return words
