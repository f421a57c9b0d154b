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
    if app.pad is None:
        raise GoneError
    return app.pad


def _retry(app: App, faces: tuple[int, ...], total: str | None = None) -> App:
    pad = _waiting(app)
    return run(app._replace(pad=None, hand=DiceInput(Faces(faces), total)), pad.control, pad.value)


@command
def face(app: App, shown: str) -> App:
    return _retry(app, (*_waiting(app).faces, int(shown)))


@command
def back(app: App) -> App:
    pad = _waiting(app)
    if pad.digits is None:
        return _retry(app, pad.faces[:-1])
    return app._replace(pad=pad._replace(digits=pad.digits[:-1]))


@command
def switch(app: App) -> App:
    """Go from entering faces to entering the total, or back."""
    pad = _waiting(app)
    return app._replace(pad=pad._replace(digits="" if pad.digits is None else None))


@command
def digit(app: App, typed: str) -> App:
    pad = _waiting(app)
    return app._replace(pad=pad._replace(digits=((pad.digits or "") + typed)[:LONGEST_TOTAL]))


@command
def done(app: App) -> App:
    """Hand in the digits: the total of the dice, or the face of a die with too many for keys."""
    pad = _waiting(app)
    number = pad.digits or ""
    if number == "00" and pad.die.sides == _PERCENTILE:
        number = str(_PERCENTILE)
    if pad.takes_total:
        # The total of a lone die is its face, which Luck can count.
        is_face = number.isdecimal() and 1 <= int(number) <= pad.die.sides
        if is_face and (as_face := _retry(app, (int(number),))).pad is None:
            return as_face
        return _retry(app, (), number)
    return _retry(app, (*pad.faces, pad.die.checked(number)))


@command
def keep_waiting(app: App) -> App:
    """What Roll does while dice are half entered: they stay."""
    # `dispatch.perform` closes a pad that a step leaves as it is, so this makes a copy.
    copy = _waiting(app)._replace()
    return app._replace(pad=copy).noting("Enter the rest of your dice first.")


@command
def cancel(app: App) -> App:
    return app._replace(pad=None)
