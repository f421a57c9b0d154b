"""A character's sheet. Every field is saved as it changes."""

import htpy as h
from htpy import Element, Node

from tableside.play.state import App
from tableside.rules import colonist as rules
from tableside.rules.colonist.check import ATTRIBUTE, POINTS
from tableside.rules.woin import Attribute, Rating
from tableside.rules.woin.inputs import Rated
from tableside.rules.woin.tables import POWERS
from tableside.table.adventurers import Adventurer, NamedCheck, Training
from tableside.table.colonists import Colonist
from tableside.views import effects, frame, pool_fields
from tableside.views.check import counter_fields
from tableside.views.controls import (
    Options,
    button,
    icon_button,
    including,
    link,
    number,
    pairs,
    row,
    select,
    stepper,
    text,
    toggle,
)
from tableside.views.regions import Group, Region, group, region

_SKILLS = h.section("#sheet-skills")
_CHECKS = h.section("#sheet-checks")
# A monster has no grade, so that choice leaves it uncapped.
_MONSTER_CAPS: Options = (("grade", "No cap"), *pool_fields.CAPS[2:])


def screen(app: App) -> Group:
    character = app.character
    key = character.id
    ending = pairs(
        button(f"sheets.choose {key}", "Done", style="primary"),
        link(f"#share?id={key}", "Send a copy", "link or QR code"),
        button(f"sheets.delete {key}", "Delete", "can be undone", once=True),
    )
    revive = button(f"sheets.revive {key}", "Restore this deleted character")
    return frame.page(
        app,
        character.title,
        "#characters",
        frame.section("name", "", row(text("sheets.change name", "Name", character.name))),
        *(_colonist(character) if isinstance(character, Colonist) else _adventurer(character)),
        frame.section("ending", "", revive if character.deleted else ending),
    )


def _colonist(colonist: Colonist) -> list[Region]:
    columns = (
        _attribute(
            attribute,
            colonist.attributes.get(attribute),
            tuple(
                (each, colonist.skills.get(each))
                for each in rules.Skill
                if each.attribute is attribute
            ),
        )
        for attribute in rules.Attribute
    )
    counters = frame.section("counters", "Stress and Inspiration", counter_fields(colonist))
    return [*columns, counters, effects.section(colonist)]


@region
def _attribute(
    attribute: rules.Attribute,
    value: int | None,
    skills: tuple[tuple[rules.Skill, int | None], ...],
) -> Element:
    control = f"sheets.number attributes {attribute}"
    return h.section(id=f"sheet-{attribute}")[
        h.h2[f"{attribute.title()} and its skill points"],
        pairs(
            stepper(control, attribute.title(), value, ATTRIBUTE.low, ATTRIBUTE.high),
            *(
                stepper(
                    f"sheets.number skills {skill}", skill.title(), points, POINTS.low, POINTS.high
                )
                for skill, points in skills
            ),
        ),
    ]


def _adventurer(adventurer: Adventurer) -> list[Region]:
    skills: Options = (("", "None"), *((each.id, each.title) for each in adventurer.skills))
    checks = group(
        _CHECKS,
        _heading("checks", "Named checks"),
        *(_check(each, skills, monster=adventurer.monster) for each in adventurer.checks),
        _add("checks", "Add a check"),
    )
    if adventurer.monster:
        return [checks]
    known = adventurer.attributes
    power = next((each for each in POWERS if each in known), POWERS[0])
    scores = (
        _score(f"sheets.number attributes {each}", each.upper(), known.get(each))
        for each in Attribute
        if each not in POWERS or each is power
    )
    powers = tuple(option for option in pool_fields.ATTRIBUTES if option[0] in POWERS)
    basics = pairs(
        number("sheets.change", adventurer, "grade"),
        number("sheets.change", adventurer, "luck", "LUC left"),
    )
    return [
        frame.section("basics", "", basics),
        frame.section(
            "scores",
            "Attribute scores",
            pairs(*scores, select("sheets.power", "Power", power, powers)),
        ),
        group(
            _SKILLS,
            _heading("skills", "Skill scores"),
            *map(_training, adventurer.skills),
            _add("skills", "Add a skill"),
        ),
        checks,
    ]


def _score(control: str, name: str, rating: Rating | None) -> Node:
    if rating is None or rating.score is None:
        return stepper(control, name, rating, Rated.score.low, Rated.score.high)
    return stepper(
        control, f"{name} {rating.dice}d6", rating.score, Rated.score.low, Rated.score.high
    )


@region
def _heading(items: str, title: str) -> Element:
    return h.h2(id=f"{items}-title")[title]


@region
def _add(items: str, label: str) -> Element:
    return h.button(id=f"add-{items}", data_do=f"sheets.add {items}", data_once=True)[label]


def _remove(items: str, item: Training | NamedCheck) -> Node:
    return icon_button(f"sheets.remove {items} {item.id}", "close", f"Remove {item.title}")


@region
def _training(training: Training) -> Element:
    control = f"sheets.item skills {training.id}"
    return h.div(id=f"item-{training.id}", class_="row")[
        text(f"{control} name", "Skill", training.name, "Bows"),
        _score(f"{control} rating", "Score", training.rating),
        _remove("skills", training),
    ]


@region
def _check(check: NamedCheck, skills: Options, *, monster: bool) -> Element:
    control = f"sheets.item checks {check.id}"
    attributes = ((None, "Plain dice"), *pool_fields.ATTRIBUTES)
    from_sheet = [
        select(f"{control} attribute", "Attribute", check.attribute, attributes),
        select(f"{control} skill", "Skill", check.skill, skills),
        select(f"{control} gear", "Gear", check.gear, pool_fields.GEAR),
    ]
    caps = _MONSTER_CAPS if monster else pool_fields.CAPS
    return h.div(id=f"item-{check.id}", class_="item")[
        row(text(f"{control} name", "Check", check.name, "Longbow"), _remove("checks", check)),
        pairs(
            not monster and from_sheet,
            check.attribute is None and number(control, check, "dice", "d6"),
            select(f"{control} cap", "Cap", check.cap, including(caps, check.cap)),
            toggle(f"{control} attack", "Attack", check.attack),
            text(f"{control} damage", "Damage", check.damage, "3d6+2"),
        ),
    ]
