"""Carries a backup from one judged phone to another, and checks what the import has done."""

from tableside.core.model.casts import Cast
from tableside.core.model.seats import Seat
from tableside.core.model.table import Selection
from tests.support.judge import history, meaning, saved

_NO_EDITS = frozenset()


def import_with_default_choices(home, away):
    player = home.player
    before, theirs = player.whole_table, away.player.table
    home.visit(player.open, "#import")
    player.hand_in(away.player.backup(), "Open what I pasted").accept_import()
    after = player.whole_table
    _check_nothing_is_lost(home, away, before, after)
    for key, edits in away.edits.items():
        if after.find(key, object) == theirs.find(key, object):
            home.edits[key] = home.edits.get(key, _NO_EDITS) | edits
    home.overridden |= away.overridden
    home.recognise()
    home.check_counts()


def _check_nothing_is_lost(home, away, before, after):
    for key, ours in saved(before).items():
        if isinstance(ours, Seat | Cast | Selection):
            continue
        is_kept = meaning(after.find(key, object)) == meaning(ours)
        if home.edits.get(key, _NO_EDITS) - away.edits.get(key, _NO_EDITS):
            assert is_kept, f"an import lost a change to {key}"
            home.tested["import kept"] += 1
        home.tested["import updated"] += not is_kept
    for key, entry in before.log.items():
        assert history(entry) <= history(after.log[key]), "an import lost a change to a roll"
