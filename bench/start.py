"""The start, beside stock PyScript on the same Pyodide."""

import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench import report
from bench.phone import LINE, STARTED, VISITS, visit
from tableside.site import node
from tableside.site.build import TOOLCHAIN
from tests.support.chromium import HAS_SNAPSHOT, until
from tests.support.pages import Pages

TIMES_FASTER = {"First": 3.2, "Repeat": 5}
AIMS = {"First": 3.9, "Repeat": 7}


def _baseline_site(folder):
    """It is made of the packages that our own site is built from, so the two cannot drift."""
    modules = node.install(TOOLCHAIN)
    shutil.copytree(modules / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(modules / "pyodide", folder / "pyodide")
    shutil.copy(Path(__file__).with_name("baseline.html"), folder / "index.html")
    return folder


def _row(when, stock_visits, our_visits):
    stock, ours = ([each[STARTED] for each in visits] for visits in (stock_visits, our_visits))
    ratios, target = report.ratios(stock, ours), TIMES_FASTER[when]
    figures = report.spread(stock), report.spread(ours), report.spread(ratios, ".2f")
    return when, *figures, AIMS[when], target, report.median_at_least(target, ratios)


def _stages(first_visits, repeat_visits):
    """A repeat visit downloads nothing, and so lacks a stage."""
    for name in sorted(first_visits[0], key=first_visits[0].get):
        times = ([each[name] for each in v if name in each] for v in (first_visits, repeat_visits))
        yield name, *(f"{median(each):,.0f}" if each else "" for each in times)


def against_baseline(site, *, is_trial):
    folder = site.new_folder()
    sites = {"stock": _baseline_site(folder / "baseline"), "ours": site.site}
    visits, sent = defaultdict(list), {}
    for number in range(1 if is_trial else VISITS):
        for name, root in sites.items():
            profile = folder / f"{name} {number}"
            with Pages(root, **LINE) as pages:
                for when in TIMES_FASTER:
                    with visit(site.playwright, profile, pages.url) as (page, marks):
                        visits[name, when].append(marks)
                        if name == "ours":
                            until(page, HAS_SNAPSHOT)
                sent[name] = pages.sent / 1e6
    misses = report.table(
        f"The start, in ms. Stock PyScript sends {sent['stock']:.2f} MB, and Tableside "
        f"{sent['ours']:.2f} MB with its offline copy.",
        ("Visit", "Stock PyScript", "Tableside", "Times faster", "Aim", "Target", "Verdict"),
        (_row(when, visits["stock", when], visits["ours", when]) for when in TIMES_FASTER),
    )
    stages = _stages(*(visits["ours", when] for when in TIMES_FASTER))
    report.table(
        "Tableside’s stages end at these medians, in ms.", ("Stage", *TIMES_FASTER), stages
    )
    return misses
