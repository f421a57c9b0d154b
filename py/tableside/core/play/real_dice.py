"""Real dice. Each face runs the waiting command again, until it has all that it asks for."""

from tableside.core.model.state import App, DiceInput, DicePrompt
from tableside.core.model.table import GoneError
from tableside.core.play.actions import command
from tableside.core.play.dispatch import run
from tableside.rules.dice import Faces

LONGEST_TOTAL = 4
# This die shows its highest face as 00.
_PERCENTILE = 100


def _waiting(app: App) -> DicePrompt:
    if app.dice_prompt is None:
        raise GoneError
    return app.dice_prompt


def _retry(app: App, faces: tuple[int, ...], total: str | None = None) -> App:
    prompt = _waiting(app)
    return run(
        app._replace(dice_prompt=None, dice_input=DiceInput(Faces(faces), total)),
        prompt.control,
        prompt.value,
    )


@command
def face(app: App, shown: str) -> App:
    return _retry(app, (*_waiting(app).faces, int(shown)))


@command
def back(app: App) -> App:
    prompt = _waiting(app)
    if prompt.digits is None:
        return _retry(app, prompt.faces[:-1])
    return app._replace(dice_prompt=prompt._replace(digits=prompt.digits[:-1]))


@command
def switch(app: App) -> App:
    """Go from entering faces to entering the total, or back."""
    prompt = _waiting(app)
    return app._replace(dice_prompt=prompt._replace(digits="" if prompt.digits is None else None))


@command
def digit(app: App, typed: str) -> App:
    prompt = _waiting(app)
    return app._replace(
        dice_prompt=prompt._replace(digits=((prompt.digits or "") + typed)[:LONGEST_TOTAL])
    )


@command
def done(app: App) -> App:
    """Hand in the digits: the total of the dice, or the face of a die with too many for keys."""
    prompt = _waiting(app)
    number = prompt.digits or ""
    if number == "00" and prompt.die.sides == _PERCENTILE:
        number = str(_PERCENTILE)
    if prompt.takes_total:
        # The total of a lone die is its face, which Luck can count.
        is_face = number.isdecimal() and 1 <= int(number) <= prompt.die.sides
        if is_face and (as_face := _retry(app, (int(number),))).dice_prompt is None:
            return as_face
        return _retry(app, (), number)
    return _retry(app, (*prompt.faces, prompt.die.checked(number)))


@command
def keep_waiting(app: App) -> App:
    """What Roll does while dice are half entered: they stay."""
    # `dispatch.perform` closes a prompt that a step leaves as it is, so this makes a copy.
    copy = _waiting(app)._replace()
    return app._replace(dice_prompt=copy).noting("Enter the rest of your dice first.")


@command
def cancel(app: App) -> App:
    return app._replace(dice_prompt=None)
