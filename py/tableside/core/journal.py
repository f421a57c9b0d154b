"""The life of a logged roll: it begins, gains steps, and has them undone.

Each of those writes the entry and moves its counts in the same new state.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TypeVar

from tableside.core import forms, ledger, words
from tableside.core.characters import Character, Seat
from tableside.core.counts import Change, Move
from tableside.core.dispatch import NO_PANEL
from tableside.core.kinds import Kind, Rolled
from tableside.core.log import ROLL, VICTIM, Entry
from tableside.core.records import EMPTY, new_id, now, without
from tableside.core.state import App, Called, FromLink, Own, Running
from tableside.rules.dice import Faces
from tableside.rules.fields import Described, InputError

S = TypeVar("S", bound=Described)
R = TypeVar("R")

# How many of a link's rolls Undo can step back through.
_REMEMBERED = 5


def begin(
    app: App,
    kind: Kind[S, R],
    setup: S,
    roller: Character,
    *,
    targets: Mapping[str, str] = EMPTY,
    costs: Iterable[Move] = (),
    parent: Entry | None = None,
    parent_step: str = "",
) -> tuple[App, Entry]:
    """Roll, log the roll and apply its changes. It is not shown yet: see `show`.

    A follow-up hangs on its `parent`'s present step, or on the step named. Undoing that undoes it.
    """
    result = kind.throw(setup, app.hand)
    key = new_id(after=max(app.table.log, default="0"))
    if costs := list(costs):
        # A "nobody" sheet is not saved until something changes it.
        app = app.put(roller)
    reading = kind.reading(setup, result, ROLL)
    moves = kind.moves(app, Rolled(roller.id, targets, setup, result))
    changes = ledger.planned(app.table, (), reading.id, from_result=moves, costs=costs)
    # A roll that threw no dice here was given as totals.
    entered = _was_entered(app) or not reading.faces.get("dice")
    entry = Entry(
        id=key,
        at=now(),
        who=roller.name,
        subject=roller.id,
        targets=targets,
        victim_name=_victim_name(app, targets),
        parent=parent.id if parent else "",
        readings=(reading.but(changes=changes, entered=entered),),
    )
    if parent:
        cause = next((each for each in parent.standing if each.step == parent_step), parent.current)
        followed = cause.but(follow_ups=(*cause.follow_ups, key))
        app = app._replace(table=app.table.logged(parent.with_reading(followed)))
    return _written(app, entry, ()), entry


def _victim_name(app: App, targets: Mapping[str, str]) -> str:
    victim = app.table.find(targets.get(VICTIM, ""), Character)
    return victim.title if victim else ""


def _with_targets(app: App, entry: Entry, targets: Mapping[str, str]) -> Entry:
    return entry.but(targets=targets, victim_name=_victim_name(app, targets))


def _was_entered(app: App) -> bool:
    source, total = app.hand
    return total is not None or (isinstance(source, Faces) and source.used > 0)


def without_situation(app: App, entry: Entry, seat: Seat, *names: str) -> tuple[App, Entry]:
    """Move some edits from a seat to the roll that has used them."""
    if not (used := {name: seat.edits[name] for name in names if name in seat.edits}):
        return app, entry
    situation = seat.but(edits=used).written()["edits"]
    return forms.with_seat(app, seat.without_edits(*used)), entry.but(situation=situation)


def show(app: App, entry: Entry) -> App:
    """Make a new roll the result on screen, and its roller's last."""
    mode = app.mode
    if isinstance(mode, FromLink | Running):
        mode = mode._replace(rolls=(entry.id, *mode.rolls[: _REMEMBERED - 1]))
    if isinstance(mode, FromLink):
        mode = mode._replace(shared=None, link=None)
    if isinstance(mode, Own | Called) or entry.current.kind == app.game.key:
        seat = app.seat(forms.roller(app, entry))
        entry = entry.but(previous=seat.last_roll)
        app = app.put(seat.but(last_roll=entry.id))
    return app._replace(table=app.table.logged(entry), mode=mode, panel=NO_PANEL)


