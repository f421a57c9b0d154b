"""Bringing imported data onto a phone that has data of its own."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple, Self

from tableside.rules.fields import tidy
from tableside.rules.woin import Attribute, Rating
from tableside.table.adventurers import Adventurer
from tableside.table.colonists import Colonist
from tableside.table.records import new_id
from tableside.table.table import Desk, Settings, Stored, Table
from tableside.table.trackers import Tracker


class Resolution(StrEnum):
    UPDATE = "update"
    BOTH = "both"
    KEEP = "keep"


class Arrival(NamedTuple):
    """An imported record beside the one of ours that it would update, if there is one."""

    theirs: Stored
    ours: Stored | None
    resolution: Resolution

    @property
    def differences(self) -> list[str]:
        """What an update would change, in words."""
        return [
            change
            for name, (field, _) in self.theirs.declared().items()
            if self.ours and name != "id"
            for change in _changes(field.label, _value(self.ours, name), _value(self.theirs, name))
        ]


def _value(record: Stored, name: str) -> object:
    if isinstance(record, Adventurer) and name == "skills":
        return {each.title: each.rating for each in record.skills}
    return getattr(record, name)


def _changes(label: str, ours: object, theirs: object) -> Iterator[str]:
    if ours == theirs:
        return
    if isinstance(ours, Mapping) and isinstance(theirs, Mapping):
        for key in {**ours, **theirs}:
            name = key.upper() if isinstance(key, Attribute) else key.title()
            yield from _changes(name, ours.get(key), theirs.get(key))
    elif isinstance(ours, tuple) and not isinstance(ours, Rating):
        yield label
    else:
        yield f"{label} from {_spelled(ours)} to {_spelled(theirs)}"


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "blank" if value in (None, "") else str(value)


class Incoming(NamedTuple):
    """An import that waits for the player's word."""

    table: Table
    resolutions: Mapping[str, Resolution] = MappingProxyType({})

    def without_rolls(self, known: Collection[str]) -> Self:
        log = {key: entry for key, entry in self.table.log.items() if key not in known}
        return self._replace(table=self.table._replace(log=log))

    def arrivals(self, home: Table) -> list[Arrival]:
        # A namesake can stand for one imported character only, and not if it is imported itself.
        namesakes = {
            _name(each): each
            for each in home.characters
            if each.name and not each.deleted and each.id not in self.table.records
        }
        arrivals = []
        for key, theirs in sorted(self.table.records.items()):
            if isinstance(theirs, Desk):
                continue
            ours = home.records.get(key)
            if ours and type(ours) is not type(theirs):
                arrivals.append(Arrival(_copy(theirs), None, Resolution.BOTH))
                continue
            if ours is None and isinstance(theirs, Colonist | Adventurer) and not theirs.deleted:
                ours = namesakes.pop(_name(theirs), None)
            arrivals.append(Arrival(theirs, ours, self.resolutions.get(key, _usual(theirs, home))))
        return arrivals

    def merged(self, home: Table) -> Table:
        table = home.logged(*self.without_rolls(home.log).table.log.values())
        if Desk.id in self.table.records and not home.characters and not home.log:
            table = table.put(self.table.desk)
        for arrival in self.arrivals(home):
            table = table.put(*_resolved(arrival))
        return table


def _usual(theirs: Stored, home: Table) -> Resolution:
    # The same id is the same record. The same name may be another player's character.
    if theirs.id not in home.records:
        return Resolution.BOTH
    # An update to a task or a countdown cannot be undone, and a backup is likely to rewind it.
    return Resolution.KEEP if isinstance(theirs, Tracker) else Resolution.UPDATE


def _name(character: Colonist | Adventurer) -> tuple[type, str]:
    return type(character), tidy(character.name)


def _resolved(arrival: Arrival) -> list[Stored]:
    theirs, ours, resolution = arrival
    if ours is None:
        return [theirs]
    if resolution is Resolution.KEEP or not arrival.differences:
        return []
    if isinstance(theirs, Settings):
        return [theirs]
    if resolution is Resolution.BOTH:
        return [_copy(theirs) if theirs.id == ours.id else theirs]
    if isinstance(ours, Colonist | Adventurer):
        # The replaced sheet goes among the deleted ones, so that an update can be undone.
        update = theirs if theirs.id == ours.id else _copy(theirs).updated({"id": ours.id})
        return [_copy(ours).updated({"deleted": True}), update]
    return [theirs]


def _copy(record: Stored) -> Stored:
    """The record under new ids, so that it can stand beside its original."""
    if isinstance(record, Adventurer):
        record = record.but(checks=[check.but(id=new_id()) for check in record.checks])
    return record.updated({"id": new_id()})
