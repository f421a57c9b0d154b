"""From a tap to the end of the frame that shows it, for every kind of action in the page."""

import tempfile
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from bench import transfers
from bench.phone import break_in, table, visit
from bench.tap_cases import CASES
from bench.tap_cases.scene import table_of_eight
from bench.thumb import Thumb
from tableside.storage.moving import backup
from tests.support.chromium import HAS_SNAPSHOT, until
from tests.support.pages import Pages

THREE_FRAMES_MS = 50
# More for the cases that must hold, so that one stray sample does not set their 95th percentile.
HELD_SAMPLES, OTHER_SAMPLES = 30, 8


def named(words):
    """The cases whose names have any of these words, or all of them."""
    return [
        case
        for case in CASES
        if not words or any(each.casefold() in case.name.casefold() for each in words)
    ]


def sample(thumb, case):
    # No case starts or ends on this screen, so both addresses change what is shown.
    thumb.open("#share")
    thumb.open(case.start)
    return list(islice(case.play(thumb), HELD_SAMPLES if case.must_hold else OTHER_SAMPLES))


def every_action(playwright, site, cases=CASES):
    misses = []

    def rows(thumb):
        for case in cases:
            times = sample(thumb, case)
            slow = quantiles(times, n=20, method="inclusive")[-1]
            if case.must_hold and slow > THREE_FRAMES_MS:
                misses.append(f"{case.name} within three frames")
            target = THREE_FRAMES_MS if case.must_hold else ""
            yield case.name, f"{median(times):.0f}", f"{slow:.0f}", target

    with Pages(site) as pages, tempfile.TemporaryDirectory() as folder:
        file, profile = Path(folder, "backup.json"), Path(folder, "profile")
        file.write_text(backup.write(table_of_eight()), "utf-8")
        with visit(playwright, profile, pages.url, slowdown=1) as (page, _):
            until(page, HAS_SNAPSHOT)
            transfers.imported(page, file)
        break_in(playwright, profile, pages.url)
        with visit(playwright, profile, pages.url, slowdown=1) as (page, _):
            page.wait_for_timeout(2000)
            head = ("Action", "Median", "95th percentile", "Target")
            table("Tap to painted frame, ms", head, rows(Thumb(page)))
    return misses
