"""The one list of what a pool is rolled against: a victim, a benchmark, a number or a contest."""

from tableside.core.model.casts import victims_for
from tableside.core.model.records import new_id
from tableside.core.model.state import App
from tableside.core.play import dispatch, forms
from tableside.core.play.actions import field_command, panel
from tableside.games.woin.characters.sheet import Adventurer, adventurers
from tableside.games.woin.characters.sheet_view import asking_for_numbers
from tableside.games.woin.contests.trackers import NEW_CHASE, RunningChase, RunningTask
from tableside.games.woin.pools.against import (
    DEFENSE_MET,
    Against,
    Number,
    Opponent,
    Party,
    Patient,
    Round,
    Victim,
)
from tableside.games.woin.pools.picks import picked_check, pool_of, seat_of
from tableside.games.woin.pools.pool_kind import PoolIntent, PoolKind, without_victim
from tableside.games.woin.pools.seat import PoolForm, PoolSeat, pool_form
from tableside.rules.woin import ExtendedTask, Pool, Scale, inputs
from tableside.rules.woin.fights import Defense
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import Options, including, select, stepper, titled
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Region
from tableside.ui.rolls import foes

_OPPOSED, _GROUP, _NEW_CHASE, _NEW_TASK = "opposed-check", "group-check", "new-chase", "new-task"
_VICTIM, _PATIENT, _CONTEST, _ANY_NUMBER = "victim:", "patient:", "contest:", "any"
_NEW_CONTESTS: Options = (
    (_CONTEST + _OPPOSED, "Opposed check"),
    (_CONTEST + _GROUP, "Group check"),
    (_CONTEST + _NEW_CHASE, "New chase"),
    (_CONTEST + _NEW_TASK, "New extended task"),
)
_LISTED = range(5, 41)


def _benchmarks(scale: Scale) -> Options:
    return tuple({each.number: scale.name_of(each.number) for each in scale.benchmarks}.items())


def _numbers(scale: Scale) -> Options:
    others = ((number, str(number)) for number in _LISTED if not scale.name_of(number))
    return (*others, (_ANY_NUMBER, "Another number…"))


_BY_SCALE = {scale: (_benchmarks(scale), _numbers(scale)) for scale in Scale}


def field(app: App, form: PoolForm, pool: Pool) -> Node:
    benchmarks, numbers = _BY_SCALE[pool.scale]
    if pool.target and not pool.scale.name_of(pool.target):
        numbers = including(numbers, pool.target)
    defense, seat = _defense(app, form, pool), form.seat
    groups = (
        ("Attack (defense)", _victims(app, form, defense) if defense else ()),
        ("First aid", _patients(app, form) if seat else ()),
        ("Benchmarks", benchmarks),
        ("Contests", _contests(app) if seat else ()),
        ("Numbers", numbers),
    )
    chosen = _chosen(app, form, pool, defense)
    return select(choose(form.id), "Target", chosen, ((None, "No target"),), groups)


def _defense(app: App, form: PoolForm, pool: Pool) -> Defense | None:
    """The defense that a victim would meet this pool with. None if it cannot have a victim."""
    if not pool.attack:
        return None
    if form.seat:
        return form.seat.defense(form.sheet)
    if form.id == forms.FIX and not form.sheet.is_nobody:
        return _being_fixed(app).context.defense or Defense.MELEE
    return None


def foes_row(app: App, form: PoolForm) -> Region | None:
    """A number that has been set is what the player means to attack."""
    pool, victim = form.setup, victim_of(app, form)
    if not (form.seat and isinstance(pool, Pool) and pool.attack) or (pool.target and not victim):
        return None
    return foes.row(
        app, form.sheet, victim, lambda who: dispatch.fill(choose(form.id), _VICTIM + who)
    )


def victim_of(app: App, form: PoolForm) -> Adventurer | None:
    """Whom a seat's attack is on, or the attack that is being fixed."""
    if form.seat:
        return form.seat.victim(app.table)
    who = _being_fixed(app).context.attacked if form.id == forms.FIX else ""
    return app.table.find(who, Adventurer)


def _being_fixed(app: App) -> PoolIntent:
    return forms.being_fixed(app, PoolKind())[1]


def immunity(app: App, form: PoolForm, pool: Pool) -> str:
    """Why the form's attack can do nothing, if it is on an immune defense."""
    defense, victim = _defense(app, form, pool), victim_of(app, form)
    if defense and victim and defense in victim.immune_defenses:
        return f"{victim.title} is immune to {defense} attacks."
    return ""


def _chosen(app: App, form: PoolForm, pool: Pool, defense: Defense | None) -> str | int | None:
    """The option that the list shows as picked."""
    if defense and (victim := victim_of(app, form)):
        return _VICTIM + victim.id
    match form.seat.opposition if form.seat else None:
        case Patient(who=who):
            return _PATIENT + who
        case Opponent():
            return _CONTEST + _OPPOSED
        case Party():
            return _CONTEST + _GROUP
        case Round(tracker=key):
            return _CONTEST + key
    return pool.target


