"""A day's summary, on screen and as text for a chat."""

from tableside.core.history import findings
from tableside.core.history.queries import Subtotal, added_up
from tableside.core.model.screens import Log
from tableside.core.model.state import App
from tableside.core.play import browser_actions
from tableside.core.play.actions import browser_action
from tableside.core.text import days
from tableside.rules.words import counted
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, pairs
from tableside.ui.drawing.regions import Group
from tableside.ui.history import log_parts

_NOTHING = "No rolls stand on this day."


def screen(app: App) -> Group:
    log, found = app.on_screen(Log), findings.so_far(app)
    lines = _lines(found.answer)
    if not log.is_answered:
        ending = log_parts.progress("Adding up", found)
    elif lines:
        ending = pairs(button(share(), "Share", style="primary"), button(copy(), "Copy as text"))
    else:
        ending = hint(_NOTHING)
    summary = frame.section(
        "summary",
        days.in_words(log.day),
        h.dl[[[h.dt[h.bdi[name]], h.dd[sums]] for name, sums in lines]],
        log_parts.gap(found),
        ending,
    )
    return frame.page(app, "Summary", summary, back=log_parts.address(log))


def _lines(subtotals: tuple[Subtotal, ...]) -> list[tuple[str, str]]:
    if len(subtotals) > 1:
        tally = added_up(each.tally for each in subtotals)
        subtotals += (Subtotal("In all", sum(each.rolls for each in subtotals), tally),)
    return [(each.name or log_parts.NO_NAME, _sums(each)) for each in subtotals]


def _sums(subtotal: Subtotal) -> str:
    sums = ((what, amount) for what, amount in sorted(subtotal.tally.items()) if amount)
    amounts = (f"{what} {str(amount).replace('-', '−')}" for what, amount in sums)
    rolls = [counted(subtotal.rolls, "roll")] if subtotal.rolls else []
    return ", ".join((*rolls, *amounts))


def _text(app: App) -> str:
    log = app.on_screen(Log)
    lines = (f"{name}: {sums}" for name, sums in _lines(findings.so_far(app).answer))
    return "\n".join((days.in_words(log.day), *lines))


@browser_action
def share(app: App) -> browser_actions.Request:
    return browser_actions.ShareText(_text(app))


@browser_action
def copy(app: App) -> browser_actions.Request:
    return browser_actions.Copy(_text(app))
