"""The page for backups and imports. An import shows a preview, and waits for the player's word."""

from collections.abc import Sequence

from tableside.core.model.characters import Character
from tableside.core.model.screens import Import
from tableside.core.model.state import App, Notice
from tableside.core.model.table import RECENT_ROLLS, GoneError
from tableside.core.play import browser_actions, routes
from tableside.core.play.actions import browser_action, command, field_command
from tableside.core.play.dispatch import with_selection
from tableside.core.play.kinds import game_with
from tableside.core.text import links, packed, pasted
from tableside.rules.fields import InputError
from tableside.storage.jobs import finish
from tableside.storage.moving import backup, transfers
from tableside.storage.moving.comparing import Comparison, PendingImport, Relation, Resolution
from tableside.storage.moving.merging import Plan
from tableside.storage.saving.steps import OnProgress
from tableside.storage.saving.tab import StepOptions, Tab
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, link, pairs, select
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Part
from tableside.ui.pages import preview
from tableside.ui.plugin import plugin_of

_TITLE = "Back up or import"
_UNSAVED = "Not imported for good: it is open in this tab, but could not be saved."


def previewing(app: App, contents: backup.Contents) -> App:
    return app._replace(screen=Import(preview=PendingImport.of(contents)), alert="")


def _opened(app: App, data: bytes | str) -> App:
    return previewing(app, finish(backup.opening(app.games, data)))


def waiting(app: App) -> PendingImport:
    """The import that the screen shows, whether it was opened here or came in a link."""
    page = app.on_screen(Import)
    if page.data:
        return PendingImport.of(finish(backup.opening(app.games, packed.unpack(page.data))))
    if not isinstance(page.preview, PendingImport):
        raise GoneError
    return page.preview


def is_ours(app: App, screen: str) -> bool:
    return screen in ("call", "ask", "import", "guest") or game_with(app, screen) is not None


@field_command
def paste(app: App, value: str) -> App:
    """Open pasted text: a backup, any of the app's links, or something that a game can read."""
    if not value.strip():
        raise InputError("Paste something into the box first.")
    if found := pasted.find_backup(value):
        return _opened(app, found)
    if value.lstrip("\ufeff \t\r\n").startswith("{"):
        return _opened(app, value)
    address = pasted.find_link(value)
    # A character from a forum may come with addresses that are not the app's.
    if address and is_ours(app, links.parse(address).screen):
        return routes.visit(app, address)
    for game in dict.fromkeys((app.game, *app.games.all)):
        if read := plugin_of(game).read_pasted(app, value):
            return read
    # Any other link is followed only if it names a page, so that a foreign one moves nobody.
    if address and not (visited := routes.visit(app, address)).alert:
        return visited
    raise InputError("That is neither a Tableside link nor a backup.")


@field_command
def resolve(app: App, value: str, key: str) -> App:
    return app._replace(screen=Import(preview=waiting(app).resolving({key: Resolution(value)})))


@command
def take_all(app: App) -> App:
    pending = waiting(app)
    resolutions = {
        each.theirs.id: Resolution.REMOVE if each.is_removal else Resolution.UPDATE
        for each in pending.comparisons(app.table)
        if _is_kept(each)
    }
    return app._replace(screen=Import(preview=pending.resolving(resolutions)))


def _is_kept(found: Comparison) -> bool:
    """Whether something of theirs is on offer, and is not taken."""
    if found.is_removal:
        return found.resolution in (Resolution.KEEP, Resolution.UPDATE)
    return found.resolution is Resolution.KEEP and bool(found.options)


@command
def cancel(app: App) -> App:
    return app._replace(screen=Import())


@browser_action
def confirm(app: App) -> browser_actions.Request:
    return browser_actions.StoreImport(Plan.of(app.games, waiting(app), app.table))


