"""A colonist's standing modifiers, and the Edges and Banes that wait."""

import htpy as h
from htpy import Node

from tableside.rules.colonist import Attribute, Skill
from tableside.table.colonists import Colonist, Effect
from tableside.views import frame
from tableside.views.controls import button, icon_button, number, row, select, text, titled
from tableside.views.regions import Part, widget

_PLACES = ((None, "Every check"), *titled(Attribute), *titled(Skill))


def section(colonist: Colonist) -> Part:
    return frame.section(
        "effects",
        "Standing modifiers",
        [_effect(effect) for effect in colonist.effects],
        button("sheets.add effects", "Add a modifier", "a trait, gear or a condition"),
    )


@widget
def _effect(effect: Effect) -> Node:
    control = f"sheets.item effects {effect.id}"
    dismiss = icon_button(f"sheets.remove effects {effect.id}", "close", f"Dismiss {effect}")
    item = h.div(id=f"item-{effect.id}", class_="item")
    if effect.once:
        return item[row(h.p[f"{effect}, used on the next check"], dismiss)]
    return item[
        row(text(f"{control} name", "Name", effect.name, "Trait or gear"), dismiss),
        row(
            select(f"{control} on", "Applies to", effect.skill or effect.attribute, _PLACES),
            number(control, effect, "amount"),
        ),
    ]
