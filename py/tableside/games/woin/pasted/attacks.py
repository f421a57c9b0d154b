"""Reading one attack or weapon of a pasted sheet."""

import re
from typing import NamedTuple

from tableside.games.woin.pasted import patterns
from tableside.games.woin.pasted.patterns import (
    BRACKETS,
    CAPITAL,
    END_OF_ITEM,
    Section,
    any_case,
    without_match,
)
from tableside.games.woin.pasted.stats import DICE, SEPARATOR
from tableside.rules.woin import Damage, Defense, Gear
from tableside.rules.woin.damage import DAMAGE
from tableside.rules.woin.inputs import DiceCount

_MOST_WORDS = 5
_DEFENSES = "melee|ranged|mental|vital"
_AGAINST = r"(?:vs\.?|versus|against) "
_NAME = (
    rf"(?P<name>(?!(?:the|an?|it|you) )(?=[^\W_])(?:(?!\d {CAPITAL})[^,;:.()]){{1,50}}?)"
    r"(?P<aside> \([^()\d]{1,20}\))?;?"
)
# An attack with a printed pool, such as `Bite 6d6 melee (2d6 damage)`.
_ATTACK = any_case(
    rf"(?:(?P<prefix>{_DEFENSES})(?: attack)?: ){{0,2}}{_NAME}{SEPARATOR}"
    rf"(?:(?:melee|ranged);? )?(?:attack:? )?(?<!\w)(?<!\d )(?P<dice>{DICE})(?: attack| to hit)?"
    rf"(?P<against> (?:{_AGAINST})?(?:{_DEFENSES})(?: defen[sc]e| attack)?+(?!:? ?\d))?+"
    rf"(?P<effect> ?{BRACKETS}|(?:[,;]| /)? (?:damage:? )?{DICE}[^().]{{0,60}}(?=\.?$))?+"
    + END_OF_ITEM
)
# A weapon with damage alone, such as `rifle (3d6 ballistic)`.
_WEAPON = any_case(
    rf"(?P<prefix>){_NAME}{SEPARATOR}(?P<dice>)(?P<against>)(?<!\w)(?<!\d )"
    rf"(?P<effect>(?=\([^()]*{DICE}){BRACKETS}|(?:damage:? )?{DICE}[^(),;.]{{0,30}}){END_OF_ITEM}"
)
_DAMAGE_WORDS = (
    r"damage|dmg|acid|ballistic|blunt|cold|crushing|electric|fire|force|heat|holy|ion|necrotic"
    r"|piercing|poison|psychic|radiation|slashing|sonic"
)
_SUM = rf"(?P<damage>{DICE}(?: ?[+−–-] ?(?:{DICE}|\d{{1,4}}\b))*+)(?: damage)?"
# Dice are damage if they come first, follow the word, or start a clause that names a damage type.
_DAMAGE = any_case(
    rf"(?:^[ ,;(/]*|\b(?:damage|dmg):? |[,;] (?={DICE}[^,;]{{0,30}}\b(?:{_DAMAGE_WORDS}))){_SUM}"
)
_NAMED_DEFENSE = any_case(
    rf"(?:^ \(?|[(,] ?|{_AGAINST})(?P<defense>{_DEFENSES})(?: defen[sc]e| attack)?(?=$|[,)])"
)
QUALITY = any_case(
    r"\b(?:(?P<high>high[ -]quality|hq)"
    r"|(?P<other>improvised|exceptional|mastercraft|artisanal|legendary))"
)


class Attack(NamedTuple):
    name: str
    # None for a weapon, whose pool comes from an attribute, a skill and its quality.
    dice: int | None
    damage: Damage | None
    # None if the text does not say.
    defense: Defense | None = None
    quality: Gear = Gear.STANDARD


def starts_with_one(line: str) -> bool:
    return bool(_ATTACK.match(line))


def match(text: str, section: Section, *, is_monster: bool) -> re.Match[str] | None:
    """The attack that the text starts with, unless it may be a stat, a skill or a sentence."""
    found = _ATTACK.match(text)
    if not found or (section is Section.GEAR and not found["effect"]):
        found = _WEAPON.match(text)
    if not found or not _is_name(found["name"]) or patterns.OTHER.match(text):
        return None
    effect = found["effect"] or ""
    if re.search(r"(?i)\b(?:heal(?!th)|soak)", effect.partition(";")[0]):
        return None
    if not (found["dice"] or _DAMAGE.search(effect)):
        return None
    if "damage" in effect.lower() or section is Section.ATTACKS:
        return None if re.match(r"(?i)init|perception|health", found["name"]) else found
    if patterns.STAT.match(found[0]) or section in (Section.SKILLS, Section.PROSE):
        return None
    if not found["dice"]:
        return found if section is Section.GEAR else None
    return found if effect or is_monster or found["prefix"] or found["against"] else None


def _is_name(name: str) -> bool:
    is_prose = len(name.split()) > _MOST_WORDS or patterns.is_sentence(f"{name} ")
    return not (is_prose or patterns.VALUE_IN_NAME.search(name))


def read(found: re.Match[str]) -> tuple[Attack, str]:
    """The attack of a `match`, and the words in it that no field has taken.

    Raises InputError if its dice cannot be thrown.
    """
    damage = _DAMAGE.search(effect := found["effect"] or "")
    parts = [found["against"] or "", found["aside"] or "", without_match(effect, damage)]
    defense = None
    for at, part in enumerate(parts):
        # What follows a semicolon is a further effect, which may meet another defense.
        if not defense and (named := _NAMED_DEFENSE.search(part.partition(";")[0])):
            defense, parts[at] = Defense(named["defense"].lower()), without_match(part, named)
    attack = Attack(
        name=found["name"].strip(" -–—"),
        dice=DiceCount("Attack dice").read(found["dice"]) if found["dice"] else None,
        damage=DAMAGE.read(damage["damage"]) if damage else None,
        defense=defense or _implied_defense(found),
        # A printed pool has its weapon's quality in it already.
        quality=Gear.STANDARD if found["dice"] else _quality(found[0]),
    )
    return attack, " ".join(parts).strip(" ,;()")


def _implied_defense(found: re.Match[str]) -> Defense | None:
    if re.search(r"(?i)\b(?:psychic|psionics?|psi|mental)\b", found[0].partition(";")[0]):
        return Defense.MENTAL
    if found["prefix"]:
        return Defense(found["prefix"].lower())
    is_melee = bool(re.search(r"(?i)\bmelee\b", found[0]))
    is_ranged = bool(re.search(r"(?i)\branged\b|\brange(?: increment)?:? \d", found[0]))
    if is_melee == is_ranged:
        return None
    return Defense.MELEE if is_melee else Defense.RANGED


def _quality(weapon: str) -> Gear:
    if not (found := QUALITY.search(weapon)):
        return Gear.STANDARD
    return Gear.HIGH if found["high"] else Gear(found["other"].lower())
