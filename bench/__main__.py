"""Runs the chosen benchmarks, and fails if one misses its target."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench import library, log_pages, search, start, taps, transfers
from tableside.site.build import build

IN_BROWSER = {
    "start": start.against_baseline,
    "taps": taps.every_action,
    "full": start.when_full,
    "upgrade": start.when_upgrading,
    "memory": transfers.memory,
    "search": search.first_match,
    "log": log_pages.until_answered,
}
IN_PYTHON = {"odds": library.against_icepool, "library": library.every_call}

parser = argparse.ArgumentParser("python run.py bench", description=__doc__)
parser.add_argument("names", nargs="*", help=f"any of: {', '.join(IN_BROWSER | IN_PYTHON)}")
parser.add_argument("--case", action="append", help="time only the taps with this in their names")
options = parser.parse_args()
names = options.names or (["taps"] if options.case else [*IN_BROWSER, *IN_PYTHON])
if not (cases := taps.named(options.case)):
    parser.error(f"no tap is called {options.case[0]}")
IN_BROWSER["taps"] = partial(taps.every_action, cases=cases)
if unknown := set(names) - {*IN_BROWSER, *IN_PYTHON}:
    parser.error(f"no benchmark is called {min(unknown)}")

misses = []
if in_browser := [IN_BROWSER[name] for name in names if name in IN_BROWSER]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        for benchmark in in_browser:
            misses += benchmark(playwright, Path(folder))
for name in names:
    if name in IN_PYTHON:
        misses += IN_PYTHON[name]()
sys.exit("\n".join(f"Missed: {miss}" for miss in misses) or None)
