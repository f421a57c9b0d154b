"""One open tab: each event becomes a step, which is saved and then painted, one at a time."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pyscript import document, window
from pyscript.ffi import create_proxy

from tableside.browser import device, keyboard, offline
from tableside.browser.address import AddressBar
from tableside.browser.bridge import JsObject, loader, on, open_tab_channel
from tableside.browser.database import ConflictError, Meanwhile
from tableside.browser.drafts import Drafts
from tableside.browser.foresight import Foresight
from tableside.browser.keeper import Keeper
from tableside.browser.painter import Painter
from tableside.browser.sync import Sync
from tableside.core import actions, arrival, errands, forms, paging, routes
from tableside.core.characters import is_choice
from tableside.core.dispatch import settled
from tableside.core.state import App, Control, Device, Log, Notice
from tableside.games import GAMES
from tableside.rules.fields import InputError

if TYPE_CHECKING:
    from tableside.browser.history import Surveyor

T = TypeVar("T")
Step: TypeAlias = Callable[[App], App]

_UPDATE = Notice("A new version is ready. It starts next time.", "Restart", errands.restart())
_FRAME_SECONDS = 0.03
_FAULT = "Something went wrong with that tap. Nothing is lost, and the log shows what was done."
_BACKGROUND_FAULT = Notice("Something went wrong in the background. You can play on.")


class Session:
    def __init__(self) -> None:
        self.app = App(GAMES, GAMES.all[0])
        # The state that follows `app`, for as long as it is being saved.
        self._saving: App | None = None
        self._keeper = Keeper(GAMES)
        self._sync = Sync(self._keeper)
        self._painter = Painter()
        self._drafts = Drafts()
        self._foresight = Foresight()
        self._address = AddressBar()
        self._wake_lock = device.WakeLock()
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._tabs = open_tab_channel()
        self._asked_to_persist = False

    async def start(self) -> None:
        table = await self._keeper.load()
        window.performance.mark("storage read")
        site = window.location.origin + window.location.pathname.removesuffix("index.html")
        phone = Device(
            site, loader.version, should_install=device.should_install(), can_buzz=device.can_buzz()
        )
        last_game = loader.lastGame()
        game = next((each for each in GAMES.all if each.key == last_game), self.app.game)
        async with self._turn:
            # From here on events queue up behind this turn, so none is lost or applied twice.
            loader.listen(create_proxy(self._on_control), create_proxy(self._on_press))
            on(window, "hashchange", self._on_address)
            address = self._address.read_at_start()
            self.app = arrival.opened(settled(App(GAMES, game, table, phone)), *address)
            self._address.arrived(address, self.app)
            await self._commit(self._catching_up())
            root = document.documentElement
            root.removeAttribute("data-masked")
            root.setAttribute("data-ready", "")
        on(self._tabs, "message", lambda _: self._in_background(self._refresh))
        on(document, "visibilitychange", lambda _: self._resume())
        on(window, "keydown", lambda event: keyboard.handle(event, self.app))
        self._in_background(
            self._keep_awake, self._keeper.check_room, self._load_extras, self._install
        )

    def _catching_up(self) -> Step:
        early = [arrival.Early(*each) for each in loader.early.to_py()]
        masked = document.documentElement.hasAttribute("data-masked")

        return partial(arrival.caught_up, early=early, masked=masked)

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        # An eager task starts inside the event: a frame sooner, and while Safari still counts the
        # tap as permission to share or copy. Pyodide's Python has them, though 3.11 does not.
        task = asyncio.Task(work, loop=asyncio.get_event_loop(), eager_start=True)  # type: ignore[call-arg]
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _in_background(self, *jobs: Callable[[], Awaitable[object]]) -> None:
        """Run jobs in turn. One that fails is reported, and the others still run."""

        async def run() -> None:
            for job in jobs:
                try:
                    await job()
                except Exception as error:  # noqa: BLE001
                    window.console.error(f"A background task failed: {error!r}")
                    await self._report(_BACKGROUND_FAULT)

        self._spawn(run())

    def _on_press(self, control: Control) -> None:
        # A command that fails here fails again at the tap, where that is reported.
        with suppress(Exception):
            if not (self._turn.locked() or isinstance(actions.find(control)[0], actions.Errand)):
                self._painter.plan(self._foresight.foresee(self.app, control)).parse()

    def _on_control(self, control: Control, value: JsObject, is_draft: bool) -> asyncio.Task[bool]:
        """Start a command. The page awaits the task, to learn whether it was accepted."""
        if self.app.table.settings.awake:
            self._in_background(partial(self._keep_awake, in_tap=True))
        return self._spawn(self._answer(control, value, is_draft=is_draft))

    async def _answer(self, control: Control, value: JsObject, *, is_draft: bool) -> bool:
        action, arguments = actions.find(control)
        if isinstance(action, actions.Errand):
            await self._errand(lambda app: action.run(app, *arguments), value)
        elif value is None:
            await self._take(partial(self._foresight.perform, control=control), is_command=True)
        else:
            edit = partial(self._drafts.perform, control=control, value=value, is_draft=is_draft)
            await self._take(edit, is_command=True)
        return control not in self.app.typos

    def _on_address(self, _: JsObject) -> None:
        address = self._address.read()

        def step(app: App) -> App:
            app = routes.visit(app, *address)
            self._address.arrived(address, app)
            return app

        self._spawn(self._take(step, mirror=False))

    async def _errand(self, ask: Callable[[App], errands.Request], value: JsObject) -> None:
        app = self._saving or self.app
        try:
            request = ask(app)
        except InputError as error:
            message = str(error)
            await self._take(lambda app: app._replace(alert=message))
        else:
            from tableside.browser.errands import run

            step = await run(app, self._keeper, request, value)
            self._sync.look_again()
            await self._take(step)

    async def _take(self, step: Step, *, mirror: bool = True, is_command: bool = False) -> None:
        async with self._turn:
            try:
                await self._commit(step, mirror=mirror, is_command=is_command)
            except Exception:
                self._painter.paint(self.app._replace(alert=_FAULT))
                raise

    async def _commit(self, step: Step, *, mirror: bool = True, is_command: bool = False) -> None:
        before = self.app
        while True:
            app = self._saving = await self._sync.supplied(self.app, step(self.app))
            meanwhile = self._during_save(app) if is_command else Meanwhile()
            try:
                wrote = await self._keeper.save(app.table, meanwhile)
                break
            except ConflictError:
                # Another tab got in first, so the step is taken again from what that tab saved.
                self.app = await self._sync.reloaded(self.app)
            finally:
                self._saving = None
        app = self._sync.with_status(app)
        # Writing the address forces a layout, which is free before the document changes.
        if mirror:
            self._address.follow(app)
        self._painter.paint(app)
        self.app = app
        asyncio.get_running_loop().call_later(_FRAME_SECONDS, self._follow_up, before, app, wrote)

    def _during_save(self, app: App) -> Meanwhile:
        """A choice is shown while it is saved. Anything else is only made ready to show."""
        repaint = self._painter.plan(app)
        follow = partial(self._address.follow, app)
        if is_choice(self.app.table, app.table):
            return Meanwhile(checking=_ahead(follow, partial(self._painter.paint, app)))
        return Meanwhile(checking=_ahead(repaint.render), writing=_ahead(repaint.parse, follow))

    def _follow_up(self, before: App, app: App, wrote: bool) -> None:
        """What can wait until the screen is right."""
        self._address.catch_up()
        # Rolls that could not be saved stay in memory, for a later try or a backup.
        if not (self._keeper.problem or self._turn.locked()):
            self.app = paging.trimmed(self.app)
        settings = app.table.settings
        if wrote:
            self._tabs.postMessage("saved")
        if wrote or app.game != before.game:
            loader.rememberGame(app.game.key)
        if wrote and app.screen == before.screen and _has_new_result(before, app):
            self._painter.reveal_result()
            if settings.buzz:
                device.buzz()
        if settings.awake != before.table.settings.awake:
            self._in_background(partial(self._keep_awake, in_tap=True))
        if wrote and not self._asked_to_persist and app.table.desk.in_use:
            self._asked_to_persist = True
            self._in_background(device.ask_to_persist, self._keeper.check_room)
        if app.screen != before.screen and not app.device.can_draw_codes:
            self._in_background(self._load_extras)
        if isinstance(app.screen, Log) and app.screen.keys:
            self._in_background(self._surveyor.follow)

    @cached_property
    def _surveyor(self) -> "Surveyor":
        from tableside.browser.history import Surveyor

        return Surveyor(self._keeper, lambda: self.app, partial(self._take, mirror=False))

    async def _report(self, notice: Notice | None = None, **facts: Any) -> None:  # noqa: ANN401
        def step(app: App) -> App:
            return app._replace(device=app.device._replace(**facts), notice=app.notice or notice)

        await self._take(step, mirror=False)

    async def _refresh(self) -> None:
        """Show what another tab has saved."""
        async with self._turn:
            self.app = self._sync.with_status(await self._sync.reloaded(self.app))
            self._painter.paint(self.app)

    def _resume(self) -> None:
        if not document.hidden:
            self._in_background(
                self._refresh, self._keep_awake, self._keeper.check_room, offline.look_for_update
            )

    async def _keep_awake(self, *, in_tap: bool = False) -> None:
        wanted = self.app.table.settings.awake
        if notice := await self._wake_lock.follow(wanted=wanted, in_tap=in_tap):
            await self._report(notice)

    async def _load_extras(self) -> None:
        await self._report(can_draw_codes=await offline.load_extras())

    async def _install(self) -> None:
        await offline.install(
            on_ready=lambda: self._spawn(self._report(offline_ready=True)),
            on_update=lambda: self._spawn(self._report(_UPDATE, update_ready=True)),
        )


def _ahead(*jobs: Callable[[], object]) -> Callable[[], None]:
    """Jobs to do early. If one fails, it fails again in its turn, where that is reported."""

    def run() -> None:
        with suppress(Exception):
            for job in jobs:
                job()

    return run


def _has_new_result(before: App, app: App) -> bool:
    entry = forms.shown_roll(app)
    return entry is not None and entry is not before.table.log.get(entry.id)


session = Session()


async def start() -> None:
    window.performance.mark("app imported")
    await session.start()
    # What exists now lives as long as the page, and walking it would cost a tap its frame.
    gc.freeze()
    gc.enable()
