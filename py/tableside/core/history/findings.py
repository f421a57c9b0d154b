"""What the log's screen asks of the whole log, and how far the answer has come."""

from typing import Any

from tableside.core.history.fairness import Luck
from tableside.core.history.queries import Day, LogQuery, Old, Search, answered
from tableside.core.model.state import App, Findings, Log
from tableside.core.model.table import expect


def survey(app: App) -> LogQuery[Any] | None:
    """A fresh survey for the screen. The plain list of rolls needs none."""
    log = expect(Log, app.screen)
    match log.view:
        case "luck":
            return Luck(app, log)
        case "summary":
            return Day(app, log)
        case "remove":
            return Old(app, log) if log.day else None
    return Search(app, log) if log.query or log.who else None


def so_far(app: App) -> Findings | None:
    """The screen's findings. Until storage has given any, they cover the rolls in memory."""
    log = expect(Log, app.screen)
    if log.findings or not (asked := survey(app)):
        return log.findings
    return Findings(log.question, answered(asked, app.table.entries))


def reported(app: App, findings: Findings) -> App:
    """The state with new findings, unless the player has moved on."""
    log = app.screen
    if isinstance(log, Log) and log.question == findings.question:
        return app._replace(screen=log._replace(findings=findings))
    return app
