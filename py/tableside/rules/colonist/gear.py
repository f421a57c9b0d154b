"""Weapons, armor and cover."""

from enum import StrEnum
from typing import NamedTuple

from tableside.rules.colonist.check import Check
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.tables import Skill
from tableside.rules.colonist.yields import Use


class Weapon(NamedTuple):
    """`band` is the range at which it has no Bane. A melee weapon has none (ruling 18)."""

    name: str
    damage: int
    band: str = ""
    piercing: int = 0
    blunt: bool = False

    @property
    def skill(self) -> Skill:
        return Skill.SHOOTING if self.band else Skill.MELEE

    def attack(self, check: Check) -> Check:
        """The check as an attack with this weapon."""
        return check.but(
            skill=self.skill,
            use=Use.ATTACK,
            weapon=self.damage,
            piercing=self.piercing,
            blunt=self.blunt,
        )


WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon("Fists", 2),
        Weapon("Knife", 3),
        Weapon("Club", 4, blunt=True),
        Weapon("Ikwa", 4),
        Weapon("Spear", 5),
        Weapon("Mace", 5, blunt=True),
        Weapon("Longsword", 6),
        Weapon("Monosword", 8, piercing=2),
        Weapon("Zeushammer", 8),
        Weapon("Short bow", 3, "close"),
        Weapon("Revolver", 4, "close"),
        Weapon("Minigun", 4, "medium"),
        Weapon("Great bow", 5, "medium"),
        Weapon("Assault rifle", 5, "medium"),
        Weapon("Pump shotgun", 6, "close"),
        Weapon("Bolt-action rifle", 6, "far"),
        Weapon("Frag grenade", 6, "close"),
        Weapon("Sniper rifle", 8, "far"),
        Weapon("Charge rifle", 8, "medium", piercing=1),
    )
}

ARMOR = {"Parka": 1, "Duster": 1, "Flak": 2, "Marine": 4, "Cataphract": 5}


class Cover(StrEnum):
    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"

    @property
    def banes(self) -> int:
        return {Cover.NONE: 0, Cover.LIGHT: 1, Cover.HEAVY: 2}[self]

    @property
    def lowered(self) -> "Cover":
        """What is left after an attack's Triumph."""
        return Cover.LIGHT if self is Cover.HEAVY else Cover.NONE

    def influences(self, check: Check) -> tuple[Influence, ...]:
        """Ruling 11: cover hinders only Shooting."""
        if self.banes and check.skill is Skill.SHOOTING:
            return (Influence(f"{self.title()} cover", -self.banes),)
        return ()
