"""Opposed checks, and chases made of them."""

from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

from tableside.rules.dice import Die, Source, Verdict
from tableside.rules.distribution import Distribution, certain, summed
from tableside.rules.fields import LABEL, Integer, Nullable
from tableside.rules.woin import odds
from tableside.rules.woin.inputs import LUCK, DiceCount
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.tables import HIGHEST_TOTAL
from tableside.rules.woin.throws import DiceSet, Throw

if TYPE_CHECKING:
    from tableside.rules.woin.typed import OpposedInputs

OPPONENT_DIE = Die("opponent’s d6", 6)


class Opposed(PoolSetup["OpposedResult"]):
    """Two pools. With `wins` above 1 it is a chase, whose score is `won` to `lost`.

    A side whose total was called out throws no dice. LUC and called totals are for the next roll.
    """

    pool: int = DiceCount("Pool", low=0).default(3)
    against: int = DiceCount("Against").default(3)
    luck: int = LUCK.default(0)
    pool_total: int | None = Nullable(Integer("Your total", 1, HIGHEST_TOTAL)).default(None)
    against_total: int | None = Nullable(Integer("Their total", 1, HIGHEST_TOTAL)).default(None)
    wins: int = Integer("Wins", 1, 20).default(1)
    won: int = Integer("Rolls won so far", 0, 20).default(0)
    lost: int = Integer("Rolls lost so far", 0, 20).default(0)
    label: str = LABEL.default("")

    SITUATION = ("luck", "pool_total", "against_total")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[OpposedInputs]) -> None: ...
        def but(self, **changes: Unpack[OpposedInputs]) -> Self: ...  # type: ignore[override]

    @property
    def is_chase(self) -> bool:
        return self.wins > 1

    @property
    def title(self) -> str:
        return self.label or ("Chase" if self.is_chase else "Opposed check")

    @property
    def dice_set(self) -> DiceSet:
        return DiceSet(0) if self.pool_total else DiceSet(self.pool, self.luck)

    @property
    def against_dice_set(self) -> DiceSet:
        return DiceSet(0 if self.against_total else self.against, die=OPPONENT_DIE)

    @property
    def sides(self) -> str:
        theirs = self.against_total or self.against_dice_set
        return f"{self.pool_total or self.dice_set} against {theirs}"

    @property
    def score(self) -> str:
        return f"{self.won}–{self.lost}"

    @property
    def outcome(self) -> Verdict | None:
        """How the chase ended. None while it goes on, and for a single check."""
        if not self.is_chase or max(self.won, self.lost) < self.wins:
            return None
        return Verdict.SUCCESS if self.won >= self.wins else Verdict.FAILURE

    @property
    def progress(self) -> str:
        """Where a chase stands. Empty for a single check."""
        state = {Verdict.SUCCESS: "won", Verdict.FAILURE: "lost", None: "at"}[self.outcome]
        return f"Chase {state} {self.score}" if self.is_chase else ""

    @property
    def problem(self) -> str | None:
        if self.outcome:
            return "This chase is over. Start a new one, or change its score."
        if self.dice_set.is_empty and not self.pool_total:
            return "No dice to throw. Add dice to the pool, spend LUC or give a total."
        return None

    def round_odds(self) -> dict[str, Fraction]:
        """The chances of the next roll."""
        theirs = certain(self.against_total) if self.against_total else summed(self.against)
        if self.pool_total:
            return _compared(certain(self.pool_total), theirs)
        return _compared(odds.totals(self.pool, self.luck, len(theirs.weights)), theirs)

    def odds(self) -> dict[str, Fraction]:
        """The chances of a single check, or of a whole chase from its present score."""
        if not self.is_chase:
            return self.round_odds()
        if self.outcome:
            return odds.either_way(Fraction(self.outcome is Verdict.SUCCESS))
        later = _compared(summed(self.pool), summed(self.against))
        # A tie scores for nobody, so only the rolls that one side wins matter.
        scores = later[Verdict.SUCCESS] / (1 - later[Verdict.TIE])
        success = Fraction()
        for verdict, chance in self.round_odds().items():
            won, lost = self._score_after(Verdict(verdict))
            success += chance * odds.race(scores, self.wins - won, self.wins - lost)
        return odds.either_way(success)

    def _score_after(self, verdict: Verdict) -> tuple[int, int]:
        if not self.is_chase:
            return self.won, self.lost
        return self.won + (verdict is Verdict.SUCCESS), self.lost + (verdict is Verdict.FAILURE)

    def after(self, result: "OpposedResult") -> Self:
        """The setup for the roll that follows: a chase is scored, and LUC and totals are spent."""
        self.require_rollable()
        won, lost = self._score_after(result.outcome)
        return self.but(won=won, lost=lost, luck=0, pool_total=None, against_total=None)

    def _throw(self, source: Source) -> "OpposedResult":
        return OpposedResult(self, self.dice_set.roll(source), self.against_dice_set.roll(source))


