"""The notices that the shipped software's licences ask for."""

import json
from importlib import metadata
from pathlib import Path

from tableside.site.node import BuildError
from tableside.site.sources import LIBRARIES

# For software whose package carries no licence file.
_NOTICES = Path(__file__).with_name("toolchain") / "notices"
_PREAMBLE = """\
Tableside is under the MIT licence. It runs on the software below.

The source of Pyodide is at https://github.com/pyodide/pyodide, and that of its hiwire library,
under the same licence, is at https://github.com/pyodide/hiwire. Pyodide contains Python,
Emscripten, musl, libffi, zlib, bzip2, expat, libmpdec and HACL*. It also contains LLVM's runtime
libraries, under the Apache License 2.0 with LLVM Exceptions (https://llvm.org/LICENSE.txt).

This site ships a subset of Pyodide and of Python's standard library, compiled and without
docstrings. Tableside's source holds each change, in py/tableside/site/toolchain.

PyScript is bundled from its source with some modules replaced: its list of plugins, the embedded
copy of its Python package, and its databases."""


def _package(source: Path) -> Path:
    """The folder of the npm package that a file belongs to."""
    return next(
        folder
        for folder in source.parents
        if folder.parent.name == "node_modules" or folder.parent.name.startswith("@")
    )


def _name(package: Path) -> str:
    """The name of a package's notice, with its scope in front."""
    scope = package.parent.name
    return f"{scope[1:]}-{package.name}" if scope.startswith("@") else package.name


def notices(modules: Path, bundled: Path) -> str:
    """`bundled` lists the files that went into the page's scripts."""
    texts = {path.stem: path.read_text("utf-8") for path in _NOTICES.glob("*.txt")}
    modules = modules.resolve()
    sources = [Path(source) for source in json.loads(bundled.read_bytes())]
    for package in {_package(source) for source in sources if source.is_relative_to(modules)}:
        if found := sorted(package.glob("LICEN[CS]E*")):
            texts[package.relative_to(modules).as_posix()] = found[0].read_text("utf-8")
        elif _name(package) not in texts:
            raise BuildError(f"{_name(package)} ships without a licence. Add one to {_NOTICES}.")
    for name in LIBRARIES:
        for file in metadata.files(name) or ():
            if file.name.startswith("LICEN"):
                texts[name] = file.read_text("utf-8")
    return "\n\n".join([_PREAMBLE, *(f"== {name} ==\n\n{texts[name]}" for name in sorted(texts))])
