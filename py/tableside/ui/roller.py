"""The roll screen, which every kind of roll shares."""

from collections.abc import Iterable
from typing import Any

import htpy as h
from htpy import Element, Node

from tableside.core import actions, forms, journal, ledger, pad, rolls, routes, words
from tableside.core.actions import panel
from tableside.core.kinds import Fixable, Form
from tableside.core.log import Entry
from tableside.core.state import App, Called, Control, Fixing, FromLink, Own
from tableside.rules.fields import InputError
from tableside.ui import bar, dice, frame, log_lines, results
from tableside.ui.controls import button, icon, icon_button, toggle
from tableside.ui.kinds import KindOnScreen, main_kind, view_of
from tableside.ui.regions import Group, Part, Region, group, part, region
from tableside.ui.stencils import stencil

_INPUTS = h.div("#inputs")
_DOCK = h.div("#dock")
_FIXING = (
    part(h.button("#cancel-fix", data_do=rolls.cancel_fix())["Cancel"]),
    part(h.button("#apply-fix.primary", data_do=rolls.fix())["Apply fix"]),
)


def screen(app: App) -> Group:
    form, entry = forms.on_screen(app), forms.shown_roll(app)
    kind, main = view_of(form.kind), main_kind(app)
    # A seat's fields are always its game's, whatever contest its roll is part of.
    fields = (main if form.seat else kind).fields(app, form)
    has_cast = form.seat or kind is main or isinstance(app.mode, Fixing)
    forecast = kind.forecast(app, form)
    return frame.screen(
        app,
        bar.game_bar(app) if has_cast else frame.page_bar(form.setup.title, routes.leave()),
        _result(app, entry, kind),
        _actions(app, entry, main.reminders(app, form.sheet)),
        group(_INPUTS, open_panel(app), *fields),
        forecast._replace(regions=(*forecast.regions, *_again(app, form, entry))),
        _dock(app, form),
        log_lines.recent(app),
        call=main.call_notice(app, app.mode.call) if isinstance(app.mode, Called) else None,
    )


def open_panel(app: App) -> Group | None:
    """The pad for real dice, or else the panel that is open, unless what it showed is gone."""
    if app.pad:
        return dice.pad_panel(app.pad)
    if not app.panel:
        return None
    view, arguments = actions.find(app.panel)
    try:
        drawn: Group = view.run(app, *arguments)
    except InputError:
        return None
    return drawn


def _result(app: App, entry: Entry | None, kind: KindOnScreen[Any, Any]) -> Part:
    if shown := entry or (app.mode.shared if isinstance(app.mode, FromLink) else None):
        return results.result(app.games, ledger.account(app.table, shown))
    is_link = isinstance(app.mode, FromLink) and not (app.alert or app.mode.is_reopened)
    invitation = "Set up from a link. Roll when ready." if is_link else kind.invitation
    if isinstance(app.mode, Called):
        invitation = "Roll when ready."
    return results.empty(invitation, kind.emblem)


def _actions(app: App, entry: Entry | None, reminders: Iterable[Node]) -> Part:
    """The row under the result."""
    if isinstance(app.mode, Fixing):
        return _action_row()
    if entry is None:
        return _action_row(*filter(None, reminders))
    own: Iterable[Node] = ()
    fix = None
    if (found := words.rolled(app.games, entry.current)) and not journal.why_closed(app, entry):
        own = view_of(found.kind).buttons(app, entry, found.result)
        fix = isinstance(found.kind, Fixable) and button(
            rolls.start_fix(entry.id), "Fix", style="square quiet"
        )
    more = icon_button(result_options(entry.id), "dots", "Share, undo, more")
    return _action_row(*filter(None, (*own, *reminders, fix, more)))


@region
@stencil
def _action_row(*buttons: Node) -> Element:
    return h.div("#actions.row")[buttons]


@panel
def result_options(app: App, key: str) -> Group:
    return frame.panel(
        "This result", frame.panel_body(log_lines.options(app, app.table.entry(key)))
    )


@panel
def plain_dice(_: App, who: str) -> Group:
    from tableside.ui.plain_dice import dice_panel

    return dice_panel(who)


def _again(app: App, form: Form, entry: Entry | None) -> list[Region]:
    """The button that brings back the situation that the last roll cleared."""
    entry = entry and app.table.log.get(entry.parent, entry)
    if (
        not entry
        or not entry.situation
        or entry.call is not None
        or not isinstance(app.mode, Own | FromLink)
    ):
        return []
    if entry.current.kind != form.kind.name or (form.seat and form.seat.situation(entry.situation)):
        return []
    return [_again_button(forms.again(form.id, entry.id))]


@region
@stencil
def _again_button(control: Control) -> Element:
    return h.button("#again", data_do=control)[icon("again"), h.small["Same mods"]]


def _dock(app: App, form: Form) -> Group:
    if isinstance(app.mode, Fixing):
        return group(_DOCK, *_FIXING)
    roll = pad.keep_waiting() if app.pad else rolls.roll(form.id)
    return group(
        _DOCK,
        _real_dice(on=app.table.settings.real_dice),
        _roll(roll),
        _dice(plain_dice(form.sheet.id)),
    )


@region
@stencil
def _roll(control: Control) -> Element:
    return h.button("#roll.primary", data_do=control)["Roll"]


@region
def _real_dice(*, on: bool) -> Element:
    return h.div("#real-dice")[toggle(forms.switch("real_dice"), "Real dice", on)]


@region
@stencil
def _dice(control: Control) -> Element:
    return h.button("#plain-dice", data_do=control)[icon("die"), h.small["Other dice"]]
