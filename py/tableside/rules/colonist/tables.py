"""The tables of the Colonist game."""

from enum import StrEnum
from typing import NamedTuple


class Tier(StrEnum):
    STRUGGLE = "struggle"
    SUCCESS = "success"
    TRIUMPH = "triumph"


TIERS = tuple(Tier)
SUCCESS_FROM = 12
TRIUMPH_FROM = 17

MEANINGS = {
    Tier.STRUGGLE: "You get there, but it costs time, supplies or safety.",
    Tier.SUCCESS: "You get there cleanly.",
    Tier.TRIUMPH: "You get there, and gain something more.",
}
ANIMAL_RESISTS = "The animal resists and may leave. A predator can turn manhunter."


def tier_of(total: int, shift: int = 0) -> Tier:
    """Ruling 1: a shift stops at Struggle and at Triumph."""
    rank = (total >= SUCCESS_FROM) + (total >= TRIUMPH_FROM) + shift
    return TIERS[min(max(rank, 0), len(TIERS) - 1)]


MOST_POINTS = 30
POINTS_PER_BAND = 10


def skill_modifier(points: int) -> int:
    return points // POINTS_PER_BAND


class Attribute(StrEnum):
    DEXTERITY = "dexterity"
    VIGOR = "vigor"
    MIND = "mind"
    SPIRIT = "spirit"


class Skill(StrEnum):
    SHOOTING = "shooting"
    COOKING = "cooking"
    CRAFTING = "crafting"
    MELEE = "melee"
    CONSTRUCTION = "construction"
    MINING = "mining"
    PLANTS = "plants"
    MEDICAL = "medical"
    INTELLECTUAL = "intellectual"
    ANIMALS = "animals"
    ARTISTIC = "artistic"
    SOCIAL = "social"

    @property
    def attribute(self) -> Attribute:
        return _SKILLS[self][0]

    @property
    def covers(self) -> str:
        return _SKILLS[self][1]


_SKILLS = {
    Skill.SHOOTING: (Attribute.DEXTERITY, "Guns, bows, turrets and mortars"),
    Skill.COOKING: (Attribute.DEXTERITY, "Making meals, butchering, preparing food"),
    Skill.CRAFTING: (Attribute.DEXTERITY, "Work at the forge, the loom or the bench"),
    Skill.MELEE: (Attribute.VIGOR, "Fighting hand to hand"),
    Skill.CONSTRUCTION: (Attribute.VIGOR, "Raising, mending and dismantling structures"),
    Skill.MINING: (Attribute.VIGOR, "Tunnelling, winning ore, dressing stone"),
    Skill.PLANTS: (Attribute.MIND, "Crops, wild food and timber"),
    Skill.MEDICAL: (Attribute.MIND, "Treating injury and illness, operating"),
    Skill.INTELLECTUAL: (Attribute.MIND, "Research, scans and technical puzzles"),
    Skill.ANIMALS: (Attribute.SPIRIT, "Taming, training and handling beasts"),
    Skill.ARTISTIC: (Attribute.SPIRIT, "Sculpting, playing music, lifting morale with art"),
    Skill.SOCIAL: (Attribute.SPIRIT, "Bargaining, recruiting and talking people down"),
}


class Yield(NamedTuple):
    use: str
    amount: str


_DAMAGE = ("half damage", "full damage", "double damage and a major injury")
_HARVEST = ("1 Food", "2 Food, 1 Textile", "4 Food, 2 Textile")
_WORK = ("1 CP", "3 CP", "5 CP")
_QUALITY = ("Normal", "Good", "Masterwork")

# For each use of a skill: what Struggle, Success and Triumph give.
YIELDS: dict[Skill, dict[str, tuple[str, str, str]]] = {
    Skill.SHOOTING: {"Attack": _DAMAGE, "Hunting": _HARVEST},
    Skill.COOKING: {"From 2 Food": ("2 Meals", "3 Meals", "4 Meals")},
    Skill.CRAFTING: {"Work": _WORK, "Finished item": _QUALITY},
    Skill.MELEE: {"Attack": _DAMAGE},
    Skill.CONSTRUCTION: {"Building": ("2 CP", "5 CP", "10 CP")},
    Skill.MINING: {"Mining": ("1 Ore", "2 Ore", "3 Ore, 1 Component")},
    Skill.PLANTS: {"Farming": _HARVEST},
    Skill.MEDICAL: {"Tending": ("1 wound", "2 wounds", "all wounds")},
    Skill.INTELLECTUAL: {"Research": ("20 RP", "50 RP", "100 RP")},
    Skill.ANIMALS: {},
    Skill.ARTISTIC: {"Work": _WORK},
    Skill.SOCIAL: {
        "With a faction": ("relations hold", "+1 relation", "+2 relation, or a trade bonus")
    },
}


def yields(skill: Skill, tier: Tier, *, legendary: bool) -> tuple[Yield, ...]:
    return tuple(
        Yield(use, "Legendary" if legendary and row is _QUALITY else row[TIERS.index(tier)])
        for use, row in YIELDS[skill].items()
    )
