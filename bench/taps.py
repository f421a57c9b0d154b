"""From the lift of a finger to the end of the frame that answers it, for each kind of action."""

from bench import backups, report
from bench.scenes import CROWDED_SCENES, SCENES
from bench.thumb import Thumb
from tableside.core.model.characters import MOST_IN_PLAY

ROUNDS = 8
USUAL_CAST = 8
# By how many are in play: the scenes, and the most that an action's median may take, in ms.
TABLES = {USUAL_CAST: (SCENES, 80), MOST_IN_PLAY: (CROWDED_SCENES, 130)}


def every_action(site, *, is_trial):
    misses = []
    for in_play, (scenes, target) in TABLES.items():
        times = _times(site, in_play, scenes * (1 if is_trial else ROUNDS))
        missed = report.table(
            f"Taps with {in_play} in play, in ms. The target for each median is {target}.",
            ("Action", "Median (range)", "Verdict"),
            (
                (name, report.spread(each), report.median_at_most(target, each))
                for name, each in times.items()
            ),
        )
        misses += [f"{name}, with {in_play} in play" for name in missed]
    return misses


def _times(site, in_play, scenes):
    phone = site.new_phone(backups.table_of(site.new_folder(), in_play))
    with site.visit(phone, "#menu", slowdown=1) as (page, _):
        thumb = Thumb(page)
        # Each action's samples span the run, so that a busy spell cannot fall on one action.
        for scene in scenes:
            scene(thumb)
    return thumb.times
