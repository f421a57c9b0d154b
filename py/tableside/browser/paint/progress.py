"""Long work that shows how far it has come, and leaves the page answering."""

import asyncio
import time
from typing import ClassVar, Self, TypeVar

from pyscript import document

from tableside.rules.fields import InputError
from tableside.storage.jobs import SLICE_SECONDS, Job

T = TypeVar("T")

_PERCENT_STEP = 5


class Progress:
    """Shows its words above the screen while its `with` block runs. One runs at a time."""

    _running: ClassVar[str] = ""

    def __init__(self, words: str) -> None:
        self._words = words

    def __enter__(self) -> Self:
        if Progress._running:
            raise InputError(f"{Progress._running} is still under way. Try again when it is done.")
        Progress._running = self._words
        _show(f"{self._words}…")
        return self

    def __exit__(self, *_: object) -> None:
        Progress._running = ""
        _show("")

    def report_progress(self, share: float) -> None:
        percent = int(100 * share) // _PERCENT_STEP * _PERCENT_STEP
        _show(f"{self._words}… {percent}%")

    async def run(self, job: Job[T]) -> T:
        """Do a job in slices, between which the page takes taps and paints."""
        while True:
            deadline = time.monotonic() + SLICE_SECONDS
            try:
                share = next(job)
                while time.monotonic() < deadline:
                    share = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            self.report_progress(share)
            await asyncio.sleep(0)


def _show(words: str) -> None:
    toast = document.getElementById("toast")
    # A screen reader would announce the same words again.
    if toast.textContent != words:
        toast.textContent = words
