"""A pool character's seat, and the roll that it comes to."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self

from tableside.core.characters import Character, Seat
from tableside.core.records import EMPTY, ID, Frozen, Keyed, SomeOf, vars_of
from tableside.core.state import expect
from tableside.core.table import Table
from tableside.games.woin.sheet import Adventurer, NamedCheck
from tableside.games.woin.table_rules import RULES, rules_for
from tableside.rules.fields import Described, Field, InputError, Many, Maybe, Whole
from tableside.rules.woin import Attribute, Pool, Rating, inputs
from tableside.rules.woin.fights import Defense, first_aid_target
from tableside.rules.woin.inputs import DiceCount
from tableside.rules.woin.tables import HIGHEST_TOTAL

# In place of a named check: the player puts the pool together.
OWN_POOL = "own-pool"
# What a newcomer's first Roll throws.
FIRST_DICE = Rating(3, None)
# What a GM's call decides, besides the attribute and the skill.
CALLED = ("target", "modifiers", "extra", "attack", *RULES)

# Edits for what lies beyond the pool: its damage roll, and the other sides of a contest.
DAMAGE_EDITS: dict[str, Field[Any]] = {
    "damage_dice": DiceCount("Extra damage dice", -20, 20),
    "damage_luck": inputs.LUCK,
    "damage_soak": inputs.SOAK,
}
_TOTAL = Whole("A total", 1, HIGHEST_TOTAL)
_CONTEST_EDITS: dict[str, Field[Any]] = {
    "against": DiceCount("Against"),
    "against_total": Maybe(_TOTAL),
    "pool_total": Maybe(_TOTAL),
    "pools": Many("Other pools", DiceCount("Each pool"), 20),
    "totals": Many("Totals", _TOTAL, 20),
    "left_out": Many("Left out", ID, 30),
    "group_luck": Keyed("LUC", ID, inputs.LUCK),
}


class PoolSeat(Seat):
    KIND = "pool-seat"
    SITUATION = (
        *("extra", "modifiers", "luck", *DAMAGE_EDITS),
        *("against_total", "pool_total", "totals", "group_luck"),
    )

    # A named check's id, or OWN_POOL. With neither, the sheet's first check is picked.
    check: str = ID.default("")
    uses: Attribute | None = Maybe(inputs.ATTRIBUTE).default(None)
    training: str = ID.default("")
    # What the pool is rolled against besides a target: see `contest_setups`.
    contest: str = ID.default("")
    # The dying character to whom this roll gives first aid.
    patient: str = ID.default("")
    edits: Mapping[str, Any] = SomeOf("Edits", Pool, **DAMAGE_EDITS, **_CONTEST_EDITS).default(
        EMPTY
    )

    def named_check(self, sheet: Adventurer) -> NamedCheck | None:
        if self.check == OWN_POOL:
            return None
        picked = (each for each in sheet.checks if each.id == self.check)
        return next(picked, sheet.checks[0] if sheet.checks else None)

    def defense(self, sheet: Adventurer) -> Defense:
        check = self.named_check(sheet)
        return check.defense if check else Defense.MELEE

    def patient_in(self, table: Table) -> Adventurer | None:
        """The seat's patient, while their death countdown runs."""
        patient = table.find(self.patient, Adventurer)
        return patient if patient and patient.is_counting_down and not patient.deleted else None

    def picked(self, sheet: Adventurer) -> dict[str, Any]:
        """The fields that the pick takes from the sheet."""
        check = self.named_check(sheet)
        return {
            "attribute": FIRST_DICE,
            **sheet.limits,
            **(sheet.check_fields(check) if check else {}),
            **(sheet.attribute_fields(self.uses) if self.uses else {}),
            **sheet.skill_fields(self.training),
        }

    def pool(self, table: Table, sheet: Adventurer, call: Described | None) -> Pool:
        """Each layer overrides the last: the rules, the pick, the victim, a call, and the edits."""
        called = _called(expect(Pool, call)) if call else {}
        edits = {name: value for name, value in self.edits.items() if name in Pool.declared()}
        fields = rules_for(table, Pool) | self.picked(sheet)
        final = fields | called | edits
        if final.get("attack") and isinstance(victim := self.victim_in(table), Adventurer):
            fields |= victim.numbers_against(self.defense(sheet), final.get("modifiers", ()))
        if patient := self.patient_in(table):
            target = min(first_aid_target(patient.hp or 0), inputs.TARGET.high)
            fields |= {"target": target, "label": f"First aid for {patient.title}"}
        fields |= called | edits
        if sheet.daily_luck is not None:
            fields["luck"] = min(fields.get("luck", 0), sheet.luck)
        return _built(Frozen(fields))

    def setup(self, table: Table, sheet: Character, call: Described | None) -> Described:
        adventurer = expect(Adventurer, sheet)
        pool = self.pool(table, adventurer, call)
        if not self.contest:
            return pool
        # Imported on use, so that a plain pool loads none of the contests.
        from tableside.games.woin import contest_setups

        return contest_setups.setup(table, self, adventurer, pool)

    def answering(self, sheet: Character, call: Described) -> Self:
        asked, adventurer = expect(Pool, call), expect(Adventurer, sheet)
        seat = self.but(contest="", patient="", victim="" if asked.target else self.victim)
        if not asked.tested:
            return seat.without_edits(*CALLED, *self.SITUATION, "label")
        training = adventurer.training_named(asked.trained)
        fitting = [
            each
            for each in adventurer.checks
            if (each.skill, each.attack) == (training and training.id, asked.attack)
            and asked.uses in (None, each.attribute)
        ]
        if len(fitting) == 1:
            return seat.but(check=fitting[0].id, uses=None, training="", edits={})
        edits: dict[str, object] = {} if training else {"trained": asked.trained}
        if not asked.uses:
            edits["attribute"] = Rating()
        return seat.but(
            check=OWN_POOL, uses=asked.uses, training=training.id if training else "", edits=edits
        )


@lru_cache(maxsize=64)
def _built(fields: Frozen[str, Any]) -> Pool:
    """The same fields give the same object, which keeps what has been worked out from it."""
    try:
        pool = Pool().updated(fields)
    except InputError:
        # The sheet has outgrown the largest pool. The working shows the cap that holds it.
        pool = Pool().updated(fields | {"cap": "grade"})
    return pool if pool.trade <= pool.most_trade else pool.but(trade=pool.most_trade)


def _called(call: Pool) -> dict[str, Any]:
    """What a call decides. It leaves the target and the label to the player if it has none."""
    fields = vars_of(call, *CALLED, "label")
    return {
        name: value for name, value in fields.items() if value or name not in ("target", "label")
    }
