"""How long the pages that add up the whole log take to finish. They have no target."""

import tempfile
from pathlib import Path

from bench.phone import table, time_to_show, visit
from bench.transfers import imported
from tableside.core.text import days
from tests.support.campaign import long_backup, many_rolls
from tests.support.pages import Pages

SIZES = (100, 1000, 10_000)
VIEWS = {"Summary": "summary", "Luck": "luck", "Clear out: count the old rolls": "remove"}
IS_ANSWERED = """(title) => {
    const heading = [...document.querySelectorAll("h1")].find((each) => each.checkVisibility());
    return title.startsWith(heading?.textContent) && !document.querySelector(".working");
}"""


def answered(page, title, day):
    return time_to_show(page, f"#log?view={VIEWS[title]}&day={day}", IS_ANSWERED, title)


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
