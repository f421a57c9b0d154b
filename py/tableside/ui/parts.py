"""A game's parts of the pages that all games share."""

from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from htpy import Node

from tableside.core.characters import Character
from tableside.core.games import Game, load
from tableside.core.kinds import Form
from tableside.core.state import App
from tableside.ui.regions import Region

C = TypeVar("C", bound=Character)


class Parts(Generic[C]):
    credits: ClassVar[tuple[str, ...]]

    def menu(self, app: App) -> Iterable[Region]:
        """The game's own tools and settings."""
        return ()

    def adders(self, app: App) -> Node:
        """The buttons that make characters."""
        raise NotImplementedError

    def note(self, sheet: C) -> str:
        """A few words beside a name in the list of characters."""
        raise NotImplementedError

    def sheet(self, app: App, sheet: C) -> Iterable[Region]:
        """The fields of a sheet, below its name."""
        raise NotImplementedError

    def status(self, app: App, sheet: C) -> Iterable[Region]:
        """What a tap on the bar's counters opens, beside damage and healing."""
        raise NotImplementedError

    def call_fields(self, app: App, form: Form) -> Iterable[Region]:
        """The fields with which a GM sets up a call."""
        raise NotImplementedError

    def reference(self, app: App) -> Iterable[Region]:
        raise NotImplementedError

    def read_pasted(self, app: App, text: str) -> App | None:
        """Open pasted text that is neither a link nor a backup, if it means something here."""
        return None


def parts_of(game: Game) -> Parts[Character]:
    found: Parts[Character] = load(game.parts)
    return found
