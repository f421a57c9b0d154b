"""Runs the chosen benchmarks, and fails if one misses its target by more than noise explains."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench import earlier, library, long_play, memory, start, taps
from bench.phone import Site
from tableside.site.build import build

IN_BROWSER = {
    "start": start.against_baseline,
    "earlier": earlier.against_version_3,
    "taps": taps.every_action,
    "long": long_play.after_long_play,
    "memory": memory.of_preview,
}
IN_PYTHON = {"odds": library.against_icepool, "library": library.every_call}
NAMES = [*IN_BROWSER, *IN_PYTHON]

parser = argparse.ArgumentParser("python run.py bench", description=__doc__)
parser.add_argument("names", nargs="*", default=NAMES, help=f"any of: {', '.join(NAMES)}")
parser.add_argument(
    "--trial", action="store_true", help="take one sample on little data, to see that it all runs"
)
options = parser.parse_args()
if unknown := set(options.names) - set(NAMES):
    parser.error(f"no benchmark is called {min(unknown)}")

began, misses = time.monotonic(), []
if in_browser := [name for name in options.names if name in IN_BROWSER]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(root := Path(scratch, "site"))
        with Site(playwright, root) as site:
            for name in in_browser:
                misses += IN_BROWSER[name](site, is_trial=options.trial)
for name in options.names:
    if name in IN_PYTHON:
        misses += IN_PYTHON[name]()
print(f"\nThe run took {(time.monotonic() - began) / 60:.1f} minutes.")
sys.exit("\n".join(f"Missed: {miss}" for miss in misses) or None)
