"""A pasted sheet as lines in which each value follows its name."""

import re

from tableside.core.text.markup import plain_lines
from tableside.games.woin.pasted.stats import DICE, NAME, VALUE

_NAME = re.compile(rf"\b{NAME}", re.IGNORECASE)
_VALUE = re.compile(VALUE, re.IGNORECASE)
_STARTS_WITH_VALUE = re.compile(rf"{VALUE}(?:$|[,;]|(?<=\)) )", re.IGNORECASE)
_STARTS_WITH_DICE = re.compile(rf"\(?{DICE}(?:$|[),;+-])", re.IGNORECASE)
_LONGEST_JOINED = 2000


def lines_of(text: str) -> list[str]:
    lines = _with_columns_as_lines(plain_lines(text))
    return _unwrapped([_without_cells(line) for line in lines])


def _with_columns_as_lines(lines: list[str]) -> list[str]:
    """Turn a row of names above rows of values into a line for each name."""
    result: list[str] = []
    columns: list[str] = []
    for line in lines:
        if columns and not line:
            continue
        if columns and len(cells := _cells_of_values(line, len(columns))) == len(columns):
            columns = [f"{column} {cell}" for column, cell in zip(columns, cells, strict=True)]
            continue
        result += columns
        names = _NAME.findall(line)
        columns = names if len(names) > 1 and not _NAME.sub("", line).strip("| ") else []
        if not columns:
            result.append(line)
    return result + columns


def _cells_of_values(line: str, count: int) -> list[str]:
    if "|" in line:
        cells = [cell.strip() for cell in line.split("|")]
        # A first cell such as `Score` names the row.
        cells = cells if _VALUE.match(cells[0]) else cells[1:]
        return cells if any(map(_VALUE.fullmatch, cells)) else []
    if _VALUE.sub("", line).strip():
        return []
    return line.split() if len(line.split()) == count else _VALUE.findall(line)


def _without_cells(line: str) -> str:
    """A cell that starts with a number belongs to the one before it. Others are separate."""
    return re.sub(r" ?[|•·][| ]*+(?=(\(?\d)?)", lambda bar: " " if bar[1] else "; ", line)


def _unwrapped(lines: list[str]) -> list[str]:
    result = [""]
    for line in lines:
        if line and len(result[-1]) < _LONGEST_JOINED and _continues(result[-1], line):
            result[-1] += f" {line}"
        else:
            result.append(line)
    return result


def _continues(before: str, line: str) -> bool:
    if before.count("(") > before.count(")"):
        return line.count(")") > line.count("(")
    if before[-1:].isdigit():
        return bool(_STARTS_WITH_DICE.match(line))
    return (before[-1:].isalpha() or before.endswith(":")) and bool(_STARTS_WITH_VALUE.match(line))
