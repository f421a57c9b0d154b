"""Picking a pool's dice, and what it is rolled against."""

from tableside.core.model.records import new_id, vars_of
from tableside.core.model.state import Answering, App
from tableside.core.model.table import expect
from tableside.core.play import forms, sheets
from tableside.core.play.actions import command, field_command
from tableside.core.play.kinds import Form
from tableside.games.woin.characters.items import Skill
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools.against import Against, Number, Victim
from tableside.games.woin.pools.seat import OWN_POOL, PoolSeat
from tableside.games.woin.pools.table_rules import RULES, TableRules
from tableside.rules.fields import Integer
from tableside.rules.woin import Attribute, Modifier, Pool, inputs

# In a list, this marks an entry of the sheet, as against plain dice.
FROM_SHEET = "@"
TIMES = Integer("The count of a modifier", 0, 10)


def pool_of(app: App, form: Form) -> Pool:
    """The form's pool, also where it is rolled as part of a contest."""
    if isinstance(form.setup, Pool):
        return form.setup
    call = app.mode.call if isinstance(app.mode, Answering) else None
    return expect(PoolSeat, form.seat).pool(app.table, expect(Adventurer, form.sheet), call)


def is_off_sheet(app: App, form: Form) -> bool:
    """Whether the player has changed a part of the pool that their sheet gives."""
    if not isinstance(seat := form.seat, PoolSeat) or form.sheet.is_nobody:
        return False
    pool, sheet = pool_of(app, form), expect(Adventurer, form.sheet)
    check = seat.named_check(sheet)
    on_sheet = (
        {"skill": Pool.default("skill"), **sheet.caps, **sheet.check_fields(check)}
        if check
        else sheet.caps
    )
    return any(
        getattr(pool, name) != value
        for name, value in on_sheet.items()
        if name not in ("label", "attack")
    )


def _has_rolled_against(app: App, target: int | None) -> bool:
    """Whether the roll on screen, or the attack whose damage that is, had this target."""
    if not (shown := forms.shown_roll(app)):
        return False
    roll = app.table.log.get(shown.parent, shown)
    return roll.current.setup.get("target") == target


@command
def pick_check(app: App, form: str, check: str) -> App:
    """Pick a named check. The situation stays, with a victim or a number not yet rolled against."""
    seat = expect(PoolSeat, forms.find(app, form).seat).without_first_aid()
    opposition: Against = Number()
    match seat.opposition:
        case Victim(who=who):
            opposition = Victim(who=who)
        case Number(target=target) if not _has_rolled_against(app, target):
            opposition = Number(target=target)
    edits = {name: value for name, value in seat.edits.items() if name in seat.SITUATION}
    picked = seat.but(check=check, uses=None, training="", opposition=opposition, edits=edits)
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
    skill = Skill(id=new_id(), name=pool.trained).but(rating=value)
    app = app.put(sheet.but(skills=(*sheet.skills, skill)))
    return set_rating.run(app, FROM_SHEET + skill.id, form, name)


@field_command
def set_modifier(app: App, value: str, form: str, name: str) -> App:
    others = [each for each in pool_of(app, forms.find(app, form)).modifiers if each != name]
    modifiers = others + [Modifier(name)] * TIMES.read(value.strip() or 0)
    return forms.changed(app, form, modifiers=modifiers)


@field_command
def set_rule(app: App, value: str, name: str) -> App:
    return app.put(app.table.get(TableRules()).but(**{name: value}))


@command
def keep_called_rules(app: App) -> App:
    """Make the call's table rules this phone's own."""
    rules = app.table.get(TableRules()).but(**vars_of(expect(Answering, app.mode).call, *RULES))
    return app.put(rules).can_undo(app, "These are now your table’s rules.")
