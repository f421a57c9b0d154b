"""What a seat's pool is rolled against. Each choice lives in its target, and goes with it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from tableside.core.model.characters import MOST_IN_PLAY
from tableside.core.model.counts import AMOUNT
from tableside.core.model.records import EMPTY, ID, DictOf, JsonObject, Nested, OneOf
from tableside.games.woin.contests.opponents import OpponentPool
from tableside.rules.fields import Choice, Integer, ListOf, Model, Nullable
from tableside.rules.woin import Defense, GroupCheck, Opposed, inputs
from tableside.rules.woin.group import MOST_MEMBERS
from tableside.rules.woin.inputs import DiceCount
from tableside.rules.woin.tables import HIGHEST_TOTAL

_CALLED_TOTAL = Integer("A total", 1, HIGHEST_TOTAL)
DEFENSE_MET = Choice("Defense", Defense)


class Number(Model):
    """A benchmark or any other number. With no target, the total is called out."""

    target: int | None = Nullable(inputs.TARGET).default(None)
    soak: int = inputs.SOAK.default(0)
    trade: int = inputs.TRADE.default(0)


class Victim(Model):
    """Someone in play. The `defense` and the `soak` follow the sheets, unless they are set here."""

    who: str = ID.default("")
    defense: Defense | None = Nullable(DEFENSE_MET).default(None)
    soak: int | None = Nullable(inputs.SOAK).default(None)
    trade: int = inputs.TRADE.default(0)


class Patient(Model):
    """Someone who is dying, and whom the roll gives first aid.

    `fall` is the patient's count of falls when they were picked, so a later fall needs a new pick.
    `left` holds the seat's earlier choices, which return when the first aid is over.
    """

    who: str = ID.default("")
    fall: int = AMOUNT.default(0)
    left: Mapping[str, Any] = JsonObject("The form that was left").default(EMPTY)


class _TwoSided(Model):
    against_total: int | None = Nullable(_CALLED_TOTAL).default(None)
    pool_total: int | None = Nullable(_CALLED_TOTAL).default(None)


class Opponent(_TwoSided):
    """The other side of a single opposed check."""

    against: int = DiceCount("Against").default(Opposed.against)
    opponent: OpponentPool = Nested("The opponent", OpponentPool).default(OpponentPool())


class Round(_TwoSided):
    """The next roll of a chase or of an extended task."""

    tracker: str = ID.default("")


class Party(Model):
    """A group check. `pools` and `totals` are those of members who have no sheet here."""

    target: int = inputs.TARGET.default(GroupCheck.target)
    left_out: tuple[str, ...] = ListOf("Left out", ID, MOST_IN_PLAY).default(())
    pools: tuple[int, ...] = ListOf("Other pools", DiceCount("Each pool"), MOST_MEMBERS).default(())
    totals: tuple[int, ...] = ListOf("Totals", _CALLED_TOTAL, MOST_MEMBERS).default(())
    group_luck: Mapping[str, int] = DictOf("LUC", ID, inputs.LUCK).default(EMPTY)
    # The dice of members whose sheet has none for this check.
    given_dice: Mapping[str, int] = DictOf("Dice", ID, DiceCount("Dice", low=0)).default(EMPTY)


Against: TypeAlias = Number | Victim | Patient | Opponent | Round | Party
AGAINST = OneOf[Against](
    "The target",
    number=Number,
    victim=Victim,
    patient=Patient,
    opponent=Opponent,
    round=Round,
    party=Party,
)
# The fields of a form that belong to a target, and are never edits of the seat.
TARGETS_OWN = frozenset(name for each in AGAINST.kinds.values() for name in each.model_fields())
