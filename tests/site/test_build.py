import json
import shutil

import pytest

from tableside.site.build import PACKAGE, TOOLCHAIN, build
from tableside.site.node import BuildError
from tableside.site.sources import stand_ins
from tests.support.pages import as_sent

# Bytes on the wire. Raise one only for a feature that is worth the wait.
BUDGETS = {
    "index.html": 35_000,
    "app": 650_000,
    "before the first roll": 2_600_000,
    "all": 2_900_000,
}


def test_the_byte_budget(site):
    # A first visit takes the wasm as xz.
    sent = {
        path.name: len(as_sent(path)[0]) for path in site.rglob("*.*") if path.suffix != ".wasm"
    }
    later = ("extras", "scanner", "snapshot", "sw.js", "licences", "icon-", "manifest")
    sizes = {
        "index.html": sent["index.html"],
        "app": sum(size for name, size in sent.items() if name.startswith("app-")),
        "before the first roll": sum(
            size for name, size in sent.items() if not name.startswith(later)
        ),
        "all": sum(sent.values()),
    }
    assert {name: size for name, size in sizes.items() if not 0 < size <= BUDGETS[name]} == {}


def test_the_site_is_ready_for_pages_and_for_installing(site):
    manifest = json.loads((site / "static/manifest.json").read_bytes())
    assert all((site / "static" / icon["src"]).exists() for icon in manifest["icons"])
    assert (site / ".nojekyll").exists()
    assert "unsafe-inline" not in (site / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    "words",
    [
        "== @pyscript/core ==",
        "== segno ==",
        "== xz-decompress ==",
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Emscripten authors",
        "Rich Felker",
        "== libffi ==",
        "Julian",
        "Eric Wendelin",
    ],
)
def test_the_licences_of_what_ships_are_given(site, words):
    assert words in (site / "licences.txt").read_text("utf-8")


def test_the_licences_give_pyodides_source_and_our_changes(site):
    pinned = json.loads((TOOLCHAIN / "package.json").read_bytes())["dependencies"]["pyodide"]
    preamble = (site / "licences.txt").read_text("utf-8").partition("==")[0]
    assert f"https://github.com/pyodide/pyodide/tree/{pinned}" in preamble
    assert "without docstrings" in preamble
    assert all(name in preamble for name in stand_ins())


def test_the_build_tools_stay_off_the_phone(site):
    archive = next(site.glob("runtime/app-*")).read_bytes()
    assert b"tableside/rules/dice.py" in archive
    assert b"tableside/site/" not in archive


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("import tkinter", "tkinter"),
        ("import platformdirs", "platformdirs"),
        ("import tableside.site.cli", "tableside.site.cli"),
        ("import encodings.gbk", "_multibytecodec, which the site leaves out"),
        ("import datetime", "_datetime, which the site leaves out"),
        ("from unicodedata import name", "Unicode's names"),
    ],
)
def test_what_would_fail_on_the_phone_fails_the_build(tmp_path, line, message):
    package = shutil.copytree(PACKAGE, tmp_path / "tableside")
    (package / "browser/rare.py").write_text(f"def never_called():\n    {line}\n")
    with pytest.raises(BuildError, match=message):
        build(tmp_path / "site", package)
