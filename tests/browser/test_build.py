"""What the build decides, as a phone sees it."""

import lzma
import re
import shutil
import tomllib
from functools import partial

import pytest

from tableside.site import node
from tableside.site.build import PAGE, TOOLCHAIN, build

# A custom section named "x". It makes another file of the wasm, and changes nothing that runs.
EMPTY_SECTION = b"\x00\x02\x01x"


@pytest.mark.repeat_visit
def test_the_menu_and_about_give_the_version_beside_the_builds_hash(phone):
    version = tomllib.loads((PAGE / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    for page in ("#menu", "#about"):
        phone.open(page).says(re.compile(rf"Version {re.escape(version)}\+[0-9a-f]{{10}}\."))


def test_an_unknown_pyodide_ships_whole_with_a_warning_and_rolls(
    new_phone, pages, tmp_path, monkeypatch, caplog
):
    modules = shutil.copytree(node.install(TOOLCHAIN), tmp_path / "node_modules")
    with (modules / "pyodide/pyodide.asm.wasm").open("ab") as wasm:
        wasm.write(EMPTY_SECTION)
    monkeypatch.setattr(node, "install", lambda _: modules)
    # Packing it tightly would be half of the build's time.
    monkeypatch.setattr(lzma, "compress", partial(lzma.compress, preset=0))
    pages.site = tmp_path / "site"
    build(pages.site)

    assert "do not know this build of Pyodide" in caplog.text
    (shipped,) = pages.site.glob("runtime/pyodide-*")
    for stock in modules.glob("pyodide/pyodide.asm.*"):
        assert (shipped / stock.name).read_bytes() == stock.read_bytes()
    assert new_phone().start().roll().hook("total")
