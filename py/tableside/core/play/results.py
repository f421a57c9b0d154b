"""Putting a new roll on screen, and taking an undone one off it."""

from collections.abc import Collection, Iterable

from tableside.core.model import ledger
from tableside.core.model.characters import DEAD, Character
from tableside.core.model.log import Entry
from tableside.core.model.records import new_id, without
from tableside.core.model.screens import Roller
from tableside.core.model.seats import Seat
from tableside.core.model.state import Answering, App, FromLink, Own
from tableside.core.play import forms, words
from tableside.core.play.dispatch import NO_PANEL
from tableside.core.play.kinds import EventKind, kind_named

# How many of a link's rolls Undo can step back through.
_REMEMBERED = 5


def without_situation(
    app: App, entry: Entry, seat: Seat, names: Collection[str]
) -> tuple[App, Entry]:
    """Move some choices from a seat to the roll that has used them."""
    if not (used := seat.situation(names)):
        return app, entry
    return forms.with_seat(app, seat.without_situation(used)), entry.but(situation=used)


def show(app: App, entry: Entry) -> App:
    """Make a new roll the result on screen, and its roller's last."""
    mode = app.mode
    if isinstance(mode, FromLink):
        rolls = (entry.id, *mode.rolls[: _REMEMBERED - 1])
        mode = mode._replace(rolls=rolls, shared=None, link=None)
    if isinstance(mode, Own | Answering) or entry.current.kind == app.game.key:
        seat = _stored_seat(app, entry)
        entry = entry.but(previous=seat.last_roll)
        app = app.put(seat.but(last_roll=entry.id, last_event=""))
    return app._replace(table=app.table.logged(entry), mode=mode, panel=NO_PANEL)


def show_event(app: App, entry: Entry, others: Iterable[Character] = ()) -> App:
    """Make an entry the latest event of its subject, of all whom it visibly changes, and of others.

    What the whole table does is also the latest event of whoever is in use.
    """
    changed = (each.record for each in entry.changes if str(each) or each.name == DEAD)
    keys = {entry.subject, *changed, *(each.id for each in others)}
    sheets = [each for each in app.cast if each.id in keys and not each.guest]
    if app.character.id in keys or (entry.subject == app.nobody.id and app.screen == Roller()):
        sheets.append(app.character)
    seats = (app.seat(each) for each in sheets)
    return app.put(*(_with_event(each, entry) for each in seats))


def _with_event(seat: Seat, entry: Entry) -> Seat:
    """A follow-up is told on its parent's card, which keeps that one's buttons in place."""
    if entry.parent and entry.parent in (seat.last_roll, seat.last_event):
        return seat.but(last_event=seat.last_event if seat.last_event == entry.parent else "")
    return seat.but(last_event=entry.id)


def _stored_seat(app: App, entry: Entry) -> Seat:
    """The roller's seat with any choice that this roll has ended, which its Undo brings back."""
    roller = forms.roller(app, entry)
    return app.table.find(Seat.id_for(roller.id), Seat) or app.seat(roller)


def hide(before: App, app: App, entry: Entry) -> App:
    """Take an undone roll off its seat. If it was on screen, its form is as before the throw."""
    shown = forms.shown_roll(before) if isinstance(before.screen, Roller) else None
    if (seat := _stored_seat(app, entry)).last_roll == entry.id:
        app = app.put(seat.but(last_roll=entry.previous))
    if not shown or shown.id != entry.id:
        return app
    if entry.call is not None and isinstance(app.mode, Own):
        call = kind_named(app.games, app.game.key).setup_type(**entry.call)
        app = app._replace(mode=Answering(call, since=new_id()))
    form = forms.on_screen(app)
    if form.seat:
        names, typed = form.seat.SITUATION, form.seat.situation(form.seat.SITUATION)
    elif entry.current.kind == form.kind.name:
        names, typed = form.kind.situation, form.setup.dump()
    else:
        return app
    given_back = {name: each for name, each in entry.situation.items() if name in names}
    given_back = without(given_back, *typed)
    return forms.changed(app, form.id, **given_back) if given_back else app


def summary(app: App, entry: Entry, remark: str = "") -> tuple[str, str]:
    """An entry's headline, and the sentences that a notice says after it."""
    resolved = ledger.resolve(app.table, entry)
    card, consequences = words.card(app.games, resolved), words.consequences(app.games, resolved)
    heading = card.heading or words.heading(app.games, entry)
    found = words.evaluate(app.games, entry.current)
    is_ending = found and isinstance(found.kind, EventKind) and found.kind.is_ordered
    if is_ending or words.title(app.games, entry.current).lower() in card.headline.lower():
        # The headline has said what this is.
        heading = card.heading or entry.who
    # Without consequences, such as for initiative, the working is what there is to say.
    details = consequences or (card.working,)
    return card.headline, words.sentences(heading, *details, *card.flags, *card.remarks, remark)
