"""Questions that are put to the whole log, which may be far too long to hold in memory."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from tableside.core.model import ledger
from tableside.core.model.facts import Wording
from tableside.core.model.log import Entry
from tableside.core.model.screens import Log
from tableside.core.model.state import App
from tableside.core.play import words
from tableside.core.text import days

T = TypeVar("T")

# How many of the newest rolls a search reads word for word, unless it is asked to read them all.
SEARCHED_IN_FULL = 2000
# In a day's summary, whose the events are that name no character.
THE_TABLE = "The table"

_WORD = re.compile(r"""[^\s"'\u2018’“”\\,;:·()\[\]]+""")
_TIME = re.compile(r'"at":(\d+)')
# A day's moments share about ten beginnings once this many digits are left off.
_LAST_DIGITS = 7
_ACCENTED_LATIN = (range(0xC0, 0x250), range(0x1E00, 0x1F00))
# Unicode does not split these into a letter and a mark.
_STROKED = {"ø": "o", "ł": "l", "đ": "d"}


class LogPass(NamedTuple):
    """One trip through the stored rolls, newest first, to some depth or to the end.

    Only a roll whose saved text matches every pattern is parsed. Python and JavaScript must read
    the patterns alike. They ignore case.
    """

    patterns: tuple[str, ...] = ()
    depth: int | None = None


class LogQuery(ABC, Generic[T]):
    """Takes rolls one by one, each at most once, and can give its answer so far at any time."""

    def __init__(self, app: App, log: Log) -> None:
        self.games = app.games
        self.table = app.table
        self.log = log

    @property
    def passes(self) -> tuple[LogPass, ...]:
        return (LogPass(self._whose),)

    @property
    def _whose(self) -> tuple[str, ...]:
        return (f'"subject":"{self.log.who}"',) if self.log.who else ()

    def see(self, entry: Entry) -> None:
        if self.log.who in ("", entry.subject):
            self._add(entry)

    def skim(self, key: str, text: str) -> bool:
        """Take what is needed from a roll's saved text. False if the roll has to be parsed."""
        return False

    def is_settled_at(self, key: str) -> bool:
        """Whether this roll, and every older one, can no longer change the answer."""
        return False

    @abstractmethod
    def _add(self, entry: Entry) -> None: ...

    @abstractmethod
    def answer(self) -> T: ...


class Search(LogQuery[tuple[str, ...]]):
    """The ids of the newest rolls whose lines have a word that starts with each word asked for."""

    def __init__(self, app: App, log: Log) -> None:
        super().__init__(app, log)
        # The longest word is likely to be the rarest, so it goes first.
        asked = sorted(_WORD.findall(log.query) or log.query.split(), key=len, reverse=True)
        self._expressions = tuple(map(_pattern, asked))
        self._patterns = [re.compile(each, re.IGNORECASE) for each in self._expressions]
        self._found: list[str] = []

    @property
    def passes(self) -> tuple[LogPass, ...]:
        """Names, labels and outcomes are in the saved text. A line's working has to be drawn."""
        quick = LogPass((*self._expressions, *self._whose))
        close = LogPass(self._whose, None if self.log.reads_all else SEARCHED_IN_FULL)
        return (quick, close) if self._expressions else (quick,)

    def is_settled_at(self, key: str) -> bool:
        return len(self._found) == self.log.length and key <= self._found[-1]

    def _add(self, entry: Entry) -> None:
        resolved = ledger.resolve(self.table, entry)
        if not words.is_listed(self.games, resolved):
            return
        if self._patterns:
            steps = (words.step_text(self.games, each) for each in entry.readings)
            line = words.line(self.games, resolved)
            shown = " ".join(("", line, *steps))
            if not all(pattern.search(shown) for pattern in self._patterns):
                return
        self._found = sorted([*self._found, entry.id], reverse=True)[: self.log.length]

    def answer(self) -> tuple[str, ...]:
        return tuple(self._found)


def _pattern(word: str) -> str:
    """Only a Latin letter is known to start a word: Chinese, for one, leaves no gaps."""
    start = "[^a-z]" if word[0].isascii() and word[0].isalpha() else ""
    return start + "".join(map(_with_any_accent, word))


def _with_any_accent(letter: str) -> str:
    """A pattern by which "zoe" finds Zoë. A letter that is typed with its accent needs it."""
    accented = "".join(_accented().get(letter.lower(), ()))
    return f"[{letter}{accented}]" if accented else re.escape(letter)


@cache
def _accented() -> Mapping[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for each in filter(str.islower, (chr(code) for block in _ACCENTED_LATIN for code in block)):
        plain = _STROKED.get(each) or unicodedata.normalize("NFD", each)[0]
        forms.setdefault(plain, []).append(each)
    return forms


class Subtotal(NamedTuple):
    """One character's part of a day."""

    name: str
    rolls: int
    tally: Counter[str]


class Day(LogQuery[tuple[Subtotal, ...]]):
    """What each character rolled and got on one day. An undone roll counts for nothing."""

    def __init__(self, app: App, log: Log) -> None:
        super().__init__(app, log)
        self._moments = range(days.start(log.day), days.start(log.day, later=1))
        self._subtotals: dict[str, Subtotal] = {}

    @property
    def passes(self) -> tuple[LogPass, ...]:
        first, last = (each // 10**_LAST_DIGITS for each in (self._moments[0], self._moments[-1]))
        beginnings = "|".join(str(each or "") for each in range(first, last + 1))
        return (LogPass((f'"at":(?:{beginnings})', *self._whose)),)

    def _add(self, entry: Entry) -> None:
        if entry.is_void or entry.at not in self._moments:
            return
        # Entries that name no character go together: the rolls, and apart from them the events.
        key = entry.subject if entry.who else THE_TABLE if entry.is_event else ""
        name, rolls, tally = self._subtotals.get(key) or Subtotal(entry.who or key, 0, Counter())
        resolved = ledger.resolve(self.table, entry)
        # What a roll banked on another phone's copy of a record was not banked here.
        moved = tuple(each for each in resolved.changes if each.wording is not Wording.AMOUNT)
        gains = words.card(self.games, resolved._replace(changes=moved)).tally
        self._subtotals[key] = Subtotal(
            name, rolls + (not entry.is_event), added_up((tally, gains))
        )

    def answer(self) -> tuple[Subtotal, ...]:
        found = (it for it in self._subtotals.values() if it.rolls or any(it.tally.values()))
        return tuple(sorted(found, key=lambda each: by_name(each.name)))


def added_up(tallies: Iterable[Mapping[str, int]]) -> Counter[str]:
    """What was spent counts too, which adding counters would drop."""
    total = Counter[str]()
    for each in tallies:
        total.update(each)
    return total


def by_name(name: str) -> tuple[bool, str]:
    return not name, name.casefold()


class Old(LogQuery[frozenset[str]]):
    """The ids of the rolls from before a day."""

    def __init__(self, app: App, log: Log) -> None:
        super().__init__(app, log)
        self._end = days.start(log.day)
        self._found: set[str] = set()

    def skim(self, key: str, text: str) -> bool:
        if (moment := _TIME.search(text)) and int(moment[1]) < self._end:
            self._found.add(key)
        return moment is not None

    def _add(self, entry: Entry) -> None:
        if entry.at < self._end:
            self._found.add(entry.id)

    def answer(self) -> frozenset[str]:
        return frozenset(self._found)


def answered(survey: LogQuery[T], entries: Iterable[Entry]) -> T:
    for entry in entries:
        survey.see(entry)
    return survey.answer()
