"""The roll screen, which every kind of roll shares."""

from collections.abc import Iterable
from itertools import islice

from tableside.core.model import ledger
from tableside.core.model.log import Entry
from tableside.core.model.state import Answering, App, Control, Fixing, FromLink, Own
from tableside.core.play import forms, real_dice, roll_steps, rolling, routes, words
from tableside.core.play.actions import panel
from tableside.core.play.kinds import Fixable, Form
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, icon, icon_button, toggle
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, group, part, region
from tableside.ui.history import log_lines
from tableside.ui.pages import board
from tableside.ui.rolls import bar, dice, hit_points, results
from tableside.ui.rolls.kinds import KindOnScreen, main_kind, view_of
from tableside.ui.rolls.plain_dice import dice_panel

# With Fix and the dots, that fills the narrowest phone.
_MOST_ACTIONS = 4
_INPUTS = h.div("#inputs")
_SIDE = h.div("#side")
_WITH_AGAIN = h.section("#forecast.again", aria_label="Odds")
_DOCK = h.div("#dock")
_BOARD = part(h.a("#to-board.button", href="#board")[icon("board"), h.small["Board"]])
_FIXING = (
    part(h.button("#cancel-fix", data_do=rolling.cancel_fix())["Cancel"]),
    part(h.button("#apply-fix.primary", data_do=rolling.fix())["Apply fix"]),
)


def screen(app: App) -> Group:
    form, entry = forms.on_screen(app), forms.shown_entry(app)
    kind, main = view_of(form.kind), main_kind(app)
    # A seat's fields are always its game's, whatever contest its roll is part of.
    fields = (main if form.seat else kind).fields(app, form)
    has_cast = form.seat or kind is main or isinstance(app.mode, Fixing)
    forecast = kind.forecast(app, form)
    is_welcome = not (app.cast or entry) and isinstance(app.mode, Own)
    is_beside_board = app.device.is_wide and len(app.cast) > 1
    return frame.screen(
        app,
        bar.game_bar(app, is_welcome=is_welcome, is_beside_board=is_beside_board)
        if has_cast
        else frame.page_bar(form.setup.title, routes.leave()),
        bar.stat_row(app, form.sheet),
        bar.condition_row(app, form.sheet),
        results.welcome(kind.invitation, kind.icons) if is_welcome else _result(app, form, entry),
        _actions(app, entry, main.reminders(app, form.sheet)),
        dice.prompt_panel(app.dice_prompt) if app.dice_prompt else frame.open_panel(app),
        group(_INPUTS, *fields),
        _with_again(forecast, _again(app, form, entry)),
        _dock(app, form),
        _side(app),
        call=main.call_notice(app, app.mode.call) if isinstance(app.mode, Answering) else None,
    )


def _side(app: App) -> Group | None:
    """What stands beside the roller where there is room: the board, or else the latest rolls."""
    if not app.device.is_wide:
        return None
    return board.beside_roller(app) if len(app.cast) > 1 else group(_SIDE, log_lines.recent(app))


def _result(app: App, form: Form, entry: Entry | None) -> Group:
    if shown := entry or (app.mode.shared if isinstance(app.mode, FromLink) else None):
        return results.result(app.games, ledger.resolve(app.table, shown), app.correction)
    kind, has_pick = view_of(form.kind), form.seat and form.seat.has_pick
    is_set_up = has_pick or isinstance(app.mode, Answering | FromLink) or form.sheet.is_enemy
    invitation = "Roll when ready." if is_set_up and not kind.tracker_type else kind.invitation
    return results.empty(app.correction or invitation, kind.icons)


def _actions(app: App, entry: Entry | None, reminders: Iterable[Node]) -> Part:
    """The row under the result."""
    if isinstance(app.mode, Fixing):
        return _action_row()
    if entry is None:
        return _action_row(*_most_pressing(reminders))
    buttons: list[Node] = [_last_roll(app, entry)]
    fix = hit_points.fix_button(app, entry)
    found = words.evaluate(app.games, entry.current)
    if found and isinstance(found.kind, KindOnScreen):
        buttons += found.kind.buttons(app, entry, found.result)
        if isinstance(found.kind, Fixable) and not roll_steps.why_closed(app, entry):
            fix = button(rolling.start_fix(entry.id), "Fix", style="fit")
    # An Undo that gives up dice is one tap further away.
    if entry.is_event and not (app.panel or entry.follow_ups or roll_steps.why_no_undo(app, entry)):
        buttons.append(button(rolling.undo(entry.id), "Undo", style="fit"))
    more = icon_button(result_options(entry.id), "dots", "Share, undo, more")
    return _action_row(*_most_pressing((*buttons, *reminders)), *filter(None, (fix, more)))


def _last_roll(app: App, shown: Entry) -> Node:
    """The way back to a roll that a later event has taken the card from."""
    if (last := forms.shown_roll(app)) is None or last is shown:
        return None
    card = words.card(app.games, ledger.resolve(app.table, last))
    return button(rolling.show_last_roll(), "Last roll", card.headline)


def _most_pressing(buttons: Iterable[Node]) -> Iterable[Node]:
    """A reminder that has no room comes back once a button before it has been used."""
    return islice(filter(None, buttons), _MOST_ACTIONS)


@region
def _action_row(*buttons: Node) -> Element:
    return h.div("#actions.row")[buttons]


@panel
def result_options(app: App, key: str) -> Group:
    return frame.panel(
        "This result", frame.panel_body(log_lines.options(app, app.table.entry(key)))
    )


def _again(app: App, form: Form, entry: Entry | None) -> Part | None:
    """The button that brings back the situation that the last roll cleared."""
    entry = entry and app.table.log.get(entry.parent, entry)
    if (
        not entry
        or not entry.situation
        or entry.call is not None
        or not isinstance(app.mode, Own | FromLink)
    ):
        return None
    if entry.current.kind != form.kind.name or (form.seat and form.seat.situation(entry.situation)):
        return None
    if form.seat and entry.situation.keys() <= form.seat.model_fields().keys():
        # A pick that lasts for one roll is no modifier.
        return None
    return _again_button(forms.again(form.id, entry.id))


def _with_again(odds: Group, again: Part | None) -> Group:
    return group(_WITH_AGAIN, *odds.regions, again) if again else odds


@region
def _again_button(control: Control) -> Element:
    return h.button("#again", data_do=control)[icon("again"), h.small["Same mods"]]


def _dock(app: App, form: Form) -> Group:
    if isinstance(app.mode, Fixing):
        return group(_DOCK, *_FIXING)
    roll = real_dice.keep_waiting() if app.dice_prompt else rolling.roll(form.id)
    return group(
        _DOCK,
        _real_dice(on=app.table.settings.real_dice),
        _roll(roll),
        _dice(dice_panel(form.sheet.id)),
        _BOARD if len(app.cast) > 1 and not app.device.is_wide else None,
    )


@region
def _roll(control: Control) -> Element:
    return h.button("#roll.primary", data_do=control)["Roll"]


@region
def _real_dice(*, on: bool) -> Element:
    return h.div("#real-dice")[toggle(forms.set_setting("real_dice"), "Real dice", on)]


@region
def _dice(control: Control) -> Element:
    return h.button("#plain-dice", data_do=control, aria_label="Other dice")[
        icon("die"), h.small["Dice"]
    ]
