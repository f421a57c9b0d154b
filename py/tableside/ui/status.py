"""One character's panel: their conditions, whether they live, and the game's own counters."""

from tableside.core import forms
from tableside.core.actions import panel
from tableside.core.characters import DEAD, HP
from tableside.core.state import App
from tableside.ui import conditions, frame
from tableside.ui.controls import link, pairs, record_number, toggle
from tableside.ui.parts import parts_of
from tableside.ui.regions import Group


@panel
def status(app: App, who: str) -> Group:
    sheet = app.sheet(who)
    parts = parts_of(app.games[sheet.GAME])
    body = pairs(
        sheet.hp is not None and record_number(sheet, HP, f"{sheet.hp_label} of {sheet.most_hp}"),
        toggle(forms.declare(who, DEAD), "Dead", sheet.is_dead),
        link(f"#character?id={who}", "Open the sheet"),
    )
    return frame.panel(
        sheet.title,
        frame.section("conditions", "", conditions.held(sheet), parts.condition_adder(app, sheet)),
        *parts.status(app, sheet),
        None if sheet.is_nobody else frame.section("body", "", body),
        tall=True,
    )
