"""How soon a search of a long log shows its first match, wherever in the log that lies."""

import json
import shutil
import tempfile
from pathlib import Path
from statistics import median

from bench.phone import table, time_to_show, visit
from bench.transfers import imported
from tableside.storage import saved
from tests.support.campaign import fill, fill_as_version_1, many_rolls
from tests.support.pages import Pages

ROLLS, REPEATS, MOST_MS = 100_000, 3, 2000
# A name that only one roll has, and how many rolls are newer than that one. The deepest is first,
# so that it meets the phone just as the import left it.
NEEDLES = {"Dahlia": ROLLS - 1, "Cedar": 50_000, "Briar": 10_000, "Aster": 100}
ABSENT = "Zinnia"
IS_LISTED = """(words) => [...document.querySelectorAll("#page-log :is(#log li, #older)")]
    .some((each) => each.textContent.includes(words))"""


def long_log(version):
    rolls = many_rolls(ROLLS, version)
    for name, depth in NEEDLES.items():
        rolls[-1 - depth]["who"] = name
    return rolls


def searched(page, name, words):
    return time_to_show(page, f"#log?q={name.lower()}", IS_LISTED, words)


def after_import(playwright, url, folder, version):
    file, profile = folder / "backup.json", folder / f"profile-{version}"
    document = {"format": "tableside", "version": version, "items": long_log(version)}
    file.write_text(json.dumps(document), "utf-8")
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        imported(page, file)
    with visit(playwright, profile, url) as (page, _):
        times = {name: [] for name in NEEDLES}
        for name in [*NEEDLES] * REPEATS:
            times[name].append(searched(page, name, name))
        nothing = searched(page, ABSENT, "Nothing matches")
    rows = [
        (f"{NEEDLES[name]:,}", f"{median(ms):.0f}", f"{max(ms):.0f}") for name, ms in times.items()
    ]
    table(
        f"First match in {ROLLS:,} rolls from a version {version} backup, ms",
        ("Newer rolls", "Median", "Worst"),
        [*rows, ("No match, to the end of the search, once", f"{nothing:.0f}", "")],
    )
    return [
        f"a match behind {NEEDLES[name]:,} version {version} rolls within {MOST_MS} ms"
        for name, ms in times.items()
        if median(ms) > MOST_MS
    ]


def after_upgrade(playwright, url, folder):
    """The worst case: the oldest roll of a long log in the first format."""
    name, profile, times = max(NEEDLES, key=NEEDLES.get), folder / "upgraded", []
    with visit(playwright, profile, url, slowdown=1) as (page, _):
        fill_as_version_1(page)
        fill(page, "rolls", {each["id"]: saved.encode(each) for each in long_log(1)})
    for number in range(REPEATS):
        with visit(playwright, shutil.copytree(profile, folder / str(number)), url) as (page, _):
            times.append(searched(page, name, name))
    table(
        f"First match in {ROLLS:,} rolls straight after an upgrade, ms",
        ("Newer rolls", "Median", "Worst"),
        [(f"{NEEDLES[name]:,}", f"{median(times):.0f}", f"{max(times):.0f}")],
    )


def first_match(playwright, site):
    with Pages(site) as pages, tempfile.TemporaryDirectory() as folder:
        after_upgrade(playwright, pages.url, Path(folder))
        return [
            miss
            for version in range(1, saved.VERSION + 1)
            for miss in after_import(playwright, pages.url, Path(folder), version)
        ]
