"""Joins a tab to the page: events become its steps, and its states are painted."""

import asyncio
import gc

from pyscript import document, window
from pyscript.ffi import create_proxy

from tableside.browser.background import BackgroundTasks
from tableside.browser.bridge import JsObject, loader, on, open_tab_channel
from tableside.browser.data import unfinished
from tableside.browser.data.indexed_db import IndexedDb
from tableside.browser.paint.painter import Painter
from tableside.browser.phone import device, keyboard
from tableside.browser.phone.address import AddressBar
from tableside.browser.tasks import spawn
from tableside.core.model.state import App, Control, Device, FromLink
from tableside.core.play import actions, arrival, forms, routes
from tableside.core.play.dispatch import with_selection
from tableside.games import GAMES
from tableside.storage.saving.drafts import Typing
from tableside.storage.saving.steps import Update
from tableside.storage.saving.store import Store
from tableside.storage.saving.tab import KEEP_ADDRESS, Outcome, Tab

# On a slow phone too, the frame has nearly always been drawn by then.
_FOLLOW_UP_SECONDS = 0.03
# Where there is room for the board or the log beside the roller.
_WIDE = window.matchMedia("(min-width: 760px) and (min-height: 600px) and (orientation: landscape)")


class Session:
    def __init__(self) -> None:
        self._tab = Tab(App(GAMES, GAMES.all[0]), Store(GAMES, IndexedDb.open), self)
        self._painter = Painter()
        self._address = AddressBar()
        self._background = BackgroundTasks(self._tab)
        self._tabs = open_tab_channel()

    @property
    def app(self) -> App:
        return self._tab.app

    async def start(self) -> None:
        on(window, "pagehide", unfinished.leave_note)
        table = await self._tab.store.load()
        window.performance.mark("storage read")
        site = window.location.origin + window.location.pathname.removesuffix("index.html")
        phone = Device(
            site,
            loader.version,
            should_install=device.should_install(),
            can_buzz=device.can_buzz(),
            is_wide=_WIDE.matches,
        )
        last_game = loader.lastGame()
        game = next((each for each in GAMES.all if each.key == last_game), self.app.game)
        async with self._tab.turn:
            # From here on events queue up behind this turn, so none is lost or applied twice.
            loader.listen(create_proxy(self._on_control))
            on(window, "hashchange", self._on_address)
            on(_WIDE, "change", self._on_resize)
            self._tab.app = with_selection(App(GAMES, game, table, phone))
            await self._tab.commit(self._opening())
            root = document.documentElement
            root.removeAttribute("data-masked")
            root.setAttribute("data-ready", "")
        on(self._tabs, "message", lambda _: self._background.run(self._tab.refresh))
        on(document, "visibilitychange", lambda _: self._resume())
        on(window, "keydown", lambda event: keyboard.handle(event, self.app))
        self._background.at_start()

    def _opening(self) -> Update:
        """The step that opens the first address, and takes the taps that were made meanwhile."""
        address = self._address.read()
        early = [arrival.EarlyInput(*each) for each in loader.early.to_py()]
        masked = document.documentElement.hasAttribute("data-masked")

        def step(app: App) -> App:
            app = arrival.opened(app, *address)
            self._address.arrived(address, app)
            return arrival.with_early_input(app, early, masked=masked)

        return step

    def _on_control(self, control: Control, value: JsObject, typing: str) -> asyncio.Task[bool]:
        """Start a command. The page awaits the task, to learn whether it was accepted."""
        answer = spawn(self._answer(control, value, Typing(typing) if typing else None))
        self._background.in_tap(control)
        return answer

    async def _answer(self, control: Control, value: JsObject, typing: Typing | None) -> bool:
        action, arguments = actions.find(control)
        if isinstance(action, actions.BrowserAction):
            from tableside.browser.browser_actions import run

            await run(self._tab, lambda app: action.run(app, *arguments), value)
        else:
            await self._tab.run(control, value, typing=typing)
        return not self.app.alert

    def _on_address(self, _: JsObject) -> None:
        address = self._address.read()

        def step(app: App) -> App:
            app = routes.visit(app, *address)
            self._address.arrived(address, app)
            return app

        spawn(self._tab.take(step, KEEP_ADDRESS))

    def _on_resize(self, _: JsObject) -> None:
        def step(app: App) -> App:
            return app._replace(device=app.device._replace(is_wide=_WIDE.matches))

        spawn(self._tab.take(step, KEEP_ADDRESS))

    def prepare(self, app: App) -> None:
        self._painter.prepare(app)

    def show_early(self, app: App) -> None:
        self._painter.paint(app)

    def show(self, outcome: Outcome) -> None:
        before, app, wrote, updates_address = outcome
        # Writing the address forces a layout, which is free before the document changes.
        if updates_address:
            self._address.follow(app)
            # Only the address holds a link's form, or anything else that was not saved, and this
            # tap or the next may leave the screen.
            if not wrote or isinstance(app.mode, FromLink):
                self._address.catch_up()
        self._painter.paint(app)
        asyncio.get_running_loop().call_later(
            _FOLLOW_UP_SECONDS, self._follow_up, before, app, wrote
        )

    def _follow_up(self, before: App, app: App, wrote: bool) -> None:
        """What can wait until the screen is right."""
        self._address.catch_up()
        if wrote:
            self._tabs.postMessage("saved")
        if wrote or app.game != before.game:
            loader.rememberGame(app.game.key)
        if app.screen == before.screen and _has_new_result(before, app):
            self._painter.reveal_result()
            if app.table.settings.buzz:
                device.buzz()
        self._background.after_step(before, app, wrote=wrote)

    def _resume(self) -> None:
        if not document.hidden:
            self._background.on_return()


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
