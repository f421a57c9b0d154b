"""The folder that a site is built into. A build removes only what an earlier build wrote there."""

import json
import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tableside.site.node import BuildError

_WORKER = "sw.js"
_LISTING = re.compile(rb"// Tableside \S+\nself\.FILES = (.*);\n")


def check(target: Path) -> None:
    """Refuse a folder that the build should not or cannot write into."""
    if target.is_file():
        raise BuildError(f"{target} is a file. Name a folder to build into.")
    written = _written(target)
    if not written and any(not each.name.startswith(".") for each in target.glob("*")):
        raise BuildError(f"{target} holds other files. Name a new or empty folder to build into.")
    nearest = next(each for each in (target, *target.parents) if each.exists())
    for folder in {nearest} | {file.parent for file in written if file.exists()}:
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise BuildError(f"Cannot write into {folder}: {error.strerror}.") from None


def replace(target: Path, site: Mapping[str, bytes]) -> None:
    """Put the files of `site` in place of the last build's."""
    for file in _written(target):
        file.unlink(missing_ok=True)
        # This fails while the folder holds anything else.
        with suppress(OSError):
            file.parent.rmdir()
    # The listing goes first, so that the next build can clear up after an interrupted one.
    for name, content in {_WORKER: site[_WORKER], **site}.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)


def _written(target: Path) -> set[Path]:
    """What the last build wrote: the files that its service worker lists, and the packed wasm."""
    worker = target / _WORKER
    if not (worker.is_file() and (listing := _LISTING.match(worker.read_bytes()))):
        return set()
    names = [entry["url"] for entry in json.loads(listing[1])]
    names += [f"{name}.xz" for name in names if name.endswith(".wasm")]
    return {target / name for name in names}
