"""Cuts a backup's text into its items, so that a long log is never parsed all at once."""

import json
import re

# Decoding finds these by name. Importing them tells the build to ship them.
from encodings import utf_8_sig, utf_16, utf_16_be, utf_16_le, utf_32, utf_32_be, utf_32_le  # noqa: F401
from itertools import accumulate
from typing import Any

from tableside.rules.fields import InputError
from tableside.storage.jobs import Job

DEEPEST = 20

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_OTHER = r'[^\[\]{}"]++'
_NOT_BRACKETS = re.compile(f"{_STRING}?|{_OTHER}", re.DOTALL)
_ITEMS = re.compile(r'"items"\s*+:\s*+\[')


def _brackets(depth: int) -> str:
    """A pattern for a list or an object that is nested no deeper than this."""
    inner = f"|{_brackets(depth - 1)}" if depth > 1 else ""
    return rf"[\[{{](?:{_STRING}|{_OTHER}{inner})*+[\]}}]"


# An item stands two levels down, in the list in the envelope.
_ITEM = re.compile(rf"\s*+({_brackets(DEEPEST - 2)})\s*+(?:,|(?=\]))", re.DOTALL)


def text_of(data: bytes | str) -> str:
    try:
        text = data.decode(json.detect_encoding(data)) if isinstance(data, bytes) else data
    except UnicodeDecodeError:
        raise InputError("That file is not Unicode text. Save it as UTF-8.") from None
    return text.removeprefix("\ufeff")


def split(text: str) -> Job[tuple[Any, list[str]]]:
    """The parsed envelope, and the text of each item that was taken out of its list."""
    items = []
    start = end = opening.end() if (opening := _ITEMS.search(text)) else len(text)
    while item := _ITEM.match(text, end):
        items.append(item[1])
        end = item.end()
        yield end / len(text)
    # Blanks stand in for the items, so that a message gives the true line and column.
    last_line = max(text.rfind("\n", start, end) + 1, start)
    blanks = "\n" * text.count("\n", start, end) + " " * (end - last_line)
    return _parsed(text[:start] + blanks + text[end:]), items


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
