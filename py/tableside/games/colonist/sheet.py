"""A colonist's sheet, and what it brings to a check."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Self

from tableside.core.characters import Character, in_play
from tableside.core.counts import Change, Move
from tableside.core.records import EMPTY, NAME, Keyed, Nested, Record
from tableside.core.table import Table
from tableside.rules.colonist import Attribute, Check, Hit, Skill, Use, max_hp
from tableside.rules.colonist.check import (
    ARMOR,
    ATTRIBUTE,
    HP,
    PIERCING,
    POINTS,
    SKILL_MODIFIER,
    WEAPON,
)
from tableside.rules.colonist.influences import Influence
from tableside.rules.colonist.panic import BREAK_THRESHOLD, STRESS
from tableside.rules.fields import Choice, Flag, InputError, Many, Maybe, Whole

# The most that a player can add. The list holds more, so that a roll can always add its own.
MOST_EFFECTS = 20
COVER, STRESS_GAINED = "cover", "stress_gained"
SKILL = Choice("Skill", Skill)


class Once(StrEnum):
    EDGE = "edge"
    BANE = "bane"


class Effect(Record):
    """A trait or a condition or, with `once`, an Edge or a Bane that waits for the next roll."""

    name: str = NAME.default("")
    amount: int = Whole("Modifier", -10, 10).default(0)
    attribute: Attribute | None = Maybe(Choice("Attribute", Attribute)).default(None)
    skill: Skill | None = Maybe(SKILL).default(None)
    attacks: bool = Flag("On attacks").default(False)
    # Negative for Banes.
    edges: int = Whole("Edges", -2, 2).default(0)
    threshold: int = Whole("Change of threshold", -10, 10).default(0)
    tough: bool = Flag("Tough").default(False)
    once: Once | None = Maybe(Choice("Once", Once)).default(None)

    @property
    def title(self) -> str:
        return f"{self.once.title()} from {self.name}" if self.once else self.name or "Modifier"

    @property
    def influence(self) -> Influence:
        edges = {Once.EDGE: 1, Once.BANE: -1, None: self.edges}[self.once]
        return Influence(self.name or "modifier", edges, self.amount)

    def covers(self, check: Check) -> bool:
        if self.attacks and not check.may_be_attack:
            return False
        return self.attribute in (None, check.tested) and self.skill in (None, check.skill)


def influences(effects: Iterable[Effect], check: Check) -> tuple[Influence, ...]:
    covering = (effect.influence for effect in effects if effect.covers(check))
    return tuple(each for each in covering if each.edges or each.amount)


class CarriedWeapon(Record):
    name: str = NAME.default("")
    damage: int = Whole("Damage", WEAPON.low, WEAPON.high).default(4)
    ranged: bool = Flag("Ranged").default(False)
    piercing: int = PIERCING.default(0)
    blunt: bool = Flag("Blunt").default(False)

    @property
    def title(self) -> str:
        return self.name or "Weapon"

    @property
    def skill(self) -> Skill:
        return Skill.SHOOTING if self.ranged else Skill.MELEE


class Colonist(Character):
    KIND = "colonist"
    GAME = "check"
    COUNTS = (*Character.COUNTS, "stress", "inspiration", "panic", COVER, STRESS_GAINED)

    attributes: Mapping[Attribute, int] = Keyed(
        "Attributes", Choice("Attribute", Attribute), ATTRIBUTE
    ).default(EMPTY)
    skills: Mapping[Skill, int] = Keyed("Skills", SKILL, POINTS).default(EMPTY)
    stress: int = STRESS.default(0)
    threshold: int = Whole("Break threshold", 1, 30).default(BREAK_THRESHOLD)
    inspiration: int = Whole("Inspiration", 0, 999).default(0)
    panic: int = Whole("Panic Checks due", 0, 999).default(0)
    effects: tuple[Effect, ...] = Many("Effects", Nested("An effect", Effect), 60).default(())

    stress_gained: int = Whole("Stress gained in this scene", 0, STRESS.high).default(0)
    # The most HP, for a sheet whose Vigor does not give it.
    own_hp: int | None = Maybe(HP).default(None)
    armor: int = ARMOR.default(0)
    cover: int = Whole("Cover", 0, 2).default(0)
    weapons: tuple[CarriedWeapon, ...] = Many(
        "Weapons", Nested("A weapon", CarriedWeapon), 20
    ).default(())
    # Ruling 9: an enemy has skill modifiers as printed, and no points.
    enemy: bool = Flag("Enemy").default(False)
    modifiers: Mapping[Skill, int] = Keyed("Modifiers", SKILL, SKILL_MODIFIER).default(EMPTY)

    @property
    def is_enemy(self) -> bool:
        return self.enemy

    @property
    def most_hp(self) -> int | None:
        if self.is_nobody:
            return None
        return self.own_hp or max_hp(self.attributes.get(Attribute.VIGOR, 0))

    @property
    def is_tough(self) -> bool:
        return any(each.tough for each in self.effects)

    def damage_taken(self, called: int, piercing: int) -> int:
        return Hit(called, armor=self.armor, piercing=piercing, tough=self.is_tough).damage

    @classmethod
    def fate(cls, change: Change) -> str:
        if change.wanted >= 0 or change.before != -change.amount:
            return ""
        if change.before == 0:
            return f"{change.whose} was Downed already, so this kills"
        past = change.amount - change.wanted
        return f"Downed, with {past} damage past 0" if past else "Downed"

    def copy(self, key: str, name: str) -> Self:
        standing = [each for each in self.effects if not each.once]
        return super().copy(key, name).but(cover=0, effects=standing)

    @property
    def break_threshold(self) -> int:
        """The sheet's threshold, as traits move it."""
        return max(self.threshold + sum(each.threshold for each in self.effects), 1)

    @property
    def at_threshold(self) -> bool:
        return self.stress >= self.break_threshold

    @property
    def will_panic(self) -> bool:
        """Whether ending the scene now would call for a Panic Check."""
        return self.at_threshold and self.stress_gained > 0

    def stressed(self, amount: int) -> list[Move]:
        return [
            Move(self.id, "stress", amount),
            Move(self.id, STRESS_GAINED, amount, is_quiet=True),
        ]

    def set_by_hand(
        self, name: str, typed: object, reason: str = "it has been set by hand"
    ) -> Self:
        """Stress that is raised by hand has risen in this scene. Lowering it takes that back."""
        after = super().set_by_hand(name, typed, reason)
        gained = self.count(STRESS_GAINED).moved(after.stress - self.stress)
        return after.but(stress_gained=gained)

    def usual_check(self, skill: Skill, use: Use | None = None) -> Check:
        """A check of a skill with just this sheet's numbers and standing modifiers."""
        check = Check(skill=skill, use=use)
        standing = influences((each for each in self.effects if not each.once), check)
        return check.updated({**self.numbers(check), "influences": standing})

    def numbers(self, check: Check) -> dict[str, int]:
        """This sheet's attribute and points for a check. On nobody's sheet, a blank is unknown."""
        blank = None if self.is_nobody else 0
        numbers = {
            "attribute": self.attributes.get(check.tested, blank) if check.tested else blank,
            "points": self.skills.get(check.skill, blank) if check.skill else blank,
        }
        if self.enemy:
            numbers["skill_modifier"] = self.modifiers.get(check.skill, 0) if check.skill else 0
        return {name: number for name, number in numbers.items() if number is not None}

    def require_stress(self) -> None:
        if not self.stress:
            raise InputError(f"{self.title} has no Stress to relieve.")

    def require_room_for_an_effect(self) -> None:
        if len(self.effects) >= MOST_EFFECTS:
            raise InputError(f"{self.title} has {MOST_EFFECTS} modifiers. Remove one first.")


def colonists(table: Table) -> list[Colonist]:
    """Those in play who are not enemies."""
    playing = in_play(table, Colonist.GAME)
    return [each for each in playing if isinstance(each, Colonist) and not each.enemy]
