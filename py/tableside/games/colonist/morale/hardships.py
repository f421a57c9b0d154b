"""Stress that comes to several colonists at once, as from a bad night or a death."""

from collections.abc import Iterable, Iterator, Sequence

from tableside.core.model.characters import DEAD, HP
from tableside.core.model.facts import Move, Verb
from tableside.core.model.log import Message
from tableside.core.model.state import App
from tableside.core.model.table import GoneError
from tableside.core.play import keypad
from tableside.core.play.actions import command, field_command, panel
from tableside.games.colonist.characters.conditions import BLEEDING
from tableside.games.colonist.characters.counts import (
    MOURNED,
    ROUND,
    ROUND_ELSEWHERE,
    SPREE,
    STRESS,
    WITNESSED,
)
from tableside.games.colonist.characters.sheet import Colonist, colonists, everyone
from tableside.games.colonist.events import EVENT, together
from tableside.rules.colonist.panic import COLONISTS_DEATH, HARDSHIPS, INSULTING_SPREE, Hardship
from tableside.rules.fields import InputError
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import action_list, button, pairs, toggle
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group

# A correction to any of these could take a death away.
_CAUSES_OF_DEATH = (DEAD, HP, BLEEDING, ROUND, ROUND_ELSEWHERE)


def _suffered(
    app: App, hardship: Hardship, group: Sequence[Colonist], label: str, more: Iterable[Move] = ()
) -> App:
    count = WITNESSED if hardship.witnessed else STRESS
    moves = [*(Move(each.id, count, hardship.stress) for each in group), *more]
    messages = together(_message(each, hardship) for each in group if each.guest)
    return EVENT.record(app, label, f"+{hardship.stress} Stress", moves, messages=messages)


def _message(guest: Colonist, hardship: Hardship) -> Message:
    doubt = ["unless Downed"] if hardship.witnessed and guest.is_down else []
    return Message(guest.title, hardship.stress, "Stress", (hardship.name.lower(), *doubt))


def _included(app: App) -> list[Colonist]:
    """Those whose switch is on in the panel."""
    return [each for each in colonists(app.table) if app.keypad_input.options.get(each.id) != "0"]


@panel
def for_several(app: App) -> Group:
    included = _included(app)
    switches = (
        toggle(keypad.choose(it.id), it.title, it in included, _stress_note(it))
        for it in colonists(app.table)
    )
    hardships = (
        button(suffer(str(at)), each.name, f"+{each.stress} Stress")
        for at, each in enumerate(HARDSHIPS)
    )
    return frame.panel("Stress for several", frame.panel_body(pairs(*switches), pairs(*hardships)))


def _stress_note(sheet: Colonist) -> str:
    return "on another phone" if sheet.guest else f"Stress {sheet.stress}"


@command
def suffer(app: App, number: str) -> App:
    """The panel stays open, so that a second hardship is one tap and spares the same colonists."""
    if not (group := _included(app)):
        raise InputError("Pick at least one colonist to take the Stress.")
    hardship, dead = HARDSHIPS[int(number)], _unmourned(app)
    if hardship is COLONISTS_DEATH and dead:
        return _mourned(app, dead, group)._replace(panel=app.panel)
    return _suffered(app, hardship, group, hardship.name)._replace(panel=app.panel)


def field(sheet: Colonist) -> Node:
    """For a hardship that the GM has called out."""
    options = tuple((at, f"{it.name}: +{it.stress}") for at, it in enumerate(HARDSHIPS))
    return action_list(suffer_alone(sheet.id), "Hardship", options)


@field_command
def suffer_alone(app: App, value: str, who: str) -> App:
    if not value:
        return app
    hardship, sheet = HARDSHIPS[int(value)], app.sheet_as(Colonist, who)
    if hardship.witnessed and sheet.state:
        raise InputError(f"{sheet.title} is {sheet.state_label}, and witnesses nothing.")
    return _suffered(app, hardship, [sheet], hardship.name)


def offers(app: App) -> Iterator[Node]:
    """The Stress that a death or an Extreme Break still owes the others."""
    if (dead := _unmourned(app)) and _witnesses(app, dead):
        stress = f"+{COLONISTS_DEATH.stress} Stress"
        yield button(mourn(dead.id), stress, f"{dead.title} died", style="alarm")
    for each in colonists(app.table):
        if each.value(SPREE) and _witnesses(app, each):
            stress = f"+{INSULTING_SPREE.stress} Stress"
            yield button(insult(each.id), stress, f"{each.title}’s allies", style="alarm")


def _unmourned(app: App) -> Colonist | None:
    return next((each for each in everyone(app.table) if each.is_unmourned), None)


def _witnesses(app: App, of: Colonist) -> list[Colonist]:
    """The other colonists. The Downed are among them, since a correction may yet wake them."""
    return [each for each in colonists(app.table) if each.id != of.id]


@command
def mourn(app: App, who: str) -> App:
    dead = app.table.require(who, Colonist)
    if not dead.is_unmourned:
        raise GoneError
    return _mourned(app, dead, _witnesses(app, dead))


def _mourned(app: App, dead: Colonist, group: Sequence[Colonist]) -> App:
    closing = (Move(dead.id, name, 0, Verb.CLOSED) for name in _CAUSES_OF_DEATH)
    moves = Move(dead.id, MOURNED, 1), *closing
    return _suffered(app, COLONISTS_DEATH, group, f"The death of {dead.title}", moves)


@command
def insult(app: App, who: str) -> App:
    sheet = app.table.require(who, Colonist)
    if not sheet.value(SPREE):
        raise GoneError
    moves = Move(who, SPREE, -1), Move(who, SPREE, 0, Verb.CLOSED)
    label = f"{sheet.title}’s insulting spree"
    return _suffered(app, INSULTING_SPREE, _witnesses(app, sheet), label, moves)
