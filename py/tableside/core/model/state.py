"""The whole state of one open tab."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, NewType, Self, TypeAlias

from tableside.core.model.casts import in_play
from tableside.core.model.characters import Character
from tableside.core.model.contexts import Context
from tableside.core.model.games import Game, Games
from tableside.core.model.generics import TypeVar
from tableside.core.model.log import Entry
from tableside.core.model.records import EMPTY, Record
from tableside.core.model.screens import Roller, Screen
from tableside.core.model.seats import AnySeat, Seat
from tableside.core.model.table import GoneError, Selection, Table, Unread, changed_keys, expect
from tableside.core.text.links import Link
from tableside.rules.dice import Die, Source
from tableside.rules.fields import Model
from tableside.rules.setup import Result, Setup

S = TypeVar("S", bound=Model, covariant=True)
C = TypeVar("C", bound=Character, covariant=True, default=Character)
X = TypeVar("X", bound=Context, covariant=True, default=Context)
T = TypeVar("T")
GameSheet = TypeVar("GameSheet", bound=Character)
GameSeat = TypeVar("GameSeat", bound=AnySeat)

Control = NewType("Control", str)
"""A command and its arguments, as the text that a button or a field carries."""


# Modes: whose form the roll screen shows.


class Own(NamedTuple):
    """The seat of the character in use."""

    name: Literal["own"] = "own"


class Answering(NamedTuple):
    """A GM's call. Each character answers it on a copy of their seat, until one of them rolls."""

    call: Model
    # An id from when the call came. Results from before then are set aside.
    since: str
    answers: Mapping[str, Seat] = EMPTY


class FromLink(NamedTuple):
    """A form that uses no seat: a link's, or else a reopened roll's or a tracker's.

    `shared` is the result that came with the link.
    """

    setup: Setup[Result]
    kind: str
    shared: Entry | None = None
    link: Link | None = None
    rolls: tuple[str, ...] = ()
    # Whether it came from a logged roll, whose roller has no seat to reopen it in.
    is_reopened: bool = False
    # The tracker that the form shows, such as a countdown. `setup` then gives only the situation.
    tracker: str = ""


class Intent(NamedTuple, Generic[S, C, X]):
    """A setup with its roller and its context: all that a step needs besides dice."""

    roller: C
    setup: S
    context: X = Context()  # type: ignore[assignment]


class Fixing(NamedTuple):
    """A logged roll as the player is correcting it. `back` is the mode to return to."""

    entry: str
    intent: Intent[Any, Any, Any]
    back: Own | Answering | FromLink


Mode: TypeAlias = Own | Answering | FromLink | Fixing


class DiceInput(NamedTuple):
    """Where the dice of the running command come from. `total` is real dice, added up."""

    source: Source = None
    total: str | None = None


class DicePrompt(NamedTuple):
    """A command that waits for real dice. With `digits`, the player is entering their total."""

    control: Control
    value: str | None
    faces: tuple[int, ...]
    die: Die
    takes_total: bool = False
    digits: str | None = None


class KeypadInput(NamedTuple):
    """A called number as it is being entered, and the options that go with it."""

    digits: str = ""
    options: Mapping[str, str] = EMPTY
    # The ids of those whom it is for, once the player has asked for several.
    victims: tuple[str, ...] | None = None


class Notice(NamedTuple):
    """A passing message, perhaps with a button."""

    text: str
    button: str = ""
    control: Control = Control("")
    headline: str = ""
    # What to say instead if the step could not be saved.
    if_unsaved: str = ""


class Undoable(NamedTuple):
    """The records as they were before a step that the log does not keep, such as a removal."""

    text: str
    records: Mapping[str, Record | Unread | None]


class Device(NamedTuple):
    """What the browser knows and the views show."""

    address: str = ""
    version: str = ""
    storage_problem: str = ""
    unreadable_data: bool = False
    offline_ready: bool = False
    update_ready: bool = False
    should_install: bool = False
    can_draw_codes: bool = False
    can_buzz: bool = False
    # Whether the board or the log fits beside the roll screen.
    is_wide: bool = False


