"""Brings a tab's state in line with storage: other tabs' changes, older rolls, and any problem."""

from collections.abc import Iterable

from tableside.core.model.screens import Log
from tableside.core.model.state import App, Fixing
from tableside.core.model.table import GoneError
from tableside.core.play import paging
from tableside.core.play.dispatch import with_selection
from tableside.storage.saving.store import Store

_CONFLICT = (
    "Another tab changed {names} while this one could not save. "
    "This tab’s copy is under Deleted and replaced."
)


class Sync:
    """Reads from one tab's store into its state. It never writes to storage."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # How often storage has turned out to be changed from outside this tab's own steps.
        self.changes_seen = 0

    async def reloaded(self, app: App, length: int = 0) -> App:
        """The state with what storage holds now, and at least `length` of the newest rolls."""
        revision = self._store.revision
        table = await self._store.load(app.table, max(length, paging.wanted_length(app)))
        if revision != self._store.revision:
            self.changes_seen += 1
            app = _with_stale_findings(app)
        # An Undo would put back a record from before the other tab's change.
        if app.undoable and table.records != app.table.records:
            app = app._replace(undoable=())
        app = await self.with_wanted_rolls(
            with_selection(app._replace(table=table.without_absent()))
        )
        if isinstance(app.mode, Fixing) and app.mode.entry not in app.table.log:
            return app._replace(mode=app.mode.back, refused_text={}, alert=str(GoneError()))
        return app

    async def with_wanted_rolls(self, app: App) -> App:
        """The state with the older rolls that its screen needs."""
        # One roll can lead to another, such as a hit to its damage.
        while keys := _unread(app, paging.wanted_rolls(app)):
            app = await self.with_rolls(app, keys)
        return app

    async def with_rolls(self, app: App, ids: Iterable[str]) -> App:
        """The state with those of these rolls that storage has, and the rest noted as absent."""
        if not (keys := _unread(app, ids)):
            return app
        found = await self._store.rolls(keys)
        absent = app.table.absent | (keys - {entry.id for entry in found})
        return app._replace(table=app.table.logged(*found)._replace(absent=absent))

    def with_status(self, app: App) -> App:
        """The state with what the player should know about storage."""
        store, status = self._store, self._store.status
        if app.notice and app.notice.if_unsaved:
            app = app.noting(app.notice.text if status.saves_records else app.notice.if_unsaved)
        if names := ", ".join(each.title for each in store.take_conflicts()):
            app = app._replace(alert=_CONFLICT.format(names=names))
        # A record is read when it is first used, so damage may come to light at any step.
        if store.damaged.items and not app.device.unreadable_data:
            app = app._replace(alert=app.alert or store.damaged.message)
        unreadable = status.is_locked or bool(store.damaged.items)
        phone = app.device._replace(storage_problem=status.message, unreadable_data=unreadable)
        return app if phone == app.device else app._replace(device=phone)


def _unread(app: App, ids: Iterable[str]) -> set[str]:
    return set(ids) - app.table.log.keys() - app.table.absent


def _with_stale_findings(app: App) -> App:
    """The state with the log page's results marked as unfinished, and left on screen for now."""
    if isinstance(log := app.screen, Log) and log.findings:
        return app._replace(screen=log._replace(findings=log.findings._replace(progress=0)))
    return app
