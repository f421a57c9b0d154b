"""Runs the command that a control names.

A control is text such as `forms.change edges`: a module of this package, a function in it that is
marked `@command`, and arguments. A field adds its value as the last argument.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

from tableside.play.state import App, Hand, Pad
from tableside.rules.dice import Faces, MissingFaceError, Source
from tableside.rules.fields import InputError
from tableside.table.following import followed

C = TypeVar("C", bound=Callable[..., App])

_COMMANDS: dict[str, Callable[..., App]] = {}


def command(function: C) -> C:
    _COMMANDS[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


def perform(app: App, control: str, value: str | None = None, source: Source = None) -> App:
    """The state after a tap or a changed field. Bad input changes nothing but the alert."""
    typos = {key: text for key, text in app.typos.items() if key != control}
    hand = Hand(Faces(()) if app.table.settings.real_dice else source)
    pad = app.pad if control.startswith("pad.") else None
    try:
        after = run(app._replace(alert="", typos=typos, hand=hand, pad=pad), control, value)
        after = after._replace(table=followed(app.table, after.table), hand=Hand())
    except InputError as error:
        if value is not None:
            typos[control] = value
        return app._replace(alert=str(error), typos=typos)
    if after.notice is app.notice:
        after = after._replace(notice=None)
    if (after.panel, bool(after.fixing)) != (app.panel, bool(app.fixing)):
        after = after._replace(typos={})
    return after


def run(app: App, control: str, value: str | None = None) -> App:
    """Call a command. If it needs a real die that is not in yet, open the pad for it instead."""
    name, *arguments = control.split()
    if name not in _COMMANDS:
        # Rare screens cost nothing at start, because their commands load on first use.
        import_module(f"{__package__}.{name.partition('.')[0]}")
    if value is not None:
        arguments.append(value)
    try:
        return _COMMANDS[name](app, *arguments)
    except MissingFaceError as missing:
        faces = app.hand.source.faces if isinstance(app.hand.source, Faces) else ()
        return app._replace(pad=Pad(control, faces, missing.die))


def as_typed(app: App) -> App:
    """The state with each refused value tried again, so that no roll differs from its fields."""
    for control, text in app.typos.items():
        app = run(app, control, text)
    return app._replace(typos={})
