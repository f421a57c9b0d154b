"""Numbers that are called across the table, entered on keys in the page."""

from tableside.core.model.state import App, Control, KeypadInput
from tableside.core.play.actions import command, field_command
from tableside.core.play.dispatch import run
from tableside.rules.fields import InputError

_LONGEST = 4


@command
def digit(app: App, typed: str) -> App:
    digits = (app.keypad_input.digits.lstrip("0") + typed)[:_LONGEST]
    return app._replace(keypad_input=app.keypad_input._replace(digits=digits))


@command
def erase(app: App) -> App:
    return app._replace(keypad_input=app.keypad_input._replace(digits=app.keypad_input.digits[:-1]))


@field_command
def choose(app: App, value: str, name: str) -> App:
    """Set an option that goes with the number, such as a weapon's piercing."""
    return app._replace(
        keypad_input=app.keypad_input._replace(options={**app.keypad_input.options, name: value})
    )


@command
def pick_several(app: App, *victims: str) -> App:
    """Let the number be for several characters, starting with these."""
    return app._replace(keypad_input=app.keypad_input._replace(victims=victims))


@field_command
def pick_victim(app: App, value: str) -> App:
    return pick_several.run(app, value)


@command
def toggle_victim(app: App, who: str) -> App:
    picked = app.keypad_input.victims or ()
    others = [each for each in picked if each != who]
    return pick_several.run(app, *others, *([] if who in picked else [who]))


@command
def enter(app: App, control: str) -> App:
    """Hand the number to a field's command."""
    if not app.keypad_input.digits:
        raise InputError("Tap the number first.")
    after = run(app, Control(control), app.keypad_input.digits)
    return after if after.dice_prompt else after._replace(keypad_input=KeypadInput())
