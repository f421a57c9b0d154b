"""Which part of the log a tab holds in memory: the newest rolls, and any that its screen needs."""

from tableside.core.model import ledger
from tableside.core.model.screens import Log
from tableside.core.model.state import App
from tableside.core.model.table import RECENT_ROLLS
from tableside.core.play import forms


def wanted_rolls(app: App) -> set[str]:
    """The ids of the rolls that the screen needs, which may be older than the recent ones."""
    keys = {*forms.showable_rolls(app), app.seat(app.character).last_event} - {""}
    if isinstance(log := app.screen, Log) and not log.view:
        keys.update(filter(None, (log.opened, *(log.findings.answer if log.findings else ()))))
    unvisited = list(keys)
    while unvisited:
        if entry := app.table.log.get(unvisited.pop()):
            closer = ledger.closer_of(app.table, entry)
            related = {*entry.follow_ups, entry.parent, closer} - keys - {""}
            keys |= related
            unvisited += related
    return keys


def wanted_length(app: App) -> int:
    """How many of the newest rolls the screen lists."""
    log = app.screen
    return log.length if isinstance(log, Log) and not log.keys else RECENT_ROLLS


def trimmed(app: App) -> App:
    """Forget the older rolls that the screen does not need. Storage still has them."""
    length = wanted_length(app)
    if len(app.table.log) <= length:
        return app
    keep = {*sorted(app.table.log, reverse=True)[:length], *wanted_rolls(app)}
    log = {key: entry for key, entry in app.table.log.items() if key in keep}
    return app._replace(table=app.table._replace(log=log))
