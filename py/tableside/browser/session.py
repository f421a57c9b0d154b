"""One open tab: each event becomes a step, which is saved and then painted, one at a time."""

import asyncio
import gc
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pyscript import document, window
from pyscript.ffi import create_proxy

from tableside.browser import device, keyboard
from tableside.browser.address import AddressBar, place
from tableside.browser.bridge import JsObject, loader, on, open_tab_channel
from tableside.browser.chores import Chores
from tableside.browser.database import ConflictError, Meanwhile
from tableside.browser.drafts import Drafts
from tableside.browser.keeper import Keeper
from tableside.browser.painter import Painter
from tableside.browser.rehearsal import Rehearsal
from tableside.browser.steps import Step
from tableside.browser.sync import Sync
from tableside.browser.tasks import spawn
from tableside.core import actions, arrival, errands, forms, paging, routes
from tableside.core.characters import is_choice
from tableside.core.dispatch import perform, settled
from tableside.core.state import App, Control, Device
from tableside.games import GAMES
from tableside.rules.fields import InputError

# On a slow phone too, the frame has nearly always been drawn by then.
_FOLLOW_UP_SECONDS = 0.03
_FAULT = "Something went wrong with that tap. Nothing is lost, and the log shows what was done."


class Session:
    def __init__(self) -> None:
        self.app = App(GAMES, GAMES.all[0])
        # The state that follows `app`, for as long as it is being saved.
        self._saving: App | None = None
        self._keeper = Keeper(GAMES)
        self._sync = Sync(self._keeper)
        self._painter = Painter()
        self._drafts = Drafts()
        self._rehearsal = Rehearsal()
        self._address = AddressBar()
        self._chores = Chores(self._keeper, lambda: self.app, partial(self._take, mirror=False))
        self._turn = asyncio.Lock()
        self._tabs = open_tab_channel()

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
            loader.listen(create_proxy(self._on_control))
            on(window, "hashchange", self._on_address)
            address = self._address.read()
            self.app = arrival.opened(settled(App(GAMES, game, table, phone)), *address)
            self._address.arrived(address, self.app)
            await self._commit(self._catching_up())
            root = document.documentElement
            root.removeAttribute("data-masked")
            root.setAttribute("data-ready", "")
        on(self._tabs, "message", lambda _: self._chores.run(self._refresh))
        on(document, "visibilitychange", lambda _: self._resume())
        on(window, "keydown", lambda event: keyboard.handle(event, self.app))
        self._chores.at_start()

    def _catching_up(self) -> Step:
        early = [arrival.Early(*each) for each in loader.early.to_py()]
        masked = document.documentElement.hasAttribute("data-masked")

        return partial(arrival.caught_up, early=early, masked=masked)

    def _on_control(self, control: Control, value: JsObject, is_draft: bool) -> asyncio.Task[bool]:
        """Start a command. The page awaits the task, to learn whether it was accepted."""
        self._chores.in_tap()
        return spawn(self._answer(control, value, is_draft=is_draft))

    async def _answer(self, control: Control, value: JsObject, *, is_draft: bool) -> bool:
        action, arguments = actions.find(control)
        if isinstance(action, actions.Errand):
            await self._errand(lambda app: action.run(app, *arguments), value)
        elif value is None:
            await self._take(partial(perform, control=control), is_command=True)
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

        spawn(self._take(step, mirror=False))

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
        if not wrote:
            # The address may be all that holds this change, and the same tap may follow a link.
            self._address.catch_up()
        self._painter.paint(app)
        self.app = app
        asyncio.get_running_loop().call_later(
            _FOLLOW_UP_SECONDS, self._follow_up, before, app, wrote
        )

    def _during_save(self, app: App) -> Meanwhile:
        """A choice is shown while it is saved. Anything else is only made ready to show."""
        follow = partial(self._address.follow, app)
        if place(app) == place(self.app) and is_choice(self.app.table, app.table):
            return Meanwhile(checking=_ahead(follow, partial(self._painter.paint, app)))
        repaint = self._painter.plan(app)
        return Meanwhile(checking=_ahead(repaint.render), writing=_ahead(repaint.parse, follow))

    def _follow_up(self, before: App, app: App, wrote: bool) -> None:
        """What can wait until the screen is right."""
        self._address.catch_up()
        # Rolls that could not be saved stay in memory, for a later try or a backup.
        if not (self._keeper.problem or self._turn.locked()):
            self.app = paging.trimmed(self.app)
        if wrote:
            self._tabs.postMessage("saved")
        if wrote or app.game != before.game:
            loader.rememberGame(app.game.key)
        if app.screen == before.screen and _has_new_result(before, app):
            self._painter.reveal_result()
            if app.table.settings.buzz:
                device.buzz()
        self._chores.after_step(before, app, wrote=wrote)
        if not self._turn.locked():
            self._rehearsal.follow(self.app)

    async def _refresh(self) -> None:
        """Show what another tab has saved."""
        async with self._turn:
            self.app = self._sync.with_status(await self._sync.reloaded(self.app))
            self._painter.paint(self.app)

    def _resume(self) -> None:
        if not document.hidden:
            self._chores.on_return(self._refresh)


def _ahead(*jobs: Callable[[], object]) -> Callable[[], None]:
    """Jobs to do early. If one fails, it fails again in its turn, where that is reported."""

    def run() -> None:
        with suppress(Exception):
            for job in jobs:
                job()

    return run


def _has_new_result(before: App, app: App) -> bool:
    """Whether the roll on screen was just made or amended. An old one may only have been read."""
    if not (entry := forms.shown_roll(app)):
        return False
    earlier = before.table.log.get(entry.id)
    return entry != earlier if earlier else entry.id == max(app.table.log)


session = Session()


async def start() -> None:
    window.performance.mark("app imported")
    await session.start()
    # What exists now lives as long as the page, and walking it would cost a tap its frame.
    gc.freeze()
    gc.enable()
