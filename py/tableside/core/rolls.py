"""Roll, and the second thoughts that can follow any roll: Fix and Undo."""

from tableside.core import forms, journal, words
from tableside.core.actions import command
from tableside.core.dispatch import NO_PANEL, as_typed
from tableside.core.forms import Form
from tableside.core.log import FIX, ROLL, Entry
from tableside.core.state import App, Called, Fixing, FromLink, Notice, Own, Roller, Running, expect
from tableside.core.table import GoneError
from tableside.rules.fields import InputError


@command
def roll(app: App, key: str) -> App:
    app = forms.started(as_typed(app))
    form = forms.find(app, key)
    if form.seat and not app.is_seated(form.sheet.id):
        raise GoneError
    return _rolled(app, form)


def _rolled(app: App, form: Form) -> App:
    """Roll a form, show the result, and clear the situation that it was rolled in."""
    kind, setup, mode = form.kind, form.setup, app.mode
    targets, costs = kind.targets(app, form), kind.costs(app, form)
    app, entry = journal.begin(app, kind, setup, form.sheet, targets=targets, costs=costs)
    if form.seat and isinstance(mode, Called):
        return journal.show(app._replace(mode=Own()), entry)
    if form.seat:
        return journal.show(*journal.without_situation(app, entry, form.seat, *form.seat.SITUATION))
    situation = {name: each for name, each in setup.written().items() if name in kind.situation}
    if isinstance(mode, FromLink):
        mode = mode._replace(setup=setup.but(**{name: setup.default(name) for name in situation}))
    elif isinstance(mode, Running):
        mode = mode._replace(situation={})
    return journal.show(app._replace(mode=mode), entry.but(situation=situation))


@command
def start_fix(app: App, key: str) -> App:
    entry = app.table.entry(key)
    setup = words.require_resolved(app, entry).setup
    return app._replace(mode=Fixing(key, setup, entry.targets, app.base_mode), panel=NO_PANEL)


@command
def cancel_fix(app: App) -> App:
    return app._replace(mode=app.base_mode, panel=NO_PANEL)


@command
def fix(app: App) -> App:
    app = as_typed(app)
    key, setup, targets, _ = expect(Fixing, app.mode)
    entry = app.table.entry(key)
    kind, before, _, _ = words.require_resolved(app, entry)
    if setup != before or targets != entry.targets:
        steps = filter(None, (words.resolved(app.games, each) for each in entry.standing))
        fixed = kind.fix([each.result for each in steps], setup, app.hand.source)
        app = journal.amend(app, entry, FIX, setup, fixed, targets=targets)
    return cancel_fix.run(app)


@command
def undo(app: App, key: str) -> App:
    entry = app.table.entry(key)
    if entry.undone:
        raise InputError("That roll is already undone.")
    step = "" if entry.current.step == ROLL else f"the {entry.current.step} of "
    app = journal.undo(cancel_fix.run(app), entry)
    return app.noting(f"Undone: {step}{words.heading(app.games, entry)}.")


def announce(app: App, entry: Entry, remark: str = "") -> App:
    """Show a side roll as a notice, so that the result on screen keeps its buttons."""
    card = words.card(app.games, entry.current)
    headline = card.verdict if card.total is None else f"{card.total} {card.verdict}"
    parts = (card.working, *words.changes(entry), remark)
    details = " · ".join(filter(None, parts))
    working = ": ".join(filter(None, (words.heading(app.games, entry), details)))
    text = " ".join((*card.remarks, working))
    return app._replace(notice=Notice(text, "Undo", undo(entry.id), headline), panel=NO_PANEL)


@command
def reopen(app: App, key: str) -> App:
    """Show a logged roll again with its buttons, in its roller's seat if they are in play."""
    entry = app.table.entry(key)
    kind, setup, _, _ = words.require_resolved(app, entry)
    app = app._replace(game=app.games.owner(kind.name) or app.game, screen=Roller(), panel=NO_PANEL)
    if not app.is_seated(entry.subject):
        return app._replace(mode=FromLink(setup, kind.name, rolls=(key,), is_reopened=True))
    roller = forms.roller(app, entry)
    return app.using(roller).put(app.seat(roller).but(last_roll=key))._replace(mode=Own())
