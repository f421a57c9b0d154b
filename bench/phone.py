"""A slowed-down phone: a browser profile on disk, opened afresh for each visit."""

from contextlib import contextmanager

from tests.support.chromium import HAS_SNAPSHOT, PHONE, READY, launch_options, until

CPU_SLOWDOWN = 4
LINE = {"bits_per_second": 9_000_000, "latency": 0.06}
# The fewest with which a miss can be told from noise.
VISITS = 5
BREAK_IN_LINKS = 100
STARTED = "answers taps"

_MARK_START = f"""new MutationObserver(() => performance.mark("{STARTED}"))
    .observe(document, {{subtree: true, attributeFilter: ["data-ready"]}})"""
_MARKS = """Object.fromEntries([...performance.getEntriesByType("mark"),
    ...performance.getEntriesByType("paint")].map((mark) => [mark.name, mark.startTime]))"""


@contextmanager
def visit(playwright, profile, url, slowdown=CPU_SLOWDOWN):
    """Yields the ready page, and the milliseconds at which each stage of its start ended."""
    context = playwright.chromium.launch_persistent_context(profile, **launch_options(), **PHONE)
    try:
        page = context.pages[0]
        page.set_default_timeout(120_000)
        page.add_init_script(_MARK_START)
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


def break_in(playwright, profile, url):
    """Install the app and use it for a while, saving nothing, so that Chromium keeps its wasm.

    It does that once enough code has run hot. A visit that ends at the start gets there only by
    chance, and the phones that did would then start a third sooner than the others.
    """
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        until(page, HAS_SNAPSHOT)
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        for number in range(BREAK_IN_LINKS):
            link = f"#check?bonus={number % 9}&dice={number % 10 + 1},{number % 7 + 1}"
            page.evaluate("(link) => { location.hash = link }", link if number % 4 else "#gm")
            page.wait_for_timeout(30)
        page.wait_for_timeout(3000)


def preview(page, backup):
    """Choose a backup's file, and wait until the page has read it."""
    page.evaluate("location.hash = '#import'")
    page.set_input_files("[type=file]", backup)
    page.wait_for_selector("#preview")


def restore(playwright, profile, url, backup):
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        preview(page, backup)
        page.get_by_role("button", name="Import", exact=True).click()
        page.get_by_text("Imported.").wait_for()
