"""A kind of roll: how it is thrown and read again, what it says, and what it changes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, cast

from tableside.core.model.characters import AnySeat, Character
from tableside.core.model.contexts import Context
from tableside.core.model.facts import Move
from tableside.core.model.games import Game, GameRecords, Games
from tableside.core.model.generics import TypeVar
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Entry, Step
from tableside.core.model.records import EMPTY, FrozenDict, new_id
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table, expect
from tableside.core.model.trackers import Tracker
from tableside.core.text.links import Link
from tableside.rules.dice import Source
from tableside.rules.fields import InputError, Model, quoted
from tableside.rules.setup import Result, Setup

S = TypeVar("S", bound=Setup[Result], default=Setup[Result])
R = TypeVar("R", bound=Result, default=Result)
C = TypeVar("C", bound=Character, default=Character)
X = TypeVar("X", bound=Context, default=Context)
T = TypeVar("T", bound=AnySeat, default=AnySeat)


class Face(NamedTuple):
    """A die to draw. `style` marks a special or a dropped one."""

    sides: int
    face: int
    style: str = ""
    label: str = ""


class Card(NamedTuple):
    """What a result says, in the order that it matters."""

    verdict: str
    total: int | None
    dice: tuple[Face, ...]
    working: str
    outcome: str = ""
    gains: str = ""
    flags: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # Where damage is dealt, the result leads with it.
    damage: int | None = None
    # More `data-` attributes for the result, by name.
    hooks: tuple[tuple[str, str], ...] = ()
    # What a day's summary adds up, by the name that it prints.
    tally: Mapping[str, int] = EMPTY
    # What the roll's changes mean, or why there are none. It follows their numbers.
    aftermath: tuple[str, ...] = ()
    # The result in one line, for the log and for a chat. Without it, the result is printed.
    line: str = ""
    # Whether it gives its victim an injury or a condition.
    inflicts: bool = False
    # Whether it tells of harm to its own subject, which is drawn in red.
    is_harm: bool = False

    @property
    def headline(self) -> str:
        if self.damage is not None:
            return f"{self.damage} damage"
        return self.verdict if self.total is None else f"{self.total} {self.verdict}"

    def with_amount(self, amount: int, tally: str = "") -> "Card":
        """The card of a roll that leads with what it really did to a count, such as `3 healed`."""
        line = f"{amount} {self.verdict} ({self.working})"
        return self._replace(total=amount, line=line, tally={tally: amount} if tally else EMPTY)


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


class Kind(ABC, Generic[S, R, C, X, T]):
    """Subclass this, set `name` and `setup_type`, and write `card`.

    The types are those of its setup, its result, its roller's sheet, its context and their seat.
    """

    name: ClassVar[str]
    setup_type: type[S]
    context_type: ClassVar[type[Context]] = Context
    # The keys of a link that give the dice.
    face_keys: ClassVar[tuple[str, ...]] = ("dice",)
    # Fields that a link spells out even at their defaults, so that it reads the same everywhere.
    always: ClassVar[tuple[str, ...]] = ()
    # Fields whose key in a link is not their name.
    renamed: ClassVar[Mapping[str, str]] = EMPTY
    # The fields that clear after a roll from a link.
    situation: ClassVar[tuple[str, ...]] = ()
    tracker_type: ClassVar[type[Tracker] | None] = None

    @abstractmethod
    def card(self, setup: S, result: R) -> Card:
        """What the dice say by themselves."""

    def final_card(self, card: Card, result: R, resolved: ResolvedEntry) -> Card:
        """The card with what the roll has really come to, where its counts or later steps say."""
        return card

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

    def costs(self, table: Table, intent: Intent[S, C, X]) -> Iterable[Move]:
        """What a roll uses up, whatever its result. A fix pays or gets back the difference."""
        return ()

    def moves(self, table: Table, intent: Intent[S, C, X], result: R) -> Iterable[Move]:
        """What a result does. A later step works it out again."""
        return ()

    def throwers(self, table: Table, intent: Intent[S, C, X]) -> Mapping[str, Character | None]:
        """Whose luck each die is, by its name, where that is not the roller's."""
        return EMPTY

    def following(
        self, entry: Entry, intent: Intent[S, C, X], was: "Rolled", cause: "Rolled"
    ) -> Intent[S, C, X] | None:
        """What a follow-up comes to now that its cause has changed. None if it lapses."""
        return intent

    def after(self, setup: S, result: R) -> S:
        """The setup as this result leaves it, such as a countdown with fewer dice."""
        return setup

    def throw(self, setup: S, source: Source) -> R:
        # Python's types cannot say that R is the result of S.
        return cast(R, setup.roll(source))

    def read(self, setup: S, faces: Mapping[str, Sequence[int] | str]) -> R:
        """The result of dice already thrown, as a link or the log gives them."""
        return cast(R, setup.read(faces.get("dice", ())))

    def faces(self, result: R) -> Mapping[str, tuple[int, ...]]:
        """What `read` needs to give this result again."""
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
        return self.read_total(setup, total if isinstance(total, str) else _spelled(total))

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

    def corrected(
        self, app: App, entry: Entry, before: S, intent: Intent[S, C, X]
    ) -> Intent[S, C, X]:
        """A fix's form with all that follows from the player's latest change to it."""
        return intent


