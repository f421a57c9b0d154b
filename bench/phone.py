"""A slowed-down phone: a browser profile on disk, opened afresh for each visit."""

import re
import shutil
import tempfile
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from tests.support.chromium import HAS_SNAPSHOT, PHONE, READY, launch_options, until
from tests.support.pages import Pages

CPU_SLOWDOWN = 4
LINE = {"bits_per_second": 9_000_000, "latency": 0.06}
# The fewest with which a miss can be told from noise.
VISITS = 5
WARM_UP_LINKS = 100
STARTED = "answers taps"

_MARK_START = f"""new MutationObserver(() => performance.mark("{STARTED}"))
    .observe(document, {{subtree: true, attributeFilter: ["data-ready"]}})"""
# This has to run before the page's own listener, which may paint at once.
_MARK_LIFT = """addEventListener("pointerup",
    (lift) => globalThis.stopwatch?.start(lift.timeStamp), true)"""
_MARKS = """Object.fromEntries([...performance.getEntriesByType("mark"),
    ...performance.getEntriesByType("paint")].map((mark) => [mark.name, mark.startTime]))"""


@contextmanager
def visit(playwright, profile, url, slowdown=CPU_SLOWDOWN):
    """Yields the ready page, and the milliseconds at which each stage of its start ended."""
    context = playwright.chromium.launch_persistent_context(profile, **launch_options(), **PHONE)
    try:
        page = context.pages[0]
        page.set_default_timeout(120_000)
        page.add_init_script(f"{_MARK_START};{_MARK_LIFT}")
        if slowdown > 1:
            # A browser that has just started is busy with its own affairs.
            page.wait_for_timeout(1000)
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(url, wait_until="commit")
        page.wait_for_selector(READY, state="attached")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        yield page, page.evaluate(_MARKS)
    finally:
        context.close()


class Site(Pages):
    """A built site, served at full speed, and the phones that have it installed."""

    def __init__(self, playwright, root):
        super().__init__(root)
        self.playwright = playwright

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.site.parent))

    def visit(self, profile, link="", slowdown=CPU_SLOWDOWN):
        return visit(self.playwright, profile, self.url + link, slowdown)

    def new_phone(self, backup=None):
        """A profile with the app installed and warmed up, and with this backup imported."""
        profile = shutil.copytree(self._warmed_up, self.new_folder() / "profile")
        if backup:
            with self.visit(profile, slowdown=1) as (page, _):
                restore(page, backup)
        return profile

    @cached_property
    def _warmed_up(self):
        """A profile that has used the app for a while and saved nothing.

        Chromium keeps the compiled wasm once enough of it has run hot. A visit that ends at the
        start gets there only by chance, and the phones that did would start a third sooner.
        """
        profile = self.new_folder()
        with self.visit(profile, slowdown=1) as (page, _):
            until(page, HAS_SNAPSHOT)
        with self.visit(profile, slowdown=1) as (page, _):
            for number in range(WARM_UP_LINKS):
                link = f"#check?bonus={number % 9}&dice={number % 10 + 1},{number % 7 + 1}"
                page.evaluate("(link) => { location.hash = link }", link if number % 4 else "#gm")
                page.wait_for_timeout(30)
            page.wait_for_timeout(3000)
        return profile


def preview(page, backup):
    """Choose a backup's file, and wait until the page has read it."""
    page.evaluate("location.hash = '#import'")
    page.set_input_files("[type=file]", backup)
    page.wait_for_selector("#preview")


def restore(page, backup):
    preview(page, backup)
    page.get_by_role("button", name=re.compile(r"^Import\b")).click()
    page.locator("#notice").get_by_text("Imported").wait_for()
