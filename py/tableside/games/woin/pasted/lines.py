"""A pasted sheet as lines in which each value follows its name, and as one block a creature."""

import re
from itertools import pairwise

from tableside.core.text.markup import plain_lines
from tableside.games.woin.pasted import entries, stats
from tableside.games.woin.pasted.stats import DICE, NAME, VALUE

_NAME = re.compile(rf"\b{NAME}", re.IGNORECASE)
_VALUE = re.compile(VALUE, re.IGNORECASE)
_STARTS_WITH_VALUE = re.compile(rf"{VALUE}(?:$|[,;]|(?<=\)) | \(| (?-i:[A-Z]{{3}}))", re.IGNORECASE)
_STARTS_WITH_DICE = re.compile(rf"{DICE}(?:$|[),;+-])", re.IGNORECASE)
# The ends of a line that leave something unfinished: a list, a name, a trait or a description.
_LEFT_HANGING = re.compile(
    rf"(?:,|[\d),] {entries.WORDS}|IMMUNE|VULN(?: {DICE})?|(?i:\b{entries.SIZES})|sentient)$"
)
_RUN_ON_OPENING = re.compile(
    rf"(?P<name>[^:;]{{1,60}}?) (?=(?-i:[A-Z]))"
    rf"(?:({entries.SIZES} [^()]{{0,30}}sentient[^()]{{0,40}}\({DICE}\)) ?"
    rf"|(?=(?:{NAME}:? {VALUE}[,;]? ?){{2}}))",
    re.IGNORECASE,
)
_LONGEST_JOINED = 2000
# A name, a description and a first stat, with a blank line after each of the first two.
_OPENING_LINES = 5
_NAMED = "Name"


def lines_of(text: str) -> list[str]:
    lines = _with_columns_as_lines(plain_lines(text))
    lines = _unwrapped([_without_cells(line) for line in lines])
    return [each for line in lines for each in _with_opening_apart(line)]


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
    for line, following in pairwise([*lines, ""]):
        before = result[-1]
        if not line or len(before) > _LONGEST_JOINED:
            result.append(line)
        elif re.search(r"[^\W\d]-$", before) and line[0].isalpha():
            # No word is broken before its last letter, so `zero-g` has a hyphen of its own.
            result[-1] = (before[:-1] if line[1:2].isalpha() else before) + line
        elif _continues(before, line, following) or _continues_sentence(before, line, following):
            result[-1] += f" {line}"
        else:
            result.append(line)
    return result


def _continues(before: str, line: str, following: str) -> bool:
    if before.count("(") > before.count(")"):
        return bool(re.match(r"[^(]*\)", line + following))
    if before[-1:].isdigit() and (line[0] == "(" or _STARTS_WITH_DICE.match(line)):
        return True
    if _STARTS_WITH_VALUE.match(line) or (before.endswith("VULN") and line[0].isdigit()):
        return before[-1:].isalpha() or before.endswith(":")
    is_half_a_label = _NAME.fullmatch(f"{before.rpartition(' ')[2]} {line.partition(' ')[0]}")
    return bool(is_half_a_label or (_LEFT_HANGING.search(before) and _runs_on(line)))


def _continues_sentence(before: str, line: str, following: str) -> bool:
    """Whether a line after an unfinished sentence is more of it, as `SOAK 5.` would be."""
    if before.endswith((".", "!", "?")) or not entries.is_sentence(before):
        return False
    if line[0].isupper() and (entries.heading(line) or entries.ATTACK.match(line)):
        return False
    is_prose = entries.is_sentence(line) or re.search(r"\.(?: |$)|(?:,| and| or)$", line)
    return bool(is_prose) or _runs_on(line) or _runs_on(following)


def _runs_on(line: str) -> bool:
    return line[:1].islower() and not (entries.STAT.match(line) or entries.TRAIT.match(line))


def _with_opening_apart(line: str) -> list[str]:
    """Part the name and the description from the stats, where they all share a line."""
    found, first = _RUN_ON_OPENING.match(line), entries.STAT.search(line)
    if not found or (first and first.start() < found.end()) or entries.is_sentence(found["name"]):
        return [line]
    return [each for each in (*found.groups(), line[found.end() :]) if each]


def blocks_of(lines: list[str]) -> list[list[str]]:
    """The lines of each creature. The next starts at a name above what was given already."""
    blocks: list[list[str]] = [[]]
    given: set[str] = set()
    for at, line in enumerate(lines):
        if given and _starts_block(line, lines[at + 1 : at + _OPENING_LINES], given):
            blocks.append([])
            given.clear()
        blocks[-1].append(line)
        if label := _first_label(line):
            given.add(label)
            given.update(stats.named(each["name"]).label for each in entries.STAT.finditer(line))
    return blocks


def _first_label(line: str) -> str:
    if found := entries.STAT.match(line):
        return stats.named(found["name"]).label
    return _NAMED if entries.OWN_NAME.match(line) else ""


def _starts_block(line: str, following: list[str], given: set[str]) -> bool:
    if _first_label(line) == _NAMED:
        return _NAMED in given
    if not entries.name_in(line):
        return False
    for each in filter(None, following):
        if label := _first_label(each):
            return label in given
        if entries.describes_creature(each):
            return True
        if not re.match(r"(?i)an? ", each):
            break
    return False
