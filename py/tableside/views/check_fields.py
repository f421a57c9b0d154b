"""The fields of a Colonist check."""

import htpy as h
from htpy import Element, Node

from tableside.rules.colonist import Attribute, Check, Mode, Skill
from tableside.rules.colonist.check import ATTRIBUTE
from tableside.rules.colonist.tables import MOST_POINTS, POINTS_PER_BAND, skill_modifier
from tableside.rules.words import signed
from tableside.table.colonists import Colonist
from tableside.views.controls import Options, including, number, select, text, titled
from tableside.views.regions import Group, group, region, widget

_SKILLS = h.div("#skills.fields", role="radiogroup", aria_label="Skill")
_ATTRIBUTES: Options = tuple((n, signed(n)) for n in range(ATTRIBUTE.low, ATTRIBUTE.high + 1))
_MODES: Options = ((Mode.NORMAL, "Normal (or both)"), *titled((Mode.AUGMENTED, Mode.IMPAIRED)))
_DCS: Options = ((None, "None"), *((dc, str(dc)) for dc in range(5, 26)))


def skills(check: Check, colonist: Colonist | None = None) -> Group:
    """The twelve skills, a column for each attribute, with what a colonist's sheet adds to each."""
    return group(
        _SKILLS,
        *(_skill(each, _adds(colonist, each, check), each is check.skill) for each in Skill),
    )


def _adds(colonist: Colonist | None, skill: Skill, form: Check) -> int | None:
    if colonist is None or not (colonist.name or skill in colonist.skills):
        return None
    if skill is form.skill:
        # The form may have been changed, and its numbers are the ones that get rolled.
        return form.attribute + skill_modifier(form.points) + form.effects
    standing = sum(each.amount for each in colonist.effects if each.covers(skill.attribute, skill))
    attribute = colonist.attributes.get(skill.attribute, 0)
    return attribute + skill_modifier(colonist.skills.get(skill, 0)) + standing


@region
def _skill(skill: Skill, adds: int | None, chosen: bool) -> Element:
    return h.label(id=f"skill-{skill}", class_=["chip", skill.attribute], title=skill.covers)[
        h.input(
            type="radio",
            name="skill",
            value=skill,
            data_do="colonist.skill",
            checked=chosen,
            autocomplete="off",
        ),
        skill.title(),
        adds is not None and [" ", h.small[signed(adds)]],
    ]


def attribute(check: Check) -> Node:
    name = check.tested.title() if check.tested else "Attribute"
    return select("colonist.number attribute", name, check.attribute, _ATTRIBUTES)


@widget
def points(current: int) -> Node:
    bands = []
    for low in range(0, MOST_POINTS + 1, POINTS_PER_BAND):
        high = min(low + POINTS_PER_BAND - 1, MOST_POINTS)
        span = f"{low}–{high}" if low < high else str(low)
        bands.append(
            (current if low <= current <= high else low, f"{signed(skill_modifier(low))} ({span})")
        )
    return select("colonist.number points", "Skill points", current, tuple(bands))


@widget
def no_skill(skill: Skill | None, uses: Attribute | None) -> Node:
    options = (("none", "Plain"), *titled(Attribute))
    if skill:
        return select("colonist.uses", "No skill", None, ((None, "–"), *options))
    return select("colonist.uses", "No skill", uses or "none", options)


def edges_and_banes(check: Check) -> tuple[Node, Node]:
    return number("forms.change", check, "edges"), number("forms.change", check, "banes")


def rare(check: Check) -> tuple[Node, ...]:
    return (
        select("forms.change mode", "Augmented or Impaired", check.mode, _MODES),
        number("forms.change", check, "bonus"),
        select("forms.change dc", "DC", check.dc, including(_DCS, check.dc)),
        text("forms.change label", "Label", check.label, "What for"),
    )
