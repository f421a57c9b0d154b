"""Regular expressions that the build has compiled. `re` would parse each again, in Python."""

import _sre  # type: ignore[import-not-found]
import re
from re import _compiler  # type: ignore[attr-defined]

_compile = _compiler.compile


def use(compiled: dict[tuple[object, int], tuple[object, ...]]) -> None:
    """`compiled` maps a pattern and its flags to what `record` saw the engine being given."""

    def look_up(pattern: str, flags: int = 0) -> object:
        known = compiled.get((pattern, flags))
        return _sre.compile(*known) if known else _compile(pattern, flags)

    _compiler.compile = look_up


def record() -> dict[tuple[object, int], tuple[object, ...]]:
    """Every pattern that has been compiled so far."""
    compiled = {}
    make = _sre.compile
    # In the engine's place, this hands back its arguments, as plain numbers.
    _sre.compile = lambda text, flags, code, *groups: (text, flags, [*map(int, code)], *groups)
    for _, pattern, flags in re._cache:  # type: ignore[attr-defined]
        compiled[pattern, flags] = _compile(pattern, flags)
    _sre.compile = make
    return compiled
