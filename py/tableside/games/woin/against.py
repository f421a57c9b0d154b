"""The one list of what a pool is rolled against: a victim, a benchmark, a number or a contest."""

from htpy import Node

from tableside.core import forms, sheets
from tableside.core.actions import field_command, panel
from tableside.core.characters import victims_for
from tableside.core.dispatch import NO_PANEL
from tableside.core.forms import Form
from tableside.core.log import VICTIM
from tableside.core.state import App, Fixing, expect
from tableside.games.woin.picks import pool_of
from tableside.games.woin.seat import OWN_POOL, PoolSeat
from tableside.games.woin.sheet import DEFENSE, Adventurer, adventurers
from tableside.rules.woin import Attribute, Pool, Scale, inputs
from tableside.rules.woin.fights import Defense, first_aid_target
from tableside.ui import frame
from tableside.ui.controls import Options, hint, including, pairs, record_number, select, stepper
from tableside.ui.regions import Group

OPPOSED, GROUP = "opposed-check", "group-check"
NEW_CHASE, NEW_TASK = "new-chase", "new-task"
_VICTIM, _PATIENT, _CONTEST, _ANY_NUMBER = "victim:", "patient:", "contest:", "any"
_NEW_CONTESTS: Options = (
    (_CONTEST + OPPOSED, "Opposed check"),
    (_CONTEST + GROUP, "Group check"),
    (_CONTEST + NEW_CHASE, "New chase"),
    (_CONTEST + NEW_TASK, "New extended task"),
)
_LISTED = range(5, 41)


def _benchmarks(scale: Scale) -> Options:
    return tuple({each.number: scale.name_of(each.number) for each in scale.benchmarks}.items())


def _numbers(scale: Scale) -> Options:
    others = ((number, str(number)) for number in _LISTED if not scale.name_of(number))
    return (*others, (_ANY_NUMBER, "Another number…"))


_BY_SCALE = {scale: (_benchmarks(scale), _numbers(scale)) for scale in Scale}


def field(app: App, form: Form, pool: Pool) -> Node:
    benchmarks, numbers = _BY_SCALE[pool.scale]
    if pool.target and not pool.scale.name_of(pool.target):
        numbers = including(numbers, pool.target)
    defense, seat = _defense(app, form, pool), form.seat
    groups = (
        ("Attack", _victims(app, form, defense) if defense else ()),
        ("First aid", _patients(app, form) if seat else ()),
        ("Benchmarks", benchmarks),
        ("Contests", _contests(app, seat) if isinstance(seat, PoolSeat) else ()),
        ("Numbers", numbers),
    )
    chosen = _chosen(app, form, pool, defense)
    return select(choose(form.id), "Target", chosen, ((None, "No target"),), groups)


def _defense(app: App, form: Form, pool: Pool) -> Defense | None:
    """The defense that a victim would meet this pool with. None if it cannot have a victim."""
    if not pool.attack:
        return None
    if isinstance(form.seat, PoolSeat):
        return form.seat.defense(expect(Adventurer, form.sheet))
    if isinstance(app.mode, Fixing) and not form.sheet.is_nobody:
        return _defense_met(form)
    return None


def _chosen(app: App, form: Form, pool: Pool, defense: Defense | None) -> str | int | None:
    """The option that the list shows as picked."""
    if isinstance(seat := form.seat, PoolSeat):
        if not isinstance(form.setup, Pool):
            return _CONTEST + seat.contest
        if seat.patient_in(app.table):
            return _PATIENT + seat.patient
        if defense and seat.victim_in(app.table):
            return _VICTIM + seat.victim
    elif defense and isinstance(app.mode, Fixing):
        victim = app.table.find(app.mode.targets.get(VICTIM, ""), Adventurer)
        if victim and victim in app.cast and victim.defenses.get(defense) == pool.target:
            return _VICTIM + victim.id
    return pool.target


def _defense_met(form: Form) -> Defense:
    """The defense that a logged attack has met. Its label is the name of its check."""
    check = expect(Adventurer, form.sheet).check_named(expect(Pool, form.setup).label)
    return check.defense if check else Defense.MELEE


def _victims(app: App, form: Form, defense: Defense) -> Options:
    return tuple(
        (_VICTIM + each.id, _with_defense(each, defense))
        for each in victims_for(app.table, form.sheet)
        if isinstance(each, Adventurer)
    )


def _with_defense(victim: Adventurer, defense: Defense) -> str:
    number = victim.defenses.get(defense)
    return victim.title if number is None else f"{victim.title} · defense {number}"


