"""The form on the roll screen, and the commands that change a form or a record.

A control names what it changes: a record by its id, or one of the forms that are not saved.
"""

from typing import Any, NamedTuple

from tableside.core.actions import command, field_command
from tableside.core.caches import remembered
from tableside.core.characters import Character, Seat
from tableside.core.kinds import Kind
from tableside.core.log import Entry
from tableside.core.records import Record, new_id
from tableside.core.state import App, Called, Fixing, FromLink, Own, Running, expect
from tableside.core.table import Settings
from tableside.core.trackers import Tracker
from tableside.rules.fields import Described

# The ids of the forms that are not records.
LINK, FIX, ASK = "link", "fix", "ask"
_ANSWER = "answer-"


class Form(NamedTuple):
    """What the fields on screen show. A form without a seat holds its setup directly."""

    id: str
    kind: Kind[Any, Any]
    setup: Described
    sheet: Character
    seat: Seat | None = None


@remembered
def on_screen(app: App) -> Form:
    match app.mode:
        case Own():
            return find(app, Seat.id_for(app.character.id))
        case Called():
            return find(app, _ANSWER + app.character.id)
        case FromLink():
            return find(app, LINK)
        case Running(id=key):
            return find(app, key)
        case Fixing():
            return find(app, FIX)


def find(app: App, key: str) -> Form:
    if key == LINK and isinstance(app.mode, Running):
        # The link's task has started to run since this control was drawn.
        key = app.mode.id
    if key == LINK:
        link = expect(FromLink, app.mode)
        return Form(key, app.games.kind(link.kind), link.setup, app.nobody)
    if key == FIX:
        fixing = expect(Fixing, app.mode)
        entry = app.table.entry(fixing.entry)
        return Form(key, app.games.kind(entry.current.kind), fixing.setup, roller(app, entry))
    if key == ASK:
        return Form(key, app.games.kind(app.game.key), app.asks[app.game.key], app.nobody)
    if tracker := app.table.find(key, Tracker):
        setup = tracker.setup(app.table)
        if isinstance(app.mode, Running):
            setup = setup.but(**app.mode.situation)
        return Form(key, kind_of(app, setup), setup, app.nobody)
    sheet = app.sheet(key.partition("-")[2])
    seat, call = app.seat(sheet), None
    if key.startswith(_ANSWER):
        call, _, answers = expect(Called, app.mode)
        seat = answers.get(key) or seat.answering(sheet, call).but(id=key)
    setup = seat.setup(app.table, sheet, call)
    return Form(key, kind_of(app, setup, sheet.GAME), setup, sheet, seat)


def kind_of(app: App, setup: Described, game: str = "") -> Kind[Any, Any]:
    """The kind of roll that has this setup. A game's main kind is tried first, to load no other."""
    names = (app.games[game] if game else app.game).kinds
    return next(kind for name in names if (kind := app.games.kind(name)).setup_type is type(setup))


def roller(app: App, entry: Entry) -> Character:
    """Whoever made a roll, or nobody if their sheet is not on this phone."""
    game = app.games.owner(entry.current.kind) or app.game
    return app.table.find(entry.subject, Character) or app.table.get(game.nobody)


def with_seat(app: App, seat: Seat) -> App:
    if not seat.id.startswith(_ANSWER):
        return app.put(seat)
    called = expect(Called, app.mode)
    return app._replace(mode=called._replace(answers={**called.answers, seat.id: seat}))


def changed(app: App, key: str, **changes: object) -> App:
    """The state with some fields of a form changed. A seat keeps them as edits."""
    form = find(app, key)
    if form.seat:
        own = {name: changes.pop(name) for name in list(changes) if name in form.seat.declared()}
        return with_seat(app, form.seat.but(**own).edited(**changes))
    if tracker := app.table.find(form.id, Tracker):
        return _changed_tracker(app, form, tracker, changes)
    setup = form.setup.but(**changes)
    if form.id == ASK:
        return app._replace(asks={**app.asks, app.game.key: setup})
    if form.id == FIX:
        return app._replace(mode=expect(Fixing, app.mode)._replace(setup=setup))
    link = expect(FromLink, app.mode)._replace(setup=setup, link=None)
    return started(app._replace(mode=link))


def _changed_tracker(app: App, form: Form, tracker: Tracker, changes: dict[str, object]) -> App:
    for name, value in changes.items():
        if name in form.kind.situation:
            running = expect(Running, app.mode)
            clean = getattr(form.setup.but(**{name: value}), name)
            app = app._replace(mode=running._replace(situation={**running.situation, name: clean}))
        else:
            app = app.put(tracker := tracker.with_field(name, value))
    return app


def started(app: App) -> App:
    """Save a link's task or countdown, which runs from when it is first changed or rolled."""
    if not isinstance(app.mode, FromLink):
        return app
    kind, setup = app.games.kind(app.mode.kind), app.mode.setup
    situation = {name: getattr(setup, name) for name in kind.situation}
    lasting = setup.but(**{name: setup.default(name) for name in situation})
    if tracker := kind.tracker_type and kind.tracker_type.started(new_id(), lasting, app.table):
        return app.put(tracker)._replace(mode=Running(tracker.id, situation=situation))
    return app


@field_command
def change(app: App, value: str, form: str, name: str) -> App:
    """Set one field of a form."""
    return changed(app, form, **{name: value})


@field_command
def write(app: App, value: str, key: str, name: str) -> App:
    """Set one field or count of a record."""
    record = app.table.find(key, Record) or app.sheet(key)
    return app.put(record.with_field(name, value))


@field_command
def switch(app: App, value: str, name: str) -> App:
    """Set one of this phone's switches."""
    return app.put(app.table.get(Settings()).but(**{name: value}))


@command
def again(app: App, form: str, entry: str) -> App:
    """Set the situation that a roll cleared once more."""
    return changed(app, form, **app.table.entry(entry).situation)


@remembered
def shown_roll(app: App) -> Entry | None:
    """The player's own roll that the screen shows. An undone one gives way to the one before."""
    mode = app.mode
    if isinstance(mode, Fixing):
        return app.table.log.get(mode.entry)
    standing = (app.table.log.get(key) for key in candidates(app))
    return next((entry for entry in standing if entry and not entry.undone), None)


def candidates(app: App) -> list[str]:
    """The ids of the rolls that the screen might show, from the newest back."""
    match app.mode:
        case FromLink(rolls=rolls) | Running(rolls=rolls):
            return list(rolls)
        case Fixing(entry=key):
            return [key]
        case Called(since=since):
            return [key for key in _last_rolls(app) if key > since]
        case Own():
            return [key for key in _last_rolls(app) if key]


def _last_rolls(app: App) -> list[str]:
    keys = [app.seat(app.character).last_roll]
    while (entry := app.table.log.get(keys[-1])) and entry.undone and entry.previous not in keys:
        keys.append(entry.previous)
    return keys
