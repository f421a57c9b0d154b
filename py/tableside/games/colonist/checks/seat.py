"""A colonist's seat, and the check that it comes to."""

from collections.abc import Mapping
from typing import Any, Self

from tableside.core.model.characters import Character, Seat, in_play, playing
from tableside.core.model.records import EMPTY, ID, DictOf, Partial, vars_of, without
from tableside.core.model.table import Table, expect
from tableside.games.colonist.characters.conditions import CONCUSSION
from tableside.games.colonist.characters.effects import SKILL, influences
from tableside.games.colonist.characters.sheet import FISTS, CarriedWeapon, Colonist
from tableside.games.colonist.combat import attacks
from tableside.games.colonist.combat.tending import ORDER, PATIENT
from tableside.games.colonist.work.colony import stockpile
from tableside.rules.colonist import Attribute, Check, Mode, Skill, Use
from tableside.rules.fields import LABEL, Choice, Field, Flag, Model, Nullable

# What a GM's call decides, besides the skill.
CALL_FIELDS = ("edges", "banes", "mode", "bonus", "dc", "label")
AIM, OUT_OF_BAND = "aim", "out_of_band"
# The edits that are no fields of a check.
_OWN_EDITS: dict[str, Field[Any]] = {
    AIM: Flag("Aim"),
    OUT_OF_BAND: Flag("Outside its range"),
    PATIENT: ID,
    ORDER: LABEL,
}


def may_fight(table: Table, colonist: Colonist, skill: Skill | None) -> bool:
    """Whether a check of this skill has a weapon to use, or someone to fight."""
    if skill not in (Skill.SHOOTING, Skill.MELEE) or colonist.is_nobody:
        return False
    # Everyone has Fists, so a player alone on a phone has a number to call out.
    is_armed = skill is Skill.MELEE or any(each.skill is skill for each in colonist.weapons)
    return is_armed or any(each.is_enemy for each in in_play(table, colonist.GAME))


class ColonistSeat(Seat):
    KIND = "colonist-seat"
    SITUATION = (*Check.SITUATION, *_OWN_EDITS)
    CALL_KEYS = ("skill", "uses", *CALL_FIELDS)

    skill: Skill | None = Nullable(SKILL).default(None)
    uses: Attribute | None = Nullable(Choice("Attribute used", Attribute)).default(None)
    edits: Mapping[str, Any] = Partial("Edits", Check, **_OWN_EDITS).default(EMPTY)
    victim: str = ID.default("")
    # What was last chosen for each skill. An empty id among the projects is a choice of none.
    chosen_uses: Mapping[Skill, Use] = DictOf("Uses", SKILL, Choice("Use", Use)).default(EMPTY)
    weapons: Mapping[Skill, str] = DictOf("Weapons", SKILL, ID).default(EMPTY)
    projects: Mapping[Skill, str] = DictOf("Projects", SKILL, ID).default(EMPTY)

    def weapon(self, colonist: Colonist, skill: Skill) -> CarriedWeapon | None:
        """The weapon chosen for a skill, or else the first on the sheet that fits."""
        fitting = [each for each in colonist.weapons if each.skill is skill]
        chosen = [each for each in fitting if each.id == self.weapons.get(skill)]
        return next(iter(chosen or fitting), FISTS if skill is Skill.MELEE else None)

    def target(self, table: Table) -> Colonist | None:
        return playing(table, self.victim, Colonist)

    def after_fight(self) -> Self:
        return self.but(victim="")

    def picking(self, skill: Skill | None, uses: Attribute | None) -> Self:
        """Ruling 19: a use, such as hunting, lasts until another skill is picked."""
        chosen = self.chosen_uses if skill is self.skill else EMPTY
        return self.but(skill=skill, uses=uses, chosen_uses=chosen)

    def changed(self, **changes: object) -> Self:
        """Picking a victim ends a hunt."""
        seat = super().changed(**changes)
        return seat.but(chosen_uses=EMPTY) if changes.get("victim") else seat

    def use(self, table: Table, colonist: Colonist, skill: Skill | None) -> Use | None:
        """The use chosen for a skill, or else the one that the sheet and the table suggest."""
        if skill and skill in self.chosen_uses:
            return self.chosen_uses[skill]
        if skill is Skill.SHOOTING or may_fight(table, colonist, skill):
            return Use.ATTACK
        return Use.WORK if skill is Skill.CRAFTING and stockpile(table) else None

    def armed(self, check: Check, colonist: Colonist) -> Check:
        """The check with this seat's weapon, if it is an attack. A check against a DC is not."""
        is_attack = check.skill and check.use is Use.ATTACK and check.dc is None
        weapon = self.weapon(colonist, check.skill) if check.skill and is_attack else None
        return attacks.armed(check, weapon) if weapon else check

    def chosen_mode(self, call: Model | None) -> Mode:
        """Augmented or Impaired as the player or the GM has set it, apart from Aim."""
        return Mode(self.edits.get("mode", expect(Check, call).mode if call else Mode.NORMAL))

    def aims(self, table: Table, colonist: Colonist, call: Model | None) -> bool:
        """Aim counts only where its switch is on screen: in a fight, and not against a DC."""
        dc = self.edits.get("dc", expect(Check, call).dc if call else None)
        return bool(self.edits.get(AIM)) and dc is None and may_fight(table, colonist, self.skill)

    def setup(self, table: Table, sheet: Character, call: Model | None) -> Check:
        colonist = expect(Colonist, sheet)
        use = self.use(table, colonist, self.skill)
        is_idle = AIM in self.edits and not self.aims(table, colonist, call)
        seat = self.without_edits(AIM) if is_idle else self
        return seat.check(colonist, use, self.target(table), call)

    def check(
        self, colonist: Colonist, use: Use | None, victim: Colonist | None, call: Model | None
    ) -> Check:
        check = Check(skill=self.skill, uses=self.uses, use=use, enemy=colonist.enemy)
        fields: dict[str, Any] = {
            "concussed": CONCUSSION in colonist.conditions,
            **colonist.numbers(check),
            **(vars_of(call, *CALL_FIELDS) if call else {}),
            **without(self.edits, *_OWN_EDITS),
        }
        if self.edits.get(AIM):
            fields["mode"] = self.chosen_mode(call).combined_with(Mode.AUGMENTED)
        check = self.armed(check.but(**fields), colonist)
        check = check.but(influences=influences(colonist.all_effects, check))
        if not check.is_attack:
            return check
        cover = victim.cover if victim else 0
        hindrances = attacks.hindrances(
            check, cover, out_of_band=self.edits.get(OUT_OF_BAND, False)
        )
        check = attacks.against(check, victim) if victim else check
        return check.but(influences=(*check.influences, *hindrances))

    def answering(self, sheet: Character, call: Model) -> Self:
        asked = expect(Check, call)
        if asked.tested is None:
            return self.without_edits(*CALL_FIELDS)
        return self.picking(asked.skill, asked.uses).but(edits={})
