"""The fields of a colonist's sheet."""

from functools import partial

from tableside.core.model.state import App
from tableside.core.play import sheets
from tableside.core.play.actions import command, field_command
from tableside.games.colonist.characters import book, gear_fields
from tableside.games.colonist.characters.effects import Effect
from tableside.games.colonist.characters.sheet import Colonist
from tableside.rules.colonist import Attribute, Skill
from tableside.rules.colonist.check import ATTRIBUTE, POINTS, SKILL_MODIFIER
from tableside.rules.colonist.tables import POINTS_PER_MODIFIER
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
from tableside.ui.drawing.regions import Group, Part, Region, region
from tableside.ui.pages.sheet import item_field, item_list, remove_button

_PLACES = (
    (None, "Every check"),
    (CheckGroup.ATTACKS, "Attacks"),
    *titled(Attribute),
    *titled(Skill),
)
_EDGES = ((2, "2 Edges"), (1, "An Edge"), (0, "Neither"), (-1, "A Bane"), (-2, "2 Banes"))


def fields(colonist: Colonist) -> list[Region]:
    rarer = pairs(
        record_number(colonist, "threshold", "Threshold"),
        record_number(colonist, "panic", "Panic due"),
    )
    stress = frame.section("stress", "Stress and Inspiration", counters(colonist), rarer)
    return [
        *(_attribute(colonist, each) for each in Attribute),
        *(() if colonist.enemy else [stress]),
        effects(colonist),
        *gear_fields.fields(colonist),
    ]


def _attribute(colonist: Colonist, attribute: Attribute) -> Part:
    name, value = attribute.title(), colonist.attributes.get(attribute, 0)
    control = sheets.set_number(colonist.id, "attributes", attribute)
    score = stepper(control, name, value, ATTRIBUTE.low, ATTRIBUTE.high)
    skills = (_skill(colonist, each) for each in Skill if each.attribute is attribute)
    title = f"{name} and its skill {'modifiers' if colonist.enemy else 'points'}"
    return frame.section(f"sheet-{attribute}", title, pairs(score, *skills))


def _skill(colonist: Colonist, skill: Skill) -> Node:
    if not colonist.enemy:
        control = sheets.set_number(colonist.id, "skills", skill)
        points = colonist.skills.get(skill, 0)
        return stepper(
            control, skill.title(), points, POINTS.low, POINTS.high, by=POINTS_PER_MODIFIER
        )
    modifier = colonist.modifiers.get(skill, 0)
    # An enemy does no work, unless its sheet says so.
    if not modifier and skill not in (Skill.SHOOTING, Skill.MELEE):
        return None
    control = sheets.set_number(colonist.id, "modifiers", skill)
    return stepper(control, skill.title(), modifier, SKILL_MODIFIER.low, SKILL_MODIFIER.high)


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
    control = partial(item_field, who, "effects", effect)
    return item[
        row(text(control("name"), "Modifier", effect.name, "Trait or gear"), remove),
        row(
            select(apply_to(who, effect.id), "Applies to", place, _PLACES),
            select(control("edges"), "Gives", effect.edges, _EDGES),
            number(control("amount"), effect, "amount", "Bonus"),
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
