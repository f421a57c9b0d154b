"""Picking a pool's dice, and what it is rolled against."""

from tableside.core.model.records import new_id
from tableside.core.model.seats import Seat
from tableside.core.model.state import Answering, App, Own
from tableside.core.model.table import GoneError
from tableside.core.play import cast, forms, sheets
from tableside.core.play.actions import command, field_command
from tableside.games.woin.characters.items import NamedCheck, Skill
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.pools.against import Against, Number, Victim
from tableside.games.woin.pools.seat import OWN_POOL, PoolForm, PoolSeat, pool_form
from tableside.rules.fields import Integer
from tableside.rules.woin import Modifier, Pool, Rating, inputs

# In a list, this marks an entry of the sheet, as against plain dice.
FROM_SHEET = "@"
TIMES = Integer("The count of a modifier", 0, 10)


def seat_of(form: PoolForm) -> PoolSeat:
    """The seat of a form whose control was drawn for one."""
    if form.seat is None:
        raise GoneError
    return form.seat


def pool_of(app: App, form: PoolForm) -> Pool:
    """The form's pool, also where it is rolled as part of a contest."""
    if isinstance(form.setup, Pool):
        return form.setup
    call = app.mode.call if isinstance(app.mode, Answering) else None
    return seat_of(form).pool(app.table, form.sheet, call if isinstance(call, Pool) else None)


def picked_check(form: PoolForm) -> NamedCheck | None:
    return form.seat.named_check(form.sheet) if form.seat else None


def is_off_sheet(app: App, form: PoolForm) -> bool:
    """Whether the player has changed a part of the pool that their sheet gives."""
    if form.seat is None or form.sheet.is_nobody:
        return False
    pool, on_sheet = pool_of(app, form), form.sheet.caps
    if check := picked_check(form):
        on_sheet = {"skill": Rating(), **on_sheet, **form.sheet.check_fields(check)}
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


def _for_a_new_pick(app: App, seat: PoolSeat) -> PoolSeat:
    """A new pick keeps the situation and the victim, and a number until that is rolled against."""
    seat = seat.without_first_aid()
    opposition: Against = Number()
    match seat.opposition:
        case Victim(who=who):
            opposition = Victim(who=who)
        case Number(target=target) if not _has_rolled_against(app, target):
            opposition = Number(target=target)
    edits = {name: value for name, value in seat.edits.items() if name in seat.SITUATION}
    return seat.but(initiative=False, opposition=opposition, edits=edits)


@command
def pick_check(app: App, form: str, check: str) -> App:
    """Pick a named check, or OWN_POOL."""
    found = pool_form(app, form)
    seat = _for_a_new_pick(app, seat_of(found))
    if check == found.sheet.initiative_check.id:
        seat = seat.but(initiative=True)
    else:
        seat = seat.but(check=check, uses=None, training="")
    return forms.with_seat(app, seat)._replace(refused_text={})


@command
def roll_check(app: App, who: str, check: str) -> App:
    """Go from a sheet to the roll screen, with one of its checks set up."""
    app = cast.choose.run(app, who)._replace(mode=Own())
    return pick_check.run(app, Seat.id_for(who), check)


@command
def roll_rating(app: App, who: str, name: str, entry: str) -> App:
    """Go from a sheet to the roll screen, with one of its attributes or skills set up."""
    app = roll_check.run(app, who, OWN_POOL)
    return set_rating.run(app, FROM_SHEET + entry, Seat.id_for(who), name)


@field_command
def set_rating(app: App, value: str, form: str, name: str) -> App:
    """Set the attribute or the skill: to a score, to dice, or to an entry of the sheet."""
    found, is_attribute = pool_form(app, form), name == "attribute"
    entry = value.removeprefix(FROM_SHEET) if value.startswith(FROM_SHEET) else ""
    typed = {name: value.strip() or 0, "uses" if is_attribute else "trained": ""}
    if found.seat is None:
        if not entry:
            return forms.changed(app, form, **typed)
        if is_attribute:
            fields = found.sheet.attribute_fields(inputs.ATTRIBUTE.read(entry))
            return forms.changed(app, form, **fields)
        return forms.changed(app, form, **found.sheet.skill_fields(entry))
    # An empty `check` means the sheet's first, which a check that is added later could become.
    check = picked_check(found)
    is_on_sheet = check is not None and check in found.sheet.checks
    seat = found.seat.but(check=check.id if check and is_on_sheet else OWN_POOL, initiative=False)
    seat = seat.updated({"uses" if is_attribute else "training": entry})
    seat = seat.without_edits(*typed) if entry else seat.edited(**typed)
    return forms.with_seat(app, _paired(seat, found.sheet))


def _paired(seat: PoolSeat, sheet: Adventurer) -> PoolSeat:
    """Note the attribute that a skill is picked with, or else give a skill its attribute."""
    if not (skill := sheet.skill(seat.training)):
        return seat
    if seat.uses:
        return seat.but(last_uses={**seat.last_uses, skill.id: seat.uses})
    if seat.check != OWN_POOL or "attribute" in seat.edits:
        return seat
    return seat.but(uses=seat.last_uses.get(skill.id) or sheet.usual_attribute(skill))


@field_command
def learn(app: App, value: str, form: str, name: str) -> App:
    """Write a number that a call asks for, and that the sheet lacks, onto the sheet."""
    found = pool_form(app, form)
    pool, sheet = pool_of(app, found), found.sheet
    if name == "attribute":
        if pool.uses is None:
            raise GoneError
        return sheets.set_number.run(app, value, sheet.id, "attributes", pool.uses)
    skill = Skill(id=new_id(), name=pool.trained).but(rating=value)
    app = app.put(sheet.but(skills=(*sheet.skills, skill)))
    return set_rating.run(app, FROM_SHEET + skill.id, form, name)


@field_command
def set_modifier(app: App, value: str, form: str, name: str) -> App:
    others = [each for each in pool_of(app, pool_form(app, form)).modifiers if each != name]
    modifiers = others + [Modifier(name)] * TIMES.read(value.strip() or 0)
    return forms.changed(app, form, modifiers=modifiers)
