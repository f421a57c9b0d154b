"""A character's sheet: to read, and to edit. Every field is saved as it changes."""

from collections.abc import Iterable

from tableside.core.model.characters import Character
from tableside.core.model.records import Record
from tableside.core.model.screens import SheetPage
from tableside.core.model.state import App, Control
from tableside.core.play import cast, forms, restoring, routes, sheets
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    Options,
    button,
    icon_button,
    link,
    pairs,
    row,
    select,
    text,
    toggle,
)
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, group, region
from tableside.ui.pages import characters, notes
from tableside.ui.plugin import plugin_of
from tableside.ui.rolls import conditions, hit_points, status

COPIES: Options = (
    (None, "How many?"),
    *((count, f"× {count}") for count in range(cast.COPIES.low, cast.COPIES.high + 1)),
)
_DONE = frame.foot("sheet-actions", button(cast.finish_sheet(), "Done", style="primary"))


def screen(app: App, page: SheetPage) -> Group:
    if not (sheet := app.table.find(page.id, Character)):
        return characters.screen(app)
    return _editor(app, sheet) if page.is_editing or sheet.deleted else _overview(app, sheet)


def _overview(app: App, sheet: Character) -> Group:
    plugin, key = plugin_of(app.games[sheet.GAME]), sheet.id
    held, edit = conditions.held(sheet), routes.go(f"#character?id={key}&edit=1")
    return frame.page(
        app,
        sheet.title,
        frame.section("held", "Conditions", held) if held else None,
        *plugin.overview(app, sheet),
        frame.section("read-notes", "Notes", h.p(".as-written", dir="auto")[sheet.notes])
        if sheet.notes
        else None,
        tools=(hit_points.opener(sheet.vitals), button(edit, "Edit", style="fit")),
        foot=frame.foot(
            "sheet-actions",
            button(status.status(key), "Conditions"),
            *plugin.sheet_actions(app, sheet),
            not (sheet.is_enemy or sheet.guest) and link(f"#share?id={key}&for=gm", "Show the GM"),
        ),
    )


def _editor(app: App, sheet: Character) -> Group:
    key = sheet.id
    ending = pairs(
        sheet.is_enemy and select(cast.multiply(key), "Add copies", None, COPIES),
        # A player who is alone on their phone has no use for this.
        (sheet.guest or (len(app.cast) > 1 and not sheet.is_enemy))
        and toggle(forms.set_field(key, "guest"), "Rolls on another phone", sheet.guest),
        link(f"#share?id={key}", "Send a copy", "link or QR code"),
        button(cast.delete(key), "Delete", "can be undone"),
    )
    restore = button(restoring.restore(key), "Restore this deleted character")
    return frame.page(
        app,
        sheet.title,
        frame.section("name", "", row(text(forms.set_field(key, "name"), "Name", sheet.name))),
        *plugin_of(app.games[sheet.GAME]).sheet(app, sheet),
        notes.section(key, sheet.notes),
        frame.section("ending", "", restore if sheet.deleted else ending),
        back="#characters" if sheet.deleted or len(app.cast) > 1 else f"#character?id={key}",
        foot=None if sheet.deleted else _DONE,
    )


def item_list(items: str, title: str, rows: Iterable[Part], adder: Node) -> Group:
    """One of a sheet's lists: a heading, a region for each item, and the control that adds one."""
    return group(
        h.section(id=f"sheet-{items}"), _heading(items, title), *rows, _adder(items, adder)
    )


@region
def _heading(items: str, title: str) -> Element:
    return h.h2(id=f"{items}-title")[title]


@region
def _adder(items: str, control: Node) -> Element:
    return h.div(id=f"add-{items}", class_="row")[control]


def item_field(who: str, items: str, item: Record, name: str) -> Control:
    return sheets.change_item(who, items, item.id, name)


def remove_button(who: str, items: str, item: Record) -> Node:
    return icon_button(sheets.remove_item(who, items, item.id), "close", f"Remove {item.title}")
