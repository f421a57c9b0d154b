"""The sheet of a colonist or an enemy, and which of them are in play."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Self

from tableside.core.model.caches import cache_last
from tableside.core.model.casts import in_play
from tableside.core.model.characters import CalledDamage, Character
from tableside.core.model.conditions import Condition, End
from tableside.core.model.encounters import STARTED, Encounter
from tableside.core.model.facts import Fact, Move, Replay, Verb
from tableside.core.model.records import EMPTY, NAME, DictOf, Nested, Record
from tableside.core.model.table import Table
from tableside.games.colonist.characters import counts
from tableside.games.colonist.characters.conditions import CONCUSSION, CONDITIONS, HEART, effects_of
from tableside.games.colonist.characters.counts import (
    ACTED,
    BLEEDING_OUT,
    COVER,
    INSPIRATION,
    MOURNED,
    PANIC,
    STRESS,
    STUN_WAITS,
    TENDED,
)
from tableside.games.colonist.characters.effects import SKILL, Effect, influences
from tableside.rules.colonist import Attribute, Check, Hit, Skill, Tier, Use, max_hp
from tableside.rules.colonist.check import (
    ARMOR,
    ATTRIBUTE,
    PIERCING,
    POINTS,
    SKILL_MODIFIER,
    WEAPON,
)
from tableside.rules.colonist.check import HP as HP_FIELD
from tableside.rules.colonist.fights import hours_to_bleed_out
from tableside.rules.colonist.gear import WEAPONS, Cover
from tableside.rules.colonist.panic import BREAK_THRESHOLD
from tableside.rules.fields import Choice, Flag, InputError, Integer, ListOf, Nullable

MOST_EFFECTS = 20


class Band(StrEnum):
    """The range at which a ranged weapon has no Bane."""

    CLOSE = "close"
    MEDIUM = "medium"
    FAR = "far"


class CarriedWeapon(Record):
    name: str = NAME.default("")
    damage: int = Integer("Damage", WEAPON.low, WEAPON.high).default(4)
    ranged: bool = Flag("Ranged").default(False)
    piercing: int = PIERCING.default(0)
    blunt: bool = Flag("Blunt").default(False)
    band: Band | None = Nullable(Choice("Range", Band)).default(None)

    @property
    def title(self) -> str:
        return self.name or "Weapon"

    @property
    def skill(self) -> Skill:
        return Skill.SHOOTING if self.ranged else Skill.MELEE


# Ruling 18: Melee with no weapon.
FISTS = CarriedWeapon(name="Fists", damage=WEAPONS["Fists"].damage)


class Colonist(Character):
    KIND = "colonist"
    GAME = "check"
    COUNTS = counts.COUNTS
    FIGHT_COUNTS = (COVER, ACTED, STUN_WAITS)
    GUEST_COUNTS = (STRESS,)
    MOST_HP_FIELD = "own_hp"
    HIT_OPTIONS = ("blunt", "triumph")

    attributes: Mapping[Attribute, int] = DictOf(
        "Attributes", Choice("Attribute", Attribute), ATTRIBUTE
    ).default(EMPTY)
    skills: Mapping[Skill, int] = DictOf("Skills", SKILL, POINTS).default(EMPTY)
    threshold: int = Integer("Break threshold", 1, 30).default(BREAK_THRESHOLD)
    effects: tuple[Effect, ...] = ListOf("Effects", Nested("An effect", Effect), 60).default(())

    # The most HP, for a sheet whose Vigor does not give it.
    own_hp: int | None = Nullable(HP_FIELD).default(None)
    armor: int = ARMOR.default(0)
    weapons: tuple[CarriedWeapon, ...] = ListOf(
        "Weapons", Nested("A weapon", CarriedWeapon), 20
    ).default(())
    # Ruling 9: an enemy has skill modifiers as printed, and no points.
    enemy: bool = Flag("Enemy").default(False)
    modifiers: Mapping[Skill, int] = DictOf("Modifiers", SKILL, SKILL_MODIFIER).default(EMPTY)
    # On nobody's sheet, which may stand for several people: the attribute last used for each skill.
    rolled_with: Mapping[Skill, int] = DictOf("Rolled with", SKILL, ATTRIBUTE).default(EMPTY)

    @property
    def stress(self) -> int:
        return self.value(STRESS)

    @property
    def inspiration(self) -> int:
        return self.value(INSPIRATION)

    @property
    def panic(self) -> int:
        """The Panic Checks that are due. The Downed make none."""
        return 0 if self.state else self.value(PANIC)

    @property
    def cover(self) -> int:
        return self.value(COVER)

    @property
    def has_acted(self) -> bool:
        return bool(self.value(ACTED))

    @property
    def is_unmourned(self) -> bool:
        return self.is_dead and not (self.enemy or self.value(MOURNED))

    @property
    def known_conditions(self) -> Mapping[str, Condition]:
        return CONDITIONS

    @property
    def wounds(self) -> list[str]:
        """What Medical can tend, the most pressing first."""
        if self.is_dead:
            return []
        held = [
            name for name in self.conditions_until(End.TENDED) for _ in range(self.conditions[name])
        ]
        return [BLEEDING_OUT, *held] if self.is_bleeding_out else held

    @property
    def is_bleeding_out(self) -> bool:
        return self.is_down and not (self.is_dead or self.value(TENDED))

    @property
    def hours_to_live(self) -> float:
        """How long bleeding out takes."""
        vigor = self.attributes.get(Attribute.VIGOR, 0)
        return hours_to_bleed_out(vigor, has_heart_injury=HEART in self.conditions)

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        return *self.effects, *effects_of(self.conditions)

    def apply(self, replay: Replay, fact: Fact) -> None:
        fact = counts.adjusted(replay, fact)
        super().apply(replay, fact)
        counts.follow(replay, fact)

    def end_move(self, what: str) -> Move:
        """Its amount is the break threshold, so that a later trait changes no earlier scene."""
        return Move(self.id, what, 0 if self.guest else self.break_threshold, Verb.ENDED)

    def accepts(self, move: Move) -> bool:
        return move.name == MOURNED or super().accepts(move)

    @property
    def is_enemy(self) -> bool:
        return self.enemy

    @property
    def most_hp(self) -> int | None:
        if self.is_nobody or self.guest:
            return self.own_hp
        return self.own_hp or max_hp(self.attributes.get(Attribute.VIGOR, 0))

    @property
    def guest_fields(self) -> Mapping[str, object]:
        tough = [each for each in self.effects if each.tough]
        return {**super().guest_fields, "armor": self.armor, "effects": tough}

    @property
    def is_tough(self) -> bool:
        return any(each.tough for each in self.effects)

    @property
    def protection(self) -> str:
        armor = f"armor {self.armor}" if self.armor else ""
        tough = "Tough" if self.is_tough else ""
        return " · ".join(filter(None, (armor, tough, cover_in_words(self))))

    @property
    def protection_label(self) -> str:
        return " and ".join(
            filter(None, ("armor" if self.armor else "", "Tough" if self.is_tough else ""))
        )

    def damage_taken(self, damage: CalledDamage) -> int:
        armor, tough = self.armor, self.is_tough
        return Hit(damage.called, Tier.SUCCESS, armor, damage.piercing, damage.blunt, tough).damage

    def triumph_moves(self) -> list[Move]:
        # The replay finds what cover there was at the hit, so a Fix lowers it as the hit did.
        return [Move(self.id, COVER, -1)]

    @property
    def state_label(self) -> str:
        return "Downed" if self.is_down and not self.is_dead else super().state_label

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
        return not self.state and counts.scene_calls_for_panic(self.value, self.break_threshold)

    def usual_check(self, skill: Skill, use: Use | None = None) -> Check:
        """A check with this sheet's numbers and lasting modifiers, and no Edge that waits."""
        check = Check(skill=skill, use=use, concussed=CONCUSSION in self.conditions)
        lasting = {
            name: n for name, n in self.conditions.items() if CONDITIONS[name].end is not End.ROLL
        }
        standing = influences((*self.effects, *effects_of(lasting)), check)
        return check.updated({**self.numbers(check), "influences": standing})

    def modifier(self, skill: Skill) -> int:
        """What this sheet adds to a check of a skill, apart from Edges and Banes."""
        check = self.usual_check(skill)
        return check.modifier - check.net_edge.bonus

    def numbers(self, check: Check) -> dict[str, int]:
        """This sheet's attribute and points for a check. On nobody's sheet, a blank is unknown."""
        blank = None if self.is_nobody else 0
        numbers = {
            "attribute": self.attributes.get(check.tested, blank) if check.tested else blank,
            "points": self.skills.get(check.skill, blank) if check.skill else blank,
        }
        if check.skill and check.skill in self.rolled_with:
            numbers["attribute"] = self.rolled_with[check.skill]
        if self.enemy:
            numbers["skill_modifier"] = self.modifiers.get(check.skill, 0) if check.skill else 0
        return {name: number for name, number in numbers.items() if number is not None}

    def with_numbers_of(self, check: Check, *names: str) -> Self:
        """For a player with no character: remember a check's `attribute` or `points`."""
        sheet = self
        if "attribute" in names and check.tested:
            sheet = sheet.but(attributes={**self.attributes, check.tested: check.attribute})
        if "attribute" in names and check.skill:
            sheet = sheet.but(rolled_with={**self.rolled_with, check.skill: check.attribute})
        if "points" in names and check.skill:
            sheet = sheet.but(skills={**self.skills, check.skill: check.points})
        return sheet

    def require_room_for_an_effect(self) -> None:
        if len(self.effects) >= MOST_EFFECTS:
            raise InputError(f"{self.title} has {MOST_EFFECTS} modifiers. Remove one first.")


def cover_in_words(sheet: Character) -> str:
    return f"{tuple(Cover)[steps]} cover" if (steps := sheet.value(COVER)) else ""


@cache_last
def everyone(table: Table) -> Sequence[Colonist]:
    """The colonists and enemies who are in play."""
    return [each for each in in_play(table, Colonist.GAME) if isinstance(each, Colonist)]


def colonists(table: Table) -> list[Colonist]:
    """Those in play who live, and are not enemies."""
    return [each for each in everyone(table) if not (each.enemy or each.is_dead)]


@cache_last
def runs_fight(table: Table) -> bool:
    """Whether this phone keeps the turns: it has an enemy, or its board rolled initiative."""
    has_enemy = any(each.enemy for each in everyone(table))
    return has_enemy or Encounter.of(table, Colonist.GAME).is_set(STARTED)
