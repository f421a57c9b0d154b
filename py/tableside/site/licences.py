"""The notices that the shipped software's licences ask for."""

import json
from importlib import metadata
from pathlib import Path

from tableside.site.node import BuildError
from tableside.site.sources import LIBRARIES, stand_ins

# For software whose package carries no licence file.
_NOTICES = Path(__file__).with_name("toolchain") / "notices"
_PREAMBLE = """\
Tableside is under the MIT licence. It runs on the software below.

The source of Pyodide {version} is at https://github.com/pyodide/pyodide/tree/{version}, and that of
its hiwire library, under the same licence, is at https://github.com/pyodide/hiwire. Pyodide
contains Python {python}, Emscripten, musl, libffi, zlib, bzip2, expat, libmpdec, HACL*, and
stackframe with error-stack-parser, which share one notice. It also contains LLVM's runtime
libraries, under the Apache License 2.0 with LLVM Exceptions (https://llvm.org/LICENSE.txt).

Tableside's source holds each change to Pyodide and Python, in py/tableside/site/toolchain.
In summary:

- Only the modules that the app imports are shipped, compiled and without docstrings.
- These files are added or replaced, to leave out what the app does not use:
{stand_ins}
- Modules are imported from archives.
- The interpreter may lack unused functions and built-in modules, help text, the East Asian codecs
  and the names of Unicode's characters.
- Pyodide's JavaScript may lack what only other packages would use.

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


def _preamble(pyodide: Path) -> str:
    return _PREAMBLE.format(
        version=json.loads((pyodide / "package.json").read_bytes())["version"],
        python=json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]["python"],
        stand_ins="\n".join(f"    {name}" for name in sorted(stand_ins())),
    )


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
    sections = (f"== {name} ==\n\n{texts[name]}" for name in sorted(texts))
    return "\n\n".join([_preamble(modules / "pyodide"), *sections])
