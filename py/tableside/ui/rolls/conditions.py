"""A character's conditions, as a list."""

from tableside.core.model.characters import Character
from tableside.core.play.conditions import lift
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import row
from tableside.ui.drawing.html import Node


def held(sheet: Character) -> list[Node]:
    """A row for each of a character's conditions, with the button that lifts it."""
    return [
        row(
            h.p[h.b[h.bdi[marker]], f" {sheet.known_conditions[name]}"],
            h.button(".fit", data_do=lift(sheet.id, name), aria_label=f"Lift {name}")["Lift"],
        )
        for name, marker in zip(sheet.conditions, sheet.condition_labels, strict=True)
    ]
