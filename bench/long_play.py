"""A phone after years of play: its start, a roll, a search and Luck."""

from collections import defaultdict
from statistics import median

from bench import backups, report
from bench.phone import STARTED, VISITS
from bench.thumb import Thumb
from tests.support.stores import READ_STORE

FEW_HITS, MANY_HITS, CLEARED = 100, 10_000, 400
MOST_RATIO = 1.3
ROLLS_PER_VISIT = 5
# Only the oldest roll has this name.
RARE_NAME = "Dahlia"
NEW, LONG, CROWDED = "new", f"{MANY_HITS:,} hits", f"{CLEARED} cleared enemies"
SEARCH, LUCK = "Show a search’s first match, the oldest roll", "Count every die for Luck"
MOST_MS = {SEARCH: 1000, LUCK: 2000}

_IS_FOUND = f"document.querySelector('#log li')?.textContent.includes('{RARE_NAME}')"
_IS_COUNTED = "document.querySelector('.luck-chart') && !document.querySelector('.working')"


def _phones(site, many_hits):
    played = {NEW: (FEW_HITS, 0), LONG: (many_hits, 0), CROWDED: (FEW_HITS, CLEARED)}
    phones = {
        name: site.new_phone(backups.after_play(site.new_folder(), RARE_NAME, hits, cleared))
        for name, (hits, cleared) in played.items()
    }
    with site.visit(phones[CROWDED], slowdown=1) as (page, _):
        if len(page.evaluate(READ_STORE, "records")) < CLEARED:
            raise RuntimeError("The import left the cleared enemies out.")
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


def _compared(name, new, played):
    ratios = report.ratios(played, new)
    figures = report.spread(new), report.spread(played), report.spread(ratios, ".2f")
    return name, *figures, MOST_RATIO, report.median_at_most(MOST_RATIO, ratios)


def _limited(job, times):
    verdict = report.median_at_most(MOST_MS[job], times)
    return job, report.spread(times), f"{MOST_MS[job]:,}", verdict


def after_long_play(site, *, is_trial):
    phones = _phones(site, FEW_HITS if is_trial else MANY_HITS)
    times = defaultdict(list)
    for name, phone in [*phones.items()] * (1 if is_trial else VISITS):
        with site.visit(phone, "#check") as (page, marks):
            times["Start", name].append(marks[STARTED])
            for job, time in _play(page, reads_log=name == LONG).items():
                times[job, name].append(time)
    return report.table(
        f"Beside a phone with {FEW_HITS} hits on one character and no cleared enemies, in ms.",
        ("Job", "That phone", "This one", "Ratio", "Target", "Verdict"),
        (
            _compared(f"{job} after {name}", times[job, NEW], times[job, name])
            for name in (LONG, CROWDED)
            for job in ("Start", "Roll")
        ),
    ) + report.table(
        f"Through a log of {MANY_HITS:,} rolls, in ms.",
        ("Job", "Median (range)", "Target", "Verdict"),
        (_limited(job, times[job, LONG]) for job in MOST_MS),
    )
