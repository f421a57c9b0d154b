"""Carries a backup from one judged phone to another, and checks what the import has done."""

from tableside.core.characters import Cast, Seat
from tableside.core.table import Desk
from tests.support.judge import meaning, saved


def _history(entry):
    """The steps that a roll has had, and those of them that were undone."""
    steps = {each.id for each in entry.readings}
    return steps | {f"undo {each.id}" for each in entry.readings if each.undone}


def import_with_default_choices(home, away):
    player = home.player
    before, theirs = player.whole_table, away.player.whole_table
    home.visit(player.open, "#import")
    player.hand_in(away.player.backup(), "Open what I pasted").accept_import()
    after = player.whole_table
    _check_nothing_is_lost(home, away, before, after)
    _carry_over(home, away, before, theirs, after)
    home.look()
    home.check_counts()


def _check_nothing_is_lost(home, away, before, after):
    for key, ours in saved(before).items():
        if isinstance(ours, Seat | Cast | Desk):
            continue
        is_kept = meaning(after.find(key, object)) == meaning(ours)
        if home.edits.get(key, frozenset()) - away.edits.get(key, frozenset()):
            assert is_kept, f"an import lost a change to {ours.title}"
            home.tested["import kept"] += 1
        home.tested["import updated"] += not is_kept
    for key, entry in before.log.items():
        assert _history(entry) <= _history(after.log[key]), "an import lost a change to a roll"


def _carry_over(home, away, before, theirs, after):
    """The referee takes the other phone's notes on whatever the import took from it."""
    ours, others = home.scorer, away.scorer
    taken = {key for key in theirs.records if after.find(key, object) == theirs.find(key, object)}
    for key in taken:
        home.edits[key] = home.edits.get(key, frozenset()) | away.edits.get(key, frozenset())
        if key in others.book.pages:
            ours.book.pages[key] = others.book.pages[key]
    for key, entry in theirs.log.items():
        if key in before.log and _history(entry) == _history(before.log[key]):
            if entry.records <= taken and key in others.rolls:
                ours.rolls[key] = others.rolls[key]
        elif entry.records <= taken and after.log.get(key) == entry and key in others.rolls:
            ours.rolls[key] = others.rolls[key]
        elif entry.records & taken:
            # Its steps differ between the records that it moves, so no one card can be right.
            ours.rolls.pop(key, None)
    home.overridden |= away.overridden
