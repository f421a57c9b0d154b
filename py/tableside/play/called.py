"""Answering the GM's call: their situation, on the player's own form."""

from collections.abc import Mapping

from tableside.play.dispatch import command
from tableside.play.state import App, Notice
from tableside.rules.colonist import Check
from tableside.rules.woin import Pool
from tableside.table import calls, lending
from tableside.table.links import TABLE_RULES
from tableside.table.table import Table

_PICK = " Pick what to roll."


def opened(app: App, keys: Mapping[str, str]) -> App:
    call, problem = calls.read(keys)
    game = "check" if isinstance(call, Check) else "pool"
    app = app._replace(screen=game, game=game, blank=True)
    if problem:
        return app._replace(linked=call, alert=problem)
    words = f"The GM calls for {calls.in_words(call)}."
    if isinstance(call, Pool):
        return _pool(app, call, words)
    colonist, words = app.table.colonist, words + _PICK * (not call.tested)
    panel = "missing" if colonist.missing(call) else ""
    return app.owning(colonist.filled(call))._replace(panel=panel, notice=Notice(words))


def _on_desk(table: Table, call: Pool) -> Table:
    desk = table.desk
    if call.tested:
        return lending.lend(table, table.adventurer.answering(call))
    # The player chooses. Their own pool stays, and so does a named check of the right kind.
    if lending.is_lent(table) and not (desk.named and desk.pool.attack == call.attack):
        table = lending.returned(table.on_desk(called=False), dice=True)
    return table.on_desk(
        pool=calls.over(table.desk.pool, call), lent=calls.over(table.desk.lent, call)
    )


def _pool(app: App, call: Pool, words: str) -> App:
    table = _on_desk(app.table, call).on_desk(called=True)
    sheet, pool = table.adventurer, table.desk.pool
    words += _PICK * (not pool.uses or not call.tested)
    if sheet.name and call.trained and not sheet.training(call.trained):
        words += f" {sheet.name} has no skill of that name: pick one if it fits."
    notice = Notice(words)
    if app.table.by_our_rules(pool) != pool:
        notice = Notice(f"{words} Its table rules differ from yours.", "Keep them", "called.adopt")
    panel = "missing" if sheet.missing(call) else ""
    return app._replace(table=table, panel=panel, notice=notice)


@command
def adopt(app: App) -> App:
    """Make the call's table rules this phone's own."""
    settings, pool = app.table.settings, app.form_as(Pool)
    adopted = settings.but(**{name: getattr(pool, name) for name in TABLE_RULES})
    return app.put(adopted).undoable("These are now your table’s rules.", settings)
