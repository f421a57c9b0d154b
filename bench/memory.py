"""The memory that the preview of a large backup takes."""

import re
from pathlib import Path

from bench import backups, report
from bench.phone import VISITS, preview

FILE_BYTES = 25_000_000
MOST_TIMES_ITS_SIZE = 3


def _peak_bytes(page):
    """The most memory that any page's process has held so far. Only Linux tells."""
    tools = page.context.browser.new_browser_cdp_session()
    processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"]
    peaks = [re.search(r"VmHWM:\s+(\d+)", file.read_text()) for file in files if file.exists()]
    return 1024 * max(int(peak[1]) for peak in peaks)


def of_preview(site, *, is_trial):
    file = backups.of_size(site.new_folder(), FILE_BYTES // 10 if is_trial else FILE_BYTES)
    phone, added = site.new_phone(), []
    # Each preview gets a new process, so that an earlier peak does not hide its own.
    for _ in range(1 if is_trial else VISITS):
        with site.visit(phone, slowdown=1) as (page, _):
            before = _peak_bytes(page)
            preview(page, file)
            added.append(_peak_bytes(page) - before)
    size = file.stat().st_size
    ratios = [each / size for each in added]
    figures = report.spread([each / 1e6 for each in added]), report.spread(ratios, ".1f")
    verdict = report.median_at_most(MOST_TIMES_ITS_SIZE, ratios)
    return report.table(
        "What an import’s preview adds to the page’s peak memory.",
        ("Job", "MB", "Times the file", "Target", "Verdict"),
        [(f"Preview {size / 1e6:.0f} MB", *figures, MOST_TIMES_ITS_SIZE, verdict)],
    )
