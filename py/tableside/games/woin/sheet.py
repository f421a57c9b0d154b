"""The sheet of a pool character or a monster, and what it brings to a pool."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from tableside.core.caches import remembered
from tableside.core.characters import HP, MOST_IN_PLAY, Character, in_play
from tableside.core.counts import Change, Count, Move
from tableside.core.records import EMPTY, ID, NAME, Keyed, Nested, Record
from tableside.core.table import Table
from tableside.rules.fields import Choice, Flag, Many, Maybe, Whole, tidy
from tableside.rules.woin import Attribute, Damage, Gear, Modifier, Rating, inputs
from tableside.rules.woin.damage import DAMAGE
from tableside.rules.woin.fights import Defense
from tableside.rules.woin.inputs import Cap, Capped, DiceCount, Rated
from tableside.rules.woin.tables import HIGHEST_TOTAL, MOST_DICE, STARTING_GRADE

# The names of a sheet's counts.
LUCK, INITIATIVE, DEATH_DICE, HALTED = "luck", "initiative", "death_dice", "halted"
TIE_BREAKERS = ("tie_rank", "initiative_dice")
# The count of someone who is not in a fight. A pool with no dice has a total of 0.
NO_INITIATIVE = -1
MOST_SKILLS, MOST_CHECKS = 60, 40
TOTAL = Whole("The total", 0, HIGHEST_TOTAL)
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
    COUNTS = (*Character.COUNTS, LUCK, INITIATIVE, *TIE_BREAKERS, DEATH_DICE, HALTED)

    monster: bool = Flag("Monster").default(False)
    grade: int = inputs.GRADE.default(STARTING_GRADE)
    # A stat block's own cap. A monster has no grade, so without one it is not capped.
    cap: int | None = Maybe(DiceCount("Cap")).default(None)
    attributes: Mapping[Attribute, Rating] = Keyed(
        "Attributes", inputs.ATTRIBUTE, Rated("Attribute")
    ).default(EMPTY)
    skills: tuple[Training, ...] = Many("Skills", Nested("A skill", Training), MOST_SKILLS).default(
        ()
    )
    checks: tuple[NamedCheck, ...] = Many(
        "Checks", Nested("A check", NamedCheck), MOST_CHECKS
    ).default(())
    luck_spent: int = Whole("LUC spent", -MOST_DICE, MOST_DICE).default(0)
    health: int | None = Maybe(HEALTH).default(None)
    soak: int = inputs.SOAK.default(0)
    defenses: Mapping[Defense, int] = Keyed(
        "Defenses", Choice("Defense", Defense), DEFENSE
    ).default(EMPTY)
    # Whether the player has been asked for the fight numbers that this sheet lacks.
    asked: bool = Flag("Asked for missing numbers").default(False)
    # A guest has a place in the turn order here, and rolls on another phone.
    guest: bool = Flag("Rolls on another phone").default(False)
    initiative: int | None = Maybe(TOTAL).default(None)
    # These two settle tied initiative. The GM's ranking, highest first, comes before the dice.
    tie_rank: int = Whole("Rank in a tie", 0, MOST_IN_PLAY).default(0)
    initiative_dice: int = DiceCount("Initiative dice", low=0).default(0)
    # These two matter only at 0 HEALTH or less, and start afresh at each fall.
    death_dice_lost: int = Whole("Death dice lost", 0, MOST_DICE).default(0)
    halted: int = Whole("First aid", 0, 1).default(0)

    @property
    def is_enemy(self) -> bool:
        return self.monster

    @property
    def turn_order(self) -> tuple[int, ...]:
        if self.initiative is None:
            return (-NO_INITIATIVE,)
        return -self.initiative, -self.tie_rank, -self.initiative_dice

    @property
    def can_act(self) -> bool:
        """Whether this character gets turns. The dying do, since they roll their countdown."""
        return not self.is_down or (self.is_dying and not self.is_dead)

    @property
    def awaits_initiative(self) -> bool:
        return self.initiative is None and self.can_act and not self.guest

    @property
    def endurance(self) -> int:
        """The END dice."""
        return self.attributes.get(Attribute.END, Rating()).dice

    @property
    def is_dying(self) -> bool:
        """A monster at 0 HEALTH is simply down (ruling 8)."""
        return self.is_down and not self.monster

    @property
    def death_dice(self) -> int:
        """The dice that are left in the death countdown."""
        return max(self.endurance - self.death_dice_lost, 0)

    @property
    def is_dead(self) -> bool:
        return self.is_dying and Attribute.END in self.attributes and not self.death_dice

    @property
    def is_counting_down(self) -> bool:
        return self.is_dying and not (self.halted or self.is_dead)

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
        if name == INITIATIVE:
            total = NO_INITIATIVE if self.initiative is None else self.initiative
            return Count("Initiative", total, NO_INITIATIVE, TOTAL.high)
        if name == DEATH_DICE:
            return Count("Death dice", self.death_dice, 0, self.endurance)
        return super().count(name)

    def with_count(self, name: str, value: int) -> Self:
        if name == LUCK:
            return self.but(luck_spent=(self.daily_luck or 0) - value)
        if name == INITIATIVE:
            return self.but(initiative=None if value == NO_INITIATIVE else value)
        if name == DEATH_DICE:
            return self.but(death_dice_lost=max(self.endurance - value, 0))
        return super().with_count(name, value)

    def overshoot(self, name: str) -> int:
        if name == DEATH_DICE:
            return max(self.death_dice_lost - self.endurance, 0)
        return super().overshoot(name)

    def with_field(self, name: str, typed: object) -> Self:
        changed = super().with_field(name, typed)
        if changed.is_dying and not self.is_dying:
            return changed.set_by_hand(DEATH_DICE, self.endurance).set_by_hand(HALTED, 0)
        return changed

    def is_critical(self, name: str, value: int) -> bool:
        return name == HP and value <= 0 and not self.monster

    def harmed(self, damage: int) -> list[Move]:
        """A fall to 0 HEALTH fills the death countdown, and each further hit takes a die out.

        Moves of 0 are kept, so that a fix to this hit knows how the counts stood before it.
        """
        moves = super().harmed(damage)
        if self.monster or self.hp is None or damage < 0:
            return moves
        dice = 0
        if damage and self.is_dying:
            dice = -min(self.death_dice, 1)
        elif damage >= self.hp > 0:
            dice = self.endurance - self.death_dice
        return [
            *moves,
            Move(self.id, DEATH_DICE, dice, is_quiet=not self.is_dying),
            Move(self.id, HALTED, -self.halted if damage else 0, is_quiet=True),
        ]

    @classmethod
    def fate(cls, change: Change) -> str:
        is_last_die = change.count == DEATH_DICE and change.before == 1 and change.amount < 0
        return f"Time is up for {change.whose}" if is_last_die else ""

    def numbers_against(self, defense: Defense, modifiers: Iterable[Modifier]) -> dict[str, Any]:
        """The fields that an attack on this character takes from their sheet."""
        vital = self.vital_against(modifiers)
        return {"target": self.defenses.get(defense), "soak": self.soak, "vital": vital}

    def vital_against(self, modifiers: Iterable[Modifier]) -> int | None:
        return self.defenses.get(Defense.VITAL) if Modifier.CALLED_SHOT in modifiers else None

    def damage_taken(self, called: int, piercing: int) -> int:
        return max(called - max(self.soak - piercing, 0), 0)

    def copy(self, key: str, name: str) -> Self:
        return super().copy(key, name).but(luck_spent=0, initiative=None)

    def training(self, key: str) -> Training | None:
        return next((each for each in self.skills if each.id == key), None)

    def training_named(self, name: str) -> Training | None:
        return next((each for each in self.skills if tidy(each.title) == tidy(name)), None)

    def check_named(self, name: str) -> NamedCheck | None:
        return next((each for each in self.checks if tidy(each.title) == tidy(name)), None)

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


@remembered
def adventurers(table: Table) -> Sequence[Adventurer]:
    """The cast of this game, in turn order."""
    return [each for each in in_play(table, Adventurer.GAME) if isinstance(each, Adventurer)]
