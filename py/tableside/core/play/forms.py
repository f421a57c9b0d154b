"""The form on the roll screen, and the commands that change a form or a record.

A control names what it changes: a record by its id, or one of the forms that are not saved.
"""

from tableside.core.model.caches import cache_last
from tableside.core.model.characters import Character
from tableside.core.model.counts import Counted
from tableside.core.model.log import Entry
from tableside.core.model.records import Record, new_id, values_of, without
from tableside.core.model.seats import AnySeat, Seat
from tableside.core.model.state import Answering, App, Fixing, FromLink, Intent, Own
from tableside.core.model.table import GoneError, Settings
from tableside.core.model.trackers import Tracker
from tableside.core.play.actions import command, field_command
from tableside.core.play.kinds import (
    AnyForm,
    AnyIntent,
    AnyKind,
    C,
    Fixable,
    Form,
    Kind,
    R,
    S,
    T,
    X,
    entry_kind_named,
    game_with,
    kind_named,
    rolls_of,
)
from tableside.rules.fields import Integer, Model

# The ids of the forms that are not records: a link's, a Fix's, and that in which a GM makes a call.
LINK, FIX, ASK = "link", "fix", "ask"
_ANSWER = "answer-"


@cache_last
def on_screen(app: App) -> Form:
    match app.mode:
        case Own():
            return find(app, Seat.id_for(app.character.id))
        case Answering():
            return find(app, _ANSWER + app.character.id)
        case FromLink():
            return find(app, LINK)
        case Fixing():
            return find(app, FIX)


def find(app: App, key: str) -> Form:
    if key == LINK:
        link = app.in_mode(FromLink)
        kind, setup = kind_named(app.games, link.kind), link.setup
        if tracker := shown_tracker(app):
            situation = {name: getattr(setup, name) for name in kind.situation}
            setup = tracker.setup(app.table).updated(situation)
        return Form(key, kind, setup, app.nobody)
    if key == FIX:
        fixing = app.in_mode(Fixing)
        entry = app.table.entry(fixing.entry)
        kind = kind_named(app.games, entry.current.kind)
        return Form(key, kind, fixing.intent.setup, roller(app, entry))
    if key == ASK:
        kind = kind_named(app.games, app.game.key)
        return Form(key, kind, kind.blank(app).updated(app.asks.get(kind.name, {})), app.nobody)
    sheet = app.sheet(key.partition("-")[2])
    seat, call = app.seat(sheet), None
    if key.startswith(_ANSWER):
        call, _, answers = app.in_mode(Answering)
        seat = answers.get(key) or seat.answering(sheet, call).but(id=key)
    setup = seat.setup(app.table, sheet, call)
    return Form(key, kind_of(app, setup, sheet.GAME), setup, sheet, seat)


def shown_tracker(app: App) -> Tracker | None:
    """The tracker whose own form is on screen."""
    return app.table.find(app.mode.tracker, Tracker) if isinstance(app.mode, FromLink) else None


def kind_of(app: App, setup: Model, game: str = "") -> AnyKind:
    kinds = rolls_of(app.games[game] if game else app.game).kinds.values()
    return next(each for each in kinds if each.setup_type is type(setup))


def roller(app: App, entry: Entry) -> Character:
    """Whoever made a roll, or nobody if their sheet is not on this phone."""
    if found := app.table.find(entry.subject, Character):
        return found
    return app.table.get((game_with(app, entry.current.kind) or app.game).nobody)


def intent_of(app: App, entry: Entry) -> AnyIntent:
    """What a logged roll was thrown for, as its last step left it."""
    step = entry.current
    kind = entry_kind_named(app.games, step.kind)
    setup = kind.setup_type(**step.setup)
    return Intent(roller(app, entry), setup, context=kind.context_type.of(step))


def form_of(app: App, key: str, setup: type[S], sheet: type[C], seat: type[T]) -> Form[S, C, T]:
    """A form with one game's classes, for a control of that game."""
    form: AnyForm = find(app, key)
    can_roll = form.seat is None or isinstance(form.seat, seat)
    if not (isinstance(form.setup, setup) and isinstance(form.sheet, sheet) and can_roll):
        # The form has turned into another kind of roll since the control was drawn.
        raise GoneError
    return form


def being_fixed(app: App, kind: Kind[S, R, C, X, T]) -> tuple[Entry, Intent[S, C, X]]:
    """The roll of this kind that is being fixed, and the player's corrections so far."""
    key, intent, _ = app.in_mode(Fixing)
    entry = app.table.entry(key)
    if entry.current.kind != kind.name:
        raise GoneError
    return entry, intent


