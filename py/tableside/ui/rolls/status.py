"""One character's panel: their conditions, whether they live, and the game's own counters."""

from tableside.core.model.characters import DEAD, HP
from tableside.core.model.state import App
from tableside.core.play import forms
from tableside.core.play.actions import panel
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import link, pairs, record_number, toggle
from tableside.ui.drawing.regions import Group
from tableside.ui.pages import notes
from tableside.ui.plugin import plugin_of
from tableside.ui.rolls import conditions


@panel
def status(app: App, who: str) -> Group:
    sheet = app.sheet(who)
    plugin = plugin_of(app.games[sheet.GAME])
    body = pairs(
        sheet.hp is not None and record_number(sheet, HP, f"{sheet.hp_label} of {sheet.most_hp}"),
        toggle(forms.set_count(who, DEAD), "Dead", sheet.is_dead),
        link(f"#character?id={who}&edit=1", "Edit the sheet"),
    )
    return frame.panel(
        sheet.title,
        notes.section(who, sheet.notes) if sheet.notes else None,
        frame.section("conditions", "", conditions.held(sheet), plugin.condition_adder(app, sheet)),
        *plugin.status(app, sheet),
        None if sheet.is_nobody else frame.section("body", "", body),
        tall=True,
    )
