"""Reads the log by way of its word lists, and writes the lists that it lacks."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from itertools import chain, repeat

from tableside.browser.database import WORD_LISTS, Database, StorageError
from tableside.browser.keeper import Keeper
from tableside.core.surveys import READ_CLOSELY, Sweep
from tableside.storage.word_lists import Span, WordList, outside, to_read

# Rolls are sifted by the browser itself, so one trip to storage can carry many.
_SIFTED_ROLLS = 8000


async def sifted(database: Database, sweep: Sweep) -> AsyncIterator[tuple[int, list[str]]]:
    """For each slice of the log, newest first: its size, and the texts with every clue."""
    lists = await _stored(database) if sweep.hints else []
    for passed, span in to_read(lists, sweep.hints):
        if passed:
            yield passed, []
        if span:
            sizes = chain([READ_CLOSELY], repeat(_SIFTED_ROLLS))
            async for found in database.sifted_rolls(span, sweep.clues, sizes):
                yield found


async def complete(keeper: Keeper, pause: Callable[[int], Awaitable[None]]) -> None:
    """Write the missing lists, newest first, if storage allows.

    `pause` comes after each, and is told how many rolls are done.
    """
    if not keeper.can_keep_extras:
        return
    done = 0
    with suppress(StorageError):
        database = await keeper.reconnected()
        for _, gap in outside(await _stored(database)):
            rest = gap
            while rest and (made := await database.list_words(rest)):
                rest = Span(rest.start, made.span.start) if rest.start < made.span.start else None
                done += made.rolls
                await pause(done)


async def _stored(database: Database) -> list[WordList]:
    texts = await database.word_lists()
    lists = (WordList.restore(key.removeprefix(WORD_LISTS), text) for key, text in texts.items())
    return [each for each in lists if each]