def _patients(app: App, form: Form) -> Options:
    return tuple(
        (_PATIENT + each.id, f"First aid for {each.title} · {first_aid_target(each.hp or 0)}")
        for each in adventurers(app.table)
        if each.is_counting_down and each.id != form.sheet.id
    )


def _contests(app: App, seat: PoolSeat) -> Options:
    """The chases and tasks that are under way, then the contests that can be started."""
    if not any(each.KIND in ("task", "chase") for each in app.table.records.values()):
        return _NEW_CONTESTS
    from tableside.games.woin import contest_setups

    running = contest_setups.running(app.table, seat.contest)
    return *((_CONTEST + each.id, each.title) for each in running), *_NEW_CONTESTS


@field_command
def choose(app: App, value: str, form: str) -> App:
    found = forms.find(app, form)
    if value == _ANY_NUMBER:
        return app._replace(panel=any_number(form))
    if not value.startswith((_VICTIM, _PATIENT, _CONTEST)):
        return set_target.run(app, value, form)
    key = value.partition(":")[2]
    if isinstance(app.mode, Fixing):
        return _fixed_on(app, found, app.table.require(key, Adventurer))
    seat = expect(PoolSeat, found.seat).but(patient="")
    if value.startswith(_PATIENT):
        return forms.with_seat(app, _giving_first_aid(seat, expect(Adventurer, found.sheet), key))
    if value.startswith(_VICTIM):
        app = forms.with_seat(app, seat.but(victim=key, contest="").without_edits("target"))
        return _asking(
            app, app.table.require(key, Adventurer), seat.defense(expect(Adventurer, found.sheet))
        )
    if key in (NEW_CHASE, NEW_TASK):
        from tableside.games.woin import contest_setups

        tracker = contest_setups.new_tracker(key, pool_of(app, found))
        app, key = app.put(tracker), tracker.id
    return forms.with_seat(app, seat.but(contest=key, victim=""))


def _fixed_on(app: App, form: Form, victim: Adventurer) -> App:
    """Turn the attack that is being fixed on another victim."""
    pool = expect(Pool, form.setup)
    pool = pool.updated(victim.numbers_against(_defense_met(form), pool.modifiers))
    fixing = expect(Fixing, app.mode)._replace(setup=pool, targets={VICTIM: victim.id})
    return app._replace(mode=fixing)


def _giving_first_aid(seat: PoolSeat, sheet: Adventurer, patient: str) -> PoolSeat:
    """First aid is a LOG check, with the medicine skill where the sheet has it."""
    medicine = sheet.training_named("medicine")
    return seat.but(
        patient=patient,
        contest="",
        check=OWN_POOL,
        uses=Attribute.LOG,
        training=medicine.id if medicine else "",
        edits={name: seat.edits[name] for name in seat.SITUATION if name in seat.edits},
    )


@field_command
def set_target(app: App, value: str, form: str) -> App:
    """A number takes the place of a victim, a patient or a contest."""
    others = {"victim": "", "patient": "", "contest": ""} if forms.find(app, form).seat else {}
    return forms.changed(app, form, target=value, **others)


def _asking(app: App, victim: Adventurer, defense: Defense) -> App:
    """Ask, once, for the numbers that a victim's sheet lacks."""
    if victim.asked or (victim.health and defense in victim.defenses):
        return app._replace(panel=NO_PANEL)
    return app.put(victim.but(asked=True))._replace(panel=missing_numbers(victim.id, defense))


@panel
def any_number(app: App, form: str) -> Group:
    target = pool_of(app, forms.find(app, form)).target
    number = stepper(
        set_target(form), "Target number", target, inputs.TARGET.low, inputs.TARGET.high, start=10
    )
    return frame.panel("Target", frame.panel_body(number))


@panel
def missing_numbers(app: App, who: str, defense: str) -> Group:
    victim = app.table.require(who, Adventurer)
    fields = pairs(
        defense_field(victim, Defense(defense)),
        record_number(victim, "health", start=20),
        record_number(victim, "soak"),
    )
    body = frame.panel_body(fields, hint("These go on the sheet. You can roll without them."))
    return frame.panel(f"Numbers for {victim.title}", body)


def defense_field(sheet: Adventurer, defense: Defense) -> Node:
    control = sheets.set_number(sheet.id, "defenses", defense)
    return stepper(
        control, defense.label, sheet.defenses.get(defense), DEFENSE.low, DEFENSE.high, start=10
    )
