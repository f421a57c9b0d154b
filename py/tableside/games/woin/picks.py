"""Picking a pool's dice, and what it is rolled against."""

from tableside.core import forms, sheets
from tableside.core.actions import command, field_command
from tableside.core.forms import Form
from tableside.core.log import VICTIM
from tableside.core.records import new_id, vars_of
from tableside.core.state import App, Called, Fixing, expect
from tableside.games.woin.seat import OWN_POOL, PoolSeat
from tableside.games.woin.sheet import Adventurer, Training
from tableside.games.woin.table_rules import RULES, TableRules
from tableside.rules.fields import Whole
from tableside.rules.woin import Attribute, Modifier, Pool, inputs

# In a list, this marks an entry of the sheet, as against plain dice.
FROM_SHEET = "@"
TIMES = Whole("The count of a modifier", 0, 10)


def pool_of(app: App, form: Form) -> Pool:
    """The form's pool, also where it is rolled as part of a contest."""
    if isinstance(form.setup, Pool):
        return form.setup
    call = app.mode.call if isinstance(app.mode, Called) else None
    return expect(PoolSeat, form.seat).pool(app.table, expect(Adventurer, form.sheet), call)


def _has_rolled_against_target(app: App, seat: PoolSeat) -> bool:
    """Whether the roll on screen, or the attack whose damage that is, had the seat's target."""
    if not (shown := forms.shown_roll(app)):
        return False
    roll = app.table.log.get(shown.parent, shown)
    return roll.current.setup.get("target") == seat.edits.get("target")


@command
def pick_check(app: App, form: str, check: str) -> App:
    """Pick a named check. The situation stays, and so does a target until it is rolled against."""
    seat = expect(PoolSeat, forms.find(app, form).seat)
    lasting = [*seat.SITUATION, "against", "pools", "left_out"]
    if seat.contest or not _has_rolled_against_target(app, seat):
        lasting.append("target")
    edits = {name: value for name, value in seat.edits.items() if name in lasting}
    picked = seat.but(check=check, uses=None, training="", patient="", edits=edits)
    return forms.with_seat(app, picked)._replace(typos={})


@field_command
def set_rating(app: App, value: str, form: str, name: str) -> App:
    """Set the attribute or the skill: to a score, to dice, or to an entry of the sheet."""
    found = forms.find(app, form)
    sheet, is_attribute = expect(Adventurer, found.sheet), name == "attribute"
    entry = value.removeprefix(FROM_SHEET) if value.startswith(FROM_SHEET) else ""
    fields: dict[str, object] = {
        name: value.strip() or 0,
        "uses" if is_attribute else "trained": "",
    }
    if found.seat is None:
        if entry and is_attribute:
            fields = sheet.attribute_fields(inputs.ATTRIBUTE.read(entry))
        elif entry:
            fields = sheet.skill_fields(entry)
        return forms.changed(app, form, **fields)
    seat = _settled(expect(PoolSeat, found.seat), sheet)
    seat = seat.but(uses=entry) if is_attribute else seat.but(training=entry)
    return forms.with_seat(app, seat.without_edits(*fields) if entry else seat.edited(**fields))


def _settled(seat: PoolSeat, sheet: Adventurer) -> PoolSeat:
    """The seat with its pick spelled out, so that a check added later does not take its place."""
    check = seat.named_check(sheet)
    return seat.but(check=check.id if check else OWN_POOL)


@field_command
def learn(app: App, value: str, form: str, name: str) -> App:
    """Write a number that a call asks for, and that the sheet lacks, onto the sheet."""
    found = forms.find(app, form)
    pool, sheet = pool_of(app, found), expect(Adventurer, found.sheet)
    if name == "attribute":
        return sheets.set_number.run(
            app, value, sheet.id, "attributes", expect(Attribute, pool.uses)
        )
    training = Training(id=new_id(), name=pool.trained).but(rating=value)
    app = app.put(sheet.but(skills=(*sheet.skills, training)))
    return set_rating.run(app, FROM_SHEET + training.id, form, name)


@field_command
def set_modifier(app: App, value: str, form: str, name: str) -> App:
    others = [each for each in pool_of(app, forms.find(app, form)).modifiers if each != name]
    modifiers = others + [Modifier(name)] * TIMES.read(value.strip() or 0)
    app = forms.changed(app, form, modifiers=modifiers)
    # A seat takes this from its victim's sheet, but a fix holds its numbers itself.
    targets = app.mode.targets if isinstance(app.mode, Fixing) else {}
    victim = app.table.find(targets.get(VICTIM, ""), Adventurer)
    if victim and name == Modifier.CALLED_SHOT:
        return forms.changed(app, form, vital=victim.vital_against(modifiers))
    return app


@field_command
def set_rule(app: App, value: str, name: str) -> App:
    return app.put(app.table.get(TableRules()).but(**{name: value}))


@command
def keep_called_rules(app: App) -> App:
    """Make the call's table rules this phone's own."""
    rules = app.table.get(TableRules()).but(**vars_of(expect(Called, app.mode).call, *RULES))
    return app.put(rules).can_undo(app, "These are now your table’s rules.")
