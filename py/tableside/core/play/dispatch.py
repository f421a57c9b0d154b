"""Runs the action that a control names."""

from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.records import without
from tableside.core.model.seats import Seat
from tableside.core.model.state import App, Control, DiceInput, DicePrompt, KeypadInput
from tableside.core.model.table import NotLoadedError, replaced_keys
from tableside.core.play import actions
from tableside.core.play.actions import command
from tableside.rules.dice import Faces, MissingFaceError, Source
from tableside.rules.fields import InputError

NO_PANEL = Control("")


class MissingTotalError(Exception):
    """A roll waits for real dice, and could take just their total."""

    def __init__(self, missing: MissingFaceError) -> None:
        self.die = missing.die


def perform(
    app: App,
    control: Control,
    value: str | None = None,
    source: Source = None,
    *,
    is_typed: bool = False,
) -> App:
    """The state after a tap or a changed field. Bad input changes nothing but the alert.

    A refusal is over once it is shown, unless the value `is_typed` and so stays in its field.
    """
    refused_text = without(app.refused_text, control)
    dice = DiceInput(Faces(()) if app.table.settings.real_dice else source)
    try:
        after = run(
            app._replace(alert="", refused_text=refused_text, dice_input=dice), control, value
        )
    except NotLoadedError:
        raise
    except InputError as error:
        if is_typed and value is not None:
            refused_text[control] = value
        return app._replace(alert=str(error), refused_text=refused_text)
    # The notice, the pad and Undo last for one step. A step keeps one by making a new object.
    has_moved = after.panel != app.panel or type(after.mode) is not type(app.mode)
    has_played = after.table.log is not app.table.log or after.character.id != app.character.id
    return with_selection(_with_affordable_choices(app, after))._replace(
        dice_input=DiceInput(),
        keypad_input=KeypadInput()
        if has_moved and after.keypad_input is app.keypad_input
        else after.keypad_input,
        dice_prompt=None if after.dice_prompt is app.dice_prompt else after.dice_prompt,
        notice=None if after.notice is app.notice else after.notice,
        correction="" if has_played and after.correction is app.correction else after.correction,
        undoable=() if after.undoable is app.undoable else after.undoable,
        refused_text={} if has_moved else after.refused_text,
    )


def _with_affordable_choices(before: App, app: App) -> App:
    """Lower what each changed character has chosen to spend to what they have left."""
    seats = []
    for key in replaced_keys(before.table.records, app.table.records):
        seat = app.table.find(Seat.id_for(key), Seat)
        if seat and (sheet := app.table.find(key, Character)):
            seats.append(seat.affordable_for(sheet))
    return app.put(*seats) if seats else app


def run(app: App, control: Control, value: str | None = None) -> App:
    """Call an action. If it needs a real die that is not in yet, open the pad for it instead."""
    action, arguments = actions.find(control)
    if isinstance(action, actions.Panel):
        return app._replace(panel=NO_PANEL if control == app.panel else control)
    try:
        after: App = action.run(app, *([] if value is None else [value]), *arguments)
    except (MissingFaceError, MissingTotalError) as missing:
        faces = app.dice_input.source.faces if isinstance(app.dice_input.source, Faces) else ()
        takes_total = isinstance(missing, MissingTotalError)
        return app._replace(dice_prompt=DicePrompt(control, value, faces, missing.die, takes_total))
    return after


def require_valid_fields(app: App) -> App:
    """Try the text in each refused field again. Raises `InputError` if one is still wrong."""
    for control, text in app.refused_text.items():
        app = run(app, control, text)
    return app._replace(refused_text={})


def with_selection(app: App) -> App:
    """The state with someone in use in each game that has a cast. A guest rolls elsewhere.

    The choice is saved at once, so that a character who joins later cannot take that place.
    """
    selection = app.table.selection
    in_use = {}
    for game in app.games.all:
        if members := Cast.of(app.table, game.key).members:
            chosen = selection.in_use.get(game.key, "")
            keys = (chosen, *members) if chosen in members else members
            sheets = (app.table.find(key, Character) for key in keys)
            if roller := next((each for each in sheets if each and not each.guest), None):
                in_use[game.key] = roller.id
    return app if in_use == selection.in_use else app.put(selection.but(in_use=in_use))


@command
def fill(app: App, control: str, value: str) -> App:
    """Run a field's command with a fixed value, so that a button can do its job."""
    return run(app, Control(control), value)


@command
def close_panel(app: App) -> App:
    return app._replace(panel=NO_PANEL)


@command
def dismiss(app: App) -> App:
    """Clear the messages, as any step does."""
    return app


@command
def undo_edit(app: App) -> App:
    """Undo the newest edit that is not in the log, such as a removed item."""
    if not app.undoable:
        return app
    *earlier, step = app.undoable
    records = {key: each for key, each in {**app.table.records, **step.records}.items() if each}
    app = app._replace(table=app.table._replace(records=records), undoable=tuple(earlier))
    return app if earlier else app.noting("Undone.")