def amend(
    app: App,
    entry: Entry,
    step: str,
    setup: Described,
    result: object,
    costs: Iterable[Move] = (),
    *,
    targets: Mapping[str, str] | None = None,
) -> App:
    """Add a step to a logged roll. Its damage or yield moves with the new result and `targets`."""
    earlier_targets = None
    if targets is not None and targets != entry.targets:
        earlier_targets, entry = entry.targets, _with_targets(app, entry, targets)
    kind, _, before, _ = words.require_resolved(app, entry)
    followers = (app.table.log[key] for key in entry.follow_ups if key in app.table.log)
    falling = [
        each
        for each in followers
        if earlier_targets is not None
        or not kind.keeps_follow_up(before, result, each.current.kind)
    ]
    set_aside = [step.id for each in falling for step in each.standing]
    app = undo_follow_ups(app, [each.id for each in falling])
    if costs := list(costs):
        app = app.put(_payer(app, entry))
    reading = kind.reading(setup, result, step)
    back_then = app._replace(table=ledger.as_it_stood(app.table, entry.changes))
    moves = kind.moves(back_then, Rolled(entry.subject, entry.targets, setup, result))
    changes = ledger.planned(app.table, entry.changes, reading.id, from_result=moves, costs=costs)
    reading = reading.but(
        changes=changes,
        set_aside=set_aside,
        earlier_targets=earlier_targets,
        entered=_was_entered(app),
    )
    return _written(app, entry.with_reading(reading), entry.changes)._replace(panel=NO_PANEL)


def _payer(app: App, entry: Entry) -> Character:
    """The roller of a logged roll. The "nobody" sheet does not pay for one that was removed."""
    roller = forms.roller(app, entry)
    if entry.subject not in ("", roller.id, *app.table.records):
        raise InputError(f"{entry.who or 'That character'} is no longer on this phone.")
    return roller


def undo(app: App, entry: Entry) -> App:
    """Take back a roll's last step and the rolls that hang on it. The log keeps them."""
    app = undo_follow_ups(app, entry.current.follow_ups)
    after = entry.with_reading(entry.current.but(undone=True))
    if entry.current.earlier_targets is not None:
        after = _with_targets(app, after, entry.current.earlier_targets)
    app = _reinstated(_written(app, after, entry.changes), entry)
    if not after.undone:
        return app
    if found := words.resolved(app.games, entry.current):
        app = found.kind.cleared_away(app)
    return _unshown(app, entry)


def _unshown(app: App, entry: Entry) -> App:
    """Give an undone roll's situation back to the form that it was rolled on."""
    mode, seat, situation = app.mode, app.seat(forms.roller(app, entry)), entry.situation
    if isinstance(mode, FromLink | Running) and entry.id in mode.rolls:
        if situation and entry.current.kind == (form := forms.on_screen(app)).kind.name:
            typed = form.setup.written()
            app = forms.changed(app, form.id, **without(situation, *typed))
        situation = EMPTY
    if seat.last_roll != entry.id:
        return app
    edits = {name: situation[name] for name in seat.SITUATION if name in situation}
    return app.put(seat.but(last_roll=entry.previous, edits={**edits, **seat.edits}))


def _reinstated(app: App, entry: Entry) -> App:
    """Bring back the follow-ups that a roll's last step had set aside."""
    steps = entry.current.set_aside
    for follower in filter(None, map(app.table.log.get, entry.follow_ups if steps else ())):
        readings = [
            each.but(undone=False) if each.id in steps else each for each in follower.readings
        ]
        app = _written(app, follower.but(readings=readings), follower.changes)
    return app


def undo_follow_ups(app: App, keys: Iterable[str]) -> App:
    for key in sorted(keys, reverse=True):
        while (entry := app.table.log.get(key)) and not entry.undone:
            app = undo(app, entry)
    return app


def follow_up(app: App, entry: Entry, kind: str) -> Entry | None:
    """The standing roll of this kind that follows up an entry."""
    found = (app.table.log.get(key) for key in entry.follow_ups)
    return next(
        (each for each in found if each and not each.undone and each.current.kind == kind), None
    )


def _written(app: App, entry: Entry, old: tuple[Change, ...]) -> App:
    table = app.table
    if old != entry.changes:
        table = ledger.shifted(table, old, entry, partial(_name, app))
    return app._replace(table=table.logged(entry))


def _name(app: App, entry: Entry) -> str:
    return f"“{words.heading(app.games, entry)}”"
