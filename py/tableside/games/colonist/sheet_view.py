"""The fields of a colonist's sheet."""

import htpy as h
from htpy import Element, Node

from tableside.core import sheets
from tableside.core.actions import command, field_command
from tableside.core.state import App, expect
from tableside.games.colonist.sheet import Colonist, Effect
from tableside.rules.colonist import Attribute, Skill
from tableside.rules.colonist.check import ATTRIBUTE, POINTS
from tableside.rules.colonist.tables import POINTS_PER_BAND
from tableside.ui import frame
from tableside.ui.controls import (
    button,
    number,
    pairs,
    record_number,
    row,
    select,
    stepper,
    text,
    titled,
)
from tableside.ui.regions import Group, Region, region
from tableside.ui.sheet import item_field, item_list, remove_button

_PLACES = ((None, "Every check"), *titled(Attribute), *titled(Skill))


def fields(colonist: Colonist) -> list[Region]:
    columns = (
        _attribute(
            colonist.id,
            attribute,
            colonist.attributes.get(attribute, 0),
            tuple(
                (each, colonist.skills.get(each, 0))
                for each in Skill
                if each.attribute is attribute
            ),
        )
        for attribute in Attribute
    )
    return [
        *columns,
        frame.section("stress", "Stress and Inspiration", counters(colonist)),
        effects(colonist),
    ]


@region
def _attribute(
    who: str, attribute: Attribute, value: int, skills: tuple[tuple[Skill, int], ...]
) -> Element:
    control = sheets.set_number(who, "attributes", attribute)
    points = (
        stepper(
            sheets.set_number(who, "skills", skill),
            skill.title(),
            each,
            POINTS.low,
            POINTS.high,
            by=POINTS_PER_BAND,
        )
        for skill, each in skills
    )
    return h.section(id=f"sheet-{attribute}")[
        h.h2[f"{attribute.title()} and its skill points"],
        pairs(stepper(control, attribute.title(), value, ATTRIBUTE.low, ATTRIBUTE.high), *points),
    ]


def counters(colonist: Colonist) -> Node:
    return pairs(
        record_number(colonist, "stress"),
        record_number(colonist, "inspiration"),
        record_number(colonist, "threshold", "Threshold"),
        record_number(colonist, "panic", "Panic due"),
    )


def effects(colonist: Colonist) -> Group:
    adder = button(add_effect(colonist.id), "Add a modifier", "a trait, gear or a condition")
    rows = (_effect(colonist.id, each) for each in colonist.effects)
    return item_list("effects", "Standing modifiers", rows, adder)


@region
def _effect(who: str, effect: Effect) -> Element:
    item, remove = (
        h.div(id=f"item-{effect.id}", class_="item"),
        remove_button(who, "effects", effect),
    )
    if effect.once:
        return item[row(h.p[f"{effect.title}, used on the next check"], remove)]
    return item[
        row(
            text(
                item_field(who, "effects", effect, "name"), "Modifier", effect.name, "Trait or gear"
            ),
            remove,
        ),
        row(
            select(
                apply_to(who, effect.id), "Applies to", effect.skill or effect.attribute, _PLACES
            ),
            number(item_field(who, "effects", effect, "amount"), effect, "amount", "Bonus"),
        ),
    ]


@command
def add_effect(app: App, who: str) -> App:
    expect(Colonist, app.sheet(who)).require_room_for_an_effect()
    return sheets.add_item(app, who, "effects", Effect(amount=1))


@field_command
def apply_to(app: App, value: str, who: str, key: str) -> App:
    """One list says where an effect applies: on an attribute, a skill, or every check."""
    place = "attribute" if value in tuple(Attribute) else "skill"
    effect = sheets.find_item(app, who, "effects", key).but(attribute=None, skill=None)
    return sheets.with_item(app, who, "effects", effect.but(**{place: value}))
