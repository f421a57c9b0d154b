"""What a log entry says, before it is drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from tableside.core.model.records import EMPTY


class Face(NamedTuple):
    """A die to draw. `style` marks a special or a dropped one."""

    sides: int
    face: int
    style: str = ""


class Card(NamedTuple):
    """What a result says, in the order that it matters."""

    verdict: str
    total: int | None
    dice: tuple[Face, ...]
    working: str
    outcome: str = ""
    gains: str = ""
    flags: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # Where damage is dealt, the result leads with it.
    damage: int | None = None
    # More `data-` attributes for the result, by name.
    hooks: tuple[tuple[str, str], ...] = ()
    # What a day's summary adds up, by the name that it prints.
    tally: Mapping[str, int] = EMPTY
    # What the roll's changes mean, or why there are none. It follows their numbers.
    aftermath: tuple[str, ...] = ()
    # What happened to whom, such as `Ada is hit`. Without it, the log line's heading is shown.
    heading: str = ""
    # The counts whose changes the card puts in its own words, so that they are not listed too.
    worded: tuple[str, ...] = ()
    # The result in one line, for the log and for a chat. Without it, the result is printed.
    line: str = ""
    # Whether it gives its victim an injury or a condition.
    inflicts: bool = False
    # Whether it tells of harm to its own subject, which is drawn in red.
    is_harm: bool = False

    @property
    def headline(self) -> str:
        if self.damage is not None:
            return f"{self.damage} damage"
        return self.verdict if self.total is None else f"{self.total} {self.verdict}"

    def with_amount(self, amount: int, tally: str = "") -> "Card":
        """The card of a roll that leads with what it really did to a count, such as `3 healed`."""
        line = f"{amount} {self.verdict} ({self.working})"
        return self._replace(total=amount, line=line, tally={tally: amount} if tally else EMPTY)
