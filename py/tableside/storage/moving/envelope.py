"""Cuts a backup into its items, so that a long log is never copied or parsed all at once."""

import json
import re

# Decoding finds these by name. Importing them tells the build to ship them.
from encodings import utf_16, utf_16_be, utf_16_le, utf_32, utf_32_be, utf_32_le  # noqa: F401
from itertools import accumulate
from typing import Any

from tableside.rules.fields import InputError
from tableside.storage.jobs import Job

DEEPEST = 20

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_OTHER = r'[^\[\]{}"]++'
_NOT_BRACKETS = re.compile(f"{_STRING}?|{_OTHER}", re.DOTALL)
_ITEMS = re.compile(rb'"items"\s*+:\s*+\[')


def _brackets(depth: int) -> str:
    """A pattern for a list or an object that is nested no deeper than this."""
    inner = f"|{_brackets(depth - 1)}" if depth > 1 else ""
    return rf"[\[{{](?:{_STRING}|{_OTHER}{inner})*+[\]}}]"


# An item stands two levels down, in the list in the envelope.
_ITEM = re.compile(rf"\s*+({_brackets(DEEPEST - 2)})\s*+(?:,|(?=\]))".encode(), re.DOTALL)


def as_utf_8(data: bytes | str) -> bytes:
    """Text would take up to four bytes for every character, if it has a single emoji."""
    if isinstance(data, bytes):
        if (encoding := json.detect_encoding(data)).startswith("utf-8"):
            return data
        data = decoded(data, encoding)
    return data.encode(errors="surrogatepass")


def decoded(data: bytes | memoryview, encoding: str = "utf-8") -> str:
    try:
        return str(data, encoding).removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise InputError("That file is not Unicode text. Save it as UTF-8.") from None


def split(data: bytes) -> Job[tuple[Any, list[memoryview]]]:
    """The parsed envelope, and a view of each item that was taken out of its list."""
    items, view = [], memoryview(data)
    start = end = opening.end() if (opening := _ITEMS.search(data)) else len(data)
    while item := _ITEM.match(data, end):
        items.append(view[item.start(1) : item.end(1)])
        end = item.end()
        yield end / len(data)
    head, tail = decoded(view[:start]), decoded(view[end:])
    try:
        return _parsed(head + tail), items
    except InputError:
        # With blanks in place of the items, the message gives the true line and column.
        last_line = decoded(view[max(data.rfind(b"\n", start, end) + 1, start) : end])
        _parsed(head + "\n" * data.count(b"\n", start, end) + " " * len(last_line) + tail)
        raise


def _parsed(text: str) -> object:
    # Deep nesting would overflow the browser's stack inside the parser, which Python cannot catch.
    depths = accumulate(1 if each in "[{" else -1 for each in _NOT_BRACKETS.sub("", text))
    if any(depth > DEEPEST for depth in depths):
        raise InputError(f"That is nested more than {DEEPEST} levels deep, so it is no backup.")
    return loads(text, "That is not a whole JSON backup")


def loads(text: str, complaint: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{complaint}: it breaks at {where}.") from None
    except ValueError:
        raise InputError("The backup holds a number with too many digits.") from None
