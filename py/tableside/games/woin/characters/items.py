"""The items in a sheet's lists: skills, named checks and conditions."""

from typing import Self

from tableside.core.model.conditions import Condition, End
from tableside.core.model.records import ID, NAME, WORD, Record
from tableside.rules.fields import Choice, Flag, Integer, Nullable, normalized
from tableside.rules.woin import Attribute, Damage, Defense, Gear, Rating, inputs
from tableside.rules.woin.damage import DAMAGE
from tableside.rules.woin.inputs import Cap, Capped, DiceCount, Rated
from tableside.rules.words import signed

# The rules tie no skill to an attribute. These give a first pick, which the form shows.
_COMMON_SKILLS = {
    Attribute.STR: "athletics brawling carrying jumping swimming wrestling",
    Attribute.AGI: "acrobatics bows climbing dancing dodging driving lockpicking piloting pistols "
    "riding rifles running stealth thievery throwing",
    Attribute.END: "hardy resistance",
    Attribute.INT: "hunting insight intuition perception reactions scent survival tracking",
    Attribute.LOG: "alchemy astronomy chemistry computers electronics engineering herbalism "
    "history law linguistics medicine nature navigation physics religion tactics",
    Attribute.WIL: "bravery concentration discipline meditation",
    Attribute.CHA: "acting bluffing carousing flirtation intimidation leadership negotiating "
    "negotiation persuasion singing",
}


class Skill(Record):
    """A freely named skill."""

    name: str = inputs.SKILL_NAME.default("")
    rating: Rating = Rated("Skill").default(Rating(1, 1))

    @property
    def title(self) -> str:
        return self.name or "New skill"

    @property
    def common_attribute(self) -> Attribute | None:
        name = normalized(self.name)
        return next((each for each, names in _COMMON_SKILLS.items() if name in names.split()), None)


class NamedCheck(Record):
    """A check that follows the sheet. With no attribute, it throws its printed `dice`."""

    name: str = NAME.default("")
    attribute: Attribute | None = Nullable(inputs.ATTRIBUTE).default(None)
    dice: int = DiceCount("Dice").default(3)
    skill: str = ID.default("")
    gear: Gear = Choice("Gear", Gear).default(Gear.STANDARD)
    cap: Cap = Capped().default("grade")
    # Dice from exploits, added after the cap.
    standing: int = inputs.STANDING.default(0)
    attack: bool = Flag("Attack").default(False)
    damage: Damage | None = Nullable(DAMAGE).default(None)
    defense: Defense = Choice("Defense", Defense).default(Defense.MELEE)
    # Whether its total gives a place in the turn order.
    initiative: bool = Flag("Initiative").default(False)

    @property
    def title(self) -> str:
        return self.name or "New check"

    def with_field(self, name: str, typed: object) -> Self:
        check = super().with_field(name, typed)
        # The name sets the switch, where the player can see it and turn it off.
        is_so_named = name == "name" and normalized(check.name) == "initiative"
        return check.but(initiative=True) if is_so_named else check


USUAL_INITIATIVE = NamedCheck(id="usual-initiative", name="Initiative", initiative=True)


class PoolCondition(Condition):
    """A condition that the GM has named. Its dice come after the cap."""

    ATTACKS = "attacks"

    dice: int = inputs.EXTRA.default(0)
    # An attribute, or ATTACKS. Without one it bears on every pool.
    place: str = WORD.default("")
    turns: int = Integer("Turns", 1, 99).default(1)

    @property
    def length(self) -> int:
        """How many of its bearer's turns it lasts. 0 if no turn ends it."""
        return self.turns if self.end is End.TURN else 0

    def __str__(self) -> str:
        if self == PoolCondition(name=self.name):
            # A condition is logged as soon as it is named, before its effect and its end are known.
            return ""
        words = super().__str__()
        return (
            words.replace(End.TURN.words, f"for {self.turns} turns") if self.length > 1 else words
        )

    @property
    def effect_words(self) -> str:
        where = self.place if self.place == self.ATTACKS else self.place.upper() or "every pool"
        return f"{signed(self.dice)}d6 on {where}" if self.dice else ""
