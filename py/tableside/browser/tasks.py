"""Starts coroutines from the browser's events."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

# The event loop holds a task only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    # An eager task starts inside the event: a frame sooner, and while Safari still counts the
    # tap as permission to share or copy. Pyodide's Python has them, though 3.11 does not.
    task = asyncio.Task(work, loop=asyncio.get_event_loop(), eager_start=True)  # type: ignore[call-arg]
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task
