"""The roll log. It stores facts, and the words are drawn from them when they are shown."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from tableside.core.model.counts import AMOUNT, Change
from tableside.core.model.facts import Move, Verb, Wording
from tableside.core.model.records import (
    EMPTY,
    ID,
    LATEST,
    NAME,
    WORD,
    DictOf,
    JsonObject,
    Nested,
    Record,
    Rows,
)
from tableside.rules.dice import MOST_FACES
from tableside.rules.fields import LABEL, Flag, InputError, Integer, ListOf, Nullable

# The steps that every kind of roll has. A game names its own, such as "push".
ROLL, FIX = "roll", "fix"
# A follow-up takes these when its cause changes, as damage does when its hit is fixed.
FOLLOW, LAPSE = "follow", "lapse"
# The role of the target that all games have.
VICTIM = "victim"
# The most steps, and the most follow-ups, that a player can add to one roll.
MOST_STEPS = 50


class Thrown(NamedTuple):
    """The faces that one step has drawn for the dice of one name, and whose luck they are."""

    die: str
    sides: int
    faces: tuple[int, ...]
    thrower: str
    thrower_name: str


class Message(NamedTuple):
    """What a step asks its player to tell another phone: `8 damage, a Triumph` to Marla."""

    to: str
    amount: int | None
    unit: str
    details: tuple[str, ...] = ()


_FACE_LIST = ListOf("Faces", Integer("A face", 0, 10_000), most=MOST_FACES)
_FACES = DictOf("Faces", WORD, _FACE_LIST)
_MOVES = Rows("Moves", Move, str, str, int, Verb)
_THROWN = Rows(
    "Dice thrown", Thrown, str, Integer("Sides", 1, 10_000).read, _FACE_LIST.read, str, str
)
_DETAILS = ListOf("Details", LABEL, 20)
_MESSAGES = Rows("Messages", Message, str, Nullable(AMOUNT).read, str, _DETAILS.read)
_CHANGES = Rows("Changes", Change, str, str, str, str, str, Wording, int, int, int)


class Step(Record):
    """An entry as it stood after one step, such as the throw, a Push or a Fix."""

    step: str = WORD.default(ROLL)
    kind: str = WORD.default("")
    setup: Mapping[str, Any] = JsonObject("A setup").default(EMPTY)
    # The other records that the roll may change, by their role, such as `victim`.
    targets: Mapping[str, str] = DictOf("Targets", WORD, ID).default(EMPTY)
    victim_name: str = NAME.default("")
    # What a fix must take as it was at the throw, such as the victim's cover.
    circumstances: Mapping[str, Any] = JsonObject("Circumstances").default(EMPTY)
    # The fields of the setup that were as on the roller's sheet, which a fix reads again.
    from_sheet: tuple[str, ...] = ListOf("Fields from the sheet", WORD, 20).default(())
    # By the keys of a link, such as `dice`, `push` or `total`.
    faces: Mapping[str, tuple[int, ...]] = _FACES.default(EMPTY)
    # The dice that this step drew.
    thrown: tuple[Thrown, ...] = _THROWN.default(())
    total: int | None = Nullable(AMOUNT).default(None)
    outcome: str = WORD.default("")
    # What the result comes to, such as damage or a yield, whether or not a count took it.
    tally: Mapping[str, int] = DictOf("Tally", WORD, AMOUNT).default(EMPTY)
    # All that the result does now.
    moves: tuple[Move, ...] = _MOVES.default(())
    # What this step alone has cost or given.
    costs: tuple[Move, ...] = _MOVES.default(())
    messages: tuple[Message, ...] = _MESSAGES.default(())
    # Whose entry it is as of this step. A called hit can be fixed onto someone else.
    subject: str = ID.default("")
    # In a follow-up, the step of its parent that this one was worked out from.
    cause: str = ID.default("")
    # Whether the faces came from real dice.
    entered: bool = Flag("Entered").default(False)
    undone: bool = Flag("Undone").default(False)


class Entry(Record):
    """One roll or event of the log, with every step that it has taken, undone ones too."""

    KIND = "roll"

    at: int = Integer("Time", 0, LATEST).default(0)
    who: str = NAME.default("")
    subject: str = ID.default("")
    # The roll that this one took the place of on screen, and the one that it follows up.
    previous: str = ID.default("")
    parent: str = ID.default("")
    follow_ups: tuple[str, ...] = ListOf("Follow-ups", ID, MOST_STEPS).default(())
    # What the roll cleared from its seat, and the GM's call that it answered. Undo gives both back.
    situation: Mapping[str, Any] = JsonObject("A situation").default(EMPTY)
    call: Mapping[str, Any] | None = Nullable(JsonObject("A call")).default(None)
    # The numbers as last known. They are read only where a record no longer has the facts.
    changes: tuple[Change, ...] = _CHANGES.default(())
    # The steps, oldest first. "readings" is their name in the saved format. The limit is tripled,
    # since a follow-up may gain a step for each step of its parent, and for each Undo of one.
    readings: tuple[Step, ...] = ListOf("Steps", Nested("A step", Step), 3 * MOST_STEPS).default(())

    def __post_init__(self) -> None:
        if not self.readings:
            raise InputError("A logged roll has no steps.")

    @cached_property
    def standing(self) -> tuple[Step, ...]:
        return tuple(step for step in self.readings if not step.undone)

    @property
    def undone(self) -> bool:
        return not self.standing

    @cached_property
    def current(self) -> Step:
        return (self.standing or self.readings[:1])[-1]

    @property
    def is_void(self) -> bool:
        """Whether it counts for nothing: it is undone, or has lapsed with its cause."""
        return self.undone or self.current.step == LAPSE

    @property
    def is_event(self) -> bool:
        """Whether it has no dice, as a called hit or the end of a round has none."""
        return not self.readings[0].faces

    @property
    def messages(self) -> tuple[Message, ...]:
        return () if self.is_void else self.current.messages

    @property
    def targets(self) -> Mapping[str, str]:
        return self.current.targets

    @property
    def records(self) -> set[str]:
        """The ids of all that any of its steps has moved."""
        moves = (move for each in self.readings for move in (*each.moves, *each.costs))
        return {each.record for each in moves} | {each.record for each in self.changes}

    @property
    def step_to_undo(self) -> str:
        """A follow-up cannot stop following its cause, so it is then undone as a whole."""
        return ROLL if self.current.step in (FOLLOW, LAPSE) else self.current.step

    @property
    def origin(self) -> str:
        """How the dice came about, in the words that the log and the result show."""
        origin = "entered" if any(each.entered for each in self.readings) else "rolled"
        if self.is_event:
            origin = "noted"
        if self.is_void:
            return f"{origin}, {'undone' if self.undone else 'set aside'}"
        faces = [each.faces for each in self.standing]
        # Taking back a step that threw no die, such as accepting an offer, edits nothing.
        is_edited = any(
            each.step == FIX or (each.undone and each.faces not in faces) for each in self.readings
        )
        return f"{origin}, edited" if is_edited else origin

    def with_step(self, step: Step) -> Self:
        return self.but(readings=(*self.readings, step))

    def undone_from(self, first: Step) -> Self:
        """The entry with this step and all later ones undone."""
        at = self.readings.index(first)
        undone = (each.but(undone=True) for each in self.readings[at:])
        return self.but(readings=(*self.readings[:at], *undone))
