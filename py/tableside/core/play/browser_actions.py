"""What a tap can ask of the browser. Each `@browser_action` returns one of these requests."""

from typing import NamedTuple, TypeAlias

from tableside.core.model import ledger
from tableside.core.model.state import App
from tableside.core.play import forms, words
from tableside.core.play.actions import browser_action
from tableside.core.play.dispatch import require_valid_fields
from tableside.core.play.roll_links import link_to
from tableside.rules.fields import InputError


class Copy(NamedTuple):
    text: str


class ShareLink(NamedTuple):
    address: str


class ShareText(NamedTuple):
    text: str


class RemoveRolls(NamedTuple):
    ids: frozenset[str]


class Restart(NamedTuple):
    """Start again on the new version."""


class BackUp(NamedTuple):
    as_file: bool


class Rescue(NamedTuple):
    """Download all of storage just as it is."""


class OpenFile(NamedTuple):
    """Preview the backup that was chosen in a file field."""


class StoreImport(NamedTuple):
    """Store an import's rolls, and then take in its records. `plan` is a `merging.Plan`."""

    plan: object


Request: TypeAlias = (
    Copy | ShareLink | ShareText | RemoveRolls | Restart | BackUp | Rescue | OpenFile | StoreImport
)


@browser_action
def copy_roll(app: App, key: str) -> Request:
    return Copy(words.line(app.games, ledger.resolve(app.table, app.table.entry(key))))


@browser_action
def share_roll(app: App, key: str) -> Request:
    if not (link := words.link(app.games, app.table.entry(key))):
        raise InputError("This roll has no link. Copy it as a line instead.")
    return ShareLink(f"{app.device.address}{link}")


@browser_action
def share_form(app: App, key: str) -> Request:
    form = forms.find(require_valid_fields(app), key)
    return ShareLink(f"{app.device.address}{link_to(form.kind, form.setup)}")


@browser_action
def share_link(app: App, fragment: str) -> Request:
    return ShareLink(app.device.address + fragment)


@browser_action
def copy_link(app: App, fragment: str) -> Request:
    return Copy(app.device.address + fragment)


@browser_action
def restart(_: App) -> Request:
    return Restart()


@browser_action
def download_backup(_: App) -> Request:
    return BackUp(as_file=True)


@browser_action
def copy_backup(_: App) -> Request:
    return BackUp(as_file=False)


@browser_action
def rescue(_: App) -> Request:
    return Rescue()


@browser_action
def open_file(_: App) -> Request:
    return OpenFile()
