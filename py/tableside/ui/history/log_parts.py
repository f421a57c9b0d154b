"""What the log's pages share."""

from tableside.core.model.characters import Character
from tableside.core.model.records import ID
from tableside.core.model.screens import Findings, Log
from tableside.core.model.state import App
from tableside.core.play.actions import field_command
from tableside.core.text.links import Link
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import hint, select
from tableside.ui.drawing.html import Node

NO_NAME = "No character"
# With more records than this, reading every sheet for its name would hold up the page.
_FEW_RECORDS = 100


def address(log: Log, view: str = "", *, day: str = "") -> str:
    """Another of the log's pages. The search and the filter go along, so that Back has them."""
    return str(Link("log", Log(log.query, log.who, view, day).keys))


def character_filter(app: App) -> Node:
    who, table = app.on_screen(Log).who, app.table
    sheets = table.undeleted(Character) if len(table.records) <= _FEW_RECORDS else app.cast
    names = {each.subject: each.who for each in table.log.values() if each.who and each.subject}
    names |= {each.id: each.title for each in sheets if not each.is_nobody}
    if who and who not in names:
        sheet = table.find(who, Character)
        names[who] = sheet.title if sheet else "Someone removed"
    options = sorted(names.items(), key=lambda each: each[1].casefold())
    return select(choose(), "Character", who, (("", "Everyone"), *options)) if names else None


@field_command
def choose(app: App, value: str) -> App:
    log = app.on_screen(Log)
    return app._replace(screen=Log(log.query, ID.read(value), log.view, log.day))


def progress(doing: str, found: Findings) -> Node:
    # Findings that are whole here belong to the question before this one.
    percent = int(100 * found.progress) % 100
    return h.label(".working")[f"{doing}…", h.progress(max=100, value=percent or None)]


def gap(found: Findings) -> Node:
    return found.lacks_stored and hint("Storage could not be read, so older rolls are left out.")
