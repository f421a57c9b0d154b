"""The notices that the shipped software's licences ask for."""

import json
from importlib import metadata
from pathlib import Path

from tableside.site.sources import LIBRARIES

_PREAMBLE = """\
Tableside is under the MIT licence. It runs on the software below.

Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its source is
at https://github.com/pyodide/pyodide. It contains CPython, copyright the Python Software
Foundation, under the PSF License (https://docs.python.org/3/license.html). This site ships a
subset of Python's standard library, compiled and without docstrings.

PyScript is bundled from its source with some modules replaced: its list of plugins, the embedded
copy of its Python package, and its databases."""


def notices(modules: Path, bundled: Path) -> str:
    """`bundled` lists the files that went into the page's scripts."""
    texts = {}
    for source in json.loads(bundled.read_bytes()):
        for folder in Path(source).parents:
            if folder.is_relative_to(modules) and (found := sorted(folder.glob("LICEN[CS]E*"))):
                texts[folder.relative_to(modules).as_posix()] = found[0].read_text("utf-8")
    for name in LIBRARIES:
        for file in metadata.files(name) or ():
            if file.name.startswith("LICEN"):
                texts[name] = file.read_text("utf-8")
    return "\n\n".join([_PREAMBLE, *(f"== {name} ==\n\n{texts[name]}" for name in sorted(texts))])
