"""A tap for each foe who stands, while an attack has no victim who does."""

from collections.abc import Callable

from tableside.core.model.characters import Character, victims_for
from tableside.core.model.state import App, Control
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Element
from tableside.ui.drawing.regions import Part, region

# With more than this, their names would not fit a row, and the list is as quick.
_MOST = 6


def row(
    app: App, attacker: Character, victim: Character | None, attack: Callable[[str], Control]
) -> Part | None:
    """`attack` gives the control that makes the character of an id the victim."""
    others = victims_for(app.table, attacker)
    foes = [each for each in others if each.is_enemy != attacker.is_enemy and not each.state]
    if (victim and not victim.state) or not 0 < len(foes) <= _MOST:
        return None
    return _row(tuple((attack(each.id), each.title, short_name(each)) for each in foes))


def short_name(foe: Character) -> str:
    return f"{foe.copy_of.split()[-1]} {foe.number}" if foe.is_numbered else foe.title


@region
def _row(foes: tuple[tuple[Control, str, str], ...]) -> Element:
    buttons = (
        h.button(".quiet", data_do=control, aria_label=f"Attack {name}")[h.bdi[short]]
        for control, name, short in foes
    )
    return h.div("#foes.row.fields", role="group", aria_label="Whom to attack")[list(buttons)]
