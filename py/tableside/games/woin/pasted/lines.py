"""A pasted sheet as lines in which each value follows its name."""

import re
from itertools import pairwise

from tableside.core.text.markup import SYMBOLS, plain_lines
from tableside.games.woin.pasted import attacks, patterns
from tableside.games.woin.pasted.patterns import Section
from tableside.games.woin.pasted.stats import DICE, NAME, VALUE

_NAME = re.compile(rf"\b{NAME}", re.IGNORECASE)
_VALUE = re.compile(VALUE, re.IGNORECASE)
_STARTS_WITH_VALUE = re.compile(rf"{VALUE}(?:$|[,;]|(?<=\)) | \(| (?-i:[A-Z]{{3}}))", re.IGNORECASE)
_STARTS_WITH_DICE = re.compile(rf"{DICE}(?:$|[),;+-])", re.IGNORECASE)
# The ends of a line that leave something unfinished: a list, a name, a trait or a description.
_UNFINISHED = re.compile(
    rf"(?:,|[\d),] {patterns.WORDS}|IMMUNE|VULN(?: {DICE})?|(?i:\b{patterns.SIZES})|sentient)$"
)
_OPENING_WITH_STATS = re.compile(
    rf"(?P<name>[^:;]{{1,60}}?) (?=(?-i:[A-Z]))"
    rf"(?:({patterns.SIZES} [^()]{{0,30}}sentient[^()]{{0,40}}\({DICE}\)) ?"
    rf"|(?=(?:{NAME}:? {VALUE}[,;]? ?){{2}}))",
    re.IGNORECASE,
)
_CELL_BORDER = re.compile(
    rf" ?(?:[|•·]|[{SYMBOLS}]++(?= ?{NAME}))[| {SYMBOLS}]*+(?=(\(?\d)?)", re.IGNORECASE
)
_LONGEST_JOINED = 2000
# A web page's lines may be copied with nothing between them, as in `4d6PERCEPTION 3d6`.
_LOST_BREAK = re.compile(
    rf"(?<=[a-z\d)'’\"])(?=[A-Z][A-Za-z])"
    rf"(?=(?i:{patterns.LABEL}|name:|{patterns.SIZES} [^()]{{0,30}}sentient))"
    r"|(?:(?<=\))|(?<=[dD]6)|(?<=[\d ]\d))(?=[A-Z][a-z])"
)
# Stat blocks put one of these letters, in a circle or a square, before each attack.
_LETTERS = {"Melee": "🅜Ⓜ🅼🄼", "Ranged": "🅡Ⓡ🆁🅁", "Vital": "🅥Ⓥ🆅🅅"}
_ATTACK_SYMBOL = re.compile(rf"([{''.join(_LETTERS.values())}])\ufe0f?\s?(?=[^\n]{{1,80}}?\d[dD]6)")


def lines_of(text: str) -> list[str]:
    """The text without its markup, with broken lines joined and tables taken apart."""
    lines = plain_lines(_ATTACK_SYMBOL.sub(_in_words, text))
    lines = _with_columns_as_lines([_LOST_BREAK.sub(" ", line) for line in lines])
    lines = _unwrapped([_without_cells(line) for line in lines])
    return [each for line in lines for each in _with_opening_apart(line)]


def _in_words(symbol: re.Match[str]) -> str:
    return next(f"\n{word}: " for word, each in _LETTERS.items() if symbol[1] in each)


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
        columns = _column_names(line)
        if not columns:
            result.append(line)
    return result + columns


def _column_names(line: str) -> list[str]:
    """The stats that a row names, if it holds nothing else but a heading such as `Defenses`."""
    names, rest = _NAME.findall(line), _NAME.sub("", line).strip("| ")
    is_plain = not rest or ("|" in line and patterns.heading(rest) == (Section.STATS, rest))
    return names if len(names) > 1 and is_plain else []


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
    return _CELL_BORDER.sub(lambda bar: " " if bar[1] else "; ", line)


def _unwrapped(lines: list[str]) -> list[str]:
    """Join each line to the one before it, where a narrow column has broken them."""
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
    """Whether a line finishes a bracket, a value, a label or a list that is left open."""
    if before.count("(") > before.count(")"):
        return bool(re.match(r"[^(]*\)", line + following))
    if before[-1:].isdigit() and (line[0] == "(" or _STARTS_WITH_DICE.match(line)):
        return True
    if _STARTS_WITH_VALUE.match(line) or (before.endswith("VULN") and line[0].isdigit()):
        return before[-1:].isalpha() or before.endswith(":")
    is_half_a_label = _NAME.fullmatch(f"{before.rpartition(' ')[2]} {line.partition(' ')[0]}")
    return bool(is_half_a_label or (_UNFINISHED.search(before) and _starts_mid_sentence(line)))


def _continues_sentence(before: str, line: str, following: str) -> bool:
    """Whether a line after an unfinished sentence is more of it, as `SOAK 5.` would be."""
    if before.endswith((".", "!", "?")) or not patterns.is_sentence(before):
        return False
    if line[0].isupper() and (patterns.heading(line) or attacks.starts_with_one(line)):
        return False
    is_prose = patterns.is_sentence(line) or re.search(r"\.(?: |$)|(?:,| and| or)$", line)
    return bool(is_prose) or _starts_mid_sentence(line) or _starts_mid_sentence(following)


def _starts_mid_sentence(line: str) -> bool:
    return line[:1].islower() and not (patterns.STAT.match(line) or patterns.TRAIT.match(line))


def _with_opening_apart(line: str) -> list[str]:
    """Separate the name and the description from the stats, where they all share a line."""
    found, first = _OPENING_WITH_STATS.match(line), patterns.STAT.search(line)
    if not found or (first and first.start() < found.end()) or patterns.is_sentence(found["name"]):
        return [line]
    return [each for each in (*found.groups(), line[found.end() :]) if each]
