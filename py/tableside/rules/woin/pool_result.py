"""A pool's dice, and all that follows from them."""

from typing import TYPE_CHECKING

from tableside.rules.dice import Source, Verdict
from tableside.rules.woin.result import OneThrow
from tableside.rules.woin.tables import SIXES_TO_HIT, Benchmark, Modifier
from tableside.rules.words import counted

if TYPE_CHECKING:
    from tableside.rules.woin.pool import Pool


class PoolResult(OneThrow["Pool"]):
    """A rolled pool."""

    __slots__ = ()

    @property
    def sixes(self) -> int:
        """Ruling 6: a LUC die's first throw counts, and its rethrows do not."""
        return self.dice.count(6) + sum(throws[0] == 6 for throws in self.luck_dice)

    def reaches(self, target: int) -> bool:
        return self.total >= self.setup.ties.needed(target)

    @property
    def reaches_vital(self) -> bool | None:
        """Whether the total reaches VITAL DEFENSE. None if that is not known."""
        return None if self.setup.vital is None else self.reaches(self.setup.vital)

    @property
    def sure_hit(self) -> bool:
        return self.setup.attack and self.sixes >= SIXES_TO_HIT

    @property
    def critical(self) -> bool:
        return self.sure_hit and self.setup.target is not None and self.reaches(self.setup.target)

    @property
    def outcome(self) -> Verdict | None:
        if self.setup.target is None:
            return None
        hit = self.sure_hit or self.reaches(self.setup.target)
        return Verdict.SUCCESS if hit else Verdict.FAILURE

    @property
    def margin(self) -> int | None:
        return None if self.setup.target is None else self.total - self.setup.target

    @property
    def best(self) -> Benchmark | None:
        """The hardest benchmark that the total reaches."""
        benchmarks = reversed(self.setup.scale.benchmarks)
        return next((each for each in benchmarks if self.reaches(each.number)), None)

    @property
    def verdict(self) -> str:
        if self.margin is None:
            return str(self.best or f"Below {self.setup.scale.benchmarks[0]}")
        if self.sure_hit and not self.critical:
            return "Hit on sixes"
        how = f"by {abs(self.margin)}" if self.margin else "on a tie"
        return f"{self._outcome_name} {how}"

    @property
    def _outcome_name(self) -> str:
        if self.critical:
            return "Critical"
        good, bad = ("Hit", "Miss") if self.setup.attack else ("Success", "Failure")
        return good if self.outcome is Verdict.SUCCESS else bad

    @property
    def notes(self) -> tuple[str, ...]:
        """The attack's sixes, a called shot's effect, and the rulings that bore on this outcome."""
        return tuple(filter(None, (self._sixes_note, self._called_shot_note, self._tie_note)))

    @property
    def _sixes_note(self) -> str | None:
        if self.sure_hit:
            effect = "a critical hit" if self.critical else "a hit, whatever the total"
            return f"{counted(self.sixes, 'six', 'sixes')}: {effect}."
        if self.setup.attack and not self.faces:
            return "Only the total is known, so sixes were not counted."
        if self.setup.attack and self.faces.count(6) >= SIXES_TO_HIT:
            return "A LUC rethrow is not one of the three sixes."
        return None

    @property
    def _tests_vital(self) -> bool:
        """Whether this is a called shot that has not missed."""
        return Modifier.CALLED_SHOT in self.setup.modifiers and self.outcome is not Verdict.FAILURE

    @property
    def _called_shot_note(self) -> str | None:
        if not self._tests_vital:
            return None
        if self.setup.vital is None:
            return f"The called shot has its effect only if {self.total} reaches VITAL DEFENSE."
        if self.reaches_vital:
            return f"The called shot reaches VITAL DEFENSE {self.setup.vital}: its effect applies."
        return f"The called shot does not reach VITAL DEFENSE {self.setup.vital}: no effect."

    @property
    def _tie_note(self) -> str | None:
        pool = self.setup
        deciding = [pool.target] if pool.target else [each.number for each in pool.scale.benchmarks]
        ties_target = self.total in deciding and not self.sure_hit
        ties_vital = self._tests_vital and self.total == pool.vital
        return pool.ties.note if ties_target or ties_vital else None

    def __str__(self) -> str:
        against = f" vs {self.setup.target}" if self.setup.target else ""
        return f"{self.total}{against}: {self.verdict} ({self.working})"

    def fix(self, pool: "Pool", source: Source = None) -> "PoolResult":
        """Read the same dice for a corrected pool: throw those it lacks, or drop the last."""
        self.setup.require_correction(pool)
        return PoolResult(pool, self.throw.fix(pool.hand, source))
