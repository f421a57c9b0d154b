"""Picking what a check tests and what it is for, and typing its numbers."""

from tableside.core.model.records import values_of
from tableside.core.model.state import App
from tableside.core.play import forms
from tableside.core.play.actions import field_command
from tableside.core.play.dispatch import NO_PANEL
from tableside.games.colonist.checks.seat import CheckForm, ColonistSeat, check_form
from tableside.rules.colonist import Check

_NUMBERS = ("attribute", "points")
# What belongs to one skill, and does not carry over to the next.
_OF_THE_SKILL = ("use", "weapon", "piercing", "blunt", "armor", "tough", "hp")


@field_command
def pick_skill(app: App, value: str, key: str) -> App:
    return _picked(app, check_form(app, key), Check(skill=value))._replace(panel=NO_PANEL)


@field_command
def pick_attribute(app: App, value: str, key: str) -> App:
    """Make a check with no skill."""
    return _picked(app, check_form(app, key), Check(uses=value))


def _picked(app: App, form: CheckForm, pick: Check) -> App:
    if form.seat:
        return forms.with_seat(app, _seat_after(form, form.seat, pick))
    names = ("skill", "uses", *(() if pick.may_be_attack else _OF_THE_SKILL))
    return forms.changed(app, form.id, **values_of(pick, *names))


def _seat_after(form: CheckForm, seat: ColonistSeat, pick: Check) -> ColonistSeat:
    """The seat with a new skill or attribute. Typed numbers stay where the sheet has none."""
    typed, on_sheet = values_of(form.setup, *_NUMBERS), form.sheet.numbers(pick)
    kept = {name: number for name, number in typed.items() if number and name not in on_sheet}
    if pick.uses:
        kept.pop("points", None)
    if form.setup.tested:
        # A label describes the check that it was typed for.
        seat = seat.without_edits("label")
    seat = seat.without_edits(*_NUMBERS, "skill_modifier")
    return seat.picking(pick.skill, pick.uses).edited(**kept)


@field_command
def pick_use(app: App, value: str, key: str) -> App:
    form = check_form(app, key)
    check = form.setup.but(use=value)
    if not (form.seat and check.skill):
        return forms.changed(app, key, use=value)
    chosen = {check.skill: check.use} if check.use else {}
    return forms.with_seat(app, form.seat.but(chosen_uses=chosen))


@field_command
def set_number(app: App, value: str, key: str, name: str) -> App:
    """Set the attribute or the points. Someone with no character has them kept for that skill."""
    form = check_form(app, key)
    check = form.setup.updated({name: value})
    is_named = check.tested if name == "attribute" else check.skill
    if not (form.seat and form.sheet.is_nobody and is_named):
        return forms.changed(app, key, **{name: value})
    app = app.put(form.sheet.with_numbers_of(check, name))
    return forms.with_seat(app, form.seat.without_edits(name))
