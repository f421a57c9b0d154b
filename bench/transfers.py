"""Importing and exporting a long log: the time, the longest freeze and the peak memory."""

import re
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.phone import table, visit
from tests.support.campaign import long_backup
from tests.support.chromium import HAS_SNAPSHOT, until
from tests.support.pages import Pages

LOG_BYTES = 25_000_000
MOST_GROWTH, MOST_PREVIEW_GROWTH = 5, 3
EXPORTING_VISITS = 5
# A process's peak wanders by a few megabytes whatever it does.
NOISE_BYTES = 5_000_000
WATCH_FREEZES = """longest = 0; globalThis.watcher ??= new PerformanceObserver((list) =>
    longest = Math.max(longest, ...list.getEntries().map((task) => task.duration)));
    watcher.observe({type: "longtask"})"""


class Cost(NamedTuple):
    job: str
    seconds: float
    freeze_ms: float
    added_bytes: int


def peak_bytes(page):
    """The most memory that any page's process has held so far. Only Linux tells."""
    tools = page.context.browser.new_browser_cdp_session()
    processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"]
    peaks = (re.search(r"VmHWM:\s+(\d+)", file.read_text()) for file in files if file.exists())
    return 1024 * max((int(peak[1]) for peak in peaks), default=0)


def measured(page, job, work):
    page.set_default_timeout(600_000)
    page.evaluate(WATCH_FREEZES)
    before, began = peak_bytes(page), time.perf_counter()
    work()
    seconds = time.perf_counter() - began
    return Cost(job, seconds, page.evaluate("longest"), peak_bytes(page) - before)


def imported(page, file):
    def preview():
        page.set_input_files("[type=file]", file)
        page.wait_for_selector("#preview")

    def confirm():
        page.get_by_role("button", name="Import", exact=True).click()
        page.get_by_text("Imported.").wait_for()

    page.evaluate("location.hash = '#import'")
    return [measured(page, "preview", preview), measured(page, "import", confirm)]


def exported(page, job="export"):
    def download():
        with page.expect_download() as started:
            page.get_by_role("button", name="Download a backup").click()
        started.value.path()

    page.evaluate("location.hash = '#import'")
    return [measured(page, job, download)]


def report(file, costs):
    rows = [(job, f"{s:.1f}", f"{ms:.0f}", f"{added / 1e6:.0f}") for job, s, ms, added in costs]
    head = ("Job", "Seconds", "Longest freeze, ms", "Added to the peak, MB")
    table(f"Moving {file.stat().st_size / 1e6:.0f} MB, once, at full speed", head, rows)


def exported_twice(playwright, profile, url):
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        first = exported(page)
        # Garbage is not a leak, and a phone that runs short collects it.
        page.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
        return first + exported(page, "export again")


def memory(playwright, site):
    with Pages(site) as pages, tempfile.TemporaryDirectory() as folder:
        file, profile = Path(folder, "backup.json"), Path(folder, "profile")
        rolls = 1000 * LOG_BYTES // len(long_backup(2, 1000))
        file.write_text(long_backup(2, rolls), "utf-8")
        with visit(playwright, profile, pages.url, slowdown=1) as (page, _):
            until(page, HAS_SNAPSHOT)
        # Each job gets a new process, so that an earlier peak does not hide its own.
        with visit(playwright, profile, pages.url, slowdown=1) as (page, _):
            costs = imported(page, file)
        # A peak depends on when the browser collects garbage, so one visit does not settle it.
        pairs = [exported_twice(playwright, profile, pages.url) for _ in range(EXPORTING_VISITS)]
        report(file, [*costs, *pairs[0]])
    first, second = ([each.added_bytes for each in jobs] for jobs in zip(*pairs, strict=True))
    rows = [
        (job, f"{median(added) / 1e6:.0f}", f"{max(added) / 1e6:.0f}")
        for job, added in (("export", first), ("export again", second))
    ]
    table(f"Added to the peak in {EXPORTING_VISITS} visits, MB", ("Job", "Median", "Worst"), rows)
    targets = {
        f"a preview adds at most {MOST_PREVIEW_GROWTH}x its size": (
            costs[0].added_bytes <= MOST_PREVIEW_GROWTH * LOG_BYTES
        ),
        f"an export adds under {MOST_GROWTH}x its size": max(first) < MOST_GROWTH * LOG_BYTES,
        "a second export adds nothing": median(second) < NOISE_BYTES,
    }
    return [target for target, met in targets.items() if not met]
