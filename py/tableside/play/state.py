"""The whole state of one open tab."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple, Self, TypeVar

from tableside.rules.colonist import Check
from tableside.rules.dice import Die, Source
from tableside.rules.fields import InputError
from tableside.rules.woin import Pool
from tableside.table.adventurers import Adventurer
from tableside.table.colonists import Colonist
from tableside.table.links import Result, Setup
from tableside.table.log import Entry
from tableside.table.merging import Incoming
from tableside.table.table import RECENT_ROLLS, Character, Stored, Table
from tableside.table.trackers import RunningCountdown, RunningTask

T = TypeVar("T")

GAMES = ("check", "pool")
TRACKERS = ("extended", "countdown")
ROLLERS = (*GAMES, "opposed", *TRACKERS)


class Hand(NamedTuple):
    """Where the dice of the running command come from."""

    source: Source = None
    total: str | None = None

    def throw(self, roll: Callable[[Source], T], read_total: Callable[[str], T]) -> T:
        """Resolve dice that a player may give as just their total."""
        return roll(self.source) if self.total is None else read_total(self.total)


class Pad(NamedTuple):
    """A command that waits for real dice. With `digits`, the player is entering their total."""

    control: str
    faces: tuple[int, ...]
    die: Die
    digits: str | None = None


class Notice(NamedTuple):
    """A passing message, perhaps with a button. `before` is what its Undo puts back."""

    text: str
    button: str = ""
    control: str = ""
    before: Stored | None = None
    headline: str = ""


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


class App(NamedTuple):
    table: Table = Table()
    device: Device = Device()
    screen: str = "check"
    game: str = "check"
    subject: str = ""
    panel: str = ""
    # A form that is not the player's own: opened from a link, or a draft. Nothing saves it.
    linked: Setup | None = None
    # Whether a link has set the player's last result aside, and the result that came with it.
    blank: bool = False
    shared: Result | None = None
    fixing: Check | Pool | None = None
    hand: Hand = Hand()
    pad: Pad | None = None
    alert: str = ""
    # What was typed into each control that refused it.
    typos: Mapping[str, str] = MappingProxyType({})
    notice: Notice | None = None
    edited: str = ""
    incoming: Incoming | None = None
    log_length: int = RECENT_ROLLS

    @property
    def form(self) -> Setup:
        """The setup that the fields on screen show and change."""
        if (form := self.fixing or self.linked) is not None:
            return form
        match self.screen:
            case "opposed":
                return self.table.desk.opposed
            case "extended":
                rules = self.table.settings.rules_for(RunningTask)
                return self.table.chosen(self.screen, RunningTask().updated(rules))
            case "countdown":
                return self.table.chosen(self.screen, RunningCountdown())
        return self.table.desk.pool if self.game == "pool" else self.table.desk.check

    def form_as(self, kind: type[T]) -> T:
        return expect(kind, self.form)

    @property
    def next_check(self) -> Check:
        """The check that Roll would make. A link means the same on every phone: no effects."""
        form = self.form
        if isinstance(form, Check) and (self.linked or self.fixing):
            return form
        return self.table.colonist.affected(self.table.desk.check)

    @property
    def character(self) -> Character:
        """The sheet on screen, or the character whose form this is."""
        record = self.table.records.get(self.subject)
        if isinstance(record, Colonist | Adventurer):
            return record
        return self.table.adventurer if self.game == "pool" else self.table.colonist

    @property
    def adventurer(self) -> Adventurer:
        """The sheet behind the pool form. A fix reads the sheet of whoever rolled."""
        if self.fixing and self.entry:
            return self.table.get(self.entry.subject, Adventurer())
        return self.table.adventurer

    @property
    def entry(self) -> Entry | None:
        """The player's own roll that this screen shows."""
        key = self.table.desk.shown.get(self.screen, "")
        return None if self.blank else self.table.log.get(key)

    @property
    def result(self) -> Result | None:
        entry = self.entry
        return self.shared if entry is None or entry.undone else entry.current.result

    def with_form(self, form: Setup) -> Self:
        """Change the form on screen, wherever it lives."""
        if self.fixing and isinstance(form, Check | Pool):
            return self._replace(fixing=form)
        is_draft = isinstance(form, RunningTask | RunningCountdown) and not form.id
        return self._replace(linked=form) if self.linked or is_draft else self.owning(form)

    def owning(self, form: Setup) -> Self:
        """Make a form the player's own, so that it is saved."""
        if isinstance(form, RunningTask | RunningCountdown):
            table = self.table.put(form).choosing(self.screen, form.id)
        elif isinstance(form, Check):
            table = self.table.on_desk(check=form.but(effects=0) if form.effects else form)
        elif isinstance(form, Pool):
            table = self.table.on_desk(pool=form)
        else:
            table = self.table.on_desk(opposed=form)
        return self._replace(table=table, linked=None)

    def put(self, *records: Stored) -> Self:
        return self._replace(table=self.table.put(*records))

    def on_desk(self, **changes: object) -> Self:
        return self._replace(table=self.table.on_desk(**changes))

    def undoable(self, text: str, before: Stored) -> Self:
        return self._replace(notice=Notice(text, "Undo", "records.restore", before))


def expect(kind: type[T], value: object) -> T:
    """The value, unless a tap outran the screen or another tab has changed things since."""
    if not isinstance(value, kind):
        raise InputError("That is no longer there. It may have changed in another tab.")
    return value
