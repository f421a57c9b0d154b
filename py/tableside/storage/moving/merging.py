"""Bringing imported data onto a phone that has data of its own, once the player has chosen."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple, Self, TypeVar

from tableside.core.model.characters import Cast, Character, Seat
from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import EMPTY, Record
from tableside.core.model.removed import Removed
from tableside.core.model.table import Selection, Table, expect
from tableside.core.model.versions import Versioned
from tableside.core.play.cast import joined
from tableside.core.play.restoring import is_deleted, replacing
from tableside.storage import saved
from tableside.storage.moving.arrivals import Arrival, Incoming, Relation, Resolution, is_empty
from tableside.storage.moving.backup import Contents

R = TypeVar("R", bound=Record)

_MADE_ID = re.compile(r'(?<=["-])0[0-9a-f]{19}(?=")')


class Plan(NamedTuple):
    games: Games
    contents: Contents
    arrivals: tuple[Arrival, ...]
    # The id on this phone of each record that had another in the backup.
    renamed: Mapping[str, str]

    @classmethod
    def of(cls, games: Games, incoming: Incoming, home: Table) -> Self:
        arrivals, renamed = incoming.arrivals(home), {}
        for theirs, ours, relation, resolution, _ in arrivals:
            if resolution is Resolution.BOTH:
                if theirs.id in incoming.spare_ids and home.find(theirs.id, Record):
                    renamed[theirs.id] = incoming.spare_ids[theirs.id]
            elif ours and relation is Relation.NAMESAKE:
                renamed[theirs.id] = ours.id
        return cls(games, incoming.contents, tuple(arrivals), renamed)

    @property
    def taken(self) -> list[Arrival]:
        return [each for each in self.arrivals if each.resolution is not Resolution.KEEP]

    def roll(self, key: str) -> str:
        """The text to store for an imported roll."""
        return self._renamed(self.contents.roll(key))

    def entry(self, key: str) -> Entry:
        return expect(Entry, saved.load(self.games, saved.decoded(self.roll(key))))

    def _renamed(self, text: str) -> str:
        """Ids are replaced in the saved text, so that no field of any record can be missed."""
        if not self.renamed:
            return text
        return _MADE_ID.sub(lambda found: self.renamed.get(found[0], found[0]), text)

    def _moved(self, record: R) -> R:
        moved = saved.load(self.games, saved.decoded(self._renamed(saved.dumps(record))))
        return expect(type(record), moved)

    def overtaken(self, home: Table) -> list[Arrival]:
        """The records to take whose place has changed since the preview. Those stay as they are."""
        return [each for each in self.taken if not self._is_as_seen(each, home)]

    def _is_as_seen(self, arrival: Arrival, home: Table) -> bool:
        key = self.renamed.get(arrival.theirs.id, arrival.theirs.id)
        now = home.find(key, Versioned)
        return now is None or now == arrival.ours

    def merged(self, home: Table, new_rolls: Collection[str]) -> Table:
        """The phone's table after the import. `new_rolls` are those that it lacked.

        The table's log must hold each of the phone's rolls that the backup has in another form.
        """
        theirs, table = Table(self.contents.records), home
        for arrival in self.arrivals:
            if not self._is_as_seen(arrival, home):
                continue
            if arrival.resolution is not Resolution.KEEP:
                table = self._seated(self._with(table, arrival), arrival.theirs.id, new_rolls)
            elif _gains_version(arrival):
                table = table.put(arrival.theirs)
        lacking = (each for each in theirs.every(Removed) if each.id not in home.records)
        table = table.put(*map(self._moved, lacking))
        # The tab may have read the import's own rolls from storage while the import ran.
        own_rolls = {key: each for key, each in home.log.items() if key not in new_rolls}
        if is_empty(home._replace(log=own_rolls)):
            rest = (each for kind in (Selection, Cast, Seat) for each in theirs.every(kind))
            table = table.put(*map(self._moved, rest))
        return table.logged(*self._later_rolls(table))

    def _with(self, table: Table, arrival: Arrival) -> Table:
        record = self._moved(arrival.theirs)
        if arrival.new_name:
            record = record.updated({"name": arrival.new_name})
        replaced = arrival.ours if arrival.resolution is Resolution.UPDATE else None
        if replaced and arrival.relation is Relation.NAMESAKE:
            # Its stamps were made on another record, and prove nothing about this one.
            record = record.but(version=EMPTY)
        table = replacing(self.games, table, replaced, record)
        # An update moves nobody into play or out of it.
        is_newcomer = replaced is None or is_deleted(replaced)
        if is_newcomer and isinstance(record, Character) and self._is_in_play(arrival.theirs):
            return joined(table, record)
        return table

    def _is_in_play(self, record: Record) -> bool:
        """Whether the backup has a character in play. One that travels without a cast is."""
        character, theirs = expect(Character, record), Table(self.contents.records)
        cast = Cast.of(theirs, character.GAME)
        is_member = cast.id not in theirs.records or character.id in cast.members
        return is_member and not (character.is_nobody or character.deleted)

    def _seated(self, table: Table, who: str, new_rolls: Collection[str]) -> Table:
        """The table with a taken character's seat. Choices that were made on this phone stay."""
        if not (seat := Table(self.contents.records).find(Seat.id_for(who), Seat)):
            return table
        seat, is_new_roll = self._moved(seat), seat.last_roll in new_rolls
        if own := table.find(seat.id, Seat):
            return table.put(own.but(last_roll=seat.last_roll)) if is_new_roll else table
        # A roll that the phone had already is the original's, and not its copy's.
        return table.put(seat if is_new_roll or who not in self.renamed else seat.but(last_roll=""))

    def _later_rolls(self, table: Table) -> list[Entry]:
        """The backup's copies of those of the table's rolls that have gone on since."""
        agreed = {
            each.theirs.id
            for each in self.arrivals
            if table.find(each.theirs.id, Versioned) == each.theirs
        }
        fitting = {}
        for key, ours in table.log.items():
            if key in self.contents.rolls and self.roll(key) == self.contents.roll(key):
                theirs = self.entry(key)
                moved = (ours.records | theirs.records) & table.records.keys()
                if moved <= agreed and _has_all_steps(theirs, ours, self.contents.rolls):
                    fitting[key] = theirs
        return [each for key, each in fitting.items() if _goes_on(each, table.log[key])]


def _gains_version(arrival: Arrival) -> bool:
    """An equal copy lends its version, so that the next change on its phone continues ours."""
    theirs, ours = arrival.theirs, arrival.ours
    if ours is None or arrival.relation is not Relation.SAME:
        return False
    return bool(theirs.version) and not ours.continues(theirs)


def _has_all_steps(theirs: Entry, ours: Entry, their_rolls: Collection[str]) -> bool:
    """Whether the other phone knew of each of our steps and follow-ups."""
    steps = [each.id for each in ours.readings]
    knew = all(key in their_rolls for key in ours.follow_ups)
    return knew and [each.id for each in theirs.readings[: len(steps)]] == steps


def _goes_on(theirs: Entry, ours: Entry) -> bool:
    """Whether a copy with all of our steps has more of them, more undone, or more follow-ups."""
    if not _undone(ours) <= _undone(theirs):
        return False
    return (
        len(theirs.readings) > len(ours.readings)
        or _undone(theirs) > _undone(ours)
        or set(theirs.follow_ups) > set(ours.follow_ups)
    )


def _undone(entry: Entry) -> set[str]:
    return {each.id for each in entry.readings if each.undone}
