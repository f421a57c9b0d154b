"""Runs inside Pyodide: finds the modules that the app needs, and packs them as bytecode.

Whatever this file imports at the top would be counted as needed, so it imports late.
"""

import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from typing import Any

SOURCES = "/build/sources"


def _loaded_files() -> list[str]:
    """The source of every module loaded so far. Frozen ones are inside the interpreter already."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return [spec.origin for spec in specs if spec and spec.origin and spec.has_location]


def exercise(names: list[str]) -> None:
    """Load these modules and play a little. On the archives, one that was left out fails here."""
    for name in names:
        import_module(name)
    import_module("tableside.games.warmup").warm_up()


def pack(job: "dict[str, Any]") -> None:
    sys.dont_write_bytecode = True
    sys.path.append(SOURCES)
    loaded = _loaded_files()
    # CPython's own start ends with sitecustomize. Pyodide's follows.
    last = loaded.index(sys.modules["sitecustomize"].__file__ or "")
    core = {*loaded[: last + 1], f"{SOURCES}/tableside_archives.py"}
    exercise(job["atStart"])
    at_start = set(_loaded_files())
    exercise(job["later"])
    later = set(_loaded_files()) - at_start
    if trimmed := sorted(sys.modules.keys() & job["unusedModules"]):
        raise ImportError(f"The app imports {', '.join(trimmed)}, which the site leaves out.")

    from pathlib import Path

    app = {str(path) for path in Path(SOURCES, "tableside").rglob("*.py")}
    pyscript = {str(path) for path in Path(SOURCES, "pyscript").rglob("*.py")}
    _write_zip("core", _compiled(core))
    _write_archive("library", _compiled((at_start - core - app) | pyscript))
    _write_archive("extras", _compiled(later - app))
    _write_archive("app", _compiled(app))


def _compiled(files: set[str]) -> dict[str, bytes]:
    """Each file's bytecode, by its path in the library."""
    import ast
    import marshal
    import zipfile
    from pathlib import Path

    compiled = {}
    for file in sorted(files):
        library, zipped, inner = file.partition(".zip/")
        path = inner if zipped else file.removeprefix(f"{SOURCES}/")
        source = zipfile.Path(f"{library}.zip", inner) if zipped else Path(file)
        tree = ast.parse(source.read_bytes())
        if path.startswith("tableside/"):
            _drop_signature_types(tree)
        code = compile(tree, path, "exec", dont_inherit=True, optimize=2)
        compiled[path] = marshal.dumps(code)
    return compiled


def _drop_signature_types(tree: "ast.Module") -> None:
    """Python would evaluate them as it defines each function, and nothing reads them."""
    import ast

    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            node.returns = None


def _write_zip(name: str, compiled: dict[str, bytes]) -> None:
    import zipfile
    from importlib.util import MAGIC_NUMBER

    # Flags that mark bytecode as never to be checked against a source, and a blank hash.
    header = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    with zipfile.ZipFile(f"/build/{name}.bin", "w") as archive:
        for path, code in compiled.items():
            archive.writestr(zipfile.ZipInfo(f"{path}c"), header + code)


def _write_archive(name: str, compiled: dict[str, bytes]) -> None:
    """Write the format that tableside_archives.py reads."""
    import marshal
    from pathlib import Path

    modules = {}
    for path, code in compiled.items():
        module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        modules[module] = (path.endswith("/__init__.py"), code)
    Path(f"/build/{name}.bin").write_bytes(marshal.dumps(modules))
