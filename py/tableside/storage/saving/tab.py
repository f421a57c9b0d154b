"""One open tab: each step is taken, supplied with its rolls, saved and shown, one at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from tableside.core.model import ledger
from tableside.core.model.characters import is_choice
from tableside.core.model.state import App, Control
from tableside.core.play import paging, routes
from tableside.rules.dice import Source
from tableside.storage.saving.database import ConflictError, WhileSaving
from tableside.storage.saving.drafts import Drafts
from tableside.storage.saving.keeper import Keeper
from tableside.storage.saving.steps import Step
from tableside.storage.saving.sync import Sync

_FAULT = "Something went wrong with that tap. Nothing is lost, and the log shows what was done."


class Outcome(NamedTuple):
    """A finished step. With `mirror`, the address should follow it."""

    before: App
    app: App
    wrote: bool = False
    mirror: bool = False


class Display(Protocol):
    def prepare(self, app: App) -> WhileSaving:
        """Work that makes a state ready to show, and shows none of it."""

    def show_early(self, app: App) -> None:
        """Show a state that is still being saved."""

    def show(self, outcome: Outcome) -> None:
        """Show the state after a step, and see that `Tab.tidy` is called once it is drawn."""


class Tab:
    def __init__(self, app: App, keeper: Keeper, display: Display) -> None:
        self.app = app
        self.keeper = keeper
        self.sync = Sync(keeper)
        self.turn = asyncio.Lock()
        self._display = display
        self._drafts = Drafts()
        self._saving: App | None = None
        # The ids of the records whose older facts are to be folded.
        self._overgrown: set[str] = set()

    @property
    def latest(self) -> App:
        """The state, or the one that follows it for as long as that is being saved."""
        return self._saving or self.app

    async def run(
        self, control: Control, value: str | None, *, is_draft: bool = False, source: Source = None
    ) -> None:
        """Take a tap or a changed field."""
        step = partial(
            self._drafts.perform, control=control, value=value, is_draft=is_draft, source=source
        )
        await self.take(step, is_command=True)

    async def take(
        self, step: Step, *, mirror: bool = True, is_command: bool = False, stamps: bool = True
    ) -> None:
        """Commit a step when its turn comes."""
        async with self.turn:
            try:
                await self.commit(step, mirror=mirror, is_command=is_command, stamps=stamps)
            except Exception:
                self._display.show(Outcome(self.app, self.app._replace(alert=_FAULT)))
                raise

    async def commit(
        self, step: Step, *, mirror: bool = True, is_command: bool = False, stamps: bool = True
    ) -> None:
        """Save a step and show it. The caller holds the turn.

        With `stamps`, the records that it changes are marked as changed on this phone.
        """
        before = self.app
        while True:
            try:
                app, wrote = await self._saved(step, is_command=is_command, stamps=stamps)
                break
            except ConflictError:
                # Another tab got in first, so the step is taken again from what that tab saved.
                self.app = await self.sync.reloaded(self.app)
            finally:
                self._saving = None
        app = self.sync.with_status(app)
        self._overgrown.update(ledger.overgrown(before.table, app.table))
        self._display.show(Outcome(before, app, wrote, mirror))
        self.app = app

    async def _saved(self, step: Step, *, is_command: bool, stamps: bool) -> tuple[App, bool]:
        """The state after a step, and whether anything was written."""
        stepped = step(self.app)
        if paging.wanted_length(stepped) > paging.wanted_length(self.app):
            # More of the log is read first, so that no other tab's change passes for this step's.
            self.app = await self.sync.reloaded(self.app, paging.wanted_length(stepped))
            stepped = step(self.app)
        stepped = await self.sync.with_wanted_rolls(stepped)
        app = self._saving = self._stamped(stepped) if stamps else stepped
        meanwhile = self._during_save(app) if is_command else WhileSaving()
        wrote = await self.keeper.save(app.table, meanwhile)
        # Storage has not noted that stamp and will give it again, so another takes its place.
        return self._stamped(stepped) if stamps and not self.keeper.is_saving else app, wrote

    def _stamped(self, app: App) -> App:
        table = app.table.stamped(self.app.table, self.keeper.next_stamp())
        return app if table is app.table else app._replace(table=table)

    def _during_save(self, app: App) -> WhileSaving:
        """A choice is shown while it is saved. Anything else is only made ready to show."""
        if routes.place(app) == routes.place(self.app) and is_choice(self.app.table, app.table):
            meanwhile = WhileSaving(checking=partial(self._display.show_early, app))
        else:
            meanwhile = self._display.prepare(app)
        return WhileSaving(*map(_quietly, meanwhile))

    async def refresh(self) -> None:
        """Show what another tab has saved, and save what storage has lost."""
        async with self.turn:
            await self._refresh()

    async def _refresh(self) -> None:
        self.app = await self.sync.reloaded(self.app)
        await self.commit(lambda app: app, mirror=False)

    async def end_silence(self) -> None:
        """If storage answers again, save what was played meanwhile. No tap waits on the asking."""
        if await self.keeper.answers():
            async with self.turn:
                self.keeper.try_again()
                await self._refresh()

    async def tidy(self, *, wrote: bool) -> None:
        """What can wait until a step is on screen. A tap that has come since goes first."""
        # A step that writes finds this out for itself.
        if not wrote and await self.keeper.finds_storage_cleared():
            await self.refresh()
        if self._overgrown and not self.turn.locked():
            await self._fold()
        # Rolls that could not be saved stay in memory, for a later try or a backup.
        if self.turn.locked() or self.keeper.problem:
            return
        async with self.turn:
            self.app = paging.trimmed(self.app)

    async def _fold(self) -> None:
        async with self.turn:
            keys, self._overgrown = self._overgrown, set()
            closing = ledger.closing(self.app.table, keys) - self.app.table.log.keys()
            stored = await self.keeper.rolls(closing)
            self.app = self.app._replace(table=self.app.table.logged(*stored))
            await self.commit(
                lambda app: app._replace(table=ledger.folded(app.table, keys)), mirror=False
            )


def _quietly(job: Callable[[], object]) -> Callable[[], None]:
    """A job to do early. If it fails, it fails again in its turn, where that is reported."""

    def run() -> None:
        with suppress(Exception):
            job()

    return run
