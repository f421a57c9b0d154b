"""Writes the static site. A file's name carries its hash, so two versions cannot mix."""

import gzip
import hashlib
import json
import logging
import lzma
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path
from typing import Any

from tableside.site import folder, licences, node, page, sources

_log = logging.getLogger(__name__)

PACKAGE = Path(__file__).parents[1]
TOOLCHAIN = Path(__file__).with_name("toolchain")
# A wheel carries the page's files inside the package. A checkout has them at its top.
PAGE = PACKAGE / "site/page" if (PACKAGE / "site/page").exists() else PACKAGE.parents[1]

_SCRIPTS = ("pyscript", "interpreter", "batches", "snapshot", "scanner")
_ARCHIVES = ("core", "library", "app", "extras")
_PRELOADED = ("glue", "pyodide", "pyscript", "interpreter", "batches")
_AS_THEY_ARE = ("manifest.json", "icon.svg", "icon-192.png", "icon-512.png")


def _hash(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def build(target: Path, package: Path = PACKAGE) -> None:
    """Write the site into `target`, which must be new, empty or an earlier build."""
    folder.check(target)
    modules = node.install(TOOLCHAIN)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        sources.gather(package, modules, work / "sources")
        sources.lean_library(modules, work / "lean.zip")
        job = {
            "modules": str(modules),
            "runtime": _runtime_names(modules),
            "static": str(PAGE / "static"),
            "out": scratch,
            "unusedModules": sources.UNUSED_MODULES,
        }
        (work / "job.json").write_text(json.dumps(job | sources.needs(work / "sources")), "utf-8")
        _log.info("Bundling the scripts and styles...")
        node.run(TOOLCHAIN / "bundle.mjs", work / "job.json")
        _log.info("Trimming the runtime...")
        node.run(TOOLCHAIN / "trim.mjs", work / "job.json")
        _log.info("Compiling the Python...")
        node.run(TOOLCHAIN / "compile.mjs", work / "job.json")
        _log.info("Compressing the runtime...")
        site = _assemble(work, modules)
    folder.replace(target, site)


def _runtime_names(modules: Path) -> dict[str, str]:
    """The names of Pyodide's files, by their role. Its glue is a module from version 314 on."""
    (glue,) = (modules / "pyodide").glob("pyodide.asm.*js")
    return {"pyodide": "pyodide.mjs", "glue": glue.name, "wasm": "pyodide.asm.wasm"}


def _assemble(work: Path, modules: Path) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    names = _runtime_names(modules)
    runtime = {role: (work / "pyodide" / name).read_bytes() for role, name in names.items()}
    home = f"runtime/pyodide-{_hash(*runtime.values())}"
    urls = {role: f"{home}/{name}" for role, name in names.items()}
    hashed = {urls[role]: content for role, content in runtime.items()}
    for name in (*(f"{each}.js" for each in _SCRIPTS), *(f"{each}.bin" for each in _ARCHIVES)):
        content, (role, suffix) = (work / name).read_bytes(), name.split(".")
        urls[role] = f"runtime/{role}-{_hash(content)}.{suffix}"
        hashed[urls[role]] = content

    plain = {f"static/{name}": (PAGE / "static" / name).read_bytes() for name in _AS_THEY_ARE}
    plain["licences.txt"] = licences.notices(modules, work / "bundled.json").encode()
    inline = {
        name: (work / name).read_text("utf-8").strip() for name in ("style.css", "boot.js", "sw.js")
    }
    inline |= {
        name: (PAGE / name).read_text("utf-8")
        for name in ("index.html", "pyscript.toml", "py/main.py")
    }
    contents = (*hashed.values(), *plain.values(), *(text.encode() for text in inline.values()))
    version = f"{metadata.version('tableside')}+{_hash(*contents)}"

    files = {role: _described(url, hashed[url]) for role, url in urls.items()}
    # Pages only gzips. A first visit takes the largest file as xz, and unpacks it as it arrives.
    packed_url, packed = f"{urls['wasm']}.xz", _xz(runtime["wasm"])
    files["wasm"] |= {"packed": {"url": packed_url, "size": len(packed)}, "sent": len(packed)}
    lock = json.loads((modules / "pyodide/pyodide-lock.json").read_bytes())
    plain["index.html"] = page.fill(
        inline["index.html"],
        style=inline["style.css"],
        script=inline["boot.js"],
        main=inline["py/main.py"],
        config=_config(inline["pyscript.toml"], urls),
        build={"version": version, "files": files, "lockInfo": lock["info"]},
        modules=(urls[role] for role in _PRELOADED),
    ).encode()
    worker = _service_worker(inline["sw.js"], version, hashed, plain)
    return {**hashed, **plain, packed_url: packed, "sw.js": worker, ".nojekyll": b""}


def _described(url: str, content: bytes) -> dict[str, object]:
    """What the loader needs to check a file, and to weigh its share of the progress bar."""
    sent = len(gzip.compress(content, compresslevel=1))
    return {"url": url, "size": len(content), "sent": sent, "integrity": page.integrity(content)}


def _xz(content: bytes) -> bytes:
    return lzma.compress(content, check=lzma.CHECK_CRC32)


def _config(toml: str, urls: dict[str, str]) -> dict[str, Any]:
    """pyscript.toml, with the scripts that it names replaced by their built files."""
    for role in _SCRIPTS:
        toml = toml.replace(f"./static/{role}.js", f"./{urls[role]}")
    return tomllib.loads(toml)


def _service_worker(
    script: str, version: str, hashed: dict[str, bytes], plain: dict[str, bytes]
) -> bytes:
    entries = [
        {
            "url": url,
            "revision": _hash(content) if url in plain else None,
            "integrity": page.integrity(content),
        }
        for url, content in (hashed | plain).items()
    ]
    facts = f"self.FILES = {json.dumps(entries)};\nself.VERSION = {json.dumps(version)};"
    return f"// Tableside {version}\n{facts}\n{script}\n".encode()
