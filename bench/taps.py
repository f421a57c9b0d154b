"""From the lift of a finger to the end of the frame that answers it, for each kind of action."""

from bench import backups, report
from bench.phone import break_in, restore, visit
from bench.scenes import SCENES
from bench.thumb import Thumb
from tests.support.pages import Pages

ROUNDS = 12
MEDIAN_MS, PERCENTILE_95_MS = 50, 100


def _row(name, times):
    verdict = report.worst(
        report.median_at_most(MEDIAN_MS, times),
        report.percentile_95_at_most(PERCENTILE_95_MS, times),
    )
    return name, report.spread(times), f"{report.percentile_95(times):.0f}", verdict


def every_action(playwright, site, folder):
    profile = folder / "profile"
    with Pages(site) as pages:
        break_in(playwright, profile, pages.url)
        restore(playwright, profile, pages.url, backups.table_of_eight(folder))
        with visit(playwright, profile, f"{pages.url}#menu", slowdown=1) as (page, _):
            thumb = Thumb(page)
            # Each action's samples span the run, so that a busy spell cannot fall on one action.
            for scene in SCENES * ROUNDS:
                scene(thumb)
    return report.table(
        f"Taps, in ms. The targets are {MEDIAN_MS} for the median and {PERCENTILE_95_MS} for the "
        "95th percentile.",
        ("Action", "Median (range)", "95th percentile", "Verdict"),
        (_row(name, times) for name, times in thumb.times.items()),
    )
