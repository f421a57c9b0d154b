"""Dividing the lines of a paste among its creatures."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from tableside.games.woin.pasted import patterns, stats

# The lines of one creature.
Block: TypeAlias = tuple[str, ...]

# How far above its first stat a name may stand, with blank lines and a description between.
_OPENING_LINES = 8


def blocks_of(lines: Sequence[str]) -> list[Block]:
    """The next creature starts at a name above stats that the last one has given already."""
    labels = [_labels(line) for line in lines]
    starts, is_named = [0], False
    given: set[str] = set()
    for at, line in enumerate(lines):
        if patterns.OWN_NAME.match(line):
            if is_named and given:
                starts.append(at)
                given.clear()
            is_named = True
        elif not given:
            is_named = is_named or bool(patterns.name_in(line))
        elif _repeats(given, labels, at) or patterns.describes_creature(line):
            start = _name_above(lines, at, labels)
            if start is not None:
                starts.append(start)
                given.clear()
                is_named = True
        given |= labels[at]
    return [tuple(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def _labels(line: str) -> set[str]:
    """The stats that a line lists. A bonus such as a career's `AGI +1` is none."""
    if not patterns.STAT.match(line):
        return set()
    found = patterns.STAT.finditer(line)
    return {stats.named(it["name"]).label for it in found if "+" not in (it["value"] or "")[:1]}


def _repeats(given: set[str], labels: Sequence[set[str]], at: int) -> bool:
    """Whether a run of lines with stats starts here, and one of them is among those given."""
    if labels[at - 1]:
        return False
    while at < len(labels) and labels[at]:
        if labels[at] & given:
            return True
        at += 1
    return False


def _name_above(lines: Sequence[str], first_stat: int, labels: Sequence[set[str]]) -> int | None:
    """The position of the name that some stats belong to, if there is one."""
    names: list[int] = []
    for at in range(first_stat - 1, max(first_stat - _OPENING_LINES, 0), -1):
        line = lines[at]
        if found := patterns.heading(line):
            if found[0] is patterns.Section.STATS and not names:
                continue
            # The line right under a heading is the first of its list.
            names = [each for each in names if each > at + 1 or found[1] != line]
            break
        is_description = patterns.CAP.search(line) or patterns.GRADE.search(line)
        if labels[at] or (patterns.DICE_OR_LABEL.search(line) and not is_description):
            break
        if patterns.name_in(line):
            names.append(at)
            if not lines[at - 1] and lines[at + 1]:
                break
    if names and patterns.describes_creature(lines[first_stat]):
        return names[0]
    return names[-1] if names else None
