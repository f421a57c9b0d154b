"""A character's choices on the roll screen, from which their next roll is derived."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Generic, Self, TypeAlias

from tableside.core.model.characters import Character
from tableside.core.model.generics import TypeVar
from tableside.core.model.records import EMPTY, ID, JsonObject, Record, without
from tableside.core.model.table import Selection, Table, changed_keys, expect
from tableside.rules.fields import Model
from tableside.rules.setup import Result, Setup

C = TypeVar("C", bound=Character, default=Character)

M = TypeVar("M", bound=Model, default=Model)


class Seat(Record, Generic[C, M]):
    """One character's place at the roll screen. It holds choices, and the roll is derived.

    A game's subclass names the classes of its sheet and of a GM's call, adds fields for the pick,
    and says which fields `edits` may hold.
    """

    # The edits that last for one roll. The others last until the next pick.
    SITUATION: ClassVar[tuple[str, ...]] = ()
    # The fields that a GM's call may set. A game with none has no calls.
    CALL_KEYS: ClassVar[tuple[str, ...]] = ()

    edits: Mapping[str, Any] = JsonObject("Edits").default(EMPTY)
    last_roll: str = ID.default("")
    # The newest entry that is no roll from this seat, such as a hit taken or initiative.
    last_event: str = ID.default("")

    @staticmethod
    def id_for(who: str) -> str:
        return f"seat-{who}"

    @property
    def who(self) -> str:
        return self.id.partition("-")[2]

    @property
    def has_pick(self) -> bool:
        """Whether the player has chosen what to roll, so that the card need not ask."""
        return False

    def edited(self, **changes: object) -> Self:
        return self.but(edits={**self.edits, **changes})

    def without_edits(self, *names: str) -> Self:
        return self.but(edits=without(self.edits, *names))

    def changed(self, **changes: object) -> Self:
        """The seat with some fields of its form set. Those that are not its own become edits."""
        own = {name: changes.pop(name) for name in list(changes) if name in self.model_fields()}
        return self.but(**own).edited(**changes)

    def situation(self, names: Collection[str]) -> dict[str, object]:
        """Those of these choices that are made, as saved data."""
        edits = self.model_fields()["edits"][0].write(self.edits)
        return {name: each for name, each in expect(dict, edits).items() if name in names}

    def without_situation(self, names: Collection[str]) -> Self:
        return self.without_edits(*names)

    def without_stale_choices(self, table: Table) -> Self:
        """The seat without any choice whose purpose is gone."""
        return self

    def affordable_for(self, sheet: C) -> Self:
        """The seat, set to spend no more than this sheet has left."""
        return self

    def after_fight(self) -> Self:
        """The seat without the choices that belonged to a fight that is over."""
        return self

    @abstractmethod
    def setup(self, table: Table, sheet: C, call: M | None) -> Setup[Result]:
        """The roll that these choices come to, for this sheet and under this table's rules."""

    def answering(self, sheet: C, call: M) -> Self:
        """This seat with the pick that a GM's call asks for."""
        return self.without_edits(*self.CALL_KEYS)


# A table holds the seats of every game.
AnySeat: TypeAlias = Seat[Any, Any]


def is_choice(before: Table, after: Table) -> bool:
    """Whether a step has changed nothing but seats, and who is in use."""
    if before.log is not after.log:
        return False
    changed = changed_keys(before.records, after.records) - {Selection.id}
    return all(after.find(key, Seat) for key in changed)