class App(NamedTuple):
    games: Games
    game: Game
    table: Table = Table()
    device: Device = Device()
    screen: Screen = Roller()
    mode: Mode = Own()
    panel: Control = Control("")
    dice_input: DiceInput = DiceInput()
    dice_prompt: DicePrompt | None = None
    # It lasts for as long as its panel is open.
    keypad_input: KeypadInput = KeypadInput()
    alert: str = ""
    # The text that still stands in each field that has refused it.
    refused_text: Mapping[Control, str] = EMPTY
    notice: Notice | None = None
    # What to tell other phones after the latest correction. It lasts until the log next changes.
    correction: str = ""
    # The edits that Undo can take back, newest last. Any other step empties it.
    undoable: tuple[Undoable, ...] = ()
    # The fields that the GM has set on Ask for a roll, by game. The others follow the table.
    asks: Mapping[str, Mapping[str, object]] = EMPTY

    @property
    def base_mode(self) -> Own | Answering | FromLink:
        """The mode or, during a fix, the one that the fix will return to."""
        return self.mode.back if isinstance(self.mode, Fixing) else self.mode

    def in_mode(self, kind: type[T]) -> T:
        """The mode, for a control that was drawn in it. A tap can outrun the screen."""
        if not isinstance(self.mode, kind):
            raise GoneError
        return self.mode

    def on_screen(self, kind: type[T]) -> T:
        """The screen, for a control that was drawn on it."""
        if not isinstance(self.screen, kind):
            raise GoneError
        return self.screen

    @property
    def cast(self) -> Sequence[Character]:
        return in_play(self.table, self.game.key)

    @property
    def nobody(self) -> Character:
        return self.table.get(self.game.nobody)

    @property
    def character(self) -> Character:
        """The character in use."""
        chosen = self.table.find(self.table.selection.in_use.get(self.game.key, ""), Character)
        return chosen or self.nobody

    def sheet(self, who: str) -> Character:
        """The sheet with this id. A "nobody" sheet is found even before it is first saved."""
        for game in self.games.all:
            if who == game.nobody_id:
                return self.table.get(game.nobody)
        return self.table.require(who, Character)

    def sheet_as(self, kind: type[GameSheet], who: str) -> GameSheet:
        """As `sheet`, for a control of the game whose sheets are of this class."""
        return self.table.find(who, kind) or expect(kind, self.sheet(who))

    def seat(self, sheet: Character) -> Seat:
        return self.seat_as(self.games[sheet.GAME].plugin.seat_type, sheet)

    def seat_as(self, kind: type[GameSeat], sheet: Character) -> GameSeat:
        """A character's seat, of their game's class. It is blank until a choice is saved."""
        key = Seat.id_for(sheet.id)
        return (self.table.find(key, kind) or kind(id=key)).without_stale_choices(self.table)

    def can_roll(self, who: str) -> bool:
        """Whether a character can roll: they are in play, or are nobody while no one else is."""
        return who == self.character.id or any(each.id == who for each in self.cast)

    def put(self, *records: Record) -> Self:
        return self._replace(table=self.table.put(*records))

    def using(self, character: Character) -> Self:
        selection = self.table.selection
        return self.put(selection.but(in_use={**selection.in_use, character.GAME: character.id}))

    def noting(self, text: str) -> Self:
        return self._replace(notice=Notice(text))

    def with_undo(self, before: "App", text: str) -> Self:
        """This state, with an Undo that puts back every record that has changed since `before`."""
        records = before.table.records
        changed = changed_keys(records, self.table.records)
        if before.undoable and not changed:
            # A second tap on the same button must not hide the first one's Undo. It takes a new
            # tuple to say so, since `dispatch.perform` clears the one that a step leaves as it is.
            return self._replace(undoable=(*before.undoable,))
        # If the step deletes whoever is in use, the selection changes only after it.
        step = Undoable(text, {key: records.get(key) for key in (*changed, Selection.id)})
        return self._replace(undoable=(*before.undoable, step))
