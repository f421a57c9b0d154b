"""All that a game provides."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from tableside.core.model.characters import Character
from tableside.core.model.games import Game
from tableside.core.model.state import App
from tableside.core.model.table import expect
from tableside.core.play import cast
from tableside.core.play.conditions import CONDITION_CHANGE
from tableside.core.play.fights import CLEARING
from tableside.core.play.harm import HARM
from tableside.core.play.kinds import AnyEventKind, AnyKind, Form, GameRolls
from tableside.ui.drawing.controls import button
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Region
from tableside.ui.rolls.kinds import AnyMainKind, AnyOnScreen
from tableside.ui.rolls.plain_dice import DICE

C = TypeVar("C", bound=Character)
View: TypeAlias = Callable[[App], Group]


class Preview(NamedTuple):
    """Pasted text as a game has read it, and that game's view of it."""

    view: View
    content: object


class Plugin(GameRolls, Generic[C]):
    """A game whose sheets are of class C. It also gives `sheet_type` and `seat_type`."""

    @property
    @abstractmethod
    def main_kind(self) -> AnyMainKind:
        """What its seats roll. The kind's name is the game's key."""

    @property
    def other_kinds(self) -> tuple[AnyOnScreen, ...]:
        return ()

    @cached_property
    def kinds(self) -> Mapping[str, AnyKind]:
        return {each.name: each for each in (self.main_kind, *self.other_kinds, DICE)}

    @property
    def other_events(self) -> tuple[AnyEventKind, ...]:
        return ()

    @cached_property
    def events(self) -> Mapping[str, AnyEventKind]:
        return {each.name: each for each in (*self.other_events, HARM, CONDITION_CHANGE, CLEARING)}

    @property
    def pages(self) -> Mapping[str, View]:
        return {}

    @property
    @abstractmethod
    def credit(self) -> str:
        """Whose game it is, for the About page."""

    def adders(self, app: App) -> Node:
        """The buttons that make characters."""
        return button(cast.new_character(), "New character")

    def enemy_adders(self, app: App) -> Node:
        """The controls that bring enemies into play."""
        return None

    def overview(self, app: App, sheet: C) -> Iterable[Region]:
        """The sheet to read, where a tap on an attack or a skill sets up its roll."""
        return ()

    def sheet_actions(self, app: App, sheet: C) -> Iterable[Node]:
        """The buttons under the sheet to read, such as Rest."""
        return ()

    @abstractmethod
    def sheet(self, app: App, sheet: C) -> Iterable[Region]:
        """The fields of a sheet, below its name."""

    def call_fields(self, app: App, form: Form) -> Iterable[Region | None]:
        """The fields with which a GM sets up a call."""
        return ()

    def caption(self, sheet: C) -> str:
        """A few words beside a name in the list of characters."""
        return ""

    def status(self, app: App, sheet: C) -> Iterable[Region]:
        """What a tap on the bar's counters opens, beside conditions and hit points."""
        return ()

    def condition_adder(self, app: App, sheet: C) -> Node:
        """The fields that give a character a condition."""
        return None

    def round_in_words(self, app: App) -> str:
        return ""

    def board_tools(self, app: App) -> Iterable[Node]:
        """The buttons under the board, such as the one that passes the turn."""
        return ()

    def board_note(self, sheet: C) -> str:
        """A few words under a name on the board."""
        return sheet.protection

    def board_button(self, app: App, sheet: C) -> Element | None:
        """A small control in a character's row of the board."""
        return None

    def menu(self, app: App) -> Iterable[Region]:
        """The game's own tools and settings."""
        return ()

    def reference(self, app: App) -> Iterable[Region]:
        return ()

    def read_pasted(self, app: App, text: str) -> App | None:
        """Open pasted text that is neither a link nor a backup, if it means something here."""
        return None


def plugin_of(game: Game) -> Plugin[Character]:
    plugin: Plugin[Character] = expect(Plugin, game.plugin)
    return plugin
