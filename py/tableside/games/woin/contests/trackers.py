"""Extended tasks, chases and countdowns that are under way."""

from typing import TYPE_CHECKING, Self, TypeVar

from tableside.core.model.contexts import TARGET, Context
from tableside.core.model.facts import Counter, Wording
from tableside.core.model.records import FrozenDict, Nested, values_of
from tableside.core.model.table import Table
from tableside.core.model.trackers import Tracker
from tableside.games.woin.contests.opponents import OpponentPool
from tableside.games.woin.pools.table_rules import rules_for
from tableside.rules.dice import Verdict
from tableside.rules.fields import Flag
from tableside.rules.woin import Countdown, ExtendedTask, Opposed
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import counted

S = TypeVar("S", Opposed, ExtendedTask)

WON, LOST, LEFT = "won", "lost", "left"
NEW_CHASE = Opposed(wins=3)
SCORE = FrozenDict(
    {
        WON: Counter("Won so far", 0, 20, Wording.QUIET),
        LOST: Counter("Lost so far", 0, 20, Wording.QUIET),
    }
)


class Tracked(Context):
    """The context of a roll that may move a tracker."""

    tracker: str = TARGET.default("")


class _Scored(Tracker[S]):
    """A tracker that counts wins and losses until there are enough of either."""

    COUNTS = SCORE

    if TYPE_CHECKING:
        terms: S

    @property
    def title(self) -> str:
        return self.terms.title

    @property
    def _at_its_score(self) -> S:
        return self.terms.but(won=self.value(WON), lost=self.value(LOST))

    @property
    def progress(self) -> str:
        contest = self._at_its_score
        if contest.outcome is None:
            return score(contest)
        return f"{'won' if contest.outcome is Verdict.SUCCESS else 'lost'} ({score(contest)})"

    @property
    def is_over(self) -> bool:
        return self._at_its_score.outcome is not None


def score(contest: Opposed | ExtendedTask) -> str:
    if isinstance(contest, Opposed):
        return f"{contest.score}, first to {contest.wins}"
    return f"{contest.won}/{contest.successes} won, {contest.lost}/{contest.failures} lost"


class RunningTask(_Scored[ExtendedTask]):
    KIND = "task"

    terms: ExtendedTask = Nested("A task", ExtendedTask).default(ExtendedTask())
    # A task follows the table's rules as they change, unless its link gave other ones.
    own_rules: bool = Flag("Has its own rules").default(False)

    @classmethod
    def started(cls, key: str, setup: ExtendedTask, table: Table) -> Self:
        rules = rules_for(table, ExtendedTask)
        terms, own_rules = setup.but(won=0, lost=0), values_of(setup, *rules) != rules
        return cls(id=key, terms=terms, base=values_of(setup, *SCORE), own_rules=own_rules)

    def setup(self, table: Table) -> ExtendedTask:
        task = self._at_its_score
        return task if self.own_rules else task.updated(rules_for(table, ExtendedTask))


class RunningChase(_Scored[Opposed]):
    KIND = "chase"

    terms: Opposed = Nested("A chase", Opposed).default(Opposed())
    opponent: OpponentPool = Nested("The opponent", OpponentPool).default(OpponentPool())

    @classmethod
    def started(cls, key: str, setup: Opposed, table: Table) -> Self | None:
        if not setup.is_chase:
            return None
        return cls(id=key, terms=setup.but(won=0, lost=0), base=values_of(setup, *SCORE))

    def setup(self, table: Table) -> Opposed:
        return self.opponent.opposing(table, self._at_its_score)

    def with_field(self, name: str, typed: object) -> Self:
        """Dice that are set by hand take the place of the opponent's pool."""
        chase = super().with_field(name, typed)
        return chase.but(opponent=OpponentPool()) if name == "against" else chase


class RunningCountdown(Tracker[Countdown]):
    KIND = "countdown"
    COUNTS = FrozenDict({LEFT: Counter("Dice left", 0, MOST_DICE, Wording.QUIET)})

    terms: Countdown = Nested("A countdown", Countdown).default(Countdown())

    @classmethod
    def started(cls, key: str, setup: Countdown, table: Table) -> Self:
        return cls(id=key, terms=setup.but(removed=0), base={LEFT: setup.left})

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
