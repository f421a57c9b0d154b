"""Extended tasks and countdowns that are under way."""

from dataclasses import dataclass
from typing import TypeAlias

from tableside.rules.woin import Countdown, ExtendedTask
from tableside.table.records import Record


@dataclass(frozen=True, kw_only=True)
class RunningTask(ExtendedTask, Record):
    pass


@dataclass(frozen=True, kw_only=True)
class RunningCountdown(Countdown, Record):
    pass


Tracker: TypeAlias = RunningTask | RunningCountdown
