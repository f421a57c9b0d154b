"""Extended tasks and countdowns that are under way."""

from typing import TypeAlias

from tableside.rules.woin import Countdown, ExtendedTask
from tableside.table.records import Record


class RunningTask(ExtendedTask, Record):
    pass


class RunningCountdown(Countdown, Record):
    pass


Tracker: TypeAlias = RunningTask | RunningCountdown
