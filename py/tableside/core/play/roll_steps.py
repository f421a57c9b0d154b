"""The life of a log entry: it begins, gains steps, and has them undone.

A thrown die always counts. So a step is first prepared, which may refuse, and then thrown and
written, which cannot. No other module draws a die.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple

from tableside.core.model import ledger
from tableside.core.model.caches import cache_last
from tableside.core.model.characters import Character
from tableside.core.model.counts import Counted
from tableside.core.model.encounters import Encounter
from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import (
    FIX,
    FOLLOW,
    LAPSE,
    MOST_STEPS,
    ROLL,
    Entry,
    Message,
    Step,
    Thrown,
)
from tableside.core.model.records import new_id, now
from tableside.core.model.state import App, Intent
from tableside.core.model.table import GoneError, Table
from tableside.core.play import forms, notices, words
from tableside.core.play.dispatch import NO_PANEL, MissingTotalError
from tableside.core.play.kinds import (
    AnyEntryKind,
    AnyIntent,
    C,
    E,
    EntryKind,
    EventKind,
    Fixable,
    Kind,
    M,
    R,
    S,
    T,
    Totalled,
    V,
    X,
    step_of,
)
from tableside.rules.dice import DiceRecorder, Faces, MissingFaceError, Source
from tableside.rules.fields import InputError


class _Prepared(NamedTuple, Generic[M, V, C, X]):
    """A step that nothing stands in the way of. It has these `moves` besides its kind's."""

    name: str
    kind: EntryKind[M, V, C, X]
    intent: Intent[M, C, X]
    costs: tuple[Move, ...] = ()
    moves: tuple[Move, ...] = ()
    messages: tuple[Message, ...] = ()


def begin(
    app: App,
    kind: Kind[S, R, C, X, T],
    intent: Intent[S, C, X],
    *,
    costs: Iterable[Move] = (),
    parent: Entry | None = None,
) -> tuple[App, Entry]:
    """Roll, and log the roll with its facts. It is not shown yet: see `results.show`.

    A follow-up names its `parent`, which may be closed.
    """
    step = _Prepared(ROLL, kind, intent, (*costs, *kind.costs(app.table, intent)))
    return _log_new_entry(
        app, step, lambda dice: _first_throw(kind, intent.setup, dice, app), parent
    )


def record(
    app: App,
    kind: EventKind[E, C, X],
    intent: Intent[E, C, X],
    *,
    moves: Iterable[Move] = (),
    messages: Iterable[Message] = (),
    parent: Entry | None = None,
) -> tuple[App, Entry]:
    """Log an event. One that can never be fixed may be handed its moves and messages."""
    own = tuple(moves)
    if kind.is_ordered:
        encounter = Encounter.of(app.table, intent.roller.GAME)
        app, own = app.put(encounter), (*own, encounter.next_step)
    ledger.require_affordable(app.table, own)
    costs = tuple(kind.costs(app.table, intent))
    step = _Prepared(ROLL, kind, intent, costs, own, tuple(messages))
    return _log_new_entry(app, step, lambda _: None, parent)


def _log_new_entry(
    app: App, step: _Prepared[M, V, C, X], throw: Callable[[Source], V], parent: Entry | None
) -> tuple[App, Entry]:
    if parent and len(parent.follow_ups) >= MOST_STEPS:
        raise InputError(f"This roll has had {MOST_STEPS} follow-ups, and takes no more.")
    ledger.require_affordable(app.table, step.costs)
    app, first = _take_step(app, step, throw, parent)
    roller, table = step.intent.roller, app.table
    entry = Entry(
        id=new_id(after=table.newest),
        at=now(),
        who=roller.name,
        subject=roller.id,
        parent=parent.id if parent else "",
        readings=(first,),
    )
    if parent:
        # One that has its reason, but whose dice no longer fit it, gives way to the new one.
        for each in table.follow_ups(parent):
            if each.is_void and each.current.kind == first.kind and _owed(app, each, parent):
                table = ledger.posted(table, each.undone_from(each.standing[0]))
        table = table.logged(parent.but(follow_ups=(*parent.follow_ups, entry.id)))
    table = ledger.posted(table, entry)
    return app._replace(table=table), table.log[entry.id]


def _first_throw(kind: Kind[S, R, C, X, T], setup: S, source: Source, app: App) -> R:
    if not isinstance(kind, Totalled):
        return kind.throw(setup, source)
    result: R
    try:
        total = app.dice_input.total
        result = kind.throw(setup, source) if total is None else kind.read_total(setup, total)
    except MissingFaceError as missing:
        raise MissingTotalError(missing) from None
    return result


