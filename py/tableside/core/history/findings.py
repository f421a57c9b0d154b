"""What the log's screen asks of the whole log, and how far the answer has come."""

from typing import Any

from tableside.core.history.fairness import Luck
from tableside.core.history.queries import Day, LogQuery, Old, Search, answered
from tableside.core.model.ledger import resolve
from tableside.core.model.screens import Findings, Log
from tableside.core.model.state import App
from tableside.core.play import words


def query(app: App) -> LogQuery[Any] | None:
    """A fresh query for the screen. The plain list needs none unless it hides some turns."""
    log = app.on_screen(Log)
    match log.view:
        case "luck":
            return Luck(app, log)
        case "summary":
            return Day(app, log)
        case "remove":
            return Old(app, log) if log.day else None
    newest = (resolve(app.table, each) for each in app.table.entries[: log.length])
    is_filtered = log.query or log.who or not all(words.is_listed(app.games, it) for it in newest)
    return Search(app, log) if is_filtered else None


def so_far(app: App) -> Findings:
    """The screen's findings. Until storage has given any, they cover the rolls in memory."""
    log = app.on_screen(Log)
    if log.findings:
        return log.findings
    if asked := query(app):
        return Findings(log.question, answered(asked, app.table.entries))
    return Findings(log.question, tuple(each.id for each in app.table.entries[: log.length]), 1)


def reported(app: App, findings: Findings) -> App:
    """The state with new findings, unless the player has moved on."""
    log = app.screen
    if isinstance(log, Log) and log.question == findings.question:
        return app._replace(screen=log._replace(findings=findings))
    return app
