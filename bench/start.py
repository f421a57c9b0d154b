"""Start time: beside stock PyScript, and with a phone full of characters and rolls."""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench import transfers
from bench.phone import LINE, break_in, table, visit
from bench.thumb import Thumb
from tableside.site import node
from tests.support.campaign import fill_as_version_1, long_backup
from tests.support.chromium import HAS_SNAPSHOT, until
from tests.support.pages import Pages

BASELINE = Path(__file__).with_name("baseline")
ROUNDS, REPEATS = 5, 2
FULL_CHARACTERS, FULL_ROLLS, FULL_STARTS = 500, 100_000, 11
ROLLING_VISITS, ROLLS_PER_VISIT = 6, 10
# This target has the narrowest margin, so it takes the most samples.
UPGRADED_ROLLS, UPGRADE_STARTS = 10_000, 21
STAGES = (
    "first-contentful-paint",
    "runtime arrived",
    "python started",
    "app imported",
    "storage read",
    "answers taps",
)


def baseline_site(folder):
    modules = node.install(BASELINE)
    shutil.copy(BASELINE / "index.html", folder)
    shutil.copytree(modules / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(modules / "pyodide", folder / "pyodide")
    return folder


def stage(visits, name="answers taps"):
    return median(marks[name] for marks in visits)


def shown(visits, name):
    """A repeat visit downloads nothing, and so lacks a stage."""
    return f"{stage(visits, name):.0f}" if all(name in marks for marks in visits) else ""


def against_baseline(playwright, site):
    """The two sites take turns, so that a busy machine slows both. Each figure is a median."""
    visits, sent = defaultdict(list), {}
    with tempfile.TemporaryDirectory() as folder:
        sites = {"stock": baseline_site(Path(folder)), "ours": site}
        for _ in range(ROUNDS):
            for name, root in sites.items():
                with Pages(root, **LINE) as pages, tempfile.TemporaryDirectory() as profile:
                    with visit(playwright, profile, pages.url) as (page, marks):
                        visits[name, "first"].append(marks)
                        if name == "ours":
                            until(page, HAS_SNAPSHOT)
                        sent[name] = pages.sent
                    for _ in range(REPEATS):
                        with visit(playwright, profile, pages.url) as (_, marks):
                            visits[name, "repeat"].append(marks)

    seconds = {key: stage(marks) / 1000 for key, marks in visits.items()}
    ratios = {when: seconds["stock", when] / seconds["ours", when] for when in ("first", "repeat")}
    rows = [
        (when, f"{seconds['stock', when]:.2f} s", f"{seconds['ours', when]:.2f} s", f"{ratio:.2f}x")
        for when, ratio in ratios.items()
    ]
    rows.append(
        ("sent, with our offline copy", *(f"{sent[name] / 1e6:.2f} MB" for name in sites), "")
    )
    table("Start, median", ("Visit", "Stock PyScript", "Tableside", "Ratio"), rows)
    stages = [(name, *(shown(visits["ours", when], name) for when in ratios)) for name in STAGES]
    table("Tableside's stages, ms from navigation", ("Stage", "First", "Repeat"), stages)

    usable = stage(visits["ours", "first"], "first-contentful-paint") / 1000
    targets = {
        "a first visit 3x faster": ratios["first"] >= 3,
        "a repeat visit 4x faster": ratios["repeat"] >= 4,
        "a usable form in a tenth of the baseline": usable <= seconds["stock", "first"] / 10,
    }
    return [target for target, met in targets.items() if not met]


def two_alike(playwright, folder, url):
    """Make the phones "empty" and "full" as copies, so that they come to differ only in their data.

    Chromium keeps the compiled wasm of whatever first ran hot, and that sways every later start.
    """
    empty = Path(folder, "empty")
    with visit(playwright, empty, url, slowdown=1) as (page, _):
        until(page, HAS_SNAPSHOT)
    break_in(playwright, empty, url)
    shutil.copytree(empty, Path(folder, "full"))


def when_full(playwright, site):
    """A phone with many characters and a long log, against one with nothing saved."""
    starts, rolls = defaultdict(list), defaultdict(list)
    with Pages(site, **LINE) as pages, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "backup.json")
        file.write_text(long_backup(FULL_CHARACTERS, FULL_ROLLS), "utf-8")
        two_alike(playwright, folder, pages.url)
        with visit(playwright, Path(folder, "full"), pages.url, slowdown=1) as (page, _):
            transfers.report(file, transfers.imported(page, file) + transfers.exported(page))
        for name in ("empty", "full") * FULL_STARTS:
            with visit(playwright, Path(folder, name), pages.url) as (_, marks):
                starts[name].append(marks["answers taps"])
        # These come last, since they leave the empty phone with something saved.
        for name in ("empty", "full") * ROLLING_VISITS:
            with visit(playwright, Path(folder, name), pages.url, slowdown=1) as (page, _):
                page.wait_for_timeout(1500)
                thumb = Thumb(page).timed
                rolls[name] += [thumb.tap("Roll") for _ in range(ROLLS_PER_VISIT)]
    title = f"{FULL_CHARACTERS} characters and {FULL_ROLLS:,} rolls"
    return against_empty(title, {"start": starts, "roll": rolls}, most=1.3)


def when_upgrading(playwright, site):
    """The start that upgrades a long version 1 log, against a start with nothing saved."""
    starts = defaultdict(list)
    with Pages(site, **LINE) as pages, tempfile.TemporaryDirectory() as folder:
        two_alike(playwright, folder, pages.url)
        with visit(playwright, Path(folder, "full"), pages.url, slowdown=1) as (page, _):
            fill_as_version_1(page, UPGRADED_ROLLS)
        for number in range(UPGRADE_STARTS):
            for name in ("empty", "full"):
                profile = shutil.copytree(Path(folder, name), Path(folder, f"{name} {number}"))
                with visit(playwright, profile, pages.url) as (_, marks):
                    starts[name].append(marks["answers taps"])
    return against_empty(f"An upgrade with {UPGRADED_ROLLS:,} rolls", {"start": starts}, most=1.2)


def against_empty(title, times, most):
    ratios = {job: median(ms["full"]) / median(ms["empty"]) for job, ms in times.items()}
    rows = [
        (job, f"{median(ms['empty']):.0f}", f"{median(ms['full']):.0f}", f"{ratios[job]:.2f}x")
        for job, ms in times.items()
    ]
    table(f"{title}, median ms", ("Job", "Empty", "Full", "Ratio"), rows)
    return [f"{title}: {job} within {most}x" for job, ratio in ratios.items() if ratio > most]
