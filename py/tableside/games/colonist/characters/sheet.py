"""A colonist's sheet, and what it brings to a check."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Self

from tableside.core.model.caches import cache_last
from tableside.core.model.characters import DEAD, HP, CalledDamage, Character, in_play
from tableside.core.model.conditions import Condition, End
from tableside.core.model.facts import BY_HAND, Counter, Fact, Move, Replay, Verb, Wording
from tableside.core.model.records import EMPTY, NAME, DictOf, FrozenDict, Nested, Record
from tableside.core.model.table import Table
from tableside.games.colonist.characters.conditions import (
    BLEEDING,
    CONCUSSION,
    CONDITIONS,
    HEART,
    STUNNED,
    effects_of,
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
from tableside.rules.colonist.panic import STRESS as STRESS_FIELD
from tableside.rules.fields import Choice, Flag, InputError, Integer, ListOf, Nullable

MOST_EFFECTS = 20
# The names of a sheet's counts.
STRESS, STRESS_GAINED = "stress", "stress_gained"
INSPIRATION, PANIC, COVER = "inspiration", "panic", "cover"
ACTED, ROUND, STUN_WAITS = "acted", "round", "stun_waits"
TENDED, MOURNED = "tended", "mourned"
BLEEDING_OUT = "Bleeding out"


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
    COUNTS = FrozenDict(
        {
            **Character.COUNTS,
            STRESS: Counter("Stress", high=STRESS_FIELD.high),
            STRESS_GAINED: Counter(
                "Stress gained in this scene", 0, STRESS_FIELD.high, Wording.QUIET
            ),
            INSPIRATION: Counter("Inspiration", high=999),
            PANIC: Counter("Panic Checks due", 0, 999, Wording.QUIET),
            COVER: Counter("Cover", 0, 2, Wording.QUIET),
            ACTED: Counter("Has acted", 0, 1, Wording.QUIET),
            ROUND: Counter("Rounds ended", 0, 9999, Wording.QUIET),
            STUN_WAITS: Counter("Stunned after acting", 0, 1, Wording.QUIET),
            TENDED: Counter("Tended while Downed", 0, 1, Wording.QUIET),
            MOURNED: Counter("Mourned", 0, 1, Wording.QUIET),
            **{name: each.counter for name, each in CONDITIONS.items()},
        }
    )
    OF_A_FIGHT = (COVER, ACTED, ROUND, STUN_WAITS)
    GUEST_COUNTS = (STRESS,)
    MOST_HP_FIELD = "own_hp"
    BLOW_OPTIONS = ("blunt", "triumph")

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
        """The Panic Checks that are due."""
        return self.value(PANIC)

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
        held = [name for name in self.ending(End.TENDED) for _ in range(self.conditions[name])]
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
        source, verb, name, amount, _ = fact
        if verb is Verb.HIT and amount and not replay.value(HP):
            replay.move(source, DEAD, 1)
        # A correction may have taken away the fall that was tended, or the death that was mourned.
        if (name == TENDED and replay.value(HP)) or (name == MOURNED and not replay.value(DEAD)):
            fact = fact._replace(amount=0)
        super().apply(replay, fact)
        if name == HP and replay.value(HP):
            replay.reset(TENDED)
        elif name == DEAD and not amount:
            replay.reset(MOURNED)
        elif name == ROUND and amount:
            _end_round(replay, source)
        elif name == STUNNED and amount > 0 and replay.value(ACTED):
            replay.move(source, STUN_WAITS, 1)
        elif name == STUNNED:
            replay.reset(STUN_WAITS)
        elif name == STRESS and verb is Verb.SET:
            replay.reset(STRESS_GAINED)
        elif name == STRESS and (amount > 0 or source == BY_HAND):
            # Relief leaves the scene's rise as it is, but lowering Stress by hand corrects it.
            replay.move(source, STRESS_GAINED, amount)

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
        cover = f"{tuple(Cover)[self.cover]} cover" if self.cover else ""
        armor = f"armor {self.armor}" if self.armor else ""
        return " · ".join(filter(None, (armor, "Tough" if self.is_tough else "", cover)))

    @property
    def protection_label(self) -> str:
        return " and ".join(
            filter(None, ("armor" if self.armor else "", "Tough" if self.is_tough else ""))
        )

    def damage_taken(self, damage: CalledDamage) -> int:
        armor, tough = self.armor, self.is_tough
        return Hit(damage.called, Tier.SUCCESS, armor, damage.piercing, damage.blunt, tough).damage

    def triumphed_over(self) -> list[Move]:
        return [Move(self.id, COVER, -1)] if self.cover else []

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
        return self.at_threshold and self.value(STRESS_GAINED) > 0

    def usual_check(self, skill: Skill, use: Use | None = None) -> Check:
        """A check of a skill with just this sheet's numbers and standing modifiers."""
        check = Check(skill=skill, use=use, concussed=CONCUSSION in self.conditions)
        lasting = {
            name: n for name, n in self.conditions.items() if CONDITIONS[name].end is not End.ROLL
        }
        standing = influences((*self.effects, *effects_of(lasting)), check)
        return check.updated({**self.numbers(check), "influences": standing})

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

    def remembering(self, check: Check, *names: str) -> Self:
        """Nobody's sheet with a check's `attribute` or `points` kept for its skill."""
        sheet = self
        if "attribute" in names and check.tested:
            sheet = sheet.but(attributes={**self.attributes, check.tested: check.attribute})
        if "attribute" in names and check.skill:
            sheet = sheet.but(rolled_with={**self.rolled_with, check.skill: check.attribute})
        if "points" in names and check.skill:
            sheet = sheet.but(skills={**self.skills, check.skill: check.points})
        return sheet

    def require_stress(self) -> None:
        if not self.stress:
            raise InputError(f"{self.title} has no Stress to relieve.")

    def require_room_for_an_effect(self) -> None:
        if len(self.effects) >= MOST_EFFECTS:
            raise InputError(f"{self.title} has {MOST_EFFECTS} modifiers. Remove one first.")


def _end_round(replay: Replay, source: str) -> None:
    """Ruling 16: bleeding stops at 0 HP. A stun ends once it has cost a turn."""
    if (bleeding := replay.value(BLEEDING)) and not replay.value(DEAD):
        replay.move(source, HP, -bleeding * CONDITIONS[BLEEDING].damage)
    if replay.value(STUNNED) and not replay.value(STUN_WAITS):
        replay.move(source, STUNNED, -1)
    replay.reset(ACTED, STUN_WAITS)


@cache_last
def everyone(table: Table) -> Sequence[Colonist]:
    """The cast of this game."""
    return [each for each in in_play(table, Colonist.GAME) if isinstance(each, Colonist)]


def colonists(table: Table) -> list[Colonist]:
    """Those in play who live, and are not enemies."""
    return [each for each in everyone(table) if not (each.enemy or each.is_dead)]
