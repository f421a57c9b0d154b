"""The life of a logged roll: it begins, gains steps, and has them undone.

A thrown die always counts. So a step is first prepared, which may refuse, and then thrown and
written, which cannot. No other module draws a die.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple

from tableside.core.model import ledger
from tableside.core.model.characters import Character
from tableside.core.model.counts import Counted
from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import (
    FIX,
    FOLLOW,
    LAPSE,
    MOST_STEPS,
    ROLL,
    VICTIM,
    Entry,
    Step,
    Thrown,
)
from tableside.core.model.records import FrozenDict, new_id, now
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, changed_keys
from tableside.core.play import forms, words
from tableside.core.play.dispatch import NO_PANEL, MissingSumError
from tableside.core.play.kinds import C, Fixable, Kind, R, Rolled, S, T, Totalled, X, reading_of
from tableside.rules.dice import DiceRecorder, Faces, MissingFaceError, Source
from tableside.rules.fields import InputError


class _Prepared(NamedTuple, Generic[S, R, C, X, T]):
    """A step that nothing stands in the way of."""

    name: str
    kind: Kind[S, R, C, X, T]
    intent: Intent[S, C, X]
    costs: tuple[Move, ...]
    cause: str


def begin(
    app: App,
    kind: Kind[S, R, C, X, T],
    intent: Intent[S, C, X],
    *,
    costs: Iterable[Move] = (),
    parent: Entry | None = None,
    parent_step: str = "",
) -> tuple[App, Entry]:
    """Roll, and log the roll with its facts. It is not shown yet: see `results.show`.

    A follow-up hangs on its `parent`'s present step, or on the step named. Undoing that undoes it.
    """
    cause = ""
    if parent:
        require_open(app, parent)
        cause = next((it for it in parent.standing if it.step == parent_step), parent.current).id
    step = _Prepared(ROLL, kind, intent, (*costs, *kind.costs(app.table, intent)), cause)
    ledger.require_means(app.table, step.costs)

    app, reading = _thrown(app, step, lambda cup: _first_throw(kind, intent.setup, cup, app))
    entry = Entry(
        id=new_id(after=max(app.table.log, default="0")),
        at=now(),
        who=intent.roller.name,
        subject=intent.roller.id,
        parent=parent.id if parent else "",
        readings=(reading,),
    )
    table = ledger.posted(app.table, entry)
    if parent:
        table = table.logged(parent.but(follow_ups=(*parent.follow_ups, entry.id)))
    return app._replace(table=table), table.log[entry.id]


def _first_throw(kind: Kind[S, R, C, X, T], setup: S, source: Source, app: App) -> R:
    if not isinstance(kind, Totalled):
        return kind.throw(setup, source)
    result: R
    try:
        total = app.hand.total
        result = kind.throw(setup, source) if total is None else kind.read_total(setup, total)
    except MissingFaceError as missing:
        raise MissingSumError(missing) from None
    return result


def why_closed(app: App, entry: Entry) -> str:
    """Why a roll can take no further step. Empty while it can."""
    if max(len(entry.readings), len(entry.follow_ups)) >= MOST_STEPS:
        return f"This roll has had {MOST_STEPS} steps, and takes no more."
    return ledger.why_closed(app.table, entry)


def require_open(app: App, entry: Entry) -> None:
    if reason := why_closed(app, entry):
        raise InputError(reason)


def amend(
    app: App, entry: Entry, name: str, throw: Callable[[Source], R], costs: Iterable[Move] = ()
) -> App:
    """Add a step that keeps a roll's setup, such as a Push. `throw` gives its new result."""
    require_open(app, entry)
    kind = words.require_rolled(app, entry).kind
    step = _Prepared(name, kind, forms.intent_of(app, entry), tuple(costs), _cause(app, entry))
    ledger.require_means(app.table, step.costs)
    return _amended(app, entry, step, throw)


def fix(app: App, entry: Entry, kind: Fixable[S, R, C, X, T], intent: Intent[S, C, X]) -> App:
    """Read a roll's dice again for a corrected setup."""
    require_open(app, entry)
    step = _Prepared(FIX, kind, intent, _repricing(app, entry, kind, intent), _cause(app, entry))
    ledger.require_means(app.table, step.costs)
    return _amended(app, entry, step, _same_dice(app, entry, kind, intent.setup))


def _cause(app: App, entry: Entry) -> str:
    parent = app.table.log.get(entry.parent)
    return parent.current.id if parent else entry.current.cause


def _repricing(
    app: App, entry: Entry, kind: Kind[S, R, C, X, T], intent: Intent[S, C, X] | None
) -> tuple[Move, ...]:
    """What a roll must pay, or gets back, to go from its present setup to another or to none."""
    owed = Counter[tuple[str, str]]()
    present = None if entry.is_void else forms.intent_of(app, entry)
    for sign, each in ((1, intent), (-1, present)):
        for cost in kind.costs(app.table, each) if each else ():
            owed[cost.record, cost.name] += sign * cost.amount
    return tuple(Move(*key, amount, Verb.PAID) for key, amount in owed.items() if amount)


def _same_dice(
    app: App, entry: Entry, kind: Kind[S, R, C, X, T], setup: S
) -> Callable[[Source], R]:
    if not isinstance(kind, Fixable):
        return lambda _: kind.read(setup, entry.current.faces)
    steps = filter(None, (words.rolled(app.games, each) for each in entry.standing))
    earlier = [each.result for each in steps]
    fixes = (each for each in entry.standing if each.step in (FIX, FOLLOW))
    added = [(each.die, each.faces) for step in fixes for each in step.thrown]

    def fixed(source: Source) -> R:
        result: R = kind.fix(earlier, setup, DiceRecorder(source, added))
        return result

    return fixed


