"""How long the pages that add up the whole log take to finish. They have no target."""

import tempfile
from pathlib import Path

from bench.phone import table, visit
from bench.transfers import imported
from tableside.core import days
from tests.support.campaign import long_backup, many_rolls
from tests.support.pages import Pages

SIZES = (100, 1000, 10_000)
VIEWS = {"Summary": "summary", "Luck": "luck", "Clear out: count the old rolls": "remove"}
UNTIL_ANSWERED = """([link, title]) => new Promise((done) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        const heading = [...document.querySelectorAll("h1")].find((each) => each.checkVisibility());
        if (!title.startsWith(heading?.textContent) || document.querySelector(".working")) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
    location.hash = link;
})"""


def answered(page, title, day):
    page.evaluate("location.hash = '#menu'")
    page.wait_for_timeout(1000)
    return page.evaluate(UNTIL_ANSWERED, [f"#log?view={VIEWS[title]}&day={day}", title])


def every_view(playwright, url, rolls):
    last_day = days.of(many_rolls(rolls)[-1]["at"])
    with tempfile.TemporaryDirectory() as folder:
        file, profile = Path(folder, "backup.json"), Path(folder, "profile")
        file.write_text(long_backup(2, rolls), "utf-8")
        with visit(playwright, profile, url, slowdown=1) as (page, _):
            imported(page, file)
        with visit(playwright, profile, url) as (page, _):
            return [f"{answered(page, title, last_day) / 1000:.1f}" for title in VIEWS]


def until_answered(playwright, site):
    with Pages(site) as pages:
        columns = [every_view(playwright, pages.url, rolls) for rolls in SIZES]
    head = ("Page", *(f"{rolls:,} rolls" for rolls in SIZES))
    table("The log's pages, once, seconds to the end", head, zip(VIEWS, *columns, strict=True))
    return []
