"""Extended tasks."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

from tableside.rules.dice import Source, Verdict
from tableside.rules.fields import LABEL, Integer
from tableside.rules.woin import odds
from tableside.rules.woin.inputs import LUCK, SCALE, TARGET, TIES, DiceCount, on_scale
from tableside.rules.woin.pool import Pool, PoolResult
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.tables import Rating, Scale, Ties

if TYPE_CHECKING:
    from tableside.rules.woin.typed import ExtendedTaskInputs


class ExtendedTask(PoolSetup["TaskResult"]):
    """So many successes before so many failures.

    `won` and `lost` count the rolls so far. LUC is for the next roll.
    """

    pool: int = DiceCount("Pool", low=0).default(3)
    luck: int = LUCK.default(0)
    target: int = TARGET.default(10)
    successes: int = Integer("Successes", 1, 20).default(3)
    failures: int = Integer("Failures", 1, 20).default(3)
    won: int = Integer("Successes so far", 0, 20).default(0)
    lost: int = Integer("Failures so far", 0, 20).default(0)
    scale: Scale = SCALE.default(Scale.ACCURATE)
    ties: Ties = TIES.default(Ties.SUCCEED)
    label: str = LABEL.default("")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[ExtendedTaskInputs]) -> None: ...
        def but(self, **changes: Unpack[ExtendedTaskInputs]) -> Self: ...  # type: ignore[override]

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["target"] = on_scale(self.target, self.scale)

    @property
    def title(self) -> str:
        return self.label or "Extended task"

    @property
    def attempt(self) -> Pool:
        """The pool of the next roll."""
        return Pool(
            attribute=Rating(self.pool, None),
            cap="none",
            luck=self.luck,
            target=self.target,
            scale=self.scale,
            ties=self.ties,
            label=self.title,
        )

    @property
    def score(self) -> str:
        return f"{self.won}–{self.lost}"

    @property
    def outcome(self) -> Verdict | None:
        """None while the task goes on."""
        if self.won >= self.successes:
            return Verdict.SUCCESS
        return Verdict.FAILURE if self.lost >= self.failures else None

    @property
    def progress(self) -> str:
        state = {Verdict.SUCCESS: "done", Verdict.FAILURE: "failed", None: "at"}[self.outcome]
        return f"Task {state} {self.score}"

    @property
    def problem(self) -> str | None:
        if self.outcome:
            return "This task is over. Start a new one, or change its counts."
        if not self.pool and not self.luck:
            return "No dice to throw. Add dice to the pool, or spend LUC."
        return None

    def round_odds(self) -> dict[str, Fraction]:
        """The chances of the next roll."""
        return self.attempt.odds()

    def odds(self) -> dict[str, Fraction]:
        """The chances for the whole task, from where things stand."""
        if self.outcome:
            return odds.either_way(Fraction(self.outcome is Verdict.SUCCESS))
        needed = self.ties.needed(self.target)
        now, later = odds.reaches(self.pool, self.luck, needed), odds.reaches(self.pool, 0, needed)
        successes, failures = self.successes - self.won, self.failures - self.lost
        return odds.either_way(
            now * odds.race(later, successes - 1, failures)
            + (1 - now) * odds.race(later, successes, failures - 1)
        )

    def after(self, result: "PoolResult | TaskResult") -> Self:
        """The task with one more roll counted, and its LUC spent."""
        self.require_rollable()
        if result.outcome is Verdict.SUCCESS:
            return self.but(won=self.won + 1, luck=0)
        return self.but(lost=self.lost + 1, luck=0)

    def _throw(self, source: Source) -> "TaskResult":
        return TaskResult(self, self.attempt.roll(source))

    def read_total(self, total: int | str) -> "TaskResult":
        """The result of real dice that the player added up."""
        self.require_rollable()
        return TaskResult(self, self.attempt.read_total(total))


class TaskResult(NamedTuple):
    """One roll of a task."""

    setup: ExtendedTask
    attempt: PoolResult

    @property
    def faces(self) -> tuple[int, ...]:
        return self.attempt.faces

    @property
    def total(self) -> int:
        return self.attempt.total

    @property
    def outcome(self) -> Verdict | None:
        return self.attempt.outcome

    @property
    def verdict(self) -> str:
        return self.attempt.verdict

    @property
    def notes(self) -> tuple[str, ...]:
        return self.attempt.notes

    @property
    def working(self) -> str:
        return self.attempt.working

    @property
    def after(self) -> ExtendedTask:
        return self.setup.after(self)

    @property
    def progress(self) -> str:
        """Where this roll leaves the task."""
        return self.after.progress

    def __str__(self) -> str:
        return f"{self.attempt}. {self.progress}"

    def fix(self, task: ExtendedTask, source: Source = None) -> "TaskResult":
        """Read the same dice for a corrected task: throw those it lacks, or drop the last."""
        self.setup.require_correction(task)
        return TaskResult(task, self.attempt.fix(task.attempt, source))
