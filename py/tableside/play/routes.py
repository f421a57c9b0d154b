"""From an address to a screen, and from a screen back to its address."""

from tableside.play import bookmarks, called
from tableside.play.dispatch import command, run
from tableside.play.state import GAMES, ROLLERS, TRACKERS, App, Notice
from tableside.rules.colonist import Check
from tableside.rules.fields import InputError, quoted
from tableside.rules.woin import Damage, Pool
from tableside.table import calls, links
from tableside.table.adventurers import Adventurer
from tableside.table.colonists import Colonist
from tableside.table.links import Link
from tableside.table.table import RECENT_ROLLS
from tableside.table.trackers import Tracker

PAGES = ("menu", "characters", "character", "log", "gm", "ask", "share", "import", "about")
# A form opened from a link outlasts a look at these screens, so that they can show it or go back.
_KEEP_LINKED = {*GAMES, *PAGES} - {"ask"}


def visit(app: App, fragment: str, *, own: bool = False) -> App:
    """Open an address. `own` marks one that the app wrote itself, to mirror the player's form."""
    fresh = App(app.table, app.device, app.screen, app.game, notice=_offer_a_copy(app))
    try:
        link = links.parse(fragment)
        screen = link.screen or app.game
        if screen == "call" and link.keys:
            return called.opened(fresh, link.keys)
        if screen in links.SETUPS:
            # Coming back from a sheet, the saved form is newer than the address.
            is_stale = app.screen not in ROLLERS or screen in TRACKERS
            if is_stale if own else not link.keys:
                return _own_form(_on(fresh, screen), damage=screen == "damage")
            return _linked_form(_on(fresh, screen), link._replace(screen=screen), own=own)
        return _page(
            fresh._replace(linked=app.linked if app.screen in _KEEP_LINKED else None), link
        )
    except InputError as error:
        return fresh._replace(screen=app.game, blank=True, alert=str(error))


@command
def go(app: App, fragment: str) -> App:
    return visit(app, fragment)


def _offer_a_copy(app: App) -> Notice | None:
    character = app.table.records.get(app.edited)
    if not isinstance(character, Colonist | Adventurer) or not character.name:
        return None
    if isinstance(character, Adventurer) and character.monster:
        return None
    control = f"routes.go #share?id={character.id}"
    return Notice(f"Give the GM a copy of {character.name}, to keep it safe?", "Send", control)


def _on(app: App, kind: str) -> App:
    """The app on the screen for this kind of roll."""
    screen = "pool" if kind == "damage" else kind
    return app._replace(screen=screen, game=screen if screen in GAMES else app.game)


def _own_form(app: App, *, damage: bool) -> App:
    pool = app.table.desk.pool
    is_free = app.screen == "pool" and not app.table.desk.called
    if is_free and (ruled := app.table.by_our_rules(pool)) != pool:
        app = app.owning(ruled)
    return app._replace(panel="damage" if damage else "")


def _linked_form(app: App, link: Link, *, own: bool) -> App:
    setup, problem = links.setup_of(links.SETUPS[link.screen], link.keys)
    if own and not problem:
        return bookmarks.restored(app, setup, link.keys)
    shared = None
    try:
        shared = None if problem else links.result_of(setup, link.keys)
    except InputError as error:
        problem = str(error)
    app = app._replace(blank=True, shared=shared, alert=problem)
    if isinstance(setup, Damage):
        return app if shared or problem else app.on_desk(damage=setup)._replace(panel="damage")
    if isinstance(setup, Tracker) and not (shared or problem):
        for running in app.table.every(type(setup)):
            if running.updated({"id": ""}) == setup:
                return app.owning(running)
    return app._replace(linked=setup)


def _page(app: App, link: Link) -> App:
    screen = "ask" if link.screen == "call" else link.screen
    if screen not in PAGES:
        raise InputError(f"This link names no screen of Tableside: {quoted(screen)}.")
    app = app._replace(screen=screen, subject=link.keys.get("id", ""))
    if screen == "ask":
        call, problem = calls.read({"game": app.game, **link.keys})
        if not link.keys.keys() - {"game"}:
            call = call.updated(app.table.settings.rules_for(type(call)))
        return app._replace(linked=call, alert=problem)
    if screen == "character" and app.character.id != app.subject:
        return app._replace(screen="characters", alert="That character is not on this phone.")
    if screen == "import" and "data" in link.keys:
        try:
            return run(app, "transfer.preview_link", link.keys["data"])
        except InputError as error:
            return app._replace(alert=str(error))
    return app


@command
def older(app: App) -> App:
    """Show more of the log."""
    return app._replace(log_length=app.log_length + 5 * RECENT_ROLLS)


def home(app: App) -> str:
    """The address of the form that the player came from."""
    came_by_link = isinstance(app.linked, Check | Pool) and app.screen != "ask"
    return str(links.to_setup(app.form)) if came_by_link else f"#{app.game}"


def address(app: App) -> str:
    """The address of the screen as it stands. The player's own dice are never in it."""
    form = app.form
    if app.screen == "ask" and isinstance(form, Check | Pool):
        return str(calls.to_link(form)._replace(screen="ask"))
    if app.screen in ROLLERS:
        return str(links.to_setup(app._replace(fixing=None).form))
    return str(Link(app.screen, {"id": app.subject} if app.subject else {}))
