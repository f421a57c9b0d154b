"""Checks that try a further step on a copy of the state, which play then does not go on from."""

from random import Random

from tableside.core.model import ledger
from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.seats import Seat
from tableside.core.model.state import FromLink
from tableside.core.model.table import NotLoadedError, Selection
from tableside.core.play import dispatch, rolling
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.combat import fight
from tests.support.machine.records import differing, meaning, stepped

# These also change whom a seat aims at, or its hunt, and an Undo leaves that as it is.
_CHANGING_SEATS = {
    *("rolling.fix", "fix_form.tend", "fights.clear_enemies", "fight.end", "endings.end_scene"),
    *("endings.end_day", "endings.end_day_told"),
}
# These put someone in use, who stays so.
_CHOOSING = {"fight.roll_initiative", "turns.next_turn", "rest.take", "fights.clear_enemies"}


def _tried(player, app, control):
    """The state after a control, and how many dice it has drawn."""
    random, dice = Random(0), []

    def throw(die):
        dice.append(die)
        return random.randint(1, die.sides)

    try:
        return dispatch.perform(app, control, source=throw), len(dice)
    except NotLoadedError:
        whole = app.table._replace(log=player.whole_table.log)
        return dispatch.perform(app._replace(table=whole), control, source=throw), len(dice)


def check_refusal(player, before, *, is_typed):
    """Only refused text that is still in its field stops a roll. Returns how many were tried."""
    texts = (each.get("data-do") or "" for each in player.controls)
    throws = [each for each in texts if each.split(" ")[0].endswith((".roll", ".roll_initiative"))]
    for control in throws:
        after, dice = _tried(player, player.app, control)
        assert not (after.alert and dice), "the roll after a refusal wasted a die"
        if is_typed:
            assert after.alert or "rolling" not in control, "a roll went past refused text"
        else:
            assert after.alert == _tried(player, before, control)[0].alert, "a refusal lasted"
    return len(throws)


def check_undo(player, before, action):
    """Undo would put every record back as it was. Returns whether there was a step to undo."""
    after = player.app
    if entries := stepped(before.table, after.table):
        # Any others are its follow-ups, which go back with it.
        entry = entries[0]
        if action == "rolling.undo":
            return False
        if ledger.why_closed(after.table, entry):
            assert len(entry.readings) > 1 or _has_folded(before, after), "a new roll is closed"
            return False
        if entry.current.kind == "initiative" or "fighter" in entry.targets:
            # What was left of a fight that nobody ended stays gone.
            before = fight.starting(before)
        undone, _ = _tried(player, after, rolling.undo(entry.id))
    elif len(after.undoable) > len(before.undoable):
        undone, _ = _tried(player, after, dispatch.undo_edit())
    else:
        return False
    assert not undone.alert, f"Undo was refused: {undone.alert}"
    left = [
        key
        for key in differing(before.table, undone.table)
        if not _may_stay(key, before, after, action)
        and not _is_restored(key, before.table, after.table, undone.table)
    ]
    assert not left, f"Undo did not restore every record: {left}"
    return True


def _has_folded(before, after):
    records = (
        (before.table.find(key, object), after.table.find(key, object))
        for key in after.table.records
    )
    return any(getattr(was, "base", {}) != getattr(now, "base", {}) for was, now in records)


def _may_stay(key, before, after, action):
    if isinstance(after.mode, FromLink) and key == after.mode.tracker:
        # A link's task is saved by its first roll.
        return key not in before.table.records
    if after.table.find(key, Seat):
        return action in _CHANGING_SEATS
    return key == Selection.id and action in _CHOOSING


def _is_restored(key, before, paid, undone):
    was, now = before.find(key, object), undone.find(key, object)
    was, now = (each or type(was or now)(id=key) for each in (was, now))
    if key == "nobody-check":
        # A roll with no character leaves its numbers on this sheet, for the next one.
        now = now.but(attributes=was.attributes, skills=was.skills, rolled_with=was.rolled_with)
    if isinstance(was, Adventurer):
        # A condition that the GM has named stays on offer.
        now = now.but(afflictions=was.afflictions)
    if isinstance(was, Cast):
        return set(was.members) == set(now.members)
    if isinstance(was, Seat) and (sheet := paid.find(was.who, Character)):
        # A choice to spend LUC goes when the LUC does, and stays gone.
        was, now = was.affordable_for(sheet), now.affordable_for(sheet)
    if isinstance(was, Seat):
        # The card goes back to the last roll, and a seat that is saved drops its stale choices.
        was, now = was.without_stale_choices(before), now.without_stale_choices(before)
        now = now.but(last_event=was.last_event)
    return meaning(was) == meaning(now)
