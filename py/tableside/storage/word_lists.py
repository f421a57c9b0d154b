"""Lists of the words in each run of stored rolls, so that a search can pass over most runs.

A list is derived, and may be dropped at any time. Whatever no sound list covers is read.
"""

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from tableside.core.surveys import PLAIN_WORD

RUN_ROLLS = 500

_ID = re.compile("[0-9a-f]{20}")
_NAME = re.compile(f"({_ID.pattern}) ({_ID.pattern})")
# These differ in every roll, and no line of the log shows them.
_NEVER_SHOWN = re.compile(
    rf'"(?:(?:id|step|previous|parent)":"{_ID.pattern}"|at":\d+|(?:follow_ups|set_aside)":\[.*?\])'
)


class Span(NamedTuple):
    """The ids from `start` up to, and not including, `end`."""

    start: str
    end: str

    def has_any(self, sorted_ids: Sequence[str]) -> bool:
        return bisect_left(sorted_ids, self.start) < bisect_left(sorted_ids, self.end)


WHOLE_LOG = Span("0" * 20, "f" * 20)


def span_of(name: str) -> Span | None:
    """What the list with this name covers."""
    found = _NAME.fullmatch(name)
    return Span(found[2], found[1]) if found and found[2] < found[1] else None


class WordList(NamedTuple):
    span: Span
    rolls: int
    words: str

    @property
    def name(self) -> str:
        """The end comes first, so that a key range finds the lists that reach past an id."""
        return f"{self.span.end} {self.span.start}"

    @property
    def text(self) -> str:
        body = f"{self.rolls} {self.words}"
        return f"{_checksum(self.name, body)} {body}"

    @classmethod
    def restore(cls, name: str, text: object) -> Self | None:
        """A stored list, or None if it is damaged."""
        checksum, _, body = str(text).partition(" ")
        if not (span := span_of(name)) or checksum != _checksum(name, body):
            return None
        rolls, _, words = body.partition(" ")
        return cls(span, int(rolls), words)


def _checksum(name: str, body: str) -> str:
    return str(zlib.crc32(f"{name} {body}".encode(errors="replace")))


def first_run(gap: Span, newest: Mapping[str, object]) -> WordList | None:
    """The list for a gap's newest `RUN_ROLLS` rolls, given by id, or for all that it has.

    Neighbouring lists meet, so that nothing between them has to be read. None reaches the
    newest roll of the log, so that a new roll drops none.
    """
    ids = sorted(filter(_ID.fullmatch, newest))
    is_all = len(newest) < RUN_ROLLS
    is_top = gap.end == WHOLE_LOG.end
    if (is_all and is_top) or (not is_all and len(ids) <= 1):
        return None
    span = Span(gap.start if is_all else ids[0], ids[-1] if is_top else gap.end)
    shown = _NEVER_SHOWN.sub(" ", " ".join(map(str, newest.values())))
    # Most of the text repeats, and splitting it is far quicker than matching it.
    words = set(PLAIN_WORD.findall(" ".join(set(shown.split('"')))))
    return WordList(span, sum(key < span.end for key in ids), " ".join(["", *sorted(words)]))


class Stretch(NamedTuple):
    """A part of the log to read, and how many newer rolls are passed over to reach it."""

    passed: int
    span: Span | None


def to_read(lists: Iterable[WordList], hints: Iterable[str]) -> Iterator[Stretch]:
    """All of the log, newest first, but for the runs whose words lack one of these patterns."""
    patterns = [re.compile(hint, re.IGNORECASE) for hint in hints]
    ruled_out = (each for each in lists if not all(hint.search(each.words) for hint in patterns))
    return outside(ruled_out)


def outside(lists: Iterable[WordList]) -> Iterator[Stretch]:
    """What these lists leave uncovered, newest first. The last stretch has nothing to read."""
    passed, end = 0, WHOLE_LOG.end
    for each in sorted(lists, key=lambda each: each.span.end, reverse=True):
        if each.span.end < end:
            yield Stretch(passed, Span(each.span.end, end))
            passed = 0
        passed, end = passed + each.rolls, min(end, each.span.start)
    if WHOLE_LOG.start < end:
        yield Stretch(passed, Span(WHOLE_LOG.start, end))
        passed = 0
    yield Stretch(passed, None)
