"""One character's panel: damage and healing that were called out, and the game's own counters."""

from tableside.core import forms, harm
from tableside.core.actions import field_command, panel
from tableside.core.characters import DEAD, HP, Character
from tableside.core.state import App
from tableside.ui import frame
from tableside.ui.controls import (
    link,
    pairs,
    record_number,
    row,
    select,
    taking_button,
    toggle,
    waiting_field,
)
from tableside.ui.parts import parts_of
from tableside.ui.regions import Group, Part

_PIERCING = (
    (0, "None"),
    *((each, str(each)) for each in range(1, 11)),
    (harm.PIERCING.high, "All"),
)


@panel
def status(app: App, who: str, piercing: str) -> Group:
    sheet = app.sheet(who)
    edit = (
        None
        if sheet.is_nobody
        else frame.section("edit", "", link(f"#character?id={who}", "Open the sheet"))
    )
    return frame.panel(
        sheet.title,
        None if sheet.hp is None else _harm(sheet, piercing),
        *parts_of(app.games[sheet.GAME]).status(app, sheet),
        edit,
        tall=True,
    )


def _harm(sheet: Character, piercing: str) -> Part:
    field = f"called-{sheet.id}"
    return frame.section(
        "harm",
        "",
        row(
            waiting_field(field, "Amount called", numeric=True),
            taking_button(harm.take_damage(sheet.id, piercing), field, "Take damage"),
            taking_button(harm.heal(sheet.id), field, "Heal"),
        ),
        pairs(
            select(set_piercing(sheet.id), "Protection ignored", piercing, _PIERCING),
            record_number(sheet, HP, f"{sheet.hp_label} of {sheet.most_hp}"),
            (sheet.is_down or sheet.is_dead)
            and toggle(forms.declare(sheet.id, DEAD), "Dead", sheet.is_dead),
        ),
    )


@field_command
def set_piercing(app: App, value: str, who: str) -> App:
    return app._replace(panel=status(who, str(harm.PIERCING.read(value))))