def _compared(ours: Distribution, theirs: Distribution) -> dict[str, Fraction]:
    """The odds for our side. `ours` may stop at the opponent's highest total: all above it win."""
    padded = ours.weights + (0,) * (len(theirs.weights) - len(ours.weights))
    throws = ours.throws * theirs.throws
    ties = sum(map(mul, theirs.weights, padded))
    losses = sum(map(mul, theirs.weights, accumulate(padded, initial=0)))
    return {
        Verdict.SUCCESS: Fraction(throws - ties - losses, throws),
        Verdict.TIE: Fraction(ties, throws),
        Verdict.FAILURE: Fraction(losses, throws),
    }


class OpposedResult(NamedTuple):
    """One roll of both sides."""

    setup: Opposed
    throw: Throw
    against_throw: Throw

    @property
    def dice(self) -> tuple[int, ...]:
        return self.throw.dice

    @property
    def luck_dice(self) -> tuple[tuple[int, ...], ...]:
        return self.throw.luck_dice

    @property
    def against_dice(self) -> tuple[int, ...]:
        return self.against_throw.dice

    @property
    def faces(self) -> tuple[int, ...]:
        return self.throw.faces + self.against_dice

    @property
    def total(self) -> int:
        return self.setup.pool_total or self.throw.total

    @property
    def against_total(self) -> int:
        return self.setup.against_total or self.against_throw.total

    @property
    def margin(self) -> int:
        return self.total - self.against_total

    @property
    def outcome(self) -> Verdict:
        """How this roll went. A tie stays a tie (ruling 7)."""
        if not self.margin:
            return Verdict.TIE
        return Verdict.SUCCESS if self.margin > 0 else Verdict.FAILURE

    @property
    def after(self) -> Opposed:
        return self.setup.after(self)

    @property
    def verdict(self) -> str:
        word = "Won" if self.margin > 0 else "Lost"
        return f"{word} by {abs(self.margin)}" if self.margin else "Tie"

    @property
    def progress(self) -> str:
        """Where this roll leaves a chase. Empty for a single check."""
        return self.after.progress

    @property
    def notes(self) -> tuple[str, ...]:
        if self.margin:
            return ()
        if self.setup.is_chase:
            return ("A tie scores for nobody.",)
        return ("The GM decides what a tie means.",)

    @property
    def working(self) -> str:
        return f"{self.throw.working or 'called'} against {self.against_throw.working or 'called'}"

    def __str__(self) -> str:
        roll = f"{self.total} vs {self.against_total}: {self.verdict} ({self.working})"
        return f"{roll}. {self.progress}" if self.progress else roll

    def fix(self, opposed: Opposed, source: Source = None) -> "OpposedResult":
        """Read the same dice for a corrected check: throw those it lacks, or drop the last."""
        self.setup.require_correction(opposed)
        ours = self.throw.fix(opposed.dice_set, source)
        return OpposedResult(
            opposed, ours, self.against_throw.fix(opposed.against_dice_set, source)
        )
