"""The sheet of a pool character or a monster, and the pools that it makes."""

from collections.abc import Mapping
from typing import Self

from tableside.rules.fields import Choice, Flag, Many, Maybe, Whole, tidy
from tableside.rules.woin import Attribute, Damage, Gear, Pool, Rating
from tableside.rules.woin.damage import DAMAGE
from tableside.rules.woin.inputs import GRADE, SKILL_NAME, Cap, Capped, DiceCount, Rated
from tableside.rules.woin.tables import MOST_DICE, STARTING_GRADE
from tableside.table.records import ID, NAME, Keyed, Nested, Record


class Training(Record):
    """A freely named skill."""

    name: str = SKILL_NAME.default("")
    rating: Rating = Rated("Skill").default(Rating(1, 1))

    @property
    def title(self) -> str:
        return self.name or "New skill"


class NamedCheck(Record):
    """A check that follows the sheet. With no attribute, it throws its plain `dice`."""

    name: str = NAME.default("")
    attribute: Attribute | None = Maybe(Choice("Attribute", Attribute)).default(None)
    dice: int = DiceCount("Dice").default(3)
    skill: str = ID.default("")
    gear: Gear = Choice("Gear", Gear).default(Gear.STANDARD)
    cap: Cap = Capped().default("grade")
    attack: bool = Flag("Attack").default(False)
    damage: Damage | None = Maybe(DAMAGE).default(None)

    @property
    def title(self) -> str:
        return self.name or "New check"


class Adventurer(Record):
    name: str = NAME.default("")
    monster: bool = Flag("Monster").default(False)
    grade: int = GRADE.default(STARTING_GRADE)
    attributes: Mapping[Attribute, Rating] = Keyed(
        "Attributes", Choice("Attribute", Attribute), Rated("Attribute")
    ).default({})
    skills: tuple[Training, ...] = Many("Skills", Nested("A skill", Training), 60).default(())
    checks: tuple[NamedCheck, ...] = Many("Checks", Nested("A check", NamedCheck), 40).default(())
    luck: int = Whole("LUC dice left", 0, MOST_DICE).default(0)
    deleted: bool = Flag("Deleted").default(False)

    @property
    def title(self) -> str:
        return self.name or ("Unnamed monster" if self.monster else "Unnamed character")

    @property
    def daily_luck(self) -> int | None:
        """None on a sheet with no LUC, whose LUC dice nobody counts."""
        rating = self.attributes.get(Attribute.LUC)
        return None if rating is None else rating.dice

    @property
    def numbers(self) -> object:
        """All that a form takes from this sheet."""
        return self.grade, self.attributes, self.skills, self.checks

    def with_luck_following(self, before: Self) -> Self:
        """This sheet after an edit: the dice that its LUC gained or lost move the supply too."""
        gained = (self.daily_luck or 0) - (before.daily_luck or 0)
        return self.but(luck=min(max(self.luck + gained, 0), MOST_DICE))

    def training(self, name: str) -> Training | None:
        return next((each for each in self.skills if tidy(each.title) == tidy(name)), None)

    def filled(self, pool: Pool) -> Pool:
        """The pool with this sheet's grade, and its numbers for the named attribute and skill."""
        changes: dict[str, object] = {"grade": self.grade}
        if pool.uses:
            changes["attribute"] = self.attributes.get(pool.uses, Rating())
        if pool.trained:
            training = self.training(pool.trained)
            changes["skill"] = training.rating if training else Rating()
        return pool.updated(changes)

    def differs_from(self, pool: Pool) -> bool:
        return not self.monster and self.filled(pool) != pool

    def answering(self, call: Pool) -> Pool:
        """A called pool with this sheet's numbers, and the gear of its one check that fits."""
        training = self.training(call.trained)
        matches = [
            each
            for each in self.checks
            if (each.skill, each.attack) == (training and training.id, call.attack)
            and call.uses in (None, each.attribute)
        ]
        if len(matches) == 1:
            (check,) = matches
            call = call.but(
                uses=check.attribute, gear=check.gear, cap=check.cap, damage=check.damage
            )
        return self.filled(call)

    def missing(self, pool: Pool) -> tuple[str, ...]:
        """The fields of a pool that this sheet has no number for."""
        known = {
            "attribute": pool.uses is None or pool.uses in self.attributes,
            # On a named sheet, a skill that is not listed is one that the character lacks.
            "skill": bool(self.name or not pool.trained or self.training(pool.trained)),
        }
        return tuple(key for key in known if not known[key])

    def set_up(self, check: NamedCheck, pool: Pool) -> Pool:
        """One of this sheet's checks, in the situation that `pool` describes."""
        training = next((each for each in self.skills if each.id == check.skill), None)
        attribute = self.attributes.get(check.attribute, Rating()) if check.attribute else None
        return pool.but(
            uses=check.attribute,
            attribute=attribute or Rating(check.dice, None),
            trained=training.title if training else "",
            skill=training.rating if training else Rating(),
            gear=check.gear,
            grade=self.grade,
            cap="none" if self.monster and check.cap == "grade" else check.cap,
            attack=check.attack,
            damage=check.damage,
            label=check.title,
        )