async def carry_out(tab: Tab, plan: Plan, report_progress: OnProgress) -> None:
    new, differing = await transfers.store_rolls(tab.store, plan, report_progress)
    needed = [*differing, *new[-RECENT_ROLLS:]]
    # One trip to storage spares the step from asking for them one by one.
    async with tab.turn:
        app = tab.app._replace(table=tab.app.table.without_absent())
        tab.app = await tab.sync.with_rolls(app, needed)
    # Any other record that is taken keeps its version: it was not changed on this phone.
    rows = [each.update.id for each in plan.taken if each.relation is Relation.GUEST]
    await tab.take(lambda app: _imported(app, plan, new, needed), StepOptions(stamps_only=rows))


def _imported(app: App, plan: Plan, new_rolls: Sequence[str], needed: Sequence[str]) -> App:
    """The last step of an import, once its new rolls are in storage, if there is any."""
    for key in needed:
        app.table.entry_if_kept(key)
    unstored = (key for key in new_rolls[-RECENT_ROLLS:] if key not in app.table.log)
    table = plan.merged(app.table, set(new_rolls)).logged(*map(plan.entry, unstored))
    notice = Notice(preview.report(plan, app.table, table, new_rolls), if_unsaved=_UNSAVED)
    # An Undo that is still on offer would put back records from before the import.
    app = app._replace(table=table, undoable=())
    # A long import leaves the player free to go back to rolling.
    if isinstance(app.screen, Import):
        records = (each.theirs for each in plan.taken)
        arrived = [each.GAME for each in records if isinstance(each, Character)]
        if arrived and app.game.key not in arrived:
            app = routes.visit(app, f"#{arrived[0]}")
        is_for_board = plan.taken and all(it.relation is Relation.GUEST for it in plan.taken)
        app = routes.visit(app, "#board" if is_for_board else "#characters")
    return with_selection(app)._replace(notice=notice)


_BACK_UP = frame.section(
    "back-up",
    "Back up",
    hint("Characters, the log, running tasks and settings, as one file."),
    pairs(
        button(browser_actions.download_backup(), "Download a backup", style="primary"),
        button(browser_actions.copy_backup(), "Copy it as text"),
    ),
)
PASTE_BOX = (
    h.label(".field.text")[
        h.span["Or paste a backup, a character or any Tableside link"],
        h.textarea("#pasted", data_wait=True, rows=3, autocomplete="off", spellcheck="false"),
    ],
    h.button(data_do=paste(), data_takes="pasted")["Open what I pasted"],
)
_IMPORT = frame.section(
    "bring-in",
    "Import",
    hint("You see what it holds before anything changes."),
    h.label(".button")[
        "Choose a backup file", h.input(".cover", type="file", data_do=browser_actions.open_file())
    ],
    link("#scan", "Scanner", "for QR codes"),
    PASTE_BOX,
)
_CONFIRMING = frame.foot(
    "confirming", button(cancel(), "Cancel"), button(confirm(), "Import", style="primary")
)


def screen(app: App) -> Group:
    page = app.on_screen(Import)
    if page.data or page.preview:
        try:
            lines = _preview(app, waiting(app))
            return frame.page(app, _TITLE, lines, back="#menu", foot=_CONFIRMING)
        except InputError as error:
            app = app._replace(alert=app.alert or str(error))
    return frame.page(app, _TITLE, _BACK_UP, _IMPORT, back="#menu")


def _preview(app: App, pending: PendingImport) -> Part:
    found = pending.comparisons(app.table)
    lines = [
        *(_line(app, each) for each in found),
        *(h.li[each] for each in preview.of_the_rest(pending, app.table)),
    ]
    return frame.section(
        "preview",
        "Nothing has changed yet",
        h.ul(".list")[lines] if lines else hint("It holds no characters, rolls or settings."),
        any(map(_is_kept, found))
        and button(take_all(), "Take all of theirs", "yours can be restored"),
    )


def _line(app: App, found: Comparison) -> Node:
    key, options = found.theirs.id, preview.choices(found)
    return h.li(id=f"arrival-{key}")[
        preview.of_record(app.games, found),
        select(resolve(key), "What to do", preview.chosen(found), options) if options else None,
    ]
