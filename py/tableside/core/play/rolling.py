"""Roll, and the second thoughts that can follow any roll: Fix and Undo."""

from collections.abc import Iterable
from contextlib import suppress

from tableside.core.model.characters import Character
from tableside.core.model.log import ROLL, Entry
from tableside.core.model.screens import Roller
from tableside.core.model.state import Answering, App, Fixing, FromLink, Intent, Notice, Own
from tableside.core.model.table import GoneError
from tableside.core.play import forms, results, roll_steps, words
from tableside.core.play.actions import command
from tableside.core.play.dispatch import NO_PANEL, require_valid_fields
from tableside.core.play.kinds import Event, Fixable, Form, game_with
from tableside.rules.fields import InputError


@command
def roll(app: App, key: str) -> App:
    app = forms.started(require_valid_fields(app))
    form = forms.find(app, key)
    if form.seat and not app.can_roll(form.sheet.id):
        raise GoneError
    return _rolled(app, form)


def _rolled(app: App, form: Form) -> App:
    """Roll a form, show the result, and clear the situation that it was rolled in."""
    kind, setup, seat, mode = form.kind, form.setup, form.seat, app.mode
    app, intent = kind.prepared(app, form, Intent(form.sheet, setup, context=kind.context_type()))
    app, entry = roll_steps.begin(app, kind, intent)
    if seat and isinstance(mode, Answering):
        entry = entry.but(call=mode.call.dump(), situation=seat.situation(seat.SITUATION))
        return results.show(app._replace(mode=Own()), entry)
    if seat:
        return results.show(*results.without_situation(app, entry, seat, seat.SITUATION))
    situation = {name: each for name, each in setup.dump().items() if name in kind.situation}
    if isinstance(mode, FromLink):
        mode = mode._replace(setup=setup.but(**{name: setup.default(name) for name in situation}))
    return results.show(app._replace(mode=mode), entry.but(situation=situation))


@command
def start_fix(app: App, key: str) -> App:
    """Open a roll's form again, with whatever has been corrected on the sheet since."""
    entry = app.table.entry(key)
    roll_steps.require_open(app, entry)
    kind, intent = words.require_evaluation(app, entry).kind, forms.intent_of(app, entry)
    if not isinstance(kind, Fixable):
        raise GoneError
    thrown, on_sheet = intent.setup, kind.on_sheet(intent)
    # The sheet may have outgrown what can be rolled, and the roll then stays as it was.
    with suppress(InputError):
        names = on_sheet.keys() & entry.current.from_sheet
        intent = intent._replace(setup=thrown.updated({name: on_sheet[name] for name in names}))
    intent = kind.corrected(app, entry, thrown, intent)
    return app._replace(mode=Fixing(key, intent, app.base_mode), panel=NO_PANEL)


@command
def cancel_fix(app: App) -> App:
    return app._replace(mode=app.base_mode, panel=NO_PANEL)


@command
def fix(app: App) -> App:
    app = require_valid_fields(app)
    key, intent, _ = app.in_mode(Fixing)
    entry = app.table.entry(key)
    kind, thrown = words.require_evaluation(app, entry).kind, forms.intent_of(app, entry)
    intent = intent._replace(roller=thrown.roller)
    if intent != thrown and isinstance(kind, Fixable):
        app = kind.after_fix(roll_steps.fix(app, entry, kind, intent), thrown, intent)
    return cancel_fix.run(app)


@command
def undo(app: App, key: str) -> App:
    entry = app.table.entry(key)
    if entry.undone:
        raise InputError("That roll is already undone.")
    before = cancel_fix.run(app)
    app = roll_steps.undo(before, entry)
    for each in (*reversed(before.table.follow_ups(entry)), entry):
        if app.table.log[each.id].undone:
            app = results.hide(before, app, each)
    step = "" if entry.step_to_undo == ROLL else f"the {entry.step_to_undo} of "
    rest = app.notice.text if app.notice else ""
    return app.noting(f"Undone: {step}{words.heading(app.games, entry)}. {rest}".strip())


def announce(app: App, entry: Entry, remark: str = "", shown_to: Iterable[Character] = ()) -> App:
    """Make an event or a side roll the latest on the card of all whom it concerns.

    Where no card on screen tells of it, a notice does.
    """
    app = results.show_event(app, entry, shown_to)._replace(panel=NO_PANEL)
    shown = forms.shown_entry(app) if isinstance(app.screen, Roller) else None
    if shown and shown.id in (entry.id, entry.parent):
        return app.noting(remark) if remark else app
    headline, text = results.summary(app, entry, remark)
    return app._replace(notice=Notice(text, "Undo", undo(entry.id), headline))


@command
def show_last_roll(app: App) -> App:
    """Put the last roll back on the card, with its buttons."""
    return app.put(app.seat(app.character).but(last_event=""))


@command
def reopen(app: App, key: str) -> App:
    """Show a logged roll again with its buttons, in its roller's seat if they are in play."""
    entry = app.table.entry(key)
    kind, setup, *_ = words.require_evaluation(app, entry)
    if isinstance(setup, Event):
        raise GoneError
    app = app._replace(game=game_with(app, kind.name) or app.game, screen=Roller(), panel=NO_PANEL)
    if not app.can_roll(entry.subject):
        return app._replace(mode=FromLink(setup, kind.name, rolls=(key,), is_reopened=True))
    roller = forms.roller(app, entry)
    return (
        app.using(roller)
        .put(app.seat(roller).but(last_roll=key, last_event=""))
        ._replace(mode=Own())
    )
