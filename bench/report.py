"""Judges samples against their targets, and prints them as Markdown."""

from math import comb
from statistics import median, quantiles

# A miss counts once luck alone would give it less often than this.
CHANCE = 1 / 20
MET, WITHIN_NOISE, MISSED = VERDICTS = "met", "within noise", "missed"


def percentile_95(samples):
    return quantiles(samples, n=20, method="inclusive")[-1]


def spread(samples, form=",.0f"):
    """The median, and the range in brackets."""
    return f"{median(samples):{form}} ({min(samples):{form}}–{max(samples):{form}})"


def _verdict(beyond, share, *, is_met):
    """A sign test. Were the figure right on its target, `share` of samples would lie beyond it."""
    size = len(beyond)
    luck = sum(
        comb(size, count) * share**count * (1 - share) ** (size - count)
        for count in range(sum(beyond), size + 1)
    )
    return MET if is_met else MISSED if luck < CHANCE else WITHIN_NOISE


def median_at_most(limit, samples):
    return _verdict([each > limit for each in samples], 0.5, is_met=median(samples) <= limit)


def median_at_least(limit, samples):
    return median_at_most(-limit, [-each for each in samples])


def percentile_95_at_most(limit, samples):
    is_met = percentile_95(samples) <= limit
    return _verdict([each > limit for each in samples], 0.05, is_met=is_met)


def worst(*verdicts):
    return max(verdicts, key=VERDICTS.index)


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
