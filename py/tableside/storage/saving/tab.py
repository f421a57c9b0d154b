"""One open tab: it runs, saves and shows one step at a time."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from tableside.core.model import ledger
from tableside.core.model.seats import is_choice
from tableside.core.model.state import App, Control
from tableside.core.model.table import NotLoadedError
from tableside.core.play import paging, routes
from tableside.rules.dice import DiceRecorder, Source
from tableside.storage.saving.database import ConflictError
from tableside.storage.saving.drafts import Drafts, Typing
from tableside.storage.saving.stamping import stamped
from tableside.storage.saving.status import Status
from tableside.storage.saving.steps import Update
from tableside.storage.saving.store import Store
from tableside.storage.saving.sync import Sync

_FAULT = "Something went wrong with that tap. Nothing is lost, and the log shows what was done."


class StepOptions(NamedTuple):
    """How a step is taken."""

    # Whether the address follows it.
    updates_address: bool = True
    # Whether a player waits for it, so that a choice is shown while it is saved.
    is_command: bool = False
    # The ids of the only records that count as changed on this phone. None stands for all.
    stamps_only: Collection[str] | None = None


USUAL, COMMAND, KEEP_ADDRESS = (
    StepOptions(),
    StepOptions(is_command=True),
    StepOptions(updates_address=False),
)


class Outcome(NamedTuple):
    """A finished step. With `updates_address`, the address should follow it."""

    before: App
    app: App
    wrote: bool = False
    updates_address: bool = False


class Display(Protocol):
    def prepare(self, app: App) -> None:
        """Get ready to show a state that is still being saved."""

    def show_early(self, app: App) -> None:
        """Show a state that is still being saved."""

    def show(self, outcome: Outcome) -> None:
        """Show the state after a step, and see that `Tab.clean_up` is called once it is drawn."""


class Tab:
    def __init__(self, app: App, store: Store, display: Display) -> None:
        self.app = app
        self.store = store
        self.sync = Sync(store)
        self.turn = asyncio.Lock()
        self._display = display
        self._drafts = Drafts()
        self._saving: App | None = None
        # The ids of the records whose older facts are to be folded.
        self._due_for_folding: set[str] = set()

    @property
    def latest(self) -> App:
        """The state, or the one that follows it for as long as that is being saved."""
        return self._saving or self.app

    async def run(
        self,
        control: Control,
        value: str | None,
        *,
        typing: Typing | None = None,
        source: Source = None,
    ) -> None:
        """Take a tap or a changed field."""
        recorders: list[DiceRecorder] = []

        def step(app: App) -> App:
            # A thrown die counts, so a step that is taken again has the faces of its earlier tries.
            thrown = ((die.name, faces) for it in recorders for die, faces in it.drawn.items())
            recorders.append(DiceRecorder(source, thrown))
            return self._drafts.perform(app, control, value, typing, recorders[-1])

        await self.take(step, COMMAND)

    async def take(self, step: Update, options: StepOptions = USUAL) -> None:
        """Commit a step when its turn comes."""
        async with self.turn:
            try:
                await self.commit(step, options)
            except Exception:
                self._display.show(Outcome(self.app, self.app._replace(alert=_FAULT)))
                raise

    async def commit(self, step: Update, options: StepOptions = USUAL) -> None:
        """Save a step and show it. The caller holds the turn."""
        before = self.app
        while True:
            try:
                app, wrote = await self._saved(step, options)
                break
            except ConflictError:
                # Another tab got in first, so the step is taken again from what that tab saved.
                self.app = await self.sync.reloaded(self.app)
            finally:
                self._saving = None
        app = self.sync.with_status(app)
        self._due_for_folding.update(ledger.due_for_folding(before.table, app.table))
        self._display.show(Outcome(before, app, wrote, options.updates_address))
        self.app = app

    async def _saved(self, step: Update, options: StepOptions) -> tuple[App, bool]:
        """The state after a step, and whether anything was written."""
        stepped = await self._stepped(step)
        if paging.wanted_length(stepped) > paging.wanted_length(self.app):
            # More of the log is read first, so that no other tab's change passes for this step's.
            self.app = await self.sync.reloaded(self.app, paging.wanted_length(stepped))
            stepped = await self._stepped(step)
        stepped = await self._with_final_numbers(await self.sync.with_wanted_rolls(stepped))
        app = self._saving = self._stamped(stepped, options)
        on_start = partial(self._while_saving, app) if options.is_command else None
        wrote = await self.store.save(app.table, on_start)
        if not self.store.status.saves_records:
            # Storage has not noted that stamp and will give it again, so another takes its place.
            app = self._stamped(stepped, options)
        return app, wrote

    async def _stepped(self, step: Update) -> App:
        """The state after a step, which is taken again each time that it needs an older entry."""
        while True:
            try:
                return step(self.app)
            except NotLoadedError as error:
                self.app = await self.sync.with_rolls(self.app, [error.key])

    async def _with_final_numbers(self, app: App) -> App:
        """Entries store their numbers when a fold, an import or a removal takes their facts."""
        if not (keys := ledger.losing_facts(self.app.table, app.table)):
            return app
        app = await self.sync.with_rolls(app, keys)
        return app._replace(table=ledger.with_final_numbers(self.app.table, app.table, keys))

    def _stamped(self, app: App, options: StepOptions) -> App:
        table = stamped(self.app.table, app.table, self.store.next_stamp(), options.stamps_only)
        return app if table is app.table else app._replace(table=table)

    def _while_saving(self, app: App) -> None:
        """A choice is shown at once. Anything else is only drawn, and waits for the save."""
        # If this fails, it fails again after the save, where that is reported.
        with suppress(Exception):
            if is_choice(self.app.table, app.table) and routes.place(app) == routes.place(self.app):
                self._display.show_early(app)
            else:
                self._display.prepare(app)

    async def refresh(self) -> None:
        """Show what another tab has saved, and save what storage has lost."""
        async with self.turn:
            await self._refresh()

    async def _refresh(self) -> None:
        self.app = await self.sync.reloaded(self.app)
        await self.commit(lambda app: app, KEEP_ADDRESS)

    async def reconnect(self) -> None:
        """If storage answers again, save what was played meanwhile. No tap waits for this check."""
        if await self.store.connection.responds(self.store.revision):
            async with self.turn:
                self.store.connection.has_timed_out = False
                await self._refresh()

    async def clean_up(self, *, wrote: bool) -> None:
        """Do the upkeep that can wait until a step is on screen. A newer tap goes first."""
        # A step that writes finds this out for itself.
        if not wrote and await self.store.finds_storage_cleared():
            await self.refresh()
        if self._due_for_folding and not self.turn.locked():
            await self._fold()
        # Rolls that could not be saved stay in memory, for a later try or a backup.
        if self.turn.locked() or self.store.status is not Status.SAVING:
            return
        async with self.turn:
            self.app = paging.trimmed(self.app)

    async def _fold(self) -> None:
        async with self.turn:
            keys, self._due_for_folding = self._due_for_folding, set()
            # No count changes, so this is no change that an import must keep.
            options = StepOptions(updates_address=False, stamps_only=())
            await self.commit(
                lambda app: app._replace(table=ledger.folded(app.table, keys)), options
            )
