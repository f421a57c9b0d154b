"""The damage of an attack, in the order of ruling 10."""

from typing import NamedTuple

from tableside.rules.colonist.tables import HIGHEST_ATTRIBUTE, LOWEST_ATTRIBUTE, Tier
from tableside.rules.fields import Integer
from tableside.rules.words import signed

BASE_HP = 15
HP_PER_VIGOR = 2
VIGOR = Integer("Vigor", LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE)


def max_hp(vigor: int | str) -> int:
    return BASE_HP + HP_PER_VIGOR * VIGOR.read(vigor)


class Hit(NamedTuple):
    """A weapon meeting a victim. For damage that was called out, leave the tier at Success."""

    weapon: int
    tier: Tier = Tier.SUCCESS
    armor: int = 0
    piercing: int = 0
    blunt: bool = False
    tough: bool = False

    @property
    def before_armor(self) -> int:
        if self.tier == Tier.STRUGGLE:
            return self.weapon // 2
        return self.weapon * 2 if self.tier == Tier.TRIUMPH else self.weapon

    @property
    def _adjustments(self) -> dict[str, int]:
        """What the victim changes, by name."""
        ignored = min(self.piercing, self.armor)
        adjustments = {}
        if self.blunt and self.armor:
            adjustments["blunt"] = 1
        if self.armor:
            adjustments["armor"] = -self.armor
        if ignored:
            adjustments["piercing"] = ignored
        if self.tough:
            adjustments["Tough"] = -1
        return adjustments

    @property
    def damage(self) -> int:
        return max(self.before_armor + sum(self._adjustments.values()), 0)

    @property
    def working(self) -> str:
        scaled = {Tier.STRUGGLE: " halved", Tier.SUCCESS: "", Tier.TRIUMPH: " doubled"}[self.tier]
        start = f"{self.weapon}{scaled} to {self.before_armor}" if scaled else str(self.weapon)
        changes = (f"{signed(amount)} {name}" for name, amount in self._adjustments.items())
        return ", ".join([start, *changes])
