"""Brings a tab's state in line with storage: other tabs' changes, older rolls, and any problem."""

from tableside.core import paging
from tableside.core.dispatch import settled
from tableside.core.state import App, Fixing, Log
from tableside.core.table import GoneError
from tableside.storage.keeper import Keeper


class Sync:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        # Rolls that something names but storage lacks, so that not every tap looks for them.
        self._absent: set[str] = set()
        # How often storage has turned out to be changed from outside this tab's own steps.
        self.changes_seen = 0

    def look_again(self) -> None:
        """Note that storage may have gained rolls, from an import or from another tab."""
        self._absent.clear()

    async def reloaded(self, app: App, length: int = 0) -> App:
        """The state with what storage holds now, and at least so many of the newest rolls."""
        revision = self._keeper.revision
        table = await self._keeper.load(app.table, max(length, paging.wanted_length(app)))
        if revision != self._keeper.revision:
            self.changes_seen += 1
            app = _asking_again(app)
        # An Undo would put back a record from before the other tab's change.
        if app.undoable and table.records != app.table.records:
            app = app._replace(undoable=())
        self.look_again()
        app = await self.with_wanted_rolls(settled(app._replace(table=table)))
        if isinstance(app.mode, Fixing) and app.mode.entry not in app.table.log:
            return app._replace(mode=app.mode.back, typos={}, alert=str(GoneError()))
        return app

    async def with_wanted_rolls(self, app: App) -> App:
        """The state with the older rolls that its screen needs."""
        # One roll can lead to another, such as a hit to its damage.
        while keys := paging.wanted_rolls(app) - app.table.log.keys() - self._absent:
            found = await self._keeper.rolls(keys)
            self._absent |= keys - {entry.id for entry in found}
            app = app._replace(table=app.table.logged(*found))
        return app

    def with_status(self, app: App) -> App:
        """The state with what the player should know about storage."""
        keeper = self._keeper
        if app.notice and app.notice.if_unsaved:
            app = app.noting(app.notice.text if keeper.is_saving else app.notice.if_unsaved)
        # A record is read when it is first used, so damage may come to light at any step.
        if keeper.damaged and not app.device.unreadable_data:
            app = app._replace(alert=app.alert or keeper.damage_report)
        unreadable = keeper.is_locked or bool(keeper.damaged)
        phone = app.device._replace(storage_problem=keeper.problem, unreadable_data=unreadable)
        return app if phone == app.device else app._replace(device=phone)


def _asking_again(app: App) -> App:
    """The state with its findings marked as unfinished. They stay on screen until new ones come."""
    if isinstance(log := app.screen, Log) and log.findings:
        return app._replace(screen=log._replace(findings=log.findings._replace(share=0)))
    return app
