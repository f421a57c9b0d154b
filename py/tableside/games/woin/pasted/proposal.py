"""The sheet that a text comes to, with a proposal wherever a fight needs more than it says."""

import re

from tableside.games.woin.characters.items import NamedCheck, Skill
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pasted.attacks import Attack
from tableside.games.woin.pasted.reader import SheetText
from tableside.rules.woin import Attribute, Defense, Rating, inputs
from tableside.rules.woin.tables import POWERS, STARTING_GRADE, cap_for

_SHOOTS = re.compile(
    r"(?i)(?:pistol|rifle|gun|bow|blaster|laser|phaser|carbine|revolver|musket|sling|cannon)s?\b"
)
# A weapon uses whichever of these the sheet has most of.
_ATTRIBUTES = {Defense.RANGED: (Attribute.AGI,), Defense.MENTAL: POWERS}
_IN_MELEE = (Attribute.STR, Attribute.AGI)


def sheet_of(key: str, read: SheetText) -> Adventurer:
    """The proposed sheet, whose checks start with the attacks that were read, in their order.

    Skills and checks are numbered, so that they keep their ids when the text is read again.
    """
    # Only a stat block prints an attack's pool and leaves out the attributes.
    is_bare_block = not read.attributes and any(each.dice and each.damage for each in read.attacks)
    sheet = Adventurer(
        id=key,
        name=read.name,
        monster=read.monster or (is_bare_block and not read.grade),
        grade=read.grade or _grade_for(read.cap),
        cap=read.cap,
        attributes=dict(read.attributes),
        skills=tuple(
            Skill(id=f"pasted-skill{at}", name=name, rating=rating)
            for at, (name, rating) in enumerate(read.skills)
        ),
        health=read.health,
        soak=read.soak or 0,
        defenses=dict(read.defenses),
        immune_defenses=read.immune_defenses,
        vulnerable_to=read.vulnerable_to,
        immune_to=read.immune_to,
        notes=read.notes,
    )
    checks = [_attack(f"attack{at}", each, sheet) for at, each in enumerate(read.attacks)]
    if read.initiative:
        checks.append(_printed("initiative", "Initiative", read.initiative).but(initiative=True))
    if read.perception:
        checks.append(_printed("perception", "Perception", read.perception))
    return sheet.but(checks=checks)


def _attack(key: str, attack: Attack, sheet: Adventurer) -> NamedCheck:
    defense = attack.defense or (Defense.RANGED if _SHOOTS.search(attack.name) else Defense.MELEE)
    check = NamedCheck(
        id=f"pasted-{key}", name=attack.name, attack=True, damage=attack.damage, defense=defense
    )
    if attack.dice:
        return check.but(dice=attack.dice, cap="none")
    usable = _ATTRIBUTES.get(defense, _IN_MELEE)
    return check.but(
        attribute=max(usable, key=lambda it: sheet.attributes.get(it, Rating()).dice),
        skill=next((each.id for each in sheet.skills if _is_for(each.name, attack.name)), ""),
        gear=attack.quality,
    )


def _printed(key: str, name: str, dice: int) -> NamedCheck:
    return NamedCheck(id=f"pasted-{key}", name=name, dice=dice, cap="none")


def _is_for(skill: str, weapon: str) -> bool:
    """`pistols` is for a `Slugger pistol`, `bows` for a `Longbow`, and `knives` for a `Knife`."""
    stem = re.sub(r"ves$", "fe", skill.casefold()).removesuffix("s")
    return bool(stem and re.search(rf"{re.escape(stem)}s?\b", weapon.casefold()))


def _grade_for(cap: int | None) -> int:
    """The lowest grade that has the printed cap, or else a new character's."""
    grades = range(STARTING_GRADE, inputs.GRADE.high + 1)
    return next((grade for grade in grades if cap_for(grade) == cap), STARTING_GRADE)
