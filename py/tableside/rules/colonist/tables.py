"""The Colonist game's tiers, attributes and skills. Rulings are numbered in docs/rules.md."""

from bisect import bisect_right
from enum import StrEnum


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
ART_MEANING = "The tier sets the art’s quality, and its effect on Mood."
ANIMAL_STRUGGLE_MEANING = "The animal resists and may leave. A predator can turn manhunter."


def tier_of(total: int, shift: int = 0) -> Tier:
    """Ruling 1: a shift stops at Struggle and at Triumph."""
    rank = bisect_right((SUCCESS_FROM, TRIUMPH_FROM), total) + shift
    return TIERS[min(max(rank, 0), len(TIERS) - 1)]


MOST_POINTS = 30
POINTS_PER_MODIFIER = 10


def skill_modifier(points: int) -> int:
    return points // POINTS_PER_MODIFIER


LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE = -5, 10


class Attribute(StrEnum):
    DEXTERITY = "dexterity"
    VIGOR = "vigor"
    MIND = "mind"
    SPIRIT = "spirit"


ATTRIBUTE_ALIASES = {
    "dex": Attribute.DEXTERITY,
    "vig": Attribute.VIGOR,
    "vigour": Attribute.VIGOR,
    "min": Attribute.MIND,
    "mnd": Attribute.MIND,
    "spi": Attribute.SPIRIT,
    "spr": Attribute.SPIRIT,
}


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
    def description(self) -> str:
        return _SKILLS[self][1]


SKILL_ALIASES = {"art": Skill.ARTISTIC, "medicine": Skill.MEDICAL, "research": Skill.INTELLECTUAL}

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
