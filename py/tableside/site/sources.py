"""The Python that goes to the phone, and the modules that it imports."""

import ast
import shutil
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from tableside.site.node import BuildError

# These come after the start, so shipped code imports them inside a function.
EXTRAS = ("segno",)
LIBRARIES = ("simple_html", *EXTRAS)
# Built-in modules whose code is trimmed from the interpreter. The build refuses an import of one.
# `_lsprof` must stay, since a function of `_opcode` lies among its own.
UNUSED_MODULES = (
    *("_blake2", "_md5", "_sha1", "_sha3", "_bz2", "_csv", "_pickle", "_elementtree", "pyexpat"),
    *("_codecs_cn", "_codecs_hk", "_codecs_iso2022", "_codecs_jp", "_codecs_kr", "_codecs_tw"),
    *("_multibytecodec", "_datetime", "_zoneinfo", "_decimal", "_statistics", "array", "cmath"),
    *("_ctypes", "_symtable", "_posixsubprocess", "_queue", "_socket", "mmap", "select"),
)
# These exist only in a running page, so the build cannot import them or whatever does.
_PAGE_ONLY = ("js", "polyscript", "_pyscript", "pyscript", "tableside.browser")
# Only a Python older than Pyodide's imports these.
_BACKPORTS = ("typing_extensions",)
_TOOLCHAIN = Path(__file__).with_name("toolchain")
_STAND_INS = _TOOLCHAIN / "stand_ins"


def _within(name: str, packages: tuple[str, ...]) -> bool:
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def gather(package: Path, modules: Path, into: Path) -> None:
    """Copy the app, its libraries and PyScript's own package into one folder."""
    shutil.copytree(package, into / "tableside", ignore=shutil.ignore_patterns("site"))
    shutil.copy(_TOOLCHAIN / "tableside_archives.py", into)
    # A wheel may hold compiled modules beside their source. Only the source runs in Pyodide.
    compiled = shutil.ignore_patterns("*.so", "*.pyd")
    for name in LIBRARIES:
        shutil.copytree(str(files(name)), into / name, ignore=compiled)
    shutil.copytree(modules / "@pyscript/core/src/stdlib/pyscript", into / "pyscript")


def _taken(tree: ast.Module, package: str) -> Iterator[str]:
    """The names that a module takes from a package, by `from` or as attributes."""
    nodes = list(ast.walk(tree))
    imported = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    spellings = {package} | {alias.asname for alias in imported if alias.name == package}
    for node in nodes:
        match node:
            case ast.ImportFrom(module, aliases) if module == package:
                yield from (alias.name for alias in aliases)
            case ast.Attribute(ast.Name(owner), name) if owner in spellings:
                yield name


def stand_ins() -> dict[str, bytes]:
    """Our own files for the libraries, by the path that each takes."""
    paths = _STAND_INS.rglob("*.py")
    return {path.relative_to(_STAND_INS).as_posix(): path.read_bytes() for path in paths}


def lean_library(modules: Path, target: Path) -> None:
    """Write Pyodide's standard library, with our stand-ins in place of the files of their names."""
    with ZipFile(modules / "pyodide/python_stdlib.zip") as stock, ZipFile(target, "w") as lean:
        originals = {name: stock.read(name) for name in stock.namelist()}
        for name, content in (originals | stand_ins()).items():
            lean.writestr(name, content)


def _imports(nodes: Iterator[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def _parse(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes(), path)


def needs(sources: Path) -> dict[str, list[str]]:
    """What the app imports, read from its code so that no import has to be reached to count."""
    names = set()
    for path in (sources / "tableside").rglob("*.py"):
        names.add(
            ".".join(path.relative_to(sources).with_suffix("").parts).removesuffix(".__init__")
        )
        tree = _parse(path)
        names.update(_imports(ast.walk(tree)))
        if {"name", "lookup"} & set(_taken(tree, "unicodedata")):
            raise BuildError(f"{path.name} uses Unicode's names, which are left out of the site.")
    for path in (sources / "pyscript").rglob("*.py"):
        names.update(_imports(iter(_parse(path).body)))
    for name in names:
        if _within(name, ("tableside.site",)):
            raise BuildError(f"Shipped code imports {name}, which is left out of the site.")
    later = {name for name in names if _within(name, EXTRAS)}
    skipped = (*_PAGE_ONLY, *_BACKPORTS)
    return {
        "atStart": sorted(name for name in names - later if not _within(name, skipped)),
        "later": sorted(later),
    }
