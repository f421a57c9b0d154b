"""Carries a backup from one judged phone to another, and checks what the import has done."""

from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.table import is_deleted
from tableside.core.model.versions import Versioned
from tests.support.machine.records import history, meaning, saved

_NO_EDITS = frozenset()


def import_with_default_choices(home, away):
    player = home.player
    before, theirs = player.whole_table, away.player.table
    home.visit(player.open, "#import")
    player.hand_in(away.player.backup(), "Open what I pasted").accept_import()
    after = player.whole_table
    for key, ours in saved(before).items():
        if isinstance(ours, Versioned) and key in theirs.records:
            own, others = (each.edits.get(key, _NO_EDITS) for each in (home, away))
            check = _check_taken if own < others else _check_kept
            home.tested.update(check(key, before, theirs, after))
    for key, entry in before.log.items():
        assert history(entry) <= history(after.log[key]), "an import lost a change to a roll"
    home.note_replaced_copies()
    for key, edits in away.edits.items():
        if _has_their_changes(key, before, theirs, after):
            home.edits[key] = home.edits.get(key, _NO_EDITS) | edits
    home.overridden |= away.overridden
    home.recognise()
    home.check_counts()


def _is_removed(table, key):
    record = table.find(key, object)
    is_character = isinstance(record, Character) and not record.is_nobody
    return is_deleted(record) or (is_character and key not in Cast.of(table, record.GAME).members)


def _has_their_changes(key, before, theirs, after):
    """Whether a player's own is removed is each phone's own business."""
    was, record, now = (each.find(key, object) for each in (before, theirs, after))
    if not record or _is_gms(record):
        return now == record and _is_removed(after, key) == _is_removed(theirs, key)
    return now == record or (is_deleted(record) and was != now == record.but(deleted=False))


def _is_gms(record):
    return record.is_enemy if isinstance(record, Character) else record.KIND != "colony"


def _check_kept(key, before, theirs, after):
    """The other phone's copy does not continue this one's."""
    ours = before.find(key, object)
    if not (is_deleted(ours) and is_deleted(theirs.find(key, object))):
        assert meaning(after.find(key, object)) == meaning(ours), (
            f"an import lost a change to {key}"
        )
    assert _is_removed(after, key) == _is_removed(before, key), (
        "an import moved what had changed here"
    )
    if _is_removed(before, key) != _is_removed(theirs, key):
        yield "removal kept" if _is_removed(before, key) else "removal declined"
    if ours != theirs.find(key, object):
        yield "import kept"


def _check_taken(key, before, theirs, after):
    """The other phone's copy continues this one's. A removal travels, but for a player's own."""
    record, now = theirs.find(key, object), after.find(key, object)
    is_gms = _is_gms(record)
    was_removed, is_removed = _is_removed(before, key), _is_removed(theirs, key)
    if isinstance(record, Character):
        # An import gives nobody the name of another.
        record = record.but(name=now.name)
    if is_gms:
        assert _is_removed(after, key) == is_removed, "a removal or a return did not travel"
    elif not was_removed:
        assert not _is_removed(after, key), "an import removed a player's own"
    if was_removed != is_removed:
        yield ("removal travelled" if is_gms else "removal offered") if is_removed else "return"
    if is_gms or not is_deleted(record):
        assert meaning(now) == meaning(record), "an import left a later copy out"
        yield "import updated"
