"""Long work as a generator, so that the page can answer between its slices."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# How long the page waits for its turn.
SLICE_SECONDS = 0.03

Job: TypeAlias = Generator[float, None, T]
"""Yields the share of the work that is done, from 0 to 1, and returns its result."""


def finish(job: Job[T]) -> T:
    """Do all of a job at once."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def scaled(job: Job[T], start: float, end: float) -> Job[T]:
    """A job as one stretch of a longer one: its progress runs from `start` to `end`."""
    while True:
        try:
            yield start + (end - start) * next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
