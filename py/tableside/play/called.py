"""Answering the GM's call: their situation, on the player's own form."""

from collections.abc import Mapping

from tableside.play.dispatch import command
from tableside.play.state import App, Notice
from tableside.rules.colonist import Check
from tableside.rules.woin import Pool
from tableside.table import calls
from tableside.table.adventurers import without_dice
from tableside.table.following import returned
from tableside.table.links import TABLE_RULES


def opened(app: App, keys: Mapping[str, str]) -> App:
    call, problem = calls.read(keys)
    game = "check" if isinstance(call, Check) else "pool"
    app = app._replace(screen=game, game=game, blank=True)
    if problem:
        return app._replace(linked=call, alert=problem)
    words = f"The GM calls for {calls.in_words(call)}." + " Pick what to roll." * (not call.tested)
    if isinstance(call, Pool):
        return _pool(app, call, words)
    colonist = app.table.colonist
    panel = "missing" if colonist.missing(call) else ""
    return app.owning(colonist.filled(call))._replace(panel=panel, notice=Notice(words))


def _pool(app: App, call: Pool, words: str) -> App:
    desk, sheet = app.table.desk, app.table.adventurer
    pool = desk.pool
    if call.tested or desk.borrowed or (desk.named and pool.attack != call.attack):
        # The check on the form was for something else.
        app = app._replace(table=returned(app.table))
        pool = calls.over(pool if call.tested else without_dice(pool), call)
        pool = sheet.equipped(sheet.filled(pool))
    else:
        pool = calls.over(pool, call)
    if sheet.name and call.trained and not sheet.training(call.trained):
        words += f" {sheet.name} has no skill of that name: pick one if it fits."
    notice = Notice(words)
    if app.table.by_our_rules(pool) != pool:
        notice = Notice(f"{words} Its table rules differ from yours.", "Keep them", "called.adopt")
    panel = "missing" if sheet.missing(call) else ""
    return app.owning(pool)._replace(panel=panel, notice=notice)


@command
def adopt(app: App) -> App:
    """Make the call's table rules this phone's own."""
    settings, pool = app.table.settings, app.form_as(Pool)
    adopted = settings.but(**{name: getattr(pool, name) for name in TABLE_RULES})
    return app.put(adopted).undoable("These are now your table’s rules.", settings)
