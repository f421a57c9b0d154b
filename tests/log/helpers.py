import re

from tableside.core import days, findings
from tableside.core.state import Findings
from tableside.core.surveys import answered
from tableside.storage import saved
from tableside.storage.word_lists import WHOLE_LOG, Span, first_run, to_read


def surveyed(player):
    """Answer the screen's question from the rolls in memory, as the browser does from storage."""
    app = player.app
    answer = answered(findings.survey(app), app.table.entries)
    player.app = findings.reported(app, Findings(app.screen.question, answer, share=1))
    return player


def passes_the_sieve(player, entry):
    """Whether a search would read this roll's run, and then parse the roll."""
    sweep, text = findings.survey(player.app).sweeps[0], saved.dumps(entry)
    run = first_run(Span(WHOLE_LOG.start, "1" * 20), {entry.id: text})
    is_read = any(span and span.has_any([entry.id]) for _, span in to_read([run], sweep.hints))
    return is_read and all(re.search(clue, text, re.IGNORECASE) for clue in sweep.clues)


def lines(player):
    return [each.text for each in player.screen.by_id("log") if each.tag == "li"]


def dated(player, *moments):
    """Move the rolls, oldest first, each to a day and so many milliseconds into it."""
    pairs = zip(reversed(player.table.entries), moments, strict=True)
    entries = [entry.but(at=days.start(day) + ms) for entry, (day, ms) in pairs]
    player.app = player.app._replace(table=player.table.logged(*entries))
    return player
