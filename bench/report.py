"""Judges samples against their targets, and prints them as Markdown."""

from math import comb
from statistics import median

# A miss counts once luck alone would give it less often than this.
CHANCE = 1 / 20
MET, WITHIN_NOISE, MISSED = "met", "within noise", "missed"


def spread(samples, form=",.0f"):
    """The median, and the range in brackets."""
    return f"{median(samples):{form}} ({min(samples):{form}}–{max(samples):{form}})"


def median_at_most(limit, samples):
    """A sign test. Were the median right on its limit, half of the samples would lie beyond it."""
    if median(samples) <= limit:
        return MET
    size, beyond = len(samples), sum(each > limit for each in samples)
    luck = sum(comb(size, count) for count in range(beyond, size + 1)) / 2**size
    return MISSED if luck < CHANCE else WITHIN_NOISE


def median_at_least(limit, samples):
    return median_at_most(-limit, [-each for each in samples])


def ratios(tops, bottoms):
    """Each pair was taken side by side, so a busy spell of the machine cancels out."""
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def table(title, head, rows):
    """Print a table, and return the names of the rows that end in a miss."""
    print(f"\n{title}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    misses = []
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
        if row[-1] == MISSED:
            misses.append(row[0])
    return misses
