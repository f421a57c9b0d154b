"""A kind of roll: how it is thrown and read again, what it says, and what it changes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, cast

from tableside.core.model.characters import Character
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.games import Game, GameRecords, Games
from tableside.core.model.generics import TypeVar
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Message, Step
from tableside.core.model.records import EMPTY, FrozenDict, new_id
from tableside.core.model.seats import AnySeat
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, expect
from tableside.core.model.trackers import Tracker
from tableside.core.play.cards import Card
from tableside.rules.dice import Source
from tableside.rules.fields import InputError, Model, quoted
from tableside.rules.setup import Result, Setup

S = TypeVar("S", bound=Setup[Result], default=Setup[Result])
R = TypeVar("R", bound=Result, default=Result)
M = TypeVar("M", bound=Model)
V = TypeVar("V")
C = TypeVar("C", bound=Character, default=Character)
X = TypeVar("X", bound=Context, default=Context)
T = TypeVar("T", bound=AnySeat, default=AnySeat)


S_co = TypeVar("S_co", bound=Setup[Result], default=Setup[Result], covariant=True)
C_co = TypeVar("C_co", bound=Character, default=Character, covariant=True)
T_co = TypeVar("T_co", bound=AnySeat, default=AnySeat, covariant=True)


class Form(NamedTuple, Generic[S_co, C_co, T_co]):
    """What the fields on screen show. A form without a seat holds its setup directly."""

    id: str
    kind: "AnyKind"
    setup: S_co
    sheet: C_co
    seat: T_co | None = None


class EntryKind(ABC, Generic[M, V, C, X]):
    """What the log's rolls and events have in common: what they say, and what they change.

    The types are those of the setup, the result, the subject's sheet and the context.
    """

    name: ClassVar[str]
    setup_type: type[M]
    context_type: ClassVar[type[Context]] = Context
    # Fields that a link spells out even at their defaults, so that it reads the same everywhere.
    always: ClassVar[tuple[str, ...]] = ()
    # Fields whose key in a link is not their name.
    renamed: ClassVar[Mapping[str, str]] = EMPTY
    # The keys of a link that give the dice.
    face_keys: ClassVar[tuple[str, ...]] = ("dice",)
    # A rule never moves a guest's counts. What the GM notes by hand does.
    may_move_guests: ClassVar[bool] = False

    @abstractmethod
    def card(self, setup: M, result: V) -> Card:
        """What the entry says by itself."""

    def final_card(self, card: Card, result: V, resolved: ResolvedEntry) -> Card:
        """The card with what the entry has really come to, by its changes and later steps."""
        return card

    def costs(self, table: Table, intent: Intent[M, C, X]) -> Iterable[Move]:
        """What it uses up, whatever its result. A fix pays or gets back the difference."""
        return ()

    def moves(self, table: Table, intent: Intent[M, C, X], result: V) -> Iterable[Move]:
        """What a result does. A later step works it out again."""
        return ()

    def messages(self, table: Table, intent: Intent[M, C, X], result: V) -> Iterable[Message]:
        """What to tell those whose counts are kept on another phone."""
        return ()

    def throwers(self, table: Table, intent: Intent[M, C, X]) -> Mapping[str, Character | None]:
        """Whose luck each die is, by its name, where that is not the roller's."""
        return EMPTY

    def following(
        self, table: Table, intent: Intent[M, C, X], was: "Evaluation", cause: "Evaluation"
    ) -> Intent[M, C, X] | None:
        """What a follow-up comes to now that its parent is `cause`. None if it lapses.

        `was` is the parent as it stood when `intent` was worked out.
        """
        return intent

    @abstractmethod
    def read(self, setup: M, faces: Mapping[str, Sequence[int] | str]) -> V:
        """The result of dice already thrown, as a link or the log gives them."""

    @abstractmethod
    def faces(self, result: V) -> Mapping[str, tuple[int, ...]]:
        """What `read` needs to give this result again."""


class Event(Model):
    """Something that is logged and can be undone, but has no dice."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What the log calls it."""


E = TypeVar("E", bound=Event)


class EventKind(EntryKind[E, None, C, X]):
    """A kind of event. With no dice, its result is None."""

    # Whether it is a turn or an ending. Those are undone newest first.
    is_ordered: ClassVar[bool] = False
    # Whether the log lists it only if it has changed something, or has something to tell.
    is_routine: ClassVar[bool] = False

    def read(self, setup: E, faces: Mapping[str, Sequence[int] | str]) -> None:
        return None

    def faces(self, result: None) -> Mapping[str, tuple[int, ...]]:
        return EMPTY

    def undone(self, app: App, intent: Intent[E, C, X]) -> App:
        """The state with whatever the event did besides its moves taken back. This may refuse."""
        return app


class Kind(EntryKind[S, R, C, X], Generic[S, R, C, X, T]):
    """A kind of roll. Subclass this, set `name` and `setup_type`, and write `card`.

    The types are those of its setup, its result, its roller's sheet, its context and their seat.
    """

    # The fields that clear after a roll from a link.
    situation: ClassVar[tuple[str, ...]] = ()
    tracker_type: type[Tracker[S]] | None = None

    def blank(self, app: App) -> S:
        """The setup for a link that gives no keys."""
        return self.setup_type()

    def objection(self, setup: S) -> str | None:
        """What is wrong with a link whose keys are each right, but do not fit together."""
        return setup.problem

    def prepared(
        self, app: App, form: Form[S, C, T], intent: Intent[S, C, X]
    ) -> tuple[App, Intent[S, C, X]]:
        """A form's roll with its targets, and the state made ready for it. This may refuse."""
        return app, intent

    def after(self, setup: S, result: R) -> S:
        """The setup as this result leaves it, such as a countdown with fewer dice."""
        return setup

    def throw(self, setup: S, source: Source) -> R:
        # Python's types cannot say that R is the result of S.
        return cast(R, setup.roll(source))

    def read(self, setup: S, faces: Mapping[str, Sequence[int] | str]) -> R:
        return cast(R, setup.read(faces.get("dice", ())))

    def faces(self, result: R) -> Mapping[str, tuple[int, ...]]:
        return {"dice": result.faces}


