"""How a pool comes to its size: gear held to the skill, the sum, the cap, and then the rest."""

from typing import NamedTuple

from tableside.rules.woin.tables import Gear
from tableside.rules.words import signed


class Sizing(NamedTuple):
    """A pool's parts, counted in dice. `after_cap` holds each later change with its reason."""

    attribute: int
    skill: int
    gear: Gear
    cap: int | None
    # The grade that gives the cap, if one does.
    grade: int | None
    after_cap: tuple[tuple[int, str], ...]
    gearmasters: bool
    cinematic: bool

    @property
    def gear_dice(self) -> int:
        """Equipment gives no more dice than the skill does, outside Cinematic Mode."""
        return self.gear.dice if self.cinematic else min(self.gear.dice, self.skill)

    @property
    def uncapped(self) -> int:
        return self.attribute + self.skill + (0 if self.gearmasters else self.gear_dice)

    @property
    def capped(self) -> int:
        return self.uncapped if self.cap is None else min(self.uncapped, self.cap)

    @property
    def size(self) -> int:
        gear = self.gear_dice if self.gearmasters else 0
        return max(self.capped + gear + sum(dice for dice, _ in self.after_cap), 0)

    def steps(self, traded: int) -> list[str]:
        """The working, in the order that the rules apply. Empty for dice that need none."""
        terms = self._terms
        steps = [" ".join(terms)]
        if self.capped < self.uncapped:
            steps.append(f"capped at {self.cap}{f' by grade {self.grade}' if self.grade else ''}")
        if self.gear.dice and self.gearmasters:
            steps.append(f"{signed(self.gear_dice)} {self._gear_name}")
        changes = (*self.after_cap, (-traded, "traded"))
        steps += (f"{signed(dice)} {reason}" for dice, reason in changes if dice)
        return [] if len(terms) == len(steps) == 1 else steps

    @property
    def _gear_name(self) -> str:
        is_held = self.gear_dice < self.gear.dice
        return f"gear ({self.gear.title()} held to skill)" if is_held else "gear"

    @property
    def _terms(self) -> list[str]:
        """The sum that the cap applies to, such as `4`, `+ 3`, `+ 2 gear` and `= 9`."""
        terms = [str(self.attribute or self.skill)]
        if self.attribute and self.skill:
            terms.append(f"+ {self.skill}")
        if self.gear.dice and not self.gearmasters:
            sign = "−" if self.gear_dice < 0 else "+"
            terms.append(f"{sign} {abs(self.gear_dice)} {self._gear_name}")
        if len(terms) > 1:
            terms.append(f"= {self.uncapped}".replace("-", "−"))
        return terms
