import re

from tableside.core.history import findings
from tableside.core.text import days
from tableside.storage import saved


def surveyed(player):
    return player.survey()


def passes_the_sieve(player, entry):
    """Whether a search would parse this roll."""
    log_pass, text = findings.query(player.app).passes[0], saved.dumps(entry)
    return all(re.search(clue, text, re.IGNORECASE) for clue in log_pass.patterns)


def lines(player):
    return [each.text for each in player.screen.by_id("log") if each.tag == "li"]


def dated(player, *moments):
    """Move the rolls, oldest first, each to a day and so many milliseconds into it."""
    pairs = zip(reversed(player.table.entries), moments, strict=True)
    entries = [entry.but(at=days.start(day) + ms) for entry, (day, ms) in pairs]
    player.app = player.app._replace(table=player.table.logged(*entries))
    return player
