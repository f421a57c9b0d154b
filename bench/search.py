"""How soon a search of a long log shows its first match, wherever in the log that lies."""

import tempfile
from pathlib import Path
from statistics import median

from bench.phone import table, visit
from tableside.storage import saved
from tests.support.campaign import fill, many_rolls
from tests.support.pages import Pages

ROLLS, REPEATS, MOST_MS = 100_000, 3, 2000
# A name that only one roll has, and how many rolls are newer than that one.
NEEDLES = {"Aster": 100, "Briar": 10_000, "Cedar": 50_000, "Dahlia": ROLLS - 1}
_AT_A_TIME = 10_000
FIRST_MATCH = """(name) => new Promise((done) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        if (!document.querySelector("#page-log #log li")?.textContent.includes(name)) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    }).observe(document.body, {subtree: true, childList: true, characterData: true});
    location.hash = `#log?q=${name.toLowerCase()}`;
})"""


def first_match(playwright, site):
    rolls = many_rolls(ROLLS)
    for name, depth in NEEDLES.items():
        rolls[-1 - depth]["who"] = name
    with Pages(site) as pages, tempfile.TemporaryDirectory() as folder:
        with visit(playwright, Path(folder), pages.url, slowdown=1) as (page, _):
            page.tap("#roll")
            for start in range(0, ROLLS, _AT_A_TIME):
                some = rolls[start : start + _AT_A_TIME]
                fill(page, "rolls", {each["id"]: saved.encode(each) for each in some})
        with visit(playwright, Path(folder), pages.url) as (page, _):
            times = {name: [] for name in NEEDLES}
            for name in [*NEEDLES] * REPEATS:
                page.evaluate("location.hash = '#menu'")
                page.wait_for_timeout(1000)
                times[name].append(page.evaluate(FIRST_MATCH, name))
    rows = [
        (f"{NEEDLES[name]:,}", f"{median(ms):.0f}", f"{max(ms):.0f}") for name, ms in times.items()
    ]
    table(f"First match in {ROLLS:,} rolls, ms", ("Newer rolls", "Median", "Worst"), rows)
    return [
        f"a match behind {NEEDLES[name]:,} rolls within {MOST_MS} ms"
        for name, ms in times.items()
        if median(ms) > MOST_MS
    ]
