"""A pool character's seat, and the roll that it comes to."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Self, TypeAlias

from tableside.core.model.casts import playing
from tableside.core.model.records import EMPTY, ID, DictOf, Partial, values_of, without
from tableside.core.model.seats import Seat
from tableside.core.model.state import App
from tableside.core.model.table import Table
from tableside.core.model.trackers import Tracker
from tableside.core.play import forms
from tableside.core.play.kinds import Form
from tableside.games.woin.characters.counts import FALLS
from tableside.games.woin.characters.items import NamedCheck
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.contests import party
from tableside.games.woin.pools.against import (
    AGAINST,
    TARGETS_OWN,
    Against,
    Number,
    Opponent,
    Party,
    Patient,
    Round,
    Victim,
)
from tableside.games.woin.pools.table_rules import RULES, rules_for
from tableside.rules.fields import Field, Flag, InputError, Nullable
from tableside.rules.setup import Result, Setup
from tableside.rules.woin import Attribute, Opposed, Pool, Rating, inputs
from tableside.rules.woin.fights import Defense
from tableside.rules.woin.typed import PoolInputs

# In place of a named check: the player puts the pool together.
OWN_POOL = "own-pool"
# What a newcomer's first Roll throws.
FIRST_DICE = Rating(3, None)
# What a GM's call decides, besides the attribute and the skill.
CALL_FIELDS = ("target", "modifiers", "extra", "attack", *RULES)

# Edits for the damage roll that follows a hit.
DAMAGE_EDITS: dict[str, Field[Any]] = {
    "damage_dice": inputs.EXTRA,
    "damage_luck": inputs.LUCK,
    "damage_soak": inputs.SOAK,
}
_CALLED_TOTALS = ("against_total", "pool_total")
# The fields that say whose seat it is and what its card shows, which first aid leaves alone.
_NOT_CHOICES = tuple(Seat.model_fields().keys() - {"edits"})


class PoolSeat(Seat[Adventurer, Pool]):
    KIND = "pool-seat"
    SITUATION = (
        "initiative",
        "extra",
        "modifiers",
        "luck",
        *DAMAGE_EDITS,
        *_CALLED_TOTALS,
        "totals",
        "group_luck",
    )
    CALL_KEYS = ("uses", "trained", *CALL_FIELDS, "label")

    # A named check's id, or OWN_POOL. With neither, the sheet's first check is picked.
    check: str = ID.default("")
    # Whether the next roll is the sheet's initiative. The pick above returns after it.
    initiative: bool = Flag("Initiative").default(False)
    uses: Attribute | None = Nullable(inputs.ATTRIBUTE).default(None)
    training: str = ID.default("")
    # The attribute that each skill was last picked with, by the skill's id.
    last_uses: Mapping[str, Attribute] = DictOf("Attributes", ID, inputs.ATTRIBUTE).default(EMPTY)
    opposition: Against = AGAINST.default(Number())
    edits: Mapping[str, Any] = Partial("Edits", Pool, **DAMAGE_EDITS).default(EMPTY)

    @property
    def has_pick(self) -> bool:
        return bool(self.check or self.initiative)

    def changed(self, **changes: object) -> Self:
        """A choice that the target has no place for was made for another, and is dropped."""
        own = {name: changes[name] for name in changes if name in self.opposition.model_fields()}
        seat = super().changed(**without(changes, *TARGETS_OWN))
        return seat.but(opposition=self.opposition.updated(own))

    def situation(self, names: Collection[str]) -> dict[str, object]:
        made = self.opposition.dump() | ({"initiative": True} if self.initiative else {})
        own = {name: each for name, each in made.items() if name in names}
        return super().situation(names) | own

    def without_situation(self, names: Collection[str]) -> Self:
        own = self.opposition.model_fields().keys() & names
        defaults = {name: self.opposition.default(name) for name in own}
        initiative = self.initiative and "initiative" not in names
        return super().without_situation(names).changed(initiative=initiative, **defaults)

    def without_stale_choices(self, table: Table) -> Self:
        match self.opposition:
            case Victim(who=who) if not playing(table, who, Adventurer):
                return self.but(opposition=Number())
            case Patient() if not self.patient(table):
                return self.without_first_aid().without_stale_choices(table)
            case Round() if not self.tracker(table):
                return self.but(opposition=Number())
        return self

    def affordable_for(self, sheet: Adventurer) -> Self:
        left = sheet.luck_to_spend
        beyond = [name for name in ("luck", "damage_luck") if self.edits.get(name, 0) > left]
        return self.edited(**dict.fromkeys(beyond, left)) if beyond else self

    def after_fight(self) -> Self:
        return self.but(opposition=Number()) if isinstance(self.opposition, Victim) else self

    def victim(self, table: Table) -> Adventurer | None:
        who = self.opposition.who if isinstance(self.opposition, Victim) else ""
        return playing(table, who, Adventurer)

    def patient(self, table: Table) -> Adventurer | None:
        """The seat's patient, while the death countdown that they were picked for runs."""
        if not isinstance(aid := self.opposition, Patient):
            return None
        found = playing(table, aid.who, Adventurer)
        return (
            found if found and found.is_counting_down and found.value(FALLS) == aid.fall else None
        )

    def tracker(self, table: Table) -> Tracker | None:
        """The seat's chase or task, while it is under way."""
        key = self.opposition.tracker if isinstance(self.opposition, Round) else ""
        found = table.find(key, Tracker)
        return found if found and not (found.deleted or found.is_over) else None

    def giving_first_aid(self, sheet: Adventurer, patient: Adventurer) -> Self:
        """First aid is a LOG check, with the medicine skill where the sheet has it."""
        seat, medicine = self.without_first_aid(), sheet.skill_named("medicine")
        left = without(seat.without_situation(self.SITUATION).dump(), *_NOT_CHOICES)
        return seat.but(
            opposition=Patient(who=patient.id, fall=patient.value(FALLS), left=left),
            check=OWN_POOL,
            initiative=False,
            uses=Attribute.LOG,
            training=medicine.id if medicine else "",
            edits=Seat.situation(seat, self.SITUATION),
        )

    def without_first_aid(self) -> Self:
        """The seat with the form that was left for first aid, and with its present situation."""
        if not isinstance(self.opposition, Patient):
            return self
        seat = type(self)(**values_of(self, *_NOT_CHOICES))
        # Only a damaged file holds a form that cannot be read, and a blank one is then as good.
        with suppress(InputError, TypeError):
            seat = seat.updated(self.opposition.left)
        return seat.edited(**self.situation(self.SITUATION))

    def named_check(self, sheet: Adventurer) -> NamedCheck | None:
        if self.initiative:
            return sheet.initiative_check
        if self.check == OWN_POOL:
            return None
        picked = (each for each in sheet.checks if each.id == self.check)
        return next(picked, sheet.checks[0] if sheet.checks else None)

    def defense(self, sheet: Adventurer) -> Defense:
        """The one chosen, or else that of the sheet's attack with this skill."""
        if isinstance(self.opposition, Victim) and self.opposition.defense:
            return self.opposition.defense
        skill = sheet.skill(self.training)
        check = self.named_check(sheet) or sheet.check_for(None, skill, attack=True)
        return check.defense if check else Defense.MELEE

    def picked(self, sheet: Adventurer) -> PoolInputs:
        """The fields that the pick takes from the sheet."""
        # No dice stand in for the attribute of a sheet's skill. The form asks for it.
        is_trained = sheet.attributes and sheet.skill(self.training)
        fields: PoolInputs = {"attribute": Rating() if is_trained else FIRST_DICE}
        if check := self.named_check(sheet):
            fields |= sheet.check_fields(check)
        if self.initiative:
            return fields
        if self.uses:
            fields |= sheet.attribute_fields(self.uses)
        return fields | sheet.skill_fields(self.training)

    def pool(self, table: Table, sheet: Adventurer, call: Pool | None) -> Pool:
        """The seat's pool, built in layers of which each overrides those before it.

        They are the table's rules, the pick, the target's sheet, a call and the player's choices.
        """
        chosen = _called(call) if call else {}
        chosen |= {name: value for name, value in self.edits.items() if name in Pool.model_fields()}
        if isinstance(self.opposition, Number | Victim):
            own = values_of(self.opposition, "trade", *self.opposition.dump())
            chosen |= without(own, "who", "defense")
        fields = {**rules_for(table, Pool), **self.picked(sheet), **chosen}
        if fields.get("attack") and (victim := self.victim(table)):
            modifiers = inputs.MODIFIERS.read(fields.get("modifiers", ()))
            fields |= {**victim.numbers_against(self.defense(sheet), modifiers), **chosen}
        if patient := self.patient(table):
            target = min(patient.first_aid_target, inputs.TARGET.high)
            fields |= {"target": target, "label": f"First aid for {patient.title}", **chosen}
        pool = sheet.pool(fields, {"luck": min(self.edits.get("luck", 0), sheet.luck_to_spend)})
        return pool if pool.trade <= pool.most_trade else pool.but(trade=pool.most_trade)

    def setup(self, table: Table, sheet: Adventurer, call: Pool | None) -> Setup[Result]:
        opposition = self.opposition
        pool = self.pool(table, sheet, call)
        side = {"pool": pool.size, "luck": pool.luck}
        if isinstance(opposition, Opponent):
            theirs = values_of(opposition, "against", *_CALLED_TOTALS)
            check = Opposed(label=pool.label or pool.tested).updated(side | theirs)
            return opposition.opponent.opposing(table, check)
        if isinstance(opposition, Party):
            return party.group_check(table, opposition, sheet, self.named_check(sheet), pool)
        if tracker := self.tracker(table):
            contest = tracker.setup(table)
            totals = values_of(opposition, *_CALLED_TOTALS) if isinstance(contest, Opposed) else {}
            return contest.updated(side | totals)
        return pool

    def answering(self, sheet: Adventurer, call: Pool) -> Self:
        seat = self.without_first_aid().but(initiative=False)
        victim = seat.opposition.who if isinstance(seat.opposition, Victim) else ""
        seat = seat.but(opposition=Victim(who=victim) if victim and not call.target else Number())
        if not call.tested:
            return seat.without_edits(*CALL_FIELDS, *self.SITUATION, "label")
        skill = sheet.skill_named(call.trained)
        if check := sheet.check_for(call.uses, skill, attack=call.attack):
            return seat.but(check=check.id, uses=None, training="", edits={})
        edits: dict[str, object] = {} if skill else {"trained": call.trained}
        if not call.uses:
            edits["attribute"] = Rating()
        return seat.but(
            check=OWN_POOL, uses=call.uses, training=skill.id if skill else "", edits=edits
        )


# A seat's setup may be a contest, of which its pool is one side.
PoolForm: TypeAlias = Form[Setup[Result], Adventurer, PoolSeat]


def pool_form(app: App, key: str) -> PoolForm:
    """The form that one of this game's controls names."""
    return forms.form_of(app, key, type(forms.find(app, key).setup), Adventurer, PoolSeat)


def _called(call: Pool) -> dict[str, object]:
    """What a call decides. It leaves the target and the label to the player if it has none."""
    fields = values_of(call, *CALL_FIELDS, "label")
    return {
        name: value for name, value in fields.items() if value or name not in ("target", "label")
    }
