"""Picking what a check tests, and typing its numbers."""

from tableside.core import forms, ledger
from tableside.core.actions import field_command
from tableside.core.characters import Seat
from tableside.core.forms import Form
from tableside.core.log import VICTIM
from tableside.core.records import vars_of
from tableside.core.state import App, Fixing, expect
from tableside.games.colonist.seat import ColonistSeat
from tableside.games.colonist.sheet import Colonist, Effect, influences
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
    if form.seat:
        return forms.with_seat(app, _seat_after(form, form.seat, pick))
    colonist, names = expect(Colonist, form.sheet), ["skill", "uses"]
    if isinstance(app.mode, Fixing) and not colonist.is_nobody:
        pick = _as_rolled_then(app, app.mode, colonist, pick)
        names += (*colonist.numbers(pick), "influences", *_OF_THE_SKILL)
    elif not pick.may_be_attack:
        names += _OF_THE_SKILL
    return forms.changed(app, form.id, **vars_of(pick, *names))


def _seat_after(form: Form, seat: Seat, pick: Check) -> Seat:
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
    return seat.but(skill=pick.skill, uses=pick.uses).edited(**kept)


def _as_rolled_then(app: App, fixing: Fixing, colonist: Colonist, pick: Check) -> Check:
    """What the roll that is being fixed would have been with another skill."""
    seat = expect(ColonistSeat, app.seat(colonist))
    victim = victim_then(app, fixing, fixing.targets.get(VICTIM, ""))
    pick = pick.but(use=pick.use or seat.use(app.table, colonist, pick.skill))
    bearing = influences(effects_then(app, fixing, colonist), pick)
    pick = pick.updated({**colonist.numbers(pick), "influences": bearing})
    return seat.armed(pick, colonist, victim)


@field_command
def pick_use(app: App, value: str, form: str) -> App:
    found = forms.find(app, form)
    check = expect(Check, found.setup).but(use=value)
    if isinstance(seat := found.seat, ColonistSeat) and check.skill:
        chosen = {**seat.chosen_uses, check.skill: check.use} if check.use else seat.chosen_uses
        return forms.with_seat(app, seat.but(chosen_uses=chosen))
    if isinstance(app.mode, Fixing) and not found.sheet.is_nobody:
        pick = Check(skill=check.skill, use=check.use)
        pick = _as_rolled_then(app, app.mode, expect(Colonist, found.sheet), pick)
        return forms.changed(app, form, **vars_of(pick, "influences", *_OF_THE_SKILL))
    return forms.changed(app, form, use=value)


def victim_then(app: App, fixing: Fixing, key: str) -> Colonist | None:
    """A victim without what the roll that is being fixed has done to them."""
    changes = app.table.entry(fixing.entry).changes
    return ledger.as_it_stood(app.table, changes).find(key, Colonist)


def effects_then(app: App, fixing: Fixing, colonist: Colonist) -> list[Effect]:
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
