"""Background work: the offline copy, the wake lock, the camera and the upkeep of storage."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeAlias

from pyscript import window

from tableside.browser.phone import device, offline
from tableside.browser.tasks import spawn
from tableside.core.model.screens import Log
from tableside.core.model.state import App, Control, Notice
from tableside.core.play import browser_actions, scanning
from tableside.storage.saving.tab import KEEP_ADDRESS, Tab

if TYPE_CHECKING:
    from tableside.browser.phone.camera import Camera
    from tableside.storage.saving.history import QueryRunner

Job: TypeAlias = Callable[[], Awaitable[object]]

_UPDATE = Notice(
    "A new version is ready. It starts next time.", "Restart", browser_actions.restart()
)
_START_SCANNING = scanning.start()
_FAULT = Notice("Something went wrong in the background. You can play on.")


class BackgroundTasks:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._wake_lock = device.WakeLock()
        self._asked_to_persist = False
        self._is_waiting = False

    def run(self, *jobs: Job) -> None:
        """Run jobs in turn. One that fails is reported, and the others still run."""

        async def in_turn() -> None:
            for job in jobs:
                try:
                    await job()
                except Exception as error:  # noqa: BLE001
                    window.console.error(f"A background task failed: {error!r}")
                    await self._report(_FAULT)

        spawn(in_turn())

    def at_start(self) -> None:
        self.run(self._keep_awake, self._check_room, self._load_extras, self._install)

    def on_return(self) -> None:
        self.run(self._tab.refresh, self._keep_awake, self._check_room, offline.look_for_update)

    def in_tap(self, control: Control) -> None:
        if control == _START_SCANNING:
            self.run(self._camera.run)
        if self._tab.app.table.settings.awake:
            self.run(partial(self._keep_awake, in_tap=True))

    def after_step(self, before: App, app: App, *, wrote: bool) -> None:
        self.run(partial(self._tab.clean_up, wrote=wrote), self._wait_for_storage)
        if app.table.settings.awake != before.table.settings.awake:
            self.run(partial(self._keep_awake, in_tap=True))
        if wrote and not self._asked_to_persist and app.table.selection.in_use:
            self._asked_to_persist = True
            self.run(device.ask_to_persist, self._check_room)
        if app.screen != before.screen and not app.device.can_draw_codes:
            self.run(self._load_extras)
        if isinstance(app.screen, Log):
            self.run(self._query_runner.follow)

    @cached_property
    def _camera(self) -> "Camera":
        from tableside.browser.phone.camera import Camera

        return Camera(self._tab)

    @cached_property
    def _query_runner(self) -> "QueryRunner":
        from tableside.storage.saving.history import QueryRunner

        return QueryRunner(self._tab)

    async def _report(self, notice: Notice | None = None, **facts: Any) -> None:  # noqa: ANN401
        def step(app: App) -> App:
            return app._replace(device=app.device._replace(**facts), notice=app.notice or notice)

        await self._tab.take(step, KEEP_ADDRESS)

    async def _keep_awake(self, *, in_tap: bool = False) -> None:
        wanted = self._tab.app.table.settings.awake
        if notice := await self._wake_lock.follow(wanted=wanted, in_tap=in_tap):
            await self._report(notice)

    async def _wait_for_storage(self) -> None:
        """Each try that fails takes a whole deadline, so this needs no pause."""
        if self._is_waiting:
            return
        self._is_waiting = True
        try:
            while self._tab.store.connection.has_timed_out:
                await self._tab.reconnect()
        finally:
            self._is_waiting = False

    async def _check_room(self) -> None:
        await self._tab.store.check_room(await device.free_bytes())

    async def _load_extras(self) -> None:
        await self._report(can_draw_codes=await offline.load_extras())

    async def _install(self) -> None:
        await offline.install(
            on_ready=lambda: spawn(self._report(offline_ready=True)),
            on_update=lambda: spawn(self._report(_UPDATE, update_ready=True)),
        )