class Totalled(Kind[S, R, C, X, T]):
    """A kind whose real dice may be entered as just their total."""

    face_keys = ("dice", "total")

    @abstractmethod
    def read_total(self, setup: S, total: str) -> R: ...

    @abstractmethod
    def entered_total(self, result: R) -> int:
        """What a player who added up real dice has typed."""

    def read(self, setup: S, faces: Mapping[str, Sequence[int] | str]) -> R:
        if "total" not in faces:
            return super().read(setup, faces)
        if "dice" in faces:
            raise InputError("A link gives dice or a total, not both.")
        total = faces["total"]
        return self.read_total(setup, total if isinstance(total, str) else faces_text(total))

    def faces(self, result: R) -> Mapping[str, tuple[int, ...]]:
        return super().faces(result) if result.faces else {"total": (self.entered_total(result),)}


class Fixable(Kind[S, R, C, X, T]):
    """A kind whose setup can be corrected after the throw."""

    @abstractmethod
    def fix(self, earlier: Sequence[R], setup: S, source: Source) -> R:
        """The same dice for a corrected setup. `earlier` has the result of each standing step.

        Start from the first of those: `source` gives back the dice that earlier fixes have added.
        """

    def on_sheet(self, intent: Intent[S, C, X]) -> Mapping[str, object]:
        """The fields of this setup as the roller's sheet gives them now."""
        return EMPTY

    def after_fix(self, app: App, was: Intent[S, C, X], now: Intent[S, C, X]) -> App:
        """The state with the roller's seat brought in line, such as aimed at the new victim."""
        return app

    def corrected(
        self, app: App, entry: Entry, before: S, intent: Intent[S, C, X]
    ) -> Intent[S, C, X]:
        """A fix's form with all that follows from the player's latest change to it."""
        return intent


# The log and the screen hold rolls of every kind, each with the setup and result of its own.
AnyKind: TypeAlias = Kind[Any, Any, Any, Any, Any]
AnyEventKind: TypeAlias = EventKind[Any, Any, Any]
AnyEntryKind: TypeAlias = EntryKind[Any, Any, Any, Any]
AnyForm: TypeAlias = Form[Any, Any, Any]
AnyIntent: TypeAlias = Intent[Any, Any, Any]


class Evaluation(NamedTuple):
    """A logged step, read again by the rules. An event has no result."""

    kind: AnyEntryKind
    setup: Setup[Result] | Event
    result: Result | None
    card: Card
    step: Step

    @property
    def targets(self) -> Mapping[str, str]:
        return self.step.targets


class GameRolls(GameRecords):
    """What a game rolls. `ui.plugin.Plugin` adds the rest of what a game provides."""

    @property
    @abstractmethod
    def kinds(self) -> Mapping[str, AnyKind]:
        """Its kinds of roll by name, those that all games share among them."""

    @property
    @abstractmethod
    def events(self) -> Mapping[str, AnyEventKind]:
        """Its kinds of event by name, those that all games share among them."""

    def after_hit(self, app: App, entry: Entry) -> App:
        """The state with whatever a called hit still leads to, such as a roll for an injury.

        It is called after each Fix of that hit too, and must not refuse.
        """
        return app

    @property
    @abstractmethod
    def pages(self) -> Mapping[str, object]:
        """Its own pages, by their names in a link."""


def rolls_of(game: Game) -> GameRolls:
    return expect(GameRolls, game.plugin)


def game_with(app: App, screen: str) -> Game | None:
    """The game that has this kind of roll or this page. If several have, it is the one in use."""
    games = app.games.in_search_order(screen)
    for game in games if games[0].key == screen else (app.game, *games):
        rolls = rolls_of(game)
        if screen in rolls.kinds or screen in rolls.events or screen in rolls.pages:
            return game
    return None


def kind_named(games: Games, name: str) -> AnyKind:
    if not isinstance(kind := entry_kind_named(games, name), Kind):
        raise InputError(f"Tableside has no roll called {quoted(name)}.")
    return kind


def entry_kind_named(games: Games, name: str) -> AnyEntryKind:
    for rolls in map(rolls_of, games.in_search_order(name)):
        if kind := rolls.kinds.get(name) or rolls.events.get(name):
            return kind
    raise InputError(f"Tableside has no roll called {quoted(name)}.")


def step_of(kind: EntryKind[M, V, C, X], setup: M, result: V) -> Step:
    card = kind.card(setup, result)
    return Step(
        id=new_id(),
        kind=kind.name,
        setup=setup.dump(*kind.always),
        faces=FrozenDict(kind.faces(result)),
        total=card.total,
        outcome=card.outcome,
        tally=FrozenDict(card.tally),
    )


def faces_text(faces: Iterable[int]) -> str:
    """Faces as a link writes them."""
    return ",".join(map(str, faces)) or "none"
