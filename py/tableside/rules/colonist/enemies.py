"""The book's enemies."""

from typing import NamedTuple

from tableside.rules.colonist.check import Check
from tableside.rules.colonist.damage import max_hp
from tableside.rules.colonist.gear import WEAPONS, Weapon
from tableside.rules.colonist.tables import Attribute, Skill


class Enemy(NamedTuple):
    """`melee` and `shooting` are skill modifiers as printed, not points."""

    name: str
    vigor: int
    dexterity: int
    mind: int
    spirit: int
    armor: int
    melee: int
    shooting: int
    weapons: tuple[Weapon, ...]
    note: str = ""

    @property
    def hp(self) -> int:
        return max_hp(self.vigor)

    @property
    def attributes(self) -> dict[Attribute, int]:
        return {attribute: getattr(self, attribute) for attribute in Attribute}

    @property
    def skills(self) -> dict[Skill, int]:
        modifiers = {Skill.MELEE: self.melee, Skill.SHOOTING: self.shooting}
        return {skill: modifier for skill, modifier in modifiers.items() if modifier}

    def attack(self, weapon: Weapon) -> Check:
        """Ruling 9: an enemy adds its attribute, as a colonist does."""
        attribute = self.attributes[weapon.skill.attribute]
        modifier = self.skills.get(weapon.skill, 0)
        return weapon.attack(Check(enemy=True, attribute=attribute, skill_modifier=modifier))


def _carried(*names: str) -> tuple[Weapon, ...]:
    return tuple(WEAPONS[name] for name in names)


def _natural(damage: int, band: str = "") -> tuple[Weapon, ...]:
    return (Weapon("Ranged attack" if band else "Melee attack", damage, band),)


ENEMIES = {
    enemy.name: enemy
    for enemy in (
        Enemy("Tribal Warrior", 2, 1, 0, 1, 0, 1, 1, _carried("Ikwa", "Short bow")),
        Enemy("Pirate Gunner", 2, 2, 1, 1, 3, 0, 2, _carried("Revolver", "Bolt-action rifle")),
        Enemy("Elite Mercenary", 4, 3, 2, 2, 6, 3, 4, _carried("Charge rifle")),
        Enemy("Muffalo", 4, 0, 0, 1, 2, 0, 0, _natural(4)),
        Enemy("Warg", 3, 2, 1, 0, 1, 2, 0, _natural(6)),
        Enemy("Boomalope", 2, 0, 0, 0, 0, 0, 0, _natural(2), "Deals 3d10 fire when it dies."),
        Enemy("Thrumbo", 8, 2, 2, 4, 6, 5, 0, _natural(10)),
        Enemy("Megascarab", 1, 2, 0, 0, 1, 1, 0, _natural(3)),
        Enemy("Spelopede", 3, 1, 0, 0, 2, 2, 0, _natural(5)),
        Enemy("Megaspider", 5, 1, 1, 0, 4, 4, 0, _natural(8)),
        Enemy("Lancer", 3, 4, 3, 0, 2, 0, 4, _natural(12, "far")),
        Enemy("Scyther", 4, 4, 0, 0, 3, 4, 0, _natural(8)),
        Enemy("Centipede", 6, 1, 1, 0, 6, 0, 2, _natural(6, "medium")),
    )
}
