"""Importing: a preview first, and a change only on the player's word."""

import re

from tableside.play import routes
from tableside.play.dispatch import command
from tableside.play.state import App, Notice, expect
from tableside.rules.fields import InputError
from tableside.table import backup
from tableside.table.merging import Incoming, Resolution

_FRAGMENT = re.compile(r"#/?[A-Za-z]\S*")
_PUNCTUATION = "<>\"'“”’()[].,;:!?…"


def preview(app: App, data: bytes | str) -> App:
    return app._replace(incoming=Incoming(backup.read(data)))


def open_file(app: App, data: bytes) -> App:
    try:
        return preview(app._replace(alert=""), data)
    except InputError as error:
        return app._replace(alert=str(error))


@command
def preview_link(app: App, data: str) -> App:
    return app._replace(incoming=Incoming(backup.from_link(data)))


@command
def paste(app: App, text: str) -> App:
    """Open pasted text: a backup, or any of the app's links, alone or inside a message."""
    if not text.strip():
        return app
    if text.lstrip("\ufeff \t\r\n").startswith(("{", "[")):
        return preview(app, text)
    # A backup is full of links, so one that a chat app has wrapped must be spotted first.
    if f'"{backup.FORMAT}"' in text:
        return preview(app, text[text.find("{") : text.rfind("}") + 1])
    if not (links := _FRAGMENT.findall(text)):
        raise InputError("That is neither a Tableside link nor a backup.")
    # Of several, the longest is the least likely to be a hashtag.
    return routes.go(app, max(links, key=len).rstrip(_PUNCTUATION))


@command
def resolve(app: App, key: str, resolution: str) -> App:
    incoming = expect(Incoming, app.incoming)
    resolutions = {**incoming.resolutions, key: Resolution(resolution)}
    return app._replace(incoming=incoming._replace(resolutions=resolutions))


@command
def confirm(app: App) -> App:
    table = expect(Incoming, app.incoming).merged(app.table)
    return routes.go(app._replace(table=table), "#characters")._replace(notice=Notice("Imported."))


@command
def cancel(app: App) -> App:
    return app._replace(incoming=None)
