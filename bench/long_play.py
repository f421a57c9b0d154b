"""A phone after years of play: its start, a roll, a search and Luck."""

import shutil
from collections import defaultdict
from statistics import median

from bench import backups, report
from bench.phone import STARTED, VISITS, break_in, restore, visit
from bench.thumb import Thumb
from tests.support.pages import Pages

FEW_HITS, MANY_HITS = 100, 10_000
MOST_RATIO = 1.3
ROLLS_PER_VISIT = 5
# Only the oldest roll has this name.
RARE_NAME = "Dahlia"
SEARCH, LUCK = "Show a search’s first match, the oldest roll", "Count every die for Luck"
MOST_MS = {SEARCH: 1000, LUCK: 2000}

_IS_FOUND = f"document.querySelector('#log li')?.textContent.includes('{RARE_NAME}')"
_IS_COUNTED = "document.querySelector('.luck-chart') && !document.querySelector('.working')"


def _phones(playwright, url, folder):
    """They are copies until they get their data, since the compiled wasm sways every start."""
    break_in(playwright, folder / "new", url)
    phones = {}
    for hits in (FEW_HITS, MANY_HITS):
        phones[hits] = shutil.copytree(folder / "new", folder / str(hits))
        restore(playwright, phones[hits], url, backups.after_hits(folder, hits, RARE_NAME))
    return phones


def _play(page, *, reads_log):
    thumb = Thumb(page)
    for _ in range(ROLLS_PER_VISIT):
        thumb.tap("Roll", "Roll")
    if reads_log:
        thumb.open(f"#log?q={RARE_NAME}", SEARCH, until=_IS_FOUND)
        thumb.open("#menu")
        thumb.open("#log?view=luck", LUCK, until=_IS_COUNTED)
    return {row: median(times) for row, times in thumb.times.items()}


def _compared(job, few, many):
    ratios = report.ratios(many, few)
    figures = report.spread(few), report.spread(many), report.spread(ratios, ".2f")
    return job, *figures, MOST_RATIO, report.median_at_most(MOST_RATIO, ratios)


def _limited(job, times):
    return (
        job,
        report.spread(times),
        f"{MOST_MS[job]:,}",
        report.median_at_most(MOST_MS[job], times),
    )


def after_many_hits(playwright, site, folder):
    times = defaultdict(list)
    with Pages(site) as pages:
        for hits, profile in [*_phones(playwright, pages.url, folder).items()] * VISITS:
            with visit(playwright, profile, f"{pages.url}#check") as (page, marks):
                times["Start", hits].append(marks[STARTED])
                for job, time in _play(page, reads_log=hits == MANY_HITS).items():
                    times[job, hits].append(time)
    return report.table(
        "After many hits on one character, in ms.",
        ("Job", f"{FEW_HITS} hits", f"{MANY_HITS:,} hits", "Ratio", "Target", "Verdict"),
        (_compared(job, times[job, FEW_HITS], times[job, MANY_HITS]) for job in ("Start", "Roll")),
    ) + report.table(
        f"Through a log of {MANY_HITS:,} rolls, in ms.",
        ("Job", "Median (range)", "Target", "Verdict"),
        (_limited(job, times[job, MANY_HITS]) for job in MOST_MS),
    )