def _thrown(
    app: App, step: _Prepared[S, R, C, X, T], throw: Callable[[Source], R]
) -> tuple[App, Step]:
    name, kind, intent, costs, cause = step
    roller, setup, targets, circumstances, context = intent
    targets = {**targets, **context.targets}
    circumstances = {**circumstances, **context.circumstances}
    source, total = app.hand
    cup = DiceRecorder(source)
    result = throw(cup)

    moves = () if name == LAPSE else tuple(kind.moves(app.table, intent, result))
    if roller.is_nobody and any(each.record == roller.id for each in (*moves, *costs)):
        # A "nobody" sheet is not saved until something changes it.
        app = app.put(app.table.get(roller))
    throwers, thrown = kind.throwers(app.table, intent), []
    for die, faces in cup.drawn.items():
        who = throwers.get(die.name, roller)
        thrown.append(Thrown(*die, tuple(faces), *((who.id, who.name) if who else ("", ""))))
    on_sheet = kind.on_sheet(intent) if isinstance(kind, Fixable) else {}
    victim = app.table.find(targets.get(VICTIM, ""), Character)
    # A first throw that drew no dice here was given as totals.
    is_entered = isinstance(source, Faces) if thrown else name == ROLL
    return app, reading_of(kind, setup, result).but(
        step=name,
        targets=FrozenDict(targets),
        victim_name=victim.title if victim else "",
        circumstances=FrozenDict(circumstances),
        from_sheet=[key for key, value in on_sheet.items() if getattr(setup, key) == value],
        thrown=thrown,
        moves=moves,
        costs=costs,
        cause=cause,
        entered=is_entered or total is not None,
    )


def _amended(
    before: App, entry: Entry, step: _Prepared[S, R, C, X, T], throw: Callable[[Source], R]
) -> App:
    app = _written(before, entry, step, throw)
    entry = app.table.log[entry.id]
    # Where a follow-up has been rolled anew, the lapsed one before it stays so.
    for each in {it.current.kind: it for it in app.table.follow_ups(entry)}.values():
        app = _followed(app, each, entry)
    app = app._replace(panel=NO_PANEL)
    fates = changed_states(before.table, app.table)
    return app.noting(fates) if fates else app


def _written(
    app: App, entry: Entry, step: _Prepared[S, R, C, X, T], throw: Callable[[Source], R]
) -> App:
    app, reading = _thrown(app, step, throw)
    return app._replace(table=ledger.posted(app.table, entry.with_reading(reading)))


def _under(step: Step, parent: Entry) -> str:
    """The id of the parent's step that a follow-up's step hangs on. Format 2 did not store it."""
    return step.cause or parent.readings[0].id


def _followed(app: App, entry: Entry, parent: Entry) -> App:
    """Bring a follow-up in line with its parent's new step. It keeps its dice."""
    last = next(each for each in reversed(entry.standing) if each.step != LAPSE)
    under = next(
        (each for each in parent.readings if each.id == _under(last, parent)), parent.current
    )
    own, was, cause = (words.rolled(app.games, each) for each in (last, under, parent.current))
    if not (own and was and cause):
        return app
    present = forms.intent_of(app, entry)
    intent = own.kind.following(entry, present, was, cause)
    if intent == present and not entry.is_void:
        return app
    if intent and (stepped := _following(app, entry, own, intent, parent.current.id)):
        return stepped
    if entry.is_void:
        return app
    refund = _repricing(app, entry, own.kind, None)
    lapse = _Prepared(LAPSE, own.kind, present, refund, parent.current.id)
    return _written(app, entry, lapse, lambda _: own.result)


def _following(
    app: App, entry: Entry, own: Rolled, intent: Intent[S, C, X], cause: str
) -> App | None:
    """None if it cannot be paid for or read again, since it must not refuse its parent's step."""
    step = _Prepared(FOLLOW, own.kind, intent, _repricing(app, entry, own.kind, intent), cause)
    try:
        ledger.require_means(app.table, step.costs)
        return _written(app, entry, step, _same_dice(app, entry, own.kind, intent.setup))
    except MissingFaceError:
        raise
    except InputError:
        return None


def undo(app: App, entry: Entry) -> App:
    """Take back a roll's last step and all that hangs on it. The log keeps them."""
    if reason := ledger.why_closed(app.table, entry):
        raise InputError(reason)
    first = entry.standing[0] if entry.step_to_undo == ROLL else entry.current
    return app._replace(table=_undone(app.table, entry, first))


def _undone(table: Table, entry: Entry, first: Step) -> Table:
    steps = {each.id for each in entry.readings[entry.readings.index(first) :]}
    for follower in table.follow_ups(entry):
        if caused := next(
            (each for each in follower.standing if _under(each, entry) in steps), None
        ):
            table = _undone(table, follower, caused)
    after = entry.undone_from(first)
    return ledger.posted(table, after)


def changed_states(before: Table, after: Table) -> str:
    """Says whom a correction has brought down or back, and what it has finished or reopened."""
    sentences = []
    for key in sorted(changed_keys(before.records, after.records)):
        was, record = before.find(key, Counted), after.find(key, Counted)
        if was and record and was.state_label != record.state_label:
            state = (
                f"now {record.state_label}"
                if record.state_label
                else f"no longer {was.state_label}"
            )
            sentences.append(f"{record.title} is {state}.")
    return " ".join(sentences)
