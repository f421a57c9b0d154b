"""The fields of a colonist's sheet."""

from tableside.core.model.state import App
from tableside.core.play import sheets
from tableside.core.play.actions import command, field_command
from tableside.games.colonist.characters import book, gear_fields
from tableside.games.colonist.characters.effects import Effect
from tableside.games.colonist.characters.sheet import Colonist
from tableside.rules.colonist import Attribute, Skill
from tableside.rules.colonist.check import ATTRIBUTE, POINTS, SKILL_MODIFIER
from tableside.rules.colonist.tables import POINTS_PER_BAND
from tableside.rules.colonist.traits import TRAITS, CheckGroup
from tableside.rules.words import signed
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import (
    action_list,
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
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Region, region
from tableside.ui.pages.sheet import item_field, item_list, remove_button

_PLACES = (
    (None, "Every check"),
    (CheckGroup.ATTACKS, "Attacks"),
    *titled(Attribute),
    *titled(Skill),
)
_EDGES = ((2, "2 Edges"), (1, "An Edge"), (0, "Neither"), (-1, "A Bane"), (-2, "2 Banes"))


def fields(colonist: Colonist) -> list[Region]:
    skills = colonist.modifiers if colonist.enemy else colonist.skills
    # An enemy does no work, unless its sheet says so.
    shown = [
        it
        for it in Skill
        if not colonist.enemy or it in (Skill.SHOOTING, Skill.MELEE) or skills.get(it)
    ]
    columns = (
        _attribute(
            colonist.id,
            attribute,
            colonist.attributes.get(attribute, 0),
            tuple((each, skills.get(each, 0)) for each in shown if each.attribute is attribute),
            is_enemy=colonist.enemy,
        )
        for attribute in Attribute
    )
    rarer = pairs(
        record_number(colonist, "threshold", "Threshold"),
        record_number(colonist, "panic", "Panic due"),
    )
    stress = frame.section("stress", "Stress and Inspiration", counters(colonist), rarer)
    return [
        *columns,
        *(() if colonist.enemy else [stress]),
        effects(colonist),
        *gear_fields.fields(colonist),
    ]


@region
def _attribute(
    who: str,
    attribute: Attribute,
    value: int,
    skills: tuple[tuple[Skill, int], ...],
    *,
    is_enemy: bool,
) -> Element:
    control = sheets.set_number(who, "attributes", attribute)
    table, field = ("modifiers", SKILL_MODIFIER) if is_enemy else ("skills", POINTS)
    points = (
        stepper(
            sheets.set_number(who, table, skill),
            skill.title(),
            each,
            field.low,
            field.high,
            by=None if is_enemy else POINTS_PER_BAND,
        )
        for skill, each in skills
    )
    return h.section(id=f"sheet-{attribute}")[
        h.h2[f"{attribute.title()} and its skill {'modifiers' if is_enemy else 'points'}"],
        pairs(stepper(control, attribute.title(), value, ATTRIBUTE.low, ATTRIBUTE.high), *points),
    ]


def counters(colonist: Colonist) -> Node:
    short = "Inspiration, short" if colonist.inspiration < 0 else ""
    return pairs(record_number(colonist, "stress"), record_number(colonist, "inspiration", short))


def effects(colonist: Colonist) -> Group:
    held = {each.name for each in colonist.effects}
    traits = tuple((name, name) for name in TRAITS if name not in held)
    adder = (
        action_list(book.add_trait(colonist.id), "Add a trait", traits),
        button(add_effect(colonist.id), "Add a modifier", "a trait or gear"),
    )
    rows = (_effect(colonist.id, each) for each in colonist.effects)
    return item_list("effects", "Standing modifiers", rows, adder)


@region
def _effect(who: str, effect: Effect) -> Element:
    item = h.div(id=f"item-{effect.id}", class_="item")
    remove = remove_button(who, "effects", effect)
    if effect.tough or effect.threshold:
        does = "takes 1 less damage" if effect.tough else f"threshold {signed(effect.threshold)}"
        return item[row(h.p[f"{effect.title}: {does}"], remove)]
    place = CheckGroup.ATTACKS if effect.attacks else effect.skill or effect.attribute
    return item[
        row(
            text(
                item_field(who, "effects", effect, "name"), "Modifier", effect.name, "Trait or gear"
            ),
            remove,
        ),
        row(
            select(apply_to(who, effect.id), "Applies to", place, _PLACES),
            select(item_field(who, "effects", effect, "edges"), "Gives", effect.edges, _EDGES),
            number(item_field(who, "effects", effect, "amount"), effect, "amount", "Bonus"),
        ),
    ]


@command
def add_effect(app: App, who: str) -> App:
    app.sheet_as(Colonist, who).require_room_for_an_effect()
    return sheets.add_item(app, who, "effects", Effect())


@field_command
def apply_to(app: App, value: str, who: str, key: str) -> App:
    """One list says where an effect applies: an attribute, a skill, attacks or everything."""
    effect = sheets.item(app.sheet_as(Colonist, who).effects, key)
    effect = effect.but(attribute=None, skill=None, attacks=False)
    if value == CheckGroup.ATTACKS:
        effect = effect.but(attacks=True)
    elif value in tuple(Attribute):
        effect = effect.but(attribute=value)
    else:
        effect = effect.but(skill=value)
    return sheets.with_item(app, who, "effects", effect)