# The log and the screen hold rolls of every kind, each with the setup and result of its own.
AnyKind: TypeAlias = Kind[Any, Any, Any, Any, Any]
AnyForm: TypeAlias = Form[Any, Any, Any]
AnyIntent: TypeAlias = Intent[Any, Any, Any]


class Rolled(NamedTuple):
    """A logged step, read again by the rules."""

    kind: AnyKind
    setup: Setup[Result]
    result: Result
    card: Card
    targets: Mapping[str, str]


class GameRolls(GameRecords):
    """What a game rolls. `ui.plugin.Plugin` adds the rest of what a game provides."""

    @property
    @abstractmethod
    def kinds(self) -> Mapping[str, AnyKind]:
        """Its kinds of roll by name, those that all games share among them."""

    @property
    @abstractmethod
    def pages(self) -> Mapping[str, object]:
        """Its own pages, by their names in a link."""


def rolls_of(game: Game) -> GameRolls:
    return expect(GameRolls, game.plugin)


def game_with(app: App, screen: str) -> Game | None:
    """The game that has this kind of roll or this page. If several have, it is the one in use."""
    games = app.games.likeliest_first(screen)
    for game in games if games[0].key == screen else (app.game, *games):
        if screen in rolls_of(game).kinds or screen in rolls_of(game).pages:
            return game
    return None


def kind_named(games: Games, name: str) -> AnyKind:
    for game in games.likeliest_first(name):
        if kind := rolls_of(game).kinds.get(name):
            return kind
    raise InputError(f"Tableside has no roll called {quoted(name)}.")


def reading_of(kind: Kind[S, R, C, X, T], setup: S, result: R) -> Step:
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


def link_to(kind: AnyKind, setup: Model, faces: Mapping[str, tuple[int, ...]] = EMPTY) -> Link:
    keys = {
        kind.renamed.get(name, name): field.spell(value)
        for name, (field, default) in setup.model_fields().items()
        if (value := getattr(setup, name)) != default or name in kind.always
    }
    return Link(kind.name, keys | {key: _spelled(each) for key, each in faces.items()})


def setup_keys(kind: AnyKind) -> dict[str, str]:
    """Each field's name, by its key in a link."""
    return {kind.renamed.get(name, name): name for name in kind.setup_type.model_fields()}


def setup_from(kind: Kind[S, R, C, X, T], keys: Mapping[str, str]) -> tuple[S, str]:
    """As much of a setup as a link's keys give rightly, and what was wrong with the rest."""
    given = {name: keys[key] for key, name in setup_keys(kind).items() if key in keys}
    try:
        return kind.setup_type(**given), ""
    except InputError as error:
        problem = str(error)
    setup = kind.setup_type()
    for name, text in given.items():
        try:
            setup = setup.but(**{name: text})
        except InputError:
            continue
    return setup, problem


def _spelled(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces)) or "none"
