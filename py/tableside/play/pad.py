"""Real dice. Each face runs the waiting command again, until it has all that it asks for."""

from tableside.play.dispatch import command, run
from tableside.play.state import App, Hand, Pad, expect
from tableside.rules.dice import Faces

LONGEST_TOTAL = 4


def takes_total(app: App) -> bool:
    """Whether the waiting roll is a pool, which can be given as just its total."""
    control = app.pad.control if app.pad else ""
    return app.screen in ("pool", "extended") and control != "rolls.fix"


def _retry(app: App, faces: tuple[int, ...], total: str | None = None) -> App:
    control = expect(Pad, app.pad).control
    return run(app._replace(pad=None, hand=Hand(Faces(faces), total)), control)


@command
def face(app: App, shown: str) -> App:
    return _retry(app, (*expect(Pad, app.pad).faces, int(shown)))


@command
def back(app: App) -> App:
    pad = expect(Pad, app.pad)
    if pad.digits is None:
        return _retry(app, pad.faces[:-1])
    return app._replace(pad=pad._replace(digits=pad.digits[:-1]))


@command
def switch(app: App) -> App:
    """Go from entering faces to entering the total, or back."""
    pad = expect(Pad, app.pad)
    return app._replace(pad=pad._replace(digits="" if pad.digits is None else None))


@command
def digit(app: App, typed: str) -> App:
    pad = expect(Pad, app.pad)
    return app._replace(pad=pad._replace(digits=((pad.digits or "") + typed)[:LONGEST_TOTAL]))


@command
def total(app: App) -> App:
    return _retry(app, (), expect(Pad, app.pad).digits or "")


@command
def cancel(app: App) -> App:
    return app._replace(pad=None)
