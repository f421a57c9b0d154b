"""The roll log. An entry keeps every reading of its dice, so the table can trust it."""

import time
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from tableside.rules.colonist import CheckResult, StoryDie
from tableside.rules.fields import LABEL, Choice, Described, Flag, InputError, Many, Text, Whole
from tableside.table import links
from tableside.table.adventurers import Adventurer
from tableside.table.colonists import EFFECTS, Colonist, Effect
from tableside.table.links import Result
from tableside.table.records import ID, LATEST, NAME, Keyed, Nested, Record

R = TypeVar("R", bound=Record)


class Counter(StrEnum):
    """The fields of a record that a roll can move."""

    STRESS = "stress"
    INSPIRATION = "inspiration"
    PANIC = "panic"
    LUCK = "luck"
    WON = "won"
    LOST = "lost"
    REMOVED = "removed"


class Change(Described):
    """The side effects of a reading, kept so that undoing it can reverse them."""

    counters: Mapping[Counter, int] = Keyed(
        "Counters", Choice("Counter", Counter), Whole("A counter's change", -9999, 9999)
    ).default({})
    gained: tuple[Effect, ...] = EFFECTS.default(())
    spent: tuple[Effect, ...] = EFFECTS.default(())

    def reversed(self) -> Self:
        counters = {counter: -amount for counter, amount in self.counters.items()}
        return type(self)(counters=counters, gained=self.spent, spent=self.gained)

    def applied(self, record: R) -> R:
        """The record after this change. A counter that was lowered by hand stops at 0."""
        changes: dict[str, object] = {
            counter: max(getattr(record, counter) + amount, 0)
            for counter, amount in self.counters.items()
            if counter in record.declared()
        }
        if isinstance(record, Colonist) and (self.gained or self.spent):
            touched = {effect.id for effect in self.gained + self.spent}
            others = (effect for effect in record.effects if effect.id not in touched)
            changes["effects"] = (*others, *self.gained)
        if isinstance(record, Adventurer) and (refund := self.counters.get(Counter.LUCK, 0)) > 0:
            # A refill since the roll has given those dice back already.
            changes["luck"] = min(record.luck + refund, max(record.daily_luck or 0, record.luck))
        return record.but(**changes)


NO_CHANGE = Change()


class Step(StrEnum):
    ROLL = "roll"
    PUSH = "push"
    FIX = "fix"
    REROLL = "reroll"
    STORY_REROLL = "story reroll"
    INSPIRATION = "inspiration"
    OFFER = "offer"


class Reading(Described):
    """The state of a roll after one step: `link` can resolve it again, `text` is what was shown."""

    step: Step = Choice("Step", Step).default(Step.ROLL)
    what: str = LABEL.default("")
    text: str = Text("Outcome", 5000).default("")
    link: str = Text("Link", 8000).default("")
    entered: bool = Flag("Entered").default(False)
    change: Change = Nested("A change", Change).default(NO_CHANGE)
    undone: bool = Flag("Undone").default(False)

    @classmethod
    def of(cls, result: Result, step: Step, change: Change, *, entered: bool) -> Self:
        what, link = links.setup_behind(result).title, str(links.to_result(result))
        reading = cls(
            step=step, what=what, text=str(result), link=link, entered=entered, change=change
        )
        # Spares a fresh roll the work of reading its own link.
        vars(reading)["result"] = result
        return reading

    @cached_property
    def result(self) -> Result | None:
        """None for a side roll, and for a link that was damaged outside the app."""
        try:
            return links.resolve(self.link)
        except InputError:
            return None


class Summary(NamedTuple):
    """An entry as the log lists it. `replaced` holds the readings that no longer stand."""

    id: str
    when: str
    heading: str
    text: str
    origin: str
    undone: bool
    replaced: tuple[str, ...]


class Entry(Record):
    at: int = Whole("Time", 0, LATEST).default(0)
    who: str = NAME.default("")
    subject: str = ID.default("")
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

    @property
    def current(self) -> Reading:
        return (self.standing or self.readings[:1])[-1]

    @property
    def offer_taken(self) -> Reading | None:
        """The step that answered the Story Die, unless that die was rerolled since."""
        steps = [each for each in self.standing if each.step in (Step.OFFER, Step.STORY_REROLL)]
        return steps[-1] if steps and steps[-1].step is Step.OFFER else None

    @property
    def open_offer(self) -> StoryDie | None:
        """The Twist or Complication that this roll brought, until it is answered."""
        result = None if self.undone or self.offer_taken else self.current.result
        return result.story if isinstance(result, CheckResult) else None

    @property
    def origin(self) -> str:
        """How the dice came about, in the words that the log and the result show."""
        origin = "entered" if any(each.entered for each in self.readings) else "rolled"
        if self.undone:
            return f"{origin}, undone"
        edited = any(
            each.step is Step.FIX or (each.undone and each.step is not Step.OFFER)
            for each in self.readings
        )
        return f"{origin}, edited" if edited else origin

    @cached_property
    def summary(self) -> Summary:
        current = self.current
        when = time.strftime("%d %b %H:%M", time.localtime(self.at // 1000))
        others = dict.fromkeys(each.text for each in self.readings if each.text != current.text)
        return Summary(
            self.id, when, self.heading, current.text, self.origin, self.undone, (*others,)
        )

    @property
    def heading(self) -> str:
        return ", ".join(filter(None, (self.who, self.current.what)))

    @property
    def line(self) -> str:
        """The roll as one line for a chat."""
        return f"{self.heading}: {self.current.text} [{self.origin}]"

    def without_last_step(self) -> Self:
        last = self.current
        return self.but(
            readings=[each.but(undone=True) if each is last else each for each in self.readings]
        )