def _victims(app: App, form: PoolForm, defense: Defense) -> Options:
    # The victim of a roll that is being fixed may have left play since.
    others = dict.fromkeys((*victims_for(app.table, form.sheet), victim_of(app, form)))
    return tuple(
        (_VICTIM + each.id, _with_defense(each, defense))
        for each in others
        if isinstance(each, Adventurer)
    )


def _with_defense(victim: Adventurer, defense: Defense) -> str:
    if defense in victim.immune_defenses:
        return f"{victim.title} · immune"
    number = victim.defenses.get(defense)
    return victim.title if number is None else f"{victim.title} ({number})"


def _patients(app: App, form: PoolForm) -> Options:
    return tuple(
        (_PATIENT + each.id, f"First aid for {each.title} · {each.first_aid_target}")
        for each in adventurers(app.table)
        if each.is_counting_down and each.id != form.sheet.id
    )


def _contests(app: App) -> Options:
    """The chases and tasks that are under way, then the contests that can be started."""
    trackers: tuple[RunningChase | RunningTask, ...]
    trackers = (*app.table.undeleted(RunningChase), *app.table.undeleted(RunningTask))
    running = (each for each in trackers if not each.is_over)
    return *((_CONTEST + each.id, each.title) for each in running), *_NEW_CONTESTS


@field_command
def choose(app: App, value: str, form: str) -> App:
    found, key = pool_form(app, form), value.partition(":")[2]
    if value == _ANY_NUMBER:
        return app._replace(panel=any_number(form))
    if not value.startswith((_VICTIM, _PATIENT, _CONTEST)):
        return set_target.run(app, value, form)
    if form == forms.FIX:
        return _fixed_on(app, key, _being_fixed(app).context.defense or Defense.MELEE)
    seat, sheet = seat_of(found), found.sheet
    if value.startswith(_PATIENT):
        return forms.with_seat(
            app, seat.giving_first_aid(sheet, app.table.require(key, Adventurer))
        )
    seat = seat.without_first_aid()
    if value.startswith(_VICTIM):
        seat = seat.but(opposition=Victim(who=key))
        victim = app.table.require(key, Adventurer)
        return asking_for_numbers(forms.with_seat(app, seat), victim, seat.defense(sheet))
    app, contest = _contest(app, key, seat, pool_of(app, found))
    return forms.with_seat(app, seat.but(opposition=contest))


def _contest(app: App, choice: str, seat: PoolSeat, pool: Pool) -> tuple[App, Against]:
    """A group check or a new task starts from the number that the pool was set against."""
    number = pool.target if isinstance(seat.opposition, Number) else None
    if choice == _OPPOSED:
        return app, Opponent()
    if choice == _GROUP:
        return app, Party(target=number or Party.target)
    if choice == _NEW_CHASE:
        app = app.put(RunningChase(id=(choice := new_id()), terms=NEW_CHASE.but(pool=pool.size)))
    elif choice == _NEW_TASK:
        task = ExtendedTask(pool=pool.size, target=number or ExtendedTask.target)
        app = app.put(RunningTask(id=(choice := new_id()), terms=task))
    return app, Round(tracker=choice)


def _fixed_on(app: App, who: str, defense: Defense) -> App:
    """Turn the attack that is being fixed on another victim, or on another of their defenses."""
    intent = _being_fixed(app)
    victim = app.table.require(who, Adventurer)
    pool = intent.setup.updated(victim.numbers_against(defense, intent.setup.modifiers))
    context = intent.context.attacking(victim, defense)
    return forms.with_fix(app, intent._replace(setup=pool, context=context))


def defense_choice(app: App, form: PoolForm, pool: Pool) -> Node:
    """Which defense a victim meets the attack with, where no named check says so."""
    defense = _defense(app, form, pool)
    if picked_check(form) or not (defense and victim_of(app, form)):
        return None
    return select(set_defense(form.id), "Defense", defense, titled(Defense))


@field_command
def set_defense(app: App, value: str, form: str) -> App:
    found, defense = pool_form(app, form), DEFENSE_MET.read(value)
    if found.seat:
        return forms.changed(app, form, defense=defense)
    return _fixed_on(app, _being_fixed(app).context.attacked, defense)


@field_command
def set_target(app: App, value: str, form: str) -> App:
    """A number takes the place of a victim, a patient or a contest."""
    seat = pool_form(app, form).seat
    if seat and not isinstance(seat.opposition, Number):
        app = forms.with_seat(app, seat.without_first_aid().but(opposition=Number()))
    elif form == forms.FIX:
        app = forms.with_fix(app, without_victim(_being_fixed(app)))
    return forms.changed(app, form, target=value)


@panel
def any_number(app: App, form: str) -> Group:
    target = pool_of(app, pool_form(app, form)).target
    number = stepper(
        set_target(form), "Target number", target, inputs.TARGET.low, inputs.TARGET.high, start=10
    )
    return frame.panel("Target", frame.panel_body(number))
