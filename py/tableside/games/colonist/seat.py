"""A colonist's seat, and the check that it comes to."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self

from tableside.core.characters import Character, Seat, in_play
from tableside.core.records import EMPTY, ID, Keyed, SomeOf, vars_of
from tableside.core.state import expect
from tableside.core.table import Table
from tableside.games.colonist.sheet import SKILL, CarriedWeapon, Colonist, influences
from tableside.rules.colonist import Attribute, Check, Skill, Use
from tableside.rules.fields import Choice, Described, Maybe

# What a GM's call decides, besides the skill.
CALLED = ("edges", "banes", "mode", "bonus", "dc", "label")
COLONY_ID = "check-colony"


def keeps_colony(table: Table) -> bool:
    return COLONY_ID in table.records


def may_fight(table: Table, colonist: Colonist, skill: Skill | None) -> bool:
    """Whether a check of this skill has a weapon to use, or a fight to be part of."""
    if skill not in (Skill.SHOOTING, Skill.MELEE) or colonist.is_nobody:
        return False
    return any(each.skill is skill for each in colonist.weapons) or any(
        each.is_enemy for each in in_play(table, colonist.GAME)
    )


class ColonistSeat(Seat):
    KIND = "colonist-seat"
    SITUATION = Check.SITUATION

    skill: Skill | None = Maybe(SKILL).default(None)
    uses: Attribute | None = Maybe(Choice("Attribute used", Attribute)).default(None)
    edits: Mapping[str, Any] = SomeOf("Edits", Check).default(EMPTY)
    # What was last chosen for each skill. An empty id among the projects is a choice of none.
    chosen_uses: Mapping[Skill, Use] = Keyed("Uses", SKILL, Choice("Use", Use)).default(EMPTY)
    weapons: Mapping[Skill, str] = Keyed("Weapons", SKILL, ID).default(EMPTY)
    projects: Mapping[Skill, str] = Keyed("Projects", SKILL, ID).default(EMPTY)

    def weapon(self, colonist: Colonist, skill: Skill) -> CarriedWeapon | None:
        """The weapon chosen for a skill, or else the first on the sheet that fits."""
        fitting = [each for each in colonist.weapons if each.skill is skill]
        chosen = [each for each in fitting if each.id == self.weapons.get(skill)]
        return next(iter(chosen or fitting), None)

    def target(self, table: Table) -> Colonist | None:
        victim = self.victim_in(table)
        return victim if isinstance(victim, Colonist) else None

    def use(self, table: Table, colonist: Colonist, skill: Skill | None) -> Use | None:
        """The use chosen for a skill, or else the one that the sheet and the table suggest."""
        if skill and skill in self.chosen_uses:
            return self.chosen_uses[skill]
        if skill is Skill.SHOOTING or may_fight(table, colonist, skill):
            return Use.ATTACK
        return Use.WORK if skill is Skill.CRAFTING and keeps_colony(table) else None

    def armed(self, check: Check, colonist: Colonist, victim: Colonist | None) -> Check:
        """The check with this seat's weapon, if it is an attack. A check against a DC is not."""
        if check.skill is None or check.use is not Use.ATTACK or check.dc is not None:
            return check
        if not (weapon := self.weapon(colonist, check.skill)):
            return check
        # Imported on use, as is all that only fights and colonies need.
        from tableside.games.colonist import attacks

        return attacks.armed(check, weapon, victim)

    def setup(self, table: Table, sheet: Character, call: Described | None) -> Check:
        colonist = expect(Colonist, sheet)
        use = self.use(table, colonist, self.skill)
        return _check(self, colonist, use, self.target(table), call)

    def check(
        self, colonist: Colonist, use: Use | None, victim: Colonist | None, call: Described | None
    ) -> Check:
        check = Check(skill=self.skill, uses=self.uses, use=use, enemy=colonist.enemy)
        fields: dict[str, Any] = {
            "influences": influences(colonist.effects, check),
            **colonist.numbers(check),
            **(vars_of(call, *CALLED) if call else {}),
            **self.edits,
        }
        return self.armed(check.but(**fields), colonist, victim)

    def answering(self, sheet: Character, call: Described) -> Self:
        asked = expect(Check, call)
        if asked.tested is None:
            return self.without_edits(*CALLED)
        return self.but(skill=asked.skill, uses=asked.uses, edits={})


# A tap asks for its seat's check several times: to act, to draw and to write the address.
_check = lru_cache(maxsize=64)(ColonistSeat.check)
