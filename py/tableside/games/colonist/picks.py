"""Picking what a check tests, and typing its numbers."""

from typing import Any

from tableside.core import forms
from tableside.core.actions import field_command
from tableside.core.forms import Form
from tableside.core.records import vars_of
from tableside.core.state import App, Fixing, expect
from tableside.games.colonist.sheet import Colonist, Effect, influences
from tableside.rules.colonist import Check

_NUMBERS = ("attribute", "points")


@field_command
def pick_skill(app: App, value: str, form: str) -> App:
    return _picked(app, forms.find(app, form), Check().but(skill=value))


@field_command
def pick_attribute(app: App, value: str, form: str) -> App:
    """Make a check with no skill."""
    return _picked(app, forms.find(app, form), Check().but(uses=value))


def _picked(app: App, form: Form, pick: Check) -> App:
    check, colonist = expect(Check, form.setup), expect(Colonist, form.sheet)
    fields: dict[str, Any] = vars_of(pick, "skill", "uses")
    if form.seat is None:
        if isinstance(app.mode, Fixing) and not colonist.is_nobody:
            fields |= colonist.numbers(pick)
            fields["influences"] = influences(_effects_then(app, app.mode, colonist), pick)
        return forms.changed(app, form.id, **fields)
    # Numbers that the sheet does not know stay as they were typed. A label goes with its skill.
    unknown = [name for name in _NUMBERS if name not in colonist.numbers(pick)]
    kept = {
        name: number
        for name, number in vars_of(check, *_NUMBERS).items()
        if number and name in unknown
    }
    if pick.uses:
        kept.pop("points", None)
    seat = form.seat.without_edits(*_NUMBERS, *(["label"] if check.tested else []))
    return forms.with_seat(app, seat.but(**fields).edited(**kept))


def _effects_then(app: App, fixing: Fixing, colonist: Colonist) -> list[Effect]:
    """The effects that bore on a roll: those that it used up, and those that are older than it."""
    changes = app.table.entry(fixing.entry).changes
    used = [Effect(**each.item) for each in changes if each.item and each.amount < 0]
    return [*used, *(each for each in colonist.effects if each.id < fixing.entry and not each.once)]


@field_command
def set_number(app: App, value: str, form: str, name: str) -> App:
    """Set the attribute or the points. Someone with no character has them kept for that skill."""
    found = forms.find(app, form)
    check, colonist = expect(Check, found.setup.but(**{name: value})), expect(Colonist, found.sheet)
    if found.seat is None or not colonist.is_nobody:
        return forms.changed(app, form, **{name: value})
    if name == "attribute" and check.tested:
        colonist = colonist.but(attributes={**colonist.attributes, check.tested: check.attribute})
    elif name == "points" and check.skill:
        colonist = colonist.but(skills={**colonist.skills, check.skill: check.points})
    else:
        return forms.changed(app, form, **{name: value})
    return forms.with_seat(app.put(colonist), found.seat.without_edits(name))
