"""Calendar days by the phone's own clock, written as 2027-01-31."""

import re
import time
from typing import NamedTuple, Self

from tableside.rules.fields import InputError, normalized, quoted

_DAY = re.compile(r"(19[7-9]\d|2[01]\d\d)-(\d\d?)-(\d\d?)")


class Clock(NamedTuple):
    """How times are written. It differs by time zone, so no cached view keeps an old zone's."""

    pattern: str
    offset: int

    @classmethod
    def now(cls, pattern: str) -> Self:
        return cls(pattern, time.localtime().tm_gmtoff)

    def at(self, moment: int) -> str:
        return time.strftime(self.pattern, time.localtime(moment // 1000))


def of(moment: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment // 1000))


def read(typed: str) -> str:
    if found := _DAY.fullmatch(normalized(typed)):
        day = "{}-{:0>2}-{:0>2}".format(*found.groups())
        if of(start(day)) == day:
            return day
    raise InputError(f"A day is written like 2027-01-31, not {quoted(typed)}.")


def start(day: str, later: int = 0) -> int:
    """When a day starts, or the day so many later, in milliseconds since 1970."""
    year, month, date = map(int, day.split("-"))
    return int(time.mktime((year, month, date + later, 0, 0, 0, 0, 0, -1))) * 1000


def in_words(day: str) -> str:
    moment = time.localtime(start(day) // 1000)
    return time.strftime(f"%A {moment.tm_mday} %B %Y", moment)
