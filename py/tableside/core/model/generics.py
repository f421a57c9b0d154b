"""`TypeVar` with defaults, so that a simple kind of roll names only the types that it needs."""

import sys

if sys.version_info >= (3, 13):
    from typing import TypeVar
else:
    from typing_extensions import TypeVar

__all__ = ["TypeVar"]
