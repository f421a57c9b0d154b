"""A plain Roll and an attack, in turns with an earlier commit that is built from git's history."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bench import backups, report
from bench.phone import Site, restore
from bench.taps import USUAL_CAST
from bench.thumb import Thumb

# Version 3.0.0, and the packages that it needs and this version does not.
COMMIT = "612fff2"
ITS_PACKAGES = ("htpy==26.5.1", "markupsafe==3.0.4")
PAIRS = 40
TIMES_FASTER = 1.3
PLAIN, ATTACK = "A plain Roll", f"An attack, with {USUAL_CAST} in play"
AIM_MS = {PLAIN: 40, ATTACK: 45}

# The earlier commit writes the backup, since both versions can read its format.
_BUILD = f"""from pathlib import Path
from bench.backups import table_of
from tableside.site.build import build
build(Path("../site"))
table_of(".", {USUAL_CAST}).rename("../backup.json")"""


def _build(folder):
    """Write the earlier commit's `site` and a `backup.json` into the folder."""
    archive, source, packages = folder / "source.zip", folder / "source", folder / "packages"
    export = ["git", "archive", "--output", archive, COMMIT]
    if subprocess.run(export, cwd=Path(__file__).parents[1], check=False).returncode:
        sys.exit(f"This part needs commit {COMMIT}. Run it in a clone with the whole history.")
    shutil.unpack_archive(archive, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", packages, *ITS_PACKAGES], check=True)
    path = {"PYTHONPATH": os.pathsep.join(map(str, (source / "py", packages)))}
    subprocess.run([sys.executable, "-c", _BUILD], cwd=source, env=os.environ | path, check=True)


def _aim(thumb, backup):
    restore(thumb.page, backup)
    thumb.open("#check")
    thumb.tap(backups.COLONISTS[0])
    thumb.tap("Shooting")
    thumb.pick("Victim", backups.RAIDERS[0])


def _row(name, earlier, ours):
    ratios = report.ratios(earlier, ours)
    figures = (
        report.spread(earlier),
        report.spread(ours),
        AIM_MS[name],
        report.spread(ratios, ".2f"),
    )
    return name, *figures, TIMES_FASTER, report.median_at_least(TIMES_FASTER, ratios)


def against_version_3(site, *, is_trial):
    folder, pairs = site.new_folder(), 1 if is_trial else PAIRS
    _build(folder)
    with Site(site.playwright, folder / "site") as old:
        old_phone, phone = old.new_phone(), site.new_phone()
        with (
            old.visit(old_phone, "#check", slowdown=1) as (old_page, _),
            site.visit(phone, "#check", slowdown=1) as (page, _),
        ):
            thumbs = Thumb(old_page), Thumb(page)
            for thumb in thumbs * pairs:
                thumb.tap("Roll", PLAIN)
            for thumb in thumbs:
                _aim(thumb, folder / "backup.json")
            for thumb in thumbs * pairs:
                thumb.tap("Roll", ATTACK)
    return report.table(
        f"In turns with commit {COMMIT}, in ms.",
        ("Tap", COMMIT, "Now", "Aim", "Times faster", "Target", "Verdict"),
        (_row(name, *(thumb.times[name] for thumb in thumbs)) for name in AIM_MS),
    )
