"""Starts coroutines from the browser's events."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start a task. It cannot be collected early, since the browser holds what it waits for."""
    # An eager task starts inside the event: a frame sooner, and while Safari still counts the
    # tap as permission to share or copy. Pyodide's Python has them, though 3.11 does not.
    return asyncio.Task(work, loop=asyncio.get_event_loop(), eager_start=True)  # type: ignore[call-arg]
