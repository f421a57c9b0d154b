"""The sheet of a pool character or a monster, and what it brings to a pool."""

from collections.abc import Mapping
from typing import Any, Self

from tableside.core.characters import Character
from tableside.core.counts import Count
from tableside.core.records import EMPTY, ID, NAME, Keyed, Nested, Record
from tableside.rules.fields import Choice, Flag, Many, Maybe, Whole, tidy
from tableside.rules.woin import Attribute, Damage, Gear, Rating, inputs
from tableside.rules.woin.damage import DAMAGE
from tableside.rules.woin.fights import Defense
from tableside.rules.woin.inputs import Cap, Capped, DiceCount, Rated
from tableside.rules.woin.tables import MOST_DICE, STARTING_GRADE

LUCK = "luck"
HEALTH = Whole("HEALTH", 1, 999)
DEFENSE = Whole("A defense", 1, inputs.TARGET.high)


class Training(Record):
    """A freely named skill."""

    name: str = inputs.SKILL_NAME.default("")
    rating: Rating = Rated("Skill").default(Rating(1, 1))

    @property
    def title(self) -> str:
        return self.name or "New skill"


class NamedCheck(Record):
    """A check that follows the sheet. With no attribute, it throws its printed `dice`."""

    name: str = NAME.default("")
    attribute: Attribute | None = Maybe(inputs.ATTRIBUTE).default(None)
    dice: int = DiceCount("Dice").default(3)
    skill: str = ID.default("")
    gear: Gear = Choice("Gear", Gear).default(Gear.STANDARD)
    cap: Cap = Capped().default("grade")
    standing: int = inputs.STANDING.default(0)
    attack: bool = Flag("Attack").default(False)
    damage: Damage | None = Maybe(DAMAGE).default(None)
    defense: Defense = Choice("Defense", Defense).default(Defense.MELEE)

    @property
    def title(self) -> str:
        return self.name or "New check"


class Adventurer(Character):
    KIND = "adventurer"
    GAME = "pool"
    HP_LABEL = "HEALTH"
    COUNTS = (*Character.COUNTS, LUCK)

    monster: bool = Flag("Monster").default(False)
    grade: int = inputs.GRADE.default(STARTING_GRADE)
    # A stat block's own cap. A monster has no grade, so without one it is not capped.
    cap: int | None = Maybe(DiceCount("Cap")).default(None)
    attributes: Mapping[Attribute, Rating] = Keyed(
        "Attributes", inputs.ATTRIBUTE, Rated("Attribute")
    ).default(EMPTY)
    skills: tuple[Training, ...] = Many("Skills", Nested("A skill", Training), 60).default(())
    checks: tuple[NamedCheck, ...] = Many("Checks", Nested("A check", NamedCheck), 40).default(())
    luck_spent: int = Whole("LUC spent", -MOST_DICE, MOST_DICE).default(0)
    health: int | None = Maybe(HEALTH).default(None)
    soak: int = inputs.SOAK.default(0)
    defenses: Mapping[Defense, int] = Keyed(
        "Defenses", Choice("Defense", Defense), DEFENSE
    ).default(EMPTY)
    # Whether the player has been asked for the fight numbers that this sheet lacks.
    asked: bool = Flag("Asked for missing numbers").default(False)

    @property
    def is_enemy(self) -> bool:
        return self.monster

    @property
    def most_hp(self) -> int | None:
        return self.health

    @property
    def lowest_hp(self) -> int:
        return -HEALTH.high

    @property
    def daily_luck(self) -> int | None:
        """None on a sheet with no LUC, whose LUC dice nobody counts."""
        rating = self.attributes.get(Attribute.LUC)
        return None if rating is None else rating.dice

    @property
    def luck(self) -> int:
        """The LUC dice that are left today."""
        return max((self.daily_luck or 0) - self.luck_spent, 0)

    def count(self, name: str) -> Count:
        if name == LUCK:
            return Count("LUC", self.luck, 0, max(self.daily_luck or 0, self.luck))
        return super().count(name)

    def with_count(self, name: str, value: int) -> Self:
        if name == LUCK:
            return self.but(luck_spent=(self.daily_luck or 0) - value)
        return super().with_count(name, value)

    def damage_taken(self, called: int, piercing: int) -> int:
        return max(called - max(self.soak - piercing, 0), 0)

    def copy(self, key: str, name: str) -> Self:
        return super().copy(key, name).but(luck_spent=0)

    def training(self, key: str) -> Training | None:
        return next((each for each in self.skills if each.id == key), None)

    def training_named(self, name: str) -> Training | None:
        return next((each for each in self.skills if tidy(each.title) == tidy(name)), None)

    @property
    def limits(self) -> dict[str, Any]:
        """The grade and the cap of this sheet's pools."""
        return {"grade": self.grade, "cap": self.cap or ("none" if self.monster else "grade")}

    def attribute_fields(self, attribute: Attribute) -> dict[str, Any]:
        return {"uses": attribute, "attribute": self.attributes.get(attribute, Rating())}

    def skill_fields(self, key: str) -> dict[str, Any]:
        training = self.training(key)
        return {"trained": training.title, "skill": training.rating} if training else {}

    def check_fields(self, check: NamedCheck) -> dict[str, Any]:
        """The fields of the pool that one of this sheet's checks makes."""
        printed = {"attribute": Rating(check.dice, None)}
        return {
            **(self.attribute_fields(check.attribute) if check.attribute else printed),
            **self.skill_fields(check.skill),
            **({} if check.cap == "grade" else {"cap": check.cap}),
            "gear": check.gear,
            "standing": check.standing,
            "attack": check.attack,
            "damage": check.damage,
            "label": check.title,
        }