def standing(app: App, kind: EntryKind[M, V, C, X], key: str) -> tuple[Entry, Intent[M, C, X], V]:
    """The entry of this kind that a control names, with its intent and its result."""
    entry = app.table.entry(key)
    if words.require_evaluation(app, entry).kind.name != kind.name:
        raise GoneError
    intent = forms.intent_of(app, entry)
    return entry, intent, kind.read(intent.setup, entry.current.faces)


def why_no_undo(app: App, entry: Entry) -> str:
    """Why an entry cannot be undone now. Empty while it can."""
    if closer := ledger.closer_of(app.table, entry):
        later = app.table.log.get(closer)
        name = f"“{words.title(app.games, later.current)}”" if later else "A later step"
        return f"{name} came after this and relies on it. Undo that first."
    return ledger.why_closed(app.table, entry)


@cache_last
def why_closed(app: App, entry: Entry) -> str:
    """Why an entry can take no further step now. Empty while it can."""
    if sum(each.step not in (FOLLOW, LAPSE) for each in entry.readings) >= MOST_STEPS:
        return f"This roll has had {MOST_STEPS} steps, and takes no more."
    return why_no_undo(app, entry)


def require_open(app: App, entry: Entry) -> None:
    _require(app, entry, why_closed)


def _require(app: App, entry: Entry, why: Callable[[App, Entry], str]) -> None:
    # The follow-ups change with the entry, and the message names whatever has closed it.
    for key in (*entry.follow_ups, entry.parent, ledger.closer_of(app.table, entry)):
        app.table.entry_if_kept(key)
    if reason := why(app, entry):
        raise InputError(reason)


def amend(
    app: App, entry: Entry, name: str, throw: Callable[[Source], R], costs: Iterable[Move] = ()
) -> App:
    """Add a step that keeps a roll's setup, such as a Push. `throw` gives its new result."""
    require_open(app, entry)
    kind = words.require_evaluation(app, entry).kind
    step = _Prepared(name, kind, forms.intent_of(app, entry), tuple(costs))
    ledger.require_affordable(app.table, step.costs)
    return _with_follow_ups_updated(app, _add_step(app, entry, step, throw), entry.id)


def fix(app: App, entry: Entry, kind: EntryKind[M, V, C, X], intent: Intent[M, C, X]) -> App:
    """Correct an entry's setup or its context. A roll keeps its dice."""
    require_open(app, entry)
    step = _Prepared(FIX, kind, intent, _cost_difference(app, entry, kind, intent))
    ledger.require_affordable(app.table, step.costs)
    return _with_follow_ups_updated(
        app, _add_step(app, entry, step, _same_dice(app, entry, step)), entry.id
    )


def undo(app: App, entry: Entry) -> App:
    """Take back an entry's last step. Its follow-ups go only with the whole of it."""
    _require(app, entry, why_no_undo)
    if entry.step_to_undo != ROLL:
        return _with_follow_ups_updated(app, _post(app, entry.undone_from(entry.current)), entry.id)
    after, found = app, words.evaluate(app.games, entry.current)
    if found and isinstance(found.kind, EventKind):
        after = found.kind.undone(app, forms.intent_of(app, entry))
    for each in (*app.table.follow_ups(entry), entry):
        after = _post(after, each.undone_from(each.standing[0]))
    return notices.after_correction(app, after, entry)


def _cost_difference(
    app: App, entry: Entry, kind: EntryKind[M, V, C, X], intent: Intent[M, C, X]
) -> tuple[Move, ...]:
    """What an entry must pay, or gets back, to go from its present setup to another."""
    owed = Counter[tuple[str, str]]()
    for sign, each in ((1, intent), (-1, forms.intent_of(app, entry))):
        for cost in kind.costs(app.table, each):
            owed[cost.record, cost.name] += sign * cost.amount
    return tuple(Move(*key, amount, Verb.PAID) for key, amount in owed.items() if amount)


def _same_dice(app: App, entry: Entry, step: _Prepared[M, V, C, X]) -> Callable[[Source], V]:
    kind, setup = step.kind, step.intent.setup
    if not isinstance(kind, Fixable):
        return lambda _: step.kind.read(setup, entry.current.faces)
    steps = filter(None, (words.evaluate(app.games, each) for each in entry.standing))
    earlier = [each.result for each in steps]
    fixes = (each for each in entry.standing if each.step in (FIX, FOLLOW))
    added = [(each.die, each.faces) for fix in fixes for each in fix.thrown]

    def fixed(source: Source) -> V:
        result: V = kind.fix(earlier, setup, DiceRecorder(source, added))
        return result

    return fixed


