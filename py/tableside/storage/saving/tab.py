"""One open tab: each step is taken, supplied with its rolls, saved and shown, one at a time."""

import asyncio
from contextlib import suppress
from typing import NamedTuple, Protocol

from tableside.core.model import ledger
from tableside.core.model.characters import is_choice
from tableside.core.model.state import App, Control
from tableside.core.model.table import NotLoadedError
from tableside.core.play import paging, routes
from tableside.rules.dice import DiceRecorder, Source
from tableside.storage.saving.database import ConflictError, Meanwhile
from tableside.storage.saving.drafts import Drafts, Typing
from tableside.storage.saving.keeper import Keeper
from tableside.storage.saving.stamping import stamped
from tableside.storage.saving.steps import Update
from tableside.storage.saving.sync import Sync

_FAULT = "Something went wrong with that tap. Nothing is lost, and the log shows what was done."


class Manner(NamedTuple):
    """How a step is taken."""

    # Whether the address follows it.
    mirror: bool = True
    # Whether a player waits for it, so that a choice is shown while it is saved.
    is_command: bool = False
    # Whether the records that it changes are marked as changed on this phone.
    stamps: bool = True


USUAL, COMMAND, UNMIRRORED = Manner(), Manner(is_command=True), Manner(mirror=False)


class Outcome(NamedTuple):
    """A finished step. With `mirror`, the address should follow it."""

    before: App
    app: App
    wrote: bool = False
    mirror: bool = False


class Display(Protocol):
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
        self,
        control: Control,
        value: str | None,
        *,
        typing: Typing | None = None,
        source: Source = None,
    ) -> None:
        """Take a tap or a changed field."""
        cups: list[DiceRecorder] = []

        def step(app: App) -> App:
            # A thrown die counts, so a step that is taken again has the faces of its earlier tries.
            thrown = ((die.name, faces) for cup in cups for die, faces in cup.drawn.items())
            cups.append(DiceRecorder(source, thrown))
            return self._drafts.perform(app, control, value, typing, cups[-1])

        await self.take(step, COMMAND)

    async def take(self, step: Update, manner: Manner = USUAL) -> None:
        """Commit a step when its turn comes."""
        async with self.turn:
            try:
                await self.commit(step, manner)
            except Exception:
                self._display.show(Outcome(self.app, self.app._replace(alert=_FAULT)))
                raise

    async def commit(self, step: Update, manner: Manner = USUAL) -> None:
        """Save a step and show it. The caller holds the turn."""
        before = self.app
        while True:
            try:
                app, wrote = await self._saved(step, manner)
                break
            except ConflictError:
                # Another tab got in first, so the step is taken again from what that tab saved.
                self.app = await self.sync.reloaded(self.app)
            finally:
                self._saving = None
        app = self.sync.with_status(app)
        self._overgrown.update(ledger.overgrown(before.table, app.table))
        self._display.show(Outcome(before, app, wrote, manner.mirror))
        self.app = app

    async def _saved(self, step: Update, manner: Manner) -> tuple[App, bool]:
        """The state after a step, and whether anything was written."""
        stepped = await self._stepped(step)
        if paging.wanted_length(stepped) > paging.wanted_length(self.app):
            # More of the log is read first, so that no other tab's change passes for this step's.
            self.app = await self.sync.reloaded(self.app, paging.wanted_length(stepped))
            stepped = await self._stepped(step)
        stepped = await self._with_final_numbers(await self.sync.supplied(stepped))
        app = self._saving = self._stamped(stepped) if manner.stamps else stepped
        meanwhile = self._early_show(app) if manner.is_command else None
        wrote = await self.keeper.save(app.table, meanwhile)
        if manner.stamps and not self.keeper.is_saving:
            # Storage has not noted that stamp and will give it again, so another takes its place.
            app = self._stamped(stepped)
        return app, wrote

    async def _stepped(self, step: Update) -> App:
        """The state after a step, which is taken again each time that it needs an older entry."""
        while True:
            try:
                return step(self.app)
            except NotLoadedError as error:
                self.app = await self.sync.with_entry(self.app, error.key)

    async def _with_final_numbers(self, app: App) -> App:
        """Entries store their numbers when a fold, an import or a removal takes their facts."""
        if not (keys := ledger.losing_facts(self.app.table, app.table)):
            return app
        app = await self.sync.with_rolls(app, keys)
        return app._replace(table=ledger.with_final_numbers(self.app.table, app.table, keys))

    def _stamped(self, app: App) -> App:
        table = stamped(self.app.table, app.table, self.keeper.next_stamp())
        return app if table is app.table else app._replace(table=table)

    def _early_show(self, app: App) -> Meanwhile:
        """A choice is shown while it is saved. Anything else waits for the save."""

        def show() -> None:
            # If this fails, it fails again after the save, where that is reported.
            with suppress(Exception):
                self._display.show_early(app)

        is_in_place = routes.place(app) == routes.place(self.app)
        return show if is_in_place and is_choice(self.app.table, app.table) else None

    async def refresh(self) -> None:
        """Show what another tab has saved, and save what storage has lost."""
        async with self.turn:
            await self._refresh()

    async def _refresh(self) -> None:
        self.app = await self.sync.reloaded(self.app)
        await self.commit(lambda app: app, UNMIRRORED)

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
            # No count changes, so this is no change that an import must keep.
            manner = Manner(mirror=False, stamps=False)
            await self.commit(
                lambda app: app._replace(table=ledger.folded(app.table, keys)), manner
            )
