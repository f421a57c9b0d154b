"""What a game provides. The shared layers are handed the games, and import none."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from tableside.core.characters import NOBODY, Cast, Character, Seat
from tableside.core.records import Record
from tableside.core.table import Desk, Settings
from tableside.rules.fields import InputError, quoted


@cache
def load(reference: str) -> Any:  # noqa: ANN401
    """What `module:name` stands for. Naming code this way leaves it unloaded until it is used."""
    module, _, name = reference.partition(":")
    return getattr(import_module(f"tableside.{module}"), name)


class Game(NamedTuple):
    """A game's index. Each reference is `module:name` within the `tableside` package."""

    # The name of its roll screen in a link, and of its main kind of roll.
    key: str
    name: str
    dice: str
    # The kinds of record that are its sheets and its seats.
    sheet: str
    seat: str
    records: Mapping[str, str]
    kinds: Mapping[str, str]
    # Its parts of the shared pages, and its own pages by their names in a link.
    parts: str
    pages: Mapping[str, str]

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def sheet_type(self) -> type[Character]:
        found: type[Character] = load(self.records[self.sheet])
        return found

    @property
    def seat_type(self) -> type[Seat]:
        found: type[Seat] = load(self.records[self.seat])
        return found

    @property
    def call_keys(self) -> tuple[str, ...]:
        return self.seat_type.CALL_KEYS

    @property
    def nobody_id(self) -> str:
        """The id of the sheet that keeps the numbers of someone who has made no character."""
        return NOBODY + self.key

    @property
    def nobody(self) -> Character:
        return self.sheet_type(id=self.nobody_id)


_SHARED_RECORDS = {each.KIND: each for each in (Settings, Desk, Cast)}


class Games:
    """The list of games, and the kinds of roll that belong to all of them."""

    def __init__(self, *games: Game, shared_kinds: Mapping[str, str]) -> None:
        self.all = games
        self.shared_kinds = shared_kinds
        self.kinds = {**shared_kinds}
        self.records: dict[str, str] = {}
        for game in games:
            self.kinds |= game.kinds
            self.records |= game.records

    def __getitem__(self, key: str) -> Game:
        for game in self.all:
            if game.key == key:
                return game
        keys = " or ".join(game.key for game in self.all)
        raise InputError(f"Game must be {keys}, not {quoted(key)}.")

    def owner(self, screen: str) -> Game | None:
        """The game that has this kind of roll or this page, if one has it to itself."""
        return next(
            (game for game in self.all if screen in game.kinds or screen in game.pages), None
        )

    def record_type(self, kind: object) -> type[Record]:
        if not isinstance(kind, str) or not (kind in _SHARED_RECORDS or kind in self.records):
            raise InputError(f"Tableside saves nothing of the kind {quoted(kind)}.")
        found: type[Record] = _SHARED_RECORDS.get(kind) or load(self.records[kind])
        return found
