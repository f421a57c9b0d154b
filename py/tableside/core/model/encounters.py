"""The fight or scene that a game's table is in."""

from typing import Self

from tableside.core.model.conditions import End
from tableside.core.model.counts import Counted
from tableside.core.model.facts import Counter, Fact, Move, Replay, Verb, Wording
from tableside.core.model.records import FrozenDict
from tableside.core.model.table import Table

ROUND, TURN, STARTED = "round", "turn", "started"


class Encounter(Counted):
    """Every turn and ending leaves a fact here, so they are undone newest first."""

    KIND = "encounter"
    COUNTS = FrozenDict(
        {
            ROUND: Counter("Rounds ended", 0, 9999, Wording.QUIET),
            TURN: Counter("Turns passed", 0, 999_999, Wording.QUIET),
            STARTED: Counter("Started", 0, 1, Wording.QUIET),
        }
    )

    @classmethod
    def of(cls, table: Table, game: str) -> Self:
        key = f"{game}-encounter"
        return table.find(key, cls) or cls(id=key)

    @property
    def title(self) -> str:
        return "The fight"

    @property
    def round(self) -> int:
        """The number of the round that is under way."""
        return self.value(ROUND) + 1

    @property
    def last_step(self) -> str:
        """The id of the newest turn or ending that stands. Empty if none can be undone."""
        return next((it.source for it in reversed(self.facts) if it.verb is Verb.CLOSED), "")

    @property
    def next_step(self) -> Move:
        """The move with which a turn or an ending closes those before it."""
        return Move(self.id, TURN, 0, Verb.CLOSED)

    def apply(self, replay: Replay, fact: Fact) -> None:
        if fact.verb is Verb.ENDED and fact.name in (End.FIGHT, End.SCENE):
            replay.reset(*self.COUNTS)
        replay.apply(fact)
