"""From the lift of a finger to the end of the frame that answers it, for each kind of action."""

from shutil import copytree

from bench import backups, report
from bench.phone import break_in, restore, visit
from bench.scenes import CROWDED_SCENES, SCENES
from bench.thumb import Thumb
from tableside.core.model.characters import MOST_IN_PLAY
from tests.support.pages import Pages

ROUNDS = 12
USUAL_CAST = 8
MEDIAN_MS, PERCENTILE_95_MS = 50, 100


def _row(name, times):
    verdict = report.worst(
        report.median_at_most(MEDIAN_MS, times),
        report.percentile_95_at_most(PERCENTILE_95_MS, times),
    )
    return name, report.spread(times), f"{report.percentile_95(times):.0f}", verdict


def every_action(playwright, site, folder):
    with Pages(site) as pages:
        broken_in = folder / "broken in"
        break_in(playwright, broken_in, pages.url)
        usual, crowded = (
            _times(playwright, pages.url, copytree(broken_in, folder / str(size)), size, scenes)
            for size, scenes in ((USUAL_CAST, SCENES), (MOST_IN_PLAY, CROWDED_SCENES))
        )
    times = usual | {f"{name}, with {MOST_IN_PLAY} in play": each for name, each in crowded.items()}
    return report.table(
        f"Taps, in ms. The targets are {MEDIAN_MS} for the median and {PERCENTILE_95_MS} for the "
        "95th percentile.",
        ("Action", "Median (range)", "95th percentile", "Verdict"),
        (_row(name, each) for name, each in times.items()),
    )


def _times(playwright, url, profile, in_play, scenes):
    restore(playwright, profile, url, backups.table_of(profile.parent, in_play))
    with visit(playwright, profile, f"{url}#menu", slowdown=1) as (page, _):
        thumb = Thumb(page)
        # Each action's samples span the run, so that a busy spell cannot fall on one action.
        for scene in scenes * ROUNDS:
            scene(thumb)
    return thumb.times
