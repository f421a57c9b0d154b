"""Picking what a check tests, and typing its numbers."""

from tableside.core.model.records import vars_of
from tableside.core.model.state import App
from tableside.core.model.table import expect
from tableside.core.play import forms
from tableside.core.play.actions import field_command
from tableside.core.play.kinds import Form
from tableside.games.colonist.characters.sheet import Colonist
from tableside.games.colonist.checks.seat import ColonistSeat
from tableside.rules.colonist import Check

_NUMBERS = ("attribute", "points")
# What belongs to one skill, and does not carry over to the next.
_OF_THE_SKILL = ("use", "weapon", "piercing", "blunt", "armor", "tough", "hp")


@field_command
def pick_skill(app: App, value: str, form: str) -> App:
    return _picked(app, forms.find(app, form), Check().but(skill=value))


@field_command
def pick_attribute(app: App, value: str, form: str) -> App:
    """Make a check with no skill."""
    return _picked(app, forms.find(app, form), Check().but(uses=value))


def _picked(app: App, form: Form, pick: Check) -> App:
    if isinstance(form.seat, ColonistSeat):
        return forms.with_seat(app, _seat_after(form, form.seat, pick))
    names = ("skill", "uses", *(() if pick.may_be_attack else _OF_THE_SKILL))
    return forms.changed(app, form.id, **vars_of(pick, *names))


def _seat_after(form: Form, seat: ColonistSeat, pick: Check) -> ColonistSeat:
    """The seat with a new skill or attribute. Typed numbers stay where the sheet has none."""
    check, on_sheet = expect(Check, form.setup), expect(Colonist, form.sheet).numbers(pick)
    typed = vars_of(check, *_NUMBERS)
    kept = {name: number for name, number in typed.items() if number and name not in on_sheet}
    if pick.uses:
        kept.pop("points", None)
    if check.tested:
        # A label describes the check that it was typed for.
        seat = seat.without_edits("label")
    seat = seat.without_edits(*_NUMBERS, "skill_modifier")
    return seat.picking(pick.skill, pick.uses).edited(**kept)


@field_command
def pick_use(app: App, value: str, form: str) -> App:
    found = forms.find(app, form)
    check = expect(Check, found.setup).but(use=value)
    if isinstance(seat := found.seat, ColonistSeat) and check.skill:
        chosen = {check.skill: check.use} if check.use else {}
        return forms.with_seat(app, seat.but(chosen_uses=chosen))
    return forms.changed(app, form, use=value)


@field_command
def set_number(app: App, value: str, form: str, name: str) -> App:
    """Set the attribute or the points. Someone with no character has them kept for that skill."""
    found = forms.find(app, form)
    check, colonist = expect(Check, found.setup.but(**{name: value})), expect(Colonist, found.sheet)
    if found.seat is None or not colonist.is_nobody:
        return forms.changed(app, form, **{name: value})
    if not (check.tested if name == "attribute" else check.skill):
        return forms.changed(app, form, **{name: value})
    app = app.put(colonist.remembering(check, name))
    return forms.with_seat(app, found.seat.without_edits(name))
