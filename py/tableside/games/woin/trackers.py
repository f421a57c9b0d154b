"""Extended tasks, chases and countdowns that are under way."""

from typing import Self

from tableside.core.counts import Count
from tableside.core.records import vars_of
from tableside.core.state import expect
from tableside.core.table import Table
from tableside.core.trackers import Tracker
from tableside.games.woin.table_rules import rules_for
from tableside.rules.dice import Verdict
from tableside.rules.fields import Described, Flag
from tableside.rules.woin import Countdown, ExtendedTask, Opposed
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import counted

# The wins that a new chase needs.
CHASE_WINS = 3


def _score(outcome: Verdict | None, score: str) -> str:
    if outcome is None:
        return score
    return f"{'won' if outcome is Verdict.SUCCESS else 'lost'} ({score})"


class RunningTask(ExtendedTask, Tracker):
    KIND = "task"
    COUNTS = ("won", "lost")

    # A task follows the table's rules as they change, unless its link gave other ones.
    own_rules: bool = Flag("Has its own rules").default(False)

    @classmethod
    def started(cls, key: str, setup: Described, table: Table) -> Self:
        rules = rules_for(table, ExtendedTask)
        return cls(id=key, own_rules=vars_of(setup, *rules) != rules, **vars_of(setup))

    def setup(self, table: Table) -> ExtendedTask:
        rules = {} if self.own_rules else rules_for(table, ExtendedTask)
        return ExtendedTask(**vars_of(self, *ExtendedTask.declared()) | rules)

    @property
    def standing(self) -> str:
        return _score(
            self.outcome, f"{self.won}/{self.successes} won, {self.lost}/{self.failures} lost"
        )

    @property
    def is_over(self) -> bool:
        return self.outcome is not None


class RunningChase(Opposed, Tracker):
    KIND = "chase"
    COUNTS = ("won", "lost")

    @classmethod
    def started(cls, key: str, setup: Described, table: Table) -> Self | None:
        return super().started(key, setup, table) if expect(Opposed, setup).is_chase else None

    def setup(self, table: Table) -> Opposed:
        return Opposed(**vars_of(self, *Opposed.declared()))

    @property
    def standing(self) -> str:
        return _score(self.outcome, f"{self.score}, first to {self.wins}")

    @property
    def is_over(self) -> bool:
        return self.outcome is not None


class RunningCountdown(Countdown, Tracker):
    KIND = "countdown"
    COUNTS = ("left",)

    def setup(self, table: Table) -> Countdown:
        return Countdown(**vars_of(self, *Countdown.declared()))

    def count(self, name: str) -> Count:
        return Count("Dice left", self.left, 0, MOST_DICE)

    def with_count(self, name: str, value: int) -> Self:
        return self.with_left(value)

    @property
    def standing(self) -> str:
        return f"{counted(self.left, 'die', 'dice')} left, {self.speed}" if self.left else "over"

    @property
    def is_over(self) -> bool:
        return not self.left
