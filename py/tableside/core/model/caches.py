"""A cache for questions about the state, which is immutable but too large to hash."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


def cache_last(question: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Keep the last answer, for as long as the very same objects are asked about."""
    last: tuple[tuple[object, ...], T] | None = None

    @wraps(question)
    def answer(*arguments: *Arguments) -> T:
        nonlocal last
        if last is None or not all(map(is_, arguments, last[0])):
            last = arguments, question(*arguments)
        return last[1]

    return answer
