"""Filler that is deleted when storage is full, so that characters can still be saved.

Some browsers hide their real quota, so room cannot be kept by counting alone.
"""

import os
from contextlib import suppress

from tableside.storage.saving.connection import Connection
from tableside.storage.saving.database import HIDDEN, RECORDS, StorageError

KEY = f"{HIDDEN}reserve"
SIZE = 500_000


class Reserve:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._is_spent = False

    async def spend(self) -> None:
        self._is_spent = True
        with suppress(StorageError):
            await (await self._connection.database()).put({RECORDS: {KEY: None}})

    async def refill(self) -> None:
        """Take the room back, so that the log cannot use it up. Raises StorageError."""
        if not self._is_spent:
            return
        # Cleared first, so that a save meanwhile does not wait for a second refill of its own.
        self._is_spent = False
        # Random, since a browser may compress what it stores.
        filler = os.urandom(SIZE // 2).hex()
        try:
            await (await self._connection.database()).put({RECORDS: {KEY: filler}})
        except StorageError:
            self._is_spent = True
            raise

    async def create(self) -> None:
        """Write the filler, unless storage has it or has no room for it."""
        with suppress(StorageError):
            self._is_spent = KEY not in await (await self._connection.database()).hidden_keys()
            await self.refill()
