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
    def __init__(self, store: Store) -> None:
        self._store = store
        # Rolls that something names but storage lacks, so that not every tap looks for them.
        self._absent: set[str] = set()
        # How often storage has turned out to be changed from outside this tab's own steps.
        self.changes_seen = 0

    def forget_absent(self) -> None:
        """Note that storage may have gained rolls, from an import or from another tab."""
        self._absent.clear()

    async def reloaded(self, app: App, length: int = 0) -> App:
        """The state with what storage holds now, and at least so many of the newest rolls."""
        revision = self._store.revision
        table = await self._store.load(app.table, max(length, paging.wanted_length(app)))
        if revision != self._store.revision:
            self.changes_seen += 1
            app = _with_stale_findings(app)
        # An Undo would put back a record from before the other tab's change.
        if app.undoable and table.records != app.table.records:
            app = app._replace(undoable=())
        self.forget_absent()
        app = await self.with_wanted_rolls(with_selection(app._replace(table=table)))
        if isinstance(app.mode, Fixing) and app.mode.entry not in app.table.log:
            return app._replace(mode=app.mode.back, refused_text={}, alert=str(GoneError()))
        return app

    async def with_wanted_rolls(self, app: App) -> App:
        """The state with the older rolls that its screen needs."""
        # One roll can lead to another, such as a hit to its damage.
        while keys := self._unread(app, paging.wanted_rolls(app)):
            app = await self.with_rolls(app, keys)
        return app

    async def with_rolls(self, app: App, ids: Iterable[str]) -> App:
        """The state with those of these rolls that storage has."""
        if not (keys := self._unread(app, ids)):
            return app
        found = await self._store.rolls(keys)
        self._absent |= keys - {entry.id for entry in found}
        return app._replace(table=app.table.logged(*found))

    async def with_entry(self, app: App, key: str) -> App:
        """The state with an entry that a command needs, or with the note that it is gone."""
        app = await self.with_rolls(app, [key])
        absent = app.table.absent | ({key} - app.table.log.keys())
        return app._replace(table=app.table._replace(absent=frozenset(absent)))

    def _unread(self, app: App, ids: Iterable[str]) -> set[str]:
        return set(ids) - app.table.log.keys() - self._absent

    def with_status(self, app: App) -> App:
        """The state with what the player should know about storage."""
        store, status = self._store, self._store.status
        if app.notice and app.notice.if_unsaved:
            app = app.noting(app.notice.text if status.saves_records else app.notice.if_unsaved)
        if names := ", ".join(each.title for each in store.conflicts):
            app, store.conflicts = app._replace(alert=_CONFLICT.format(names=names)), []
        # A record is read when it is first used, so damage may come to light at any step.
        if store.damage.items and not app.device.unreadable_data:
            app = app._replace(alert=app.alert or store.damage.message)
        unreadable = status.is_locked or bool(store.damage.items)
        phone = app.device._replace(storage_problem=status.message, unreadable_data=unreadable)
        return app if phone == app.device else app._replace(device=phone)


def _with_stale_findings(app: App) -> App:
    """The state with its findings marked as unfinished. They stay on screen until new ones come."""
    if isinstance(log := app.screen, Log) and log.findings:
        return app._replace(screen=log._replace(findings=log.findings._replace(share=0)))
    return app