def with_fix(app: App, intent: AnyIntent) -> App:
    """The state with the roll that is being fixed changed, and all that follows from that."""
    fixing, form = app.in_mode(Fixing), find(app, FIX)
    if isinstance(form.kind, Fixable):
        entry, intent = app.table.entry(fixing.entry), intent._replace(roller=form.sheet)
        intent = form.kind.corrected(app, entry, form.setup, intent)
    return app._replace(mode=fixing._replace(intent=intent))


def with_seat(app: App, seat: AnySeat) -> App:
    if not seat.id.startswith(_ANSWER):
        return app.put(seat)
    called = app.in_mode(Answering)
    return app._replace(mode=called._replace(answers={**called.answers, seat.id: seat}))


def changed(app: App, key: str, **changes: object) -> App:
    """The state with some fields of a form changed. A seat keeps them as edits."""
    form = find(app, key)
    if form.seat:
        return with_seat(app, form.seat.changed(**changes))
    setup = form.setup.but(**changes)
    if form.id == ASK:
        asked = {**app.asks.get(app.game.key, {}), **values_of(setup, *changes)}
        return app._replace(asks={**app.asks, app.game.key: asked})
    if form.id == FIX:
        return with_fix(app, app.in_mode(Fixing).intent._replace(setup=setup))
    app = app._replace(mode=app.in_mode(FromLink)._replace(setup=setup, link=None))
    if not (tracker := shown_tracker(app)):
        return started(app)
    for name, value in without(changes, *form.kind.situation).items():
        tracker = tracker.with_field(name, value)
    return app.put(tracker)


def started(app: App) -> App:
    """Save a link's task or countdown, which runs from when it is first changed or rolled."""
    if not isinstance(link := app.mode, FromLink) or shown_tracker(app):
        return app
    kind, setup = kind_named(app.games, link.kind), link.setup
    lasting = setup.updated({name: setup.default(name) for name in kind.situation})
    if tracker := kind.tracker_type and kind.tracker_type.started(new_id(), lasting, app.table):
        return app.put(tracker)._replace(mode=FromLink(setup, kind.name, tracker=tracker.id))
    return app


@field_command
def change(app: App, value: str, form: str, name: str) -> App:
    """Set one field of a form."""
    return changed(app, form, **{name: value})


@field_command
def set_field(app: App, value: str, key: str, name: str) -> App:
    """Set one field or count of a record."""
    record = app.table.find(key, Record) or app.sheet(key)
    return app.put(record.with_field(name, value))


@command
def step_count(app: App, key: str, name: str, amount: str) -> App:
    """Move a count by a step, and not to a value, so that the taps of two tabs both count."""
    record = app.table.find(key, Counted) or app.sheet(key)
    return app._replace(refused_text=without(app.refused_text, set_field(key, name))).put(
        record.moved_by_hand(name, int(amount))
    )


@field_command
def set_count(app: App, value: str, key: str, name: str) -> App:
    """Say what a count is, such as cover, whatever earlier rolls come to."""
    record = app.table.find(key, Counted) or app.sheet(key)
    label, _, low, high = record.count(name)
    return app.put(record.set_by_hand(name, Integer(label, low, high).read(value)))


@field_command
def set_setting(app: App, value: str, name: str) -> App:
    """Set one of this phone's switches."""
    return app.put(app.table.get(Settings()).but(**{name: value}))


@command
def again(app: App, form: str, entry: str) -> App:
    """Set the situation that a roll cleared once more."""
    return changed(app, form, **app.table.entry(entry).situation)


@cache_last
def shown_roll(app: App) -> Entry | None:
    """The player's own roll that the screen shows. An undone one gives way to the one before."""
    mode = app.mode
    if isinstance(mode, Fixing):
        return app.table.log.get(mode.entry)
    entries = (app.table.log.get(key) for key in showable_rolls(app))
    return next((entry for entry in entries if entry and not entry.is_void), None)


@cache_last
def shown_entry(app: App) -> Entry | None:
    """What the card shows: the latest event of whoever is in use, or else their last roll."""
    roll = shown_roll(app)
    if not isinstance(app.mode, Own):
        return roll
    event = app.table.log.get(app.seat(app.character).last_event)
    return event if event and not event.is_void else roll


def showable_rolls(app: App) -> list[str]:
    """The ids of the rolls that the screen might show, from the newest back."""
    match app.mode:
        case FromLink(rolls=rolls):
            return list(rolls)
        case Fixing(entry=key):
            return [key]
        case Answering(since=since):
            return [key for key in _last_rolls(app) if key > since]
        case Own():
            return [key for key in _last_rolls(app) if key]


def _last_rolls(app: App) -> list[str]:
    keys = [app.seat(app.character).last_roll]
    while (entry := app.table.log.get(keys[-1])) and entry.is_void and entry.previous not in keys:
        keys.append(entry.previous)
    return keys
