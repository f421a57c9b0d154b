"""The roll log. It stores facts, and the words are drawn from them when they are shown."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from tableside.core.counts import AMOUNT, Change
from tableside.core.records import EMPTY, ID, LATEST, NAME, WORD, Keyed, Nested, Plain, Record
from tableside.rules.dice import MOST_FACES
from tableside.rules.fields import LABEL, Flag, InputError, Many, Maybe, Text, Whole

# The steps that every kind of roll has. A game names its own, such as "push".
ROLL, FIX = "roll", "fix"
# The roles of targets that all games have.
VICTIM, TRACKER = "victim", "tracker"

_FACES = Keyed("Faces", WORD, Many("Faces", Whole("A face", 0, 10_000), most=MOST_FACES))
_TARGETS = Keyed("Targets", WORD, ID)
_CHANGES = Many("Changes", Nested("A change", Change), most=200)


class Reading(Record):
    """A roll as it stood after one step."""

    step: str = WORD.default(ROLL)
    kind: str = WORD.default("")
    setup: Mapping[str, Any] = Plain("A setup").default(EMPTY)
    # By the keys of a link, such as `dice`, `push` or `total`.
    faces: Mapping[str, tuple[int, ...]] = _FACES.default(EMPTY)
    total: int | None = Maybe(AMOUNT).default(None)
    outcome: str = WORD.default("")
    # What a day's summary adds up, such as damage or a yield.
    tally: Mapping[str, int] = Keyed("Tally", WORD, AMOUNT).default(EMPTY)
    # All that the roll has changed so far, not just this step.
    changes: tuple[Change, ...] = _CHANGES.default(())
    # Later rolls that stand only while this step does, such as an attack's damage.
    follow_ups: tuple[str, ...] = Many("Follow-ups", ID, most=50).default(())
    # The steps of follow-ups that this one has undone, as when a fix turns a hit into a miss.
    set_aside: tuple[str, ...] = Many("Steps set aside", ID, most=200).default(())
    # The roll's targets before this step, where it has changed them.
    earlier_targets: Mapping[str, str] | None = Maybe(_TARGETS).default(None)
    entered: bool = Flag("Entered").default(False)
    undone: bool = Flag("Undone").default(False)
    # Format 1 stored words. A reading that came from it keeps them.
    what: str = LABEL.default("")
    text: str = Text("Text", 5000).default("")


class Entry(Record):
    """One roll, with a reading for each of its steps, so that the table can trust it."""

    KIND = "roll"

    at: int = Whole("Time", 0, LATEST).default(0)
    who: str = NAME.default("")
    subject: str = ID.default("")
    # The other records that the roll may change, by their role, such as `victim`.
    targets: Mapping[str, str] = _TARGETS.default(EMPTY)
    victim_name: str = NAME.default("")
    # The roll that this one took the place of on screen, and the one that it follows up.
    previous: str = ID.default("")
    parent: str = ID.default("")
    # What the roll cleared from its seat, for Undo and for setting it again.
    situation: Mapping[str, Any] = Plain("A situation").default(EMPTY)
    readings: tuple[Reading, ...] = Many("Steps", Nested("A step", Reading), 50).default(())

    def __post_init__(self) -> None:
        if not self.readings:
            raise InputError("A logged roll has no steps.")

    @cached_property
    def standing(self) -> tuple[Reading, ...]:
        return tuple(reading for reading in self.readings if not reading.undone)

    @property
    def undone(self) -> bool:
        return not self.standing

    @cached_property
    def current(self) -> Reading:
        return (self.standing or self.readings[:1])[-1]

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return () if self.undone else self.current.changes

    @property
    def follow_ups(self) -> tuple[str, ...]:
        return tuple(key for reading in self.standing for key in reading.follow_ups)

    @property
    def origin(self) -> str:
        """How the dice came about, in the words that the log and the result show."""
        origin = "entered" if any(each.entered for each in self.readings) else "rolled"
        if self.undone:
            return f"{origin}, undone"
        faces = [each.faces for each in self.standing]
        # Taking back a step that threw no die, such as accepting an offer, edits nothing.
        is_edited = any(
            each.step == FIX or (each.undone and each.faces not in faces) for each in self.readings
        )
        return f"{origin}, edited" if is_edited else origin

    def with_reading(self, reading: Reading) -> Self:
        """The entry with a step added, or with the step of that id replaced."""
        return self.but(
            readings=[*({each.id: each for each in (*self.readings, reading)}).values()]
        )
