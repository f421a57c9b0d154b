"""The list of games. The shared layers are handed it, and import none of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from itertools import chain

from tableside.core.model.casts import Cast
from tableside.core.model.characters import NOBODY, Character
from tableside.core.model.encounters import Encounter
from tableside.core.model.records import ID, Record
from tableside.core.model.removed import Removed
from tableside.core.model.seats import AnySeat, Seat
from tableside.core.model.table import Selection, Settings
from tableside.rules.fields import InputError, quoted

_SHARED_RECORDS: tuple[type[Record], ...] = (Settings, Selection, Cast, Removed, Encounter)


class GameRecords(ABC):
    """What a game saves. `ui.plugin.Plugin` adds the rest of what a game provides."""

    @property
    @abstractmethod
    def sheet_type(self) -> type[Character]: ...

    @property
    @abstractmethod
    def seat_type(self) -> type[AnySeat]: ...

    @property
    def other_records(self) -> tuple[type[Record], ...]:
        return ()


class Game:
    """`key` names the game's roll screen in a link, and its main kind of roll.

    `load` imports its code, so that a first visit loads only the game on screen.
    """

    def __init__(self, key: str, name: str, dice: str, load: Callable[[], GameRecords]) -> None:
        # The key becomes part of some ids.
        if not ID.parse(Seat.id_for(NOBODY + key)):
            raise ValueError(
                f"A game's key must be up to 12 of a-z and 0-9, a letter first, not {key!r}."
            )
        self.key = key
        self.name = name
        self.dice = dice
        self._load = load

    @cached_property
    def plugin(self) -> GameRecords:
        return self._load()

    @property
    def is_loaded(self) -> bool:
        return "plugin" in vars(self)

    @property
    def record_types(self) -> tuple[type[Record], ...]:
        return self.plugin.sheet_type, self.plugin.seat_type, *self.plugin.other_records

    @property
    def nobody_id(self) -> str:
        """The id of the sheet that keeps the numbers of someone who has made no character."""
        return NOBODY + self.key

    @cached_property
    def nobody(self) -> Character:
        return self.plugin.sheet_type(id=self.nobody_id)


class Games:
    def __init__(self, *games: Game) -> None:
        self.all = games

    def __getitem__(self, key: str) -> Game:
        for game in self.all:
            if game.key == key:
                return game
        keys = " or ".join(game.key for game in self.all)
        raise InputError(f"Game must be {keys}, not {quoted(key)}.")

    def in_search_order(self, name: object) -> list[Game]:
        """The order in which to look for something by its name, so as to load the least."""
        return sorted(self.all, key=lambda game: (game.key != name, not game.is_loaded))

    def record_type(self, kind: object) -> type[Record]:
        own = chain.from_iterable(game.record_types for game in self.in_search_order(kind))
        for each in chain(_SHARED_RECORDS, own):
            if kind == each.KIND:
                return each
        raise InputError(f"Tableside saves nothing of the kind {quoted(kind)}.")
