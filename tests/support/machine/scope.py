"""Checks that a tap changes only what it names, and leaves the same character in use."""

from tableside.core.model.casts import in_play
from tableside.core.model.state import Answering, Fixing, FromLink, Own
from tableside.core.play import forms
from tableside.games.woin.pools.against import Party
from tests.support.machine.records import ID, differing

# The actions that say that they are for everyone, and so name nobody.
_FOR_THE_TABLE = {
    *("undo_edit", "clear_enemies", "roll_initiative", "end", "take_called", "leave_out"),
    *("move_up", "next_turn", "previous_turn", "suffer", "mourn", "insult", "end_scene"),
    *("end_day", "end_day_told", "add_guests", "start", "stop", "gather", "build"),
}
# The actions that may put someone else in use, besides those that take someone out of play.
_CHOOSING = {
    *("choose", "turn_to", "reopen", "next_turn", "previous_turn", "roll_initiative", "undo_edit"),
    *("attack", "check", "roll_check", "roll_rating", "take", "add_ready"),
}


def check(before, after, action, texts):
    """`texts` are the control's arguments and its value. Returns whether it changed anyone."""
    name = action.rpartition(".")[2]
    changed = differing(before.table, after.table) & before.table.records.keys()
    owners = {key for each in changed for key in ID.findall(each)}
    if name not in _FOR_THE_TABLE:
        assert owners <= _named(before, action, texts), f"{action} changed what it does not name"
    for game, who in before.table.selection.in_use.items():
        stays = any(each.id == who for each in in_play(after.table, game))
        if stays and name not in _CHOOSING:
            assert after.table.selection.in_use[game] == who, f"{action} put another in use"
    return bool(owners)


def _named(app, action, texts):
    """The ids in a control, and those that a roll or a form in it stands for."""
    keys = {key for text in texts for key in ID.findall(text)}
    keys.update(app.keypad_input.victims or ())
    if isinstance(app.mode, Fixing) and action == "rolling.fix":
        keys.update((app.mode.entry, *app.mode.intent.context.targets.values()))
    if action == "restoring.restore":
        keys.add(getattr(app.table.find(texts[0], object), "owner", ""))
    if isinstance(app.mode, FromLink):
        keys.update((app.game.nobody_id, app.mode.tracker))
    if action == "rolling.roll" and isinstance(app.mode, Own | Answering):
        seat = forms.on_screen(app).seat
        # A roll reaches its victim or its task, a group's members, and the colony's work.
        keys.update(ID.findall(str(seat.but(last_roll="", last_event="").dump())))
        if isinstance(getattr(seat, "opposition", None), Party):
            keys.update(each.id for each in app.cast)
    if action in ("rolling.roll", "medicine.give"):
        keys.update(
            key for key, it in app.table.records.items() if it.KIND in ("colony", "project")
        )
    if action in ("initiative.roll", "initiative.start_fight", "countdown.take_turn"):
        # What the whole table does goes on the card of whoever is in use.
        keys.add(app.character.id)
    if action == "rolling.show_last_roll":
        keys.add(app.character.id)
    entries = [app.table.log[key] for key in keys if key in app.table.log]
    for entry in entries:
        entries += app.table.follow_ups(entry)
        keys |= {entry.subject, *entry.records}
        keys.update(key for step in entry.readings for key in step.targets.values())
        keys.update(entry.current.setup.get("enemies", ()))
    return keys
