"""The sheet that a text comes to, with a proposal wherever a fight needs more than it says."""

import re

from tableside.core.model.records import new_id
from tableside.games.woin.characters.items import NamedCheck, Skill
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pasted.reader import Attack, SheetText
from tableside.rules.woin import Attribute, Defense, Rating, inputs
from tableside.rules.woin.tables import POWERS, STARTING_GRADE, cap_for

_SHOOTS = re.compile(
    r"(?i)(?:pistol|rifle|gun|bow|blaster|laser|phaser|carbine|revolver|musket|sling|cannon)s?\b"
)
# A weapon uses whichever of these the sheet has most of.
_ATTRIBUTES = {
    Defense.MELEE: (Attribute.STR, Attribute.AGI),
    Defense.RANGED: (Attribute.AGI,),
    Defense.MENTAL: POWERS,
}


def sheet_of(read: SheetText) -> Adventurer:
    sheet = Adventurer(
        id=new_id(),
        name=read.name,
        monster=read.monster,
        grade=read.grade or _grade_for(read.cap),
        cap=read.cap,
        attributes=dict(read.attributes),
        skills=tuple(Skill(id=new_id(), name=name, rating=it) for name, it in read.skills),
        health=read.health,
        soak=read.soak or 0,
        defenses=dict(read.defenses),
        immune_defenses=read.immune_defenses,
        vulnerable_to=read.vulnerable_to,
        immune_to=read.immune_to,
        notes=read.notes,
    )
    checks = [check_of(each, sheet) for each in read.attacks]
    if read.initiative:
        checks.append(_printed("Initiative", read.initiative).but(initiative=True))
    if read.perception:
        checks.append(_printed("Perception", read.perception))
    return sheet.but(checks=checks)


def check_of(attack: Attack, sheet: Adventurer) -> NamedCheck:
    defense = attack.defense or (Defense.RANGED if _SHOOTS.search(attack.name) else Defense.MELEE)
    check = _printed(attack.name, attack.dice) if attack.dice else _wielded(attack, defense, sheet)
    return check.but(attack=True, damage=attack.damage, defense=defense)


def _printed(name: str, dice: int) -> NamedCheck:
    return NamedCheck(id=new_id(), name=name, dice=dice, cap="none")


def _wielded(weapon: Attack, defense: Defense, sheet: Adventurer) -> NamedCheck:
    attribute = max(_ATTRIBUTES[defense], key=lambda it: sheet.attributes.get(it, Rating()).dice)
    skills = (each.id for each in sheet.skills if _is_for(each.name, weapon.name))
    return NamedCheck(id=new_id(), name=weapon.name, attribute=attribute, skill=next(skills, ""))


def _is_for(skill: str, weapon: str) -> bool:
    """`pistols` is for a `Slugger pistol`, `bows` for a `Longbow`, and `knives` for a `Knife`."""
    stem = re.sub(r"ves$", "fe", skill.casefold()).removesuffix("s")
    return bool(stem and re.search(rf"{re.escape(stem)}s?\b", weapon.casefold()))


def _grade_for(cap: int | None) -> int:
    """The lowest grade that has the printed cap, or else a new character's."""
    grades = range(STARTING_GRADE, inputs.GRADE.high + 1)
    return next((grade for grade in grades if cap_for(grade) == cap), STARTING_GRADE)
