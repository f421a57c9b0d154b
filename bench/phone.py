"""A slowed-down phone: a browser profile on disk, opened afresh for each visit."""

from contextlib import contextmanager

from tests.support.chromium import PHONE, READY, launch_options

CPU_SLOWDOWN = 4
LINE = {"bits_per_second": 9_000_000, "latency": 0.06}

STOPWATCH = """new MutationObserver(() => performance.mark("answers taps"))
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""
MARKS = """Object.fromEntries([...performance.getEntriesByType("mark"),
    ...performance.getEntriesByType("paint")].map((mark) => [mark.name, mark.startTime]))"""


@contextmanager
def visit(playwright, profile, url, slowdown=CPU_SLOWDOWN):
    """Yields the ready page, and the milliseconds at which each stage of its start ended."""
    context = playwright.chromium.launch_persistent_context(profile, **launch_options(), **PHONE)
    try:
        page = context.pages[0]
        page.add_init_script(STOPWATCH)
        # A browser that has just started is busy with its own affairs.
        page.wait_for_timeout(1500)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(url, wait_until="commit")
        page.wait_for_selector(READY, state="attached", timeout=120_000)
        yield page, page.evaluate(MARKS)
    finally:
        context.close()


def break_in(playwright, profile, url, rolls=0):
    """Stay for a few seconds, after which Chromium keeps the compiled wasm for later visits.

    The other visits end too soon for that, and only some would find it kept, by chance.
    """
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        for _ in range(rolls):
            page.get_by_role("button", name="Roll", exact=True).click()
            page.wait_for_timeout(350)
        page.wait_for_timeout(5000)


def table(title, head, rows):
    print(f"\n{title}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
