"""What an attack does to its victim, and the words for it."""

from collections.abc import Iterable, Iterator

from tableside.core.model.characters import HP, CalledDamage
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Message
from tableside.core.play import harm
from tableside.games.colonist.characters.counts import COVER
from tableside.games.colonist.characters.effects import Effect, influences
from tableside.games.colonist.characters.sheet import CarriedWeapon, Colonist
from tableside.rules.colonist import Check, CheckResult, Skill
from tableside.rules.colonist.gear import Cover
from tableside.rules.colonist.influences import Influence
from tableside.rules.fields import Flag
from tableside.rules.words import percent

# A sheet counts its cover in steps, so that a roll can lower it and Undo can raise it again.
COVERS = tuple(Cover)
OUT_OF_RANGE_FLAG = Flag("Out of range")


def armed(check: Check, weapon: CarriedWeapon) -> Check:
    return check.but(weapon=weapon.damage, piercing=weapon.piercing, blunt=weapon.blunt)


def unarmed(check: Check) -> Check:
    return against(check.but(weapon=None, piercing=0, blunt=False), None)


def against(check: Check, victim: Colonist | None) -> Check:
    """The attack with its victim's armor, Tough and HP. A guest's own phone applies those."""
    if victim is None or victim.guest:
        return check.but(armor=0, tough=False, hp=None)
    return as_expected(check, victim)


def as_expected(check: Check, victim: Colonist) -> Check:
    """The attack for a forecast, in which a guest counts as they were last told."""
    return check.but(armor=victim.armor, tough=victim.is_tough, hp=victim.hp or None)


def all_influences(
    check: Check, effects: Iterable[Effect], cover: int, *, out_of_band: bool
) -> tuple[Influence, ...]:
    """Those of the roller's effects and, in an attack, of the victim's cover and the range."""
    own = influences(effects, check)
    if not check.is_attack:
        return own
    is_too_far = out_of_band and check.skill is Skill.SHOOTING
    return *own, *COVERS[cover].influences(check), *([Influence("Range", -1)] if is_too_far else ())


def moves(victim: Colonist, cover: int, result: CheckResult) -> Iterator[Move]:
    """A Triumph lowers only `cover` that was there when the attack was rolled."""
    if result.damage is not None:
        yield from victim.hit(result.damage)
        if result.injures and cover:
            yield Move(victim.id, COVER, -1)


def message(to: str, result: CheckResult) -> Iterator[Message]:
    """What the victim's phone needs, unless their armor or HP were typed into the check."""
    check, amount = result.check, result.damage_before_armor
    if amount is not None and not (check.armor or check.tough or check.hp):
        called = CalledDamage(
            called=amount, piercing=check.piercing, blunt=check.blunt, triumph=result.injures
        )
        yield harm.hit_message(to, called)


def heading(entry: Entry, check: Check) -> str:
    """Such as `Ada shoots Bo`. Empty where the card's usual heading says more."""
    if check.label or not (entry.who and (victim := entry.current.victim_name)):
        return ""
    return f"{entry.who} {'shoots' if check.skill is Skill.SHOOTING else 'strikes'} {victim}"


def aftermath(resolved: ResolvedEntry, result: CheckResult) -> Iterator[str]:
    check = result.check
    if not resolved.change(HP) and check.hp and result.damage is not None:
        yield f"{check.hp - result.damage} HP left" if check.hp > result.damage else "Downed"
    if (wound := resolved.change(HP)) and not wound.wanted:
        yield f"{wound.whose} stays at {wound.before} HP"
    yield harm.aftermath(resolved)
    if (cover := resolved.change(COVER)) and cover.amount:
        yield f"Their cover falls to {COVERS[cover.after]}"


def forecast_words(check: Check, victim: Colonist | None) -> str:
    """What to expect of an attack. It warns when a hit would kill."""
    words = f"{float(check.mean_damage()):.1f} damage on average"
    if (downs := check.chance_to_down()) is not None:
        words += f" · downs {percent(downs)}"
        if victim and victim.guest:
            # Hits that were told since have not moved this number.
            words += f" if still at {victim.hp} HP"
    if not victim:
        return words
    if victim.is_dead:
        return f"{victim.title} is dead"
    if victim.is_down and (kills := check.but(hp=1).chance_to_down()) is not None:
        return f"{victim.title} is Downed, so any damage kills: {percent(kills)}"
    ignores = " · Melee ignores cover" if victim.cover and check.skill is Skill.MELEE else ""
    return f"{victim.title}: {words}{ignores}"
