"""A phone's database in memory, for the real saving code to run on."""

import re
from itertools import repeat

from tableside.storage.saving.database import (
    HIDDEN,
    META,
    RECORDS,
    ROLLS,
    SLICE_ROLLS,
    ConflictError,
    StorageError,
)


def finished(work):
    """The result of a coroutine. Nothing here really waits, so it needs no event loop."""
    try:
        while True:
            work.send(None)
    except StopIteration as end:
        return end.value


class Memory:
    """`failure` names the error that every write meets, such as `QuotaExceededError`."""

    def __init__(self):
        self.stores = {RECORDS: {}, ROLLS: {}}
        self.failure = ""

    def clear(self):
        for store in self.stores.values():
            store.clear()

    async def open(self):
        return self

    def close(self):
        """There is no connection to close."""

    def _slices(self, sizes):
        rest = sorted(self.stores[ROLLS].items(), reverse=True)
        for size in sizes:
            if not rest:
                return
            yield dict(rest[:size])
            rest = rest[size:]

    async def read_for_start(self, rolls):
        records = {key: text for key, text in self.stores[RECORDS].items() if key < HIDDEN}
        return {RECORDS: records, ROLLS: next(self._slices([rolls]), {})}

    async def get(self, store, ids):
        return {key: self.stores[store][key] for key in ids if key in self.stores[store]}

    async def hidden_keys(self):
        return [key for key in self.stores[RECORDS] if key >= HIDDEN]

    async def count_rolls(self):
        return len(self.stores[ROLLS])

    async def rolls_lacking(self, ids):
        return [key for key in ids if key not in self.stores[ROLLS]]

    async def every_roll(self):
        for rolls in self._slices(repeat(SLICE_ROLLS)):
            yield rolls

    async def matching_rolls(self, patterns, sizes):
        tests = [re.compile(each, re.IGNORECASE).search for each in patterns]
        for rolls in self._slices(sizes):
            yield len(rolls), [each for each in rolls.values() if all(t(each) for t in tests)]

    async def write(self, changes, expected, on_start=None):
        if on_start:
            on_start()
        if self.stores[RECORDS].get(META) != expected:
            raise ConflictError
        await self.put(changes)

    async def put(self, changes):
        if self.failure:
            raise StorageError(self.failure)
        for name, items in changes.items():
            for key, text in items.items():
                if text is None:
                    self.stores[name].pop(key, None)
                else:
                    self.stores[name][key] = text