def _take_step(
    app: App, step: _Prepared[M, V, C, X], throw: Callable[[Source], V], parent: Entry | None
) -> tuple[App, Step]:
    name, kind, intent, costs, moves, messages = step
    roller, setup, context = intent
    source, total = app.dice_input
    dice = DiceRecorder(source)
    result = throw(dice)
    if name != LAPSE:
        moves = (*kind.moves(app.table, intent, result), *moves)
        messages = (*kind.messages(app.table, intent, result), *messages)
    if not kind.may_move_guests:
        moves, costs = _kept_here(app.table, moves), _kept_here(app.table, costs)
    if roller.is_nobody and any(each.record == roller.id for each in (*moves, *costs)):
        # A "nobody" sheet is not saved until something changes it.
        app = app.put(app.table.get(roller))
    throwers, thrown = kind.throwers(app.table, intent), []
    for die, faces in dice.drawn.items():
        who = throwers.get(die.name, roller)
        thrown.append(Thrown(*die, tuple(faces), *((who.id, who.name) if who else ("", ""))))
    on_sheet = kind.on_sheet(intent) if isinstance(kind, Fixable) else {}
    victim = app.table.find(context.victim, Character)
    # A first throw that drew no dice here was given as totals.
    is_entered = isinstance(source, Faces) if thrown else name == ROLL and result is not None
    return app, step_of(kind, setup, result).but(
        step=name,
        targets=context.targets,
        victim_name=victim.title if victim else "",
        circumstances=context.circumstances,
        from_sheet=[key for key, value in on_sheet.items() if getattr(setup, key) == value],
        thrown=thrown,
        moves=moves,
        costs=costs,
        messages=messages,
        subject=roller.id,
        cause=parent.current.id if parent else "",
        entered=is_entered or total is not None,
    )


def _kept_here(table: Table, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The moves without those on counts that a guest's own phone keeps."""
    sheets = ((table.find(each.record, Counted), each) for each in moves)
    return tuple(
        it for sheet, it in sheets if not isinstance(sheet, Character) or sheet.accepts(it)
    )


def _add_step(
    app: App, entry: Entry, step: _Prepared[M, V, C, X], throw: Callable[[Source], V]
) -> App:
    app, written = _take_step(app, step, throw, app.table.log.get(entry.parent))
    return _post(app, entry.with_step(written))


def _post(app: App, entry: Entry) -> App:
    if (subject := entry.current.subject) not in ("", entry.subject):
        entry = entry.but(subject=subject, who=app.sheet(subject).name)
    return app._replace(table=ledger.posted(app.table, entry))


def _with_follow_ups_updated(before: App, app: App, key: str) -> App:
    """The state in which an entry that has changed agrees with its parent and its follow-ups."""
    entry, app = app.table.log[key], app._replace(panel=NO_PANEL, notice=None)
    if parent := app.table.log.get(entry.parent):
        app = _follow_parent(app, entry, parent)
    for each in app.table.follow_ups(entry):
        app = _follow_parent(app, each, entry)
    return notices.after_correction(before, app, entry)


def _last_standing(entry: Entry) -> Step:
    """A follow-up's newest step, from before any lapse."""
    return next(each for each in reversed(entry.standing) if each.step != LAPSE)


def _owed(app: App, entry: Entry, parent: Entry) -> AnyIntent | None:
    """What a follow-up comes to under its parent as that stands now. None if it has no reason."""
    last, present = _last_standing(entry), forms.intent_of(app, entry)
    under = next((each for each in parent.readings if each.id == last.cause), parent.readings[0])
    own, was, cause = (words.evaluate(app.games, each) for each in (last, under, parent.current))
    if not (own and was and cause):
        # Today's rules cannot read one of them, so it stays as it is.
        return None if entry.is_void else present
    return own.kind.following(app.table, present, was, cause)


def _follow_parent(app: App, entry: Entry, parent: Entry) -> App:
    """Bring a follow-up in line with its parent. It stands, lapses or returns, with its dice."""
    if not (own := words.evaluate(app.games, _last_standing(entry))):
        return app
    present, intent = forms.intent_of(app, entry), _owed(app, entry, parent)
    if intent == present and not entry.is_void:
        return app
    if intent:
        try:
            return _add_follow_step(app, entry, own.kind, intent)
        except MissingFaceError:
            raise
        except InputError as error:
            # The parent's step may have drawn dice, so it cannot be refused any more.
            app = app.noting(str(error))
    if entry.is_void:
        return app
    return _add_step(app, entry, _Prepared(LAPSE, own.kind, present), lambda _: own.result)


def _add_follow_step(app: App, entry: Entry, kind: AnyEntryKind, intent: AnyIntent) -> App:
    step = _Prepared(FOLLOW, kind, intent, _cost_difference(app, entry, kind, intent))
    return _add_step(app, entry, step, _same_dice(app, entry, step))
