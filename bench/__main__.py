"""Runs the chosen benchmarks, and fails if one misses its target by more than noise explains."""

import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench import library, long_play, memory, start, taps
from tableside.site.build import build

IN_BROWSER = {
    "start": start.against_baseline,
    "taps": taps.every_action,
    "long": long_play.after_many_hits,
    "memory": memory.of_preview,
}
IN_PYTHON = {"odds": library.against_icepool, "library": library.every_call}
NAMES = [*IN_BROWSER, *IN_PYTHON]

parser = argparse.ArgumentParser("python run.py bench", description=__doc__)
parser.add_argument("names", nargs="*", default=NAMES, help=f"any of: {', '.join(NAMES)}")
names = parser.parse_args().names
if unknown := set(names) - set(NAMES):
    parser.error(f"no benchmark is called {min(unknown)}")

misses = []
if in_browser := [name for name in names if name in IN_BROWSER]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(site := Path(scratch, "site"))
        for name in in_browser:
            misses += IN_BROWSER[name](playwright, site, Path(tempfile.mkdtemp(dir=scratch)))
for name in names:
    if name in IN_PYTHON:
        misses += IN_PYTHON[name]()
sys.exit("\n".join(f"Missed: {miss}" for miss in misses) or None)
