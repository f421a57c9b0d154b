"""Runs inside Pyodide: finds the modules that the app needs, and packs them as bytecode.

Whatever this file imports at the top would be counted as needed, so it imports late.
"""

import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SOURCES = "/build/sources"


def _loaded_files() -> set[str]:
    """The source of every module loaded so far. Frozen ones are inside the interpreter already."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if spec and spec.origin and spec.has_location}


def _exercise(names: list[str]) -> None:
    for name in names:
        import_module(name)
    import_module("tableside.views.warmup").rehearse()


def pack(job: "dict[str, Any]") -> None:
    sys.dont_write_bytecode = True
    sys.path.append(SOURCES)
    import_module("tableside_archives")
    to_boot = _loaded_files()
    _exercise(job["atStart"])
    at_start = _loaded_files()
    _exercise(job["later"])
    later = _loaded_files() - at_start

    from pathlib import Path

    app = {str(path) for path in Path(SOURCES, "tableside").rglob("*.py")}
    pyscript = {str(Path(SOURCES, path)) for path in job["pyscript"]}
    _write("library", to_boot, optimize=2)
    _write("packages", (at_start - to_boot - app) | pyscript, optimize=2)
    _write("extras", later - app, optimize=2)
    # Without a docstring, each dataclass would spend time at start making one up.
    _write("app", app, optimize=1)


def _write(name: str, files: set[str], optimize: int) -> None:
    import marshal
    import zipfile
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path

    # Flags that mark bytecode as never to be checked against a source, and a blank hash.
    header = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    with zipfile.ZipFile(f"/build/{name}.bin", "w") as archive:
        for file in sorted(files):
            library, zipped, inner = file.partition(".zip/")
            path = inner if zipped else file.removeprefix(f"{SOURCES}/")
            source = zipfile.Path(f"{library}.zip", inner) if zipped else Path(file)
            code = compile(source.read_bytes(), path, "exec", dont_inherit=True, optimize=optimize)
            archive.writestr(zipfile.ZipInfo(f"{path}c"), header + marshal.dumps(code))


def prove(job: "dict[str, Any]") -> None:
    """Run on the trimmed library alone. A module that was left out fails the build here."""
    attach = import_module("tableside_archives").attach
    attach("/build/packages.bin")
    attach("/build/app.bin")
    _exercise(job["atStart"])
    attach("/build/extras.bin")
    _exercise(job["later"])
