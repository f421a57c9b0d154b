"""Imports modules from the build's archives, which is quicker than importing from zip files.

An archive is a marshalled dictionary: a module's name, whether it is a package, and its bytecode.
"""

import marshal
import sys

# `importlib.machinery` has this too, but that is itself in an archive.
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

_modules: dict[str, tuple[bool, bytes]] = {}


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in _modules:
            return None
        is_package, _code = _modules[name]
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        """Ask for an ordinary module."""

    def exec_module(self, module: "ModuleType") -> None:
        name = module.__name__
        _is_package, code = _modules[name]
        exec(marshal.loads(code), vars(module))
        # The snapshot would hold each module twice.
        del _modules[name]


def attach(archive: str) -> None:
    """Make the modules in this file importable."""
    with open(archive, "rb") as file:  # noqa: PTH123 (pathlib would slow every first visit)
        _modules.update(marshal.loads(file.read()))


sys.meta_path.insert(0, _Importer())
