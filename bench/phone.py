"""A slowed-down phone: a browser profile on disk, opened afresh for each visit."""

from contextlib import contextmanager

from tests.support.chromium import PHONE, READY, launch_options

CPU_SLOWDOWN = 4
BREAK_IN_LINKS = 100
LINE = {"bits_per_second": 9_000_000, "latency": 0.06}

STOPWATCH = """new MutationObserver(() => performance.mark("answers taps"))
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""
MARKS = """Object.fromEntries([...performance.getEntriesByType("mark"),
    ...performance.getEntriesByType("paint")].map((mark) => [mark.name, mark.startTime]))"""
UNTIL_SHOWN = """([link, argument]) => new Promise((done) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        if (!(CONDITION)(argument)) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    }).observe(document.body,
        {subtree: true, childList: true, characterData: true, attributes: true});
    location.hash = link;
})"""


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


def break_in(playwright, profile, url):
    """Use the app for a while and save nothing, so that Chromium keeps the compiled wasm.

    It does that once enough code has run hot. A visit that ends at the start gets there only by
    chance, and the phones that did would then start a third sooner than the others.
    """
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        for number in range(BREAK_IN_LINKS):
            link = f"#check?bonus={number % 9}&dice={number % 10 + 1},{number % 7 + 1}"
            page.evaluate("(link) => { location.hash = link }", link if number % 4 else "#gm")
            page.wait_for_timeout(30)
        page.wait_for_timeout(3000)


def time_to_show(page, link, condition, argument):
    """Milliseconds from opening a link, at the menu, to the frame in which a condition holds."""
    page.evaluate("location.hash = '#menu'")
    page.wait_for_timeout(1000)
    return page.evaluate(UNTIL_SHOWN.replace("CONDITION", condition), [link, argument])


def table(title, head, rows):
    print(f"\n{title}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
