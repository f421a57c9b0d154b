"""Extended tasks, chases and countdowns that are under way."""

from typing import Self

from tableside.core.model.facts import Counter, Wording
from tableside.core.model.records import FrozenDict, Nested, vars_of
from tableside.core.model.table import Table, expect
from tableside.core.model.trackers import Tracker
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.dice import Verdict
from tableside.rules.fields import Flag, Model
from tableside.rules.woin import Countdown, ExtendedTask, Opposed
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import counted

WON, LOST, LEFT = "won", "lost", "left"
# The wins that a new chase needs.
CHASE_WINS = 3


class _Scored(Tracker):
    """A tracker that counts the rolls won and lost."""

    COUNTS = FrozenDict(
        {
            WON: Counter("Won so far", 0, 20, Wording.QUIET),
            LOST: Counter("Lost so far", 0, 20, Wording.QUIET),
        }
    )

    terms: ExtendedTask | Opposed

    @classmethod
    def _going_on(cls, key: str, setup: ExtendedTask | Opposed) -> Self:
        return cls(id=key, terms=setup.but(won=0, lost=0), base=vars_of(setup, WON, LOST))

    @property
    def title(self) -> str:
        return self.terms.title

    @property
    def _scored(self) -> ExtendedTask | Opposed:
        return self.terms.but(won=self.value(WON), lost=self.value(LOST))

    @property
    def is_over(self) -> bool:
        return self._scored.outcome is not None

    def _with_outcome(self, score: str) -> str:
        if (outcome := self._scored.outcome) is None:
            return score
        return f"{'won' if outcome is Verdict.SUCCESS else 'lost'} ({score})"


class RunningTask(_Scored):
    KIND = "task"

    terms: ExtendedTask = Nested("A task", ExtendedTask).default(ExtendedTask())
    # A task follows the table's rules as they change, unless its link gave other ones.
    own_rules: bool = Flag("Has its own rules").default(False)

    @classmethod
    def started(cls, key: str, setup: Model, table: Table) -> Self:
        rules = rules_for(table, ExtendedTask)
        return cls._going_on(key, expect(ExtendedTask, setup)).but(
            own_rules=vars_of(setup, *rules) != rules
        )

    def setup(self, table: Table) -> ExtendedTask:
        task = expect(ExtendedTask, self._scored)
        return task if self.own_rules else task.updated(rules_for(table, ExtendedTask))

    @property
    def progress(self) -> str:
        won, lost, task = self.value(WON), self.value(LOST), self.terms
        return self._with_outcome(f"{won}/{task.successes} won, {lost}/{task.failures} lost")


class RunningChase(_Scored):
    KIND = "chase"

    terms: Opposed = Nested("A chase", Opposed).default(Opposed())

    @classmethod
    def started(cls, key: str, setup: Model, table: Table) -> Self | None:
        chase = expect(Opposed, setup)
        return cls._going_on(key, chase) if chase.is_chase else None

    def setup(self, table: Table) -> Opposed:
        return expect(Opposed, self._scored)

    @property
    def progress(self) -> str:
        return self._with_outcome(f"{self._scored.score}, first to {self.terms.wins}")


class RunningCountdown(Tracker):
    KIND = "countdown"
    COUNTS = FrozenDict({LEFT: Counter("Dice left", 0, MOST_DICE, Wording.QUIET)})

    terms: Countdown = Nested("A countdown", Countdown).default(Countdown())

    @classmethod
    def started(cls, key: str, setup: Model, table: Table) -> Self:
        countdown = expect(Countdown, setup)
        return cls(id=key, terms=countdown.but(removed=0), base={LEFT: countdown.left})

    @property
    def title(self) -> str:
        return self.terms.title

    @property
    def left(self) -> int:
        return self.value(LEFT)

    def setup(self, table: Table) -> Countdown:
        return self.terms.with_left(self.left)

    @property
    def progress(self) -> str:
        dice = counted(self.left, "die", "dice")
        return f"{dice} left, {self.terms.speed}" if self.left else "over"

    @property
    def is_over(self) -> bool:
        return not self.left
