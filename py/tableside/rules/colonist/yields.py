"""What each use of a skill gives at each tier."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from tableside.rules.colonist.tables import TIERS, Skill, Tier
from tableside.rules.words import counted

FOOD_TO_COOK = 2


class Resource(StrEnum):
    FOOD = "food"
    TEXTILE = "textile"
    ORE = "ore"
    COMPONENTS = "components"
    MEALS = "meals"
    CP = "cp"
    RP = "rp"

    @property
    def is_points(self) -> bool:
        """Points go to a project, and everything else to the stockpile."""
        return self in (Resource.CP, Resource.RP)

    @property
    def label(self) -> str:
        return self.upper() if self.is_points else self.title()

    def counted(self, amount: int) -> str:
        return counted(amount, self.label.removesuffix("s"), self.label)


class Yield(NamedTuple):
    use: str
    amount: str


class Use(StrEnum):
    """What a skill is being used for."""

    ATTACK = "attack"
    HUNT = "hunt"
    COOK = "cook"
    WORK = "work"
    ITEM = "item"
    BUILD = "build"
    MINE = "mine"
    FARM = "farm"
    TEND = "tend"
    RESEARCH = "research"
    FACTION = "faction"

    @property
    def label(self) -> str:
        return _LABELS[self]

    def goods(self, tier: Tier) -> dict[Resource, int]:
        """What this use adds to a stockpile or a project. What it spends is negative."""
        spent = {Resource.FOOD: -FOOD_TO_COOK} if self is Use.COOK else {}
        return {**spent, **_GOODS[self][TIERS.index(tier)]} if self in _GOODS else {}

    def yields(self, tier: Tier, *, legendary: bool = False) -> Yield:
        """What this use gives, in words. Only a finished item can be `legendary`."""
        if legendary and self is Use.ITEM:
            return Yield(self.label, "Legendary")
        if self in _EFFECTS:
            return Yield(self.label, _EFFECTS[self][TIERS.index(tier)])
        gains = _GOODS[self][TIERS.index(tier)].items()
        return Yield(self.label, ", ".join(resource.counted(amount) for resource, amount in gains))


USES: Mapping[Skill, tuple[Use, ...]] = {
    Skill.SHOOTING: (Use.ATTACK, Use.HUNT),
    Skill.COOKING: (Use.COOK,),
    Skill.CRAFTING: (Use.WORK, Use.ITEM),
    Skill.MELEE: (Use.ATTACK,),
    Skill.CONSTRUCTION: (Use.BUILD,),
    Skill.MINING: (Use.MINE,),
    Skill.PLANTS: (Use.FARM,),
    Skill.MEDICAL: (Use.TEND,),
    Skill.INTELLECTUAL: (Use.RESEARCH,),
    Skill.ANIMALS: (),
    Skill.ARTISTIC: (Use.WORK,),
    Skill.SOCIAL: (Use.FACTION,),
}

_LABELS = {
    Use.ATTACK: "Attack",
    Use.HUNT: "Hunting",
    Use.COOK: f"From {FOOD_TO_COOK} Food",
    Use.WORK: "Work",
    Use.ITEM: "Finished item",
    Use.BUILD: "Building",
    Use.MINE: "Mining",
    Use.FARM: "Farming",
    Use.TEND: "Tending",
    Use.RESEARCH: "Research",
    Use.FACTION: "With a faction",
}

# Each row below has what Struggle, Success and Triumph give.
_HARVEST = (
    {Resource.FOOD: 1},
    {Resource.FOOD: 2, Resource.TEXTILE: 1},
    {Resource.FOOD: 4, Resource.TEXTILE: 2},
)
_GOODS: Mapping[Use, tuple[Mapping[Resource, int], ...]] = {
    Use.HUNT: _HARVEST,
    Use.FARM: _HARVEST,
    Use.MINE: ({Resource.ORE: 1}, {Resource.ORE: 2}, {Resource.ORE: 3, Resource.COMPONENTS: 1}),
    Use.COOK: ({Resource.MEALS: 2}, {Resource.MEALS: 3}, {Resource.MEALS: 4}),
    Use.WORK: ({Resource.CP: 1}, {Resource.CP: 3}, {Resource.CP: 5}),
    Use.BUILD: ({Resource.CP: 2}, {Resource.CP: 5}, {Resource.CP: 10}),
    Use.RESEARCH: ({Resource.RP: 20}, {Resource.RP: 50}, {Resource.RP: 100}),
}
_EFFECTS = {
    Use.ATTACK: ("half damage", "full damage", "double damage and a major injury"),
    Use.ITEM: ("Normal", "Good", "Masterwork"),
    Use.TEND: ("1 wound", "2 wounds", "all wounds"),
    Use.FACTION: ("relations hold", "+1 relation", "+2 relation, or a trade bonus"),
}
