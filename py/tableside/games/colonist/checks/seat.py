"""A colonist's choices on the roll screen, and the check that they set up."""

from collections.abc import Mapping
from typing import Any, Self, TypeAlias

from tableside.core.model.casts import in_play, playing
from tableside.core.model.records import EMPTY, ID, DictOf, Partial, values_of, without
from tableside.core.model.seats import Seat
from tableside.core.model.state import App
from tableside.core.model.table import Table
from tableside.core.play import forms
from tableside.core.play.kinds import Form
from tableside.games.colonist.characters.conditions import CONCUSSION
from tableside.games.colonist.characters.effects import SKILL
from tableside.games.colonist.characters.sheet import FISTS, CarriedWeapon, Colonist
from tableside.games.colonist.combat import attacks, tending
from tableside.games.colonist.work.colony import stockpile
from tableside.rules.colonist import Attribute, Check, Mode, Skill, Use
from tableside.rules.fields import LABEL, Choice, Field, Flag, Nullable

# What a GM's call decides, besides the skill.
CALL_FIELDS = ("edges", "banes", "mode", "bonus", "dc", "label")
AIM, OUT_OF_RANGE, PATIENT, ORDER = "aim", "out_of_band", "patient", "order"
# The value of "Not on this phone" in the list of victims, where the empty value is its prompt.
NO_VICTIM = "none"
# The edits that are not fields of a check.
_OWN_EDITS: dict[str, Field[Any]] = {
    AIM: Flag("Aim"),
    OUT_OF_RANGE: attacks.OUT_OF_RANGE_FLAG,
    PATIENT: ID,
    ORDER: LABEL,
}


def _may_fight(table: Table, colonist: Colonist, skill: Skill | None) -> bool:
    """Whether a check of this skill has a weapon to use, or someone to fight."""
    if skill not in (Skill.SHOOTING, Skill.MELEE) or colonist.is_nobody:
        return False
    # Everyone has Fists, so a player alone on a phone has a number to call out.
    is_armed = skill is Skill.MELEE or any(each.skill is skill for each in colonist.weapons)
    return is_armed or any(each.is_enemy for each in in_play(table, colonist.GAME))


def is_fighting(table: Table, colonist: Colonist, check: Check) -> bool:
    """Whether a check is meant as an attack, even if no weapon is picked yet."""
    is_peaceful = check.dc is not None or check.use is Use.HUNT
    return not is_peaceful and _may_fight(table, colonist, check.skill)


class ColonistSeat(Seat[Colonist, Check]):
    KIND = "colonist-seat"
    SITUATION = (*Check.SITUATION, *_OWN_EDITS)
    CALL_KEYS = ("skill", "uses", *CALL_FIELDS)

    skill: Skill | None = Nullable(SKILL).default(None)
    uses: Attribute | None = Nullable(Choice("Attribute used", Attribute)).default(None)
    edits: Mapping[str, Any] = Partial("Edits", Check, **_OWN_EDITS).default(EMPTY)
    victim: str = ID.default("")
    chosen_uses: Mapping[Skill, Use] = DictOf("Uses", SKILL, Choice("Use", Use)).default(EMPTY)
    # What was last chosen for each skill. An empty id among the projects is a choice of none.
    weapons: Mapping[Skill, str] = DictOf("Weapons", SKILL, ID).default(EMPTY)
    projects: Mapping[Skill, str] = DictOf("Projects", SKILL, ID).default(EMPTY)

    @property
    def has_pick(self) -> bool:
        return bool(self.skill or self.uses)

    def picking(self, skill: Skill | None, uses: Attribute | None = None) -> Self:
        """Ruling 19: a use, such as hunting, lasts until another skill is picked."""
        chosen = self.chosen_uses if skill is self.skill else EMPTY
        return self.but(skill=skill, uses=uses, chosen_uses=chosen)

    def answering(self, sheet: Colonist, call: Check) -> Self:
        if call.tested is None:
            return self.without_edits(*CALL_FIELDS)
        return self.picking(call.skill, call.uses).but(edits={})

    def changed(self, **changes: object) -> Self:
        """Picking a victim ends a hunt."""
        if changes.get("victim") == NO_VICTIM:
            changes["victim"] = ""
        seat = super().changed(**changes)
        return seat.but(chosen_uses=EMPTY) if changes.get("victim") else seat

    def after_fight(self) -> Self:
        return self.but(victim="")

    def weapon(self, colonist: Colonist, skill: Skill | None) -> CarriedWeapon | None:
        """The weapon chosen for a skill, or else the first on the sheet that fits."""
        fitting = [each for each in colonist.weapons if each.skill is skill]
        chosen = [each for each in fitting if each.id == self.weapons.get(each.skill)]
        return next(iter(chosen or fitting), FISTS if skill is Skill.MELEE else None)

    def target(self, table: Table) -> Colonist | None:
        return playing(table, self.victim, Colonist)

    def patient(self, table: Table) -> Colonist | None:
        found = playing(table, self.edits.get(PATIENT, ""), Colonist)
        return found if found and tending.can_be_tended(found) else None

    def wounds(self, patient: Colonist) -> list[str]:
        """A patient's wounds in the order that the medic has chosen."""
        return tending.in_order(patient.wounds, self.edits.get(ORDER, ""))

    @property
    def is_out_of_band(self) -> bool:
        return bool(self.edits.get(OUT_OF_RANGE))

    def use(self, table: Table, colonist: Colonist, skill: Skill | None) -> Use | None:
        """The use chosen for a skill, or else the one that the sheet and the table suggest."""
        if skill and skill in self.chosen_uses:
            return self.chosen_uses[skill]
        if skill is Skill.SHOOTING or _may_fight(table, colonist, skill):
            return Use.ATTACK
        return Use.WORK if skill is Skill.CRAFTING and stockpile(table) else None

    def armed(self, check: Check, colonist: Colonist) -> Check:
        """The check with this seat's weapon, if it is an attack. A check against a DC is not."""
        is_attack = check.use is Use.ATTACK and check.dc is None
        weapon = self.weapon(colonist, check.skill) if is_attack else None
        return attacks.armed(check, weapon) if weapon else check

    def aims(self, table: Table, colonist: Colonist, check: Check) -> bool:
        """Aim counts only in an attack, where its switch is on screen."""
        return bool(self.edits.get(AIM)) and is_fighting(table, colonist, check)

    def setup(self, table: Table, sheet: Colonist, call: Check | None) -> Check:
        use = self.use(table, sheet, self.skill)
        check = Check(skill=self.skill, uses=self.uses, use=use, enemy=sheet.enemy)
        fields: dict[str, object] = {
            "concussed": CONCUSSION in sheet.conditions,
            **sheet.numbers(check),
            **(values_of(call, *CALL_FIELDS) if call else {}),
            **without(self.edits, *_OWN_EDITS),
        }
        check, victim = self.armed(check.updated(fields), sheet), self.target(table)
        if self.aims(table, sheet, check):
            check = check.but(mode=check.mode.combined_with(Mode.AUGMENTED))
        if check.is_attack:
            check = attacks.against(check, victim)
        modifiers = attacks.all_influences(
            check, sheet.all_effects, victim.cover if victim else 0, out_of_band=self.is_out_of_band
        )
        return check.but(influences=modifiers) if modifiers else check


CheckForm: TypeAlias = Form[Check, Colonist, ColonistSeat]


def check_form(app: App, key: str) -> CheckForm:
    return forms.form_of(app, key, Check, Colonist, ColonistSeat)
