"""Brings imported data onto a phone that has data of its own, once the player has chosen."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple, Self, TypeVar

from tableside.core.model import ledger
from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.facts import Wording
from tableside.core.model.games import Games
from tableside.core.model.log import Entry
from tableside.core.model.records import Nested, Record, values_of
from tableside.core.model.removed import Removed
from tableside.core.model.seats import Seat
from tableside.core.model.table import Selection, Table, Unread, is_deleted
from tableside.core.model.versions import Versioned
from tableside.core.play import cast
from tableside.core.play.restoring import replacing
from tableside.storage import saved
from tableside.storage.moving.backup import Contents
from tableside.storage.moving.comparing import (
    Comparison,
    PendingImport,
    Presence,
    Relation,
    Resolution,
    is_empty,
    is_in_play,
)

R = TypeVar("R", bound=Record)

_MADE_ID = re.compile(r'(?<=["-])0[0-9a-f]{19}(?=")')


class Plan(NamedTuple):
    """All that an import will do, as the preview showed it."""

    games: Games
    contents: Contents
    comparisons: tuple[Comparison, ...]
    deleted_keys: frozenset[str]
    # The id on this phone of each record that had another in the backup.
    renamed: Mapping[str, str]
    # The backup's ids of the records that stay as they are here, though theirs has gone on.
    declined: frozenset[str]

    @classmethod
    def of(cls, games: Games, pending: PendingImport, home: Table) -> Self:
        found = tuple(pending.comparisons(home))
        renamed = {
            each.theirs.id: key
            for each in found
            if each.relation is not Relation.GUEST
            and (key := (each.added or each.update).id) != each.theirs.id
        }
        declined = frozenset(
            each.theirs.id
            for each in found
            if each.resolution is Resolution.KEEP
            and each.relation not in (Relation.SAME, Relation.OLDER)
        )
        deleted = frozenset(pending.deleted_keys(home))
        return cls(games, pending.contents, found, deleted, renamed, declined)

    @property
    def _theirs(self) -> Table:
        return Table(self.contents.records)

    @property
    def taken(self) -> list[Comparison]:
        return [each for each in self.comparisons if each.resolution is not Resolution.KEEP]

    def roll(self, key: str) -> str:
        """The text to store for an imported roll."""
        text = self.contents.roll(key)
        if any(each in text for each in self.declined):
            text = saved.dumps(self._with_amounts_only(saved.load_roll(text)))
        return self._renamed(text)

    def _with_amounts_only(self, entry: Entry) -> Entry:
        """A roll never moved a record that the phone keeps, so that one's numbers are not shown."""
        changes = [
            each._replace(wording=Wording.AMOUNT)
            if each.record in self.declined and each.wording is Wording.NUMBERS
            else each
            for each in ledger.changes(self._theirs, entry)
        ]
        return entry.but(changes=changes)

    def entry(self, key: str) -> Entry:
        return saved.load_roll(self.roll(key))

    def _renamed(self, text: str) -> str:
        """Ids are replaced in the saved text, so that no field of any record can be missed."""
        if not self.renamed:
            return text
        return _MADE_ID.sub(lambda found: self.renamed.get(found[0], found[0]), text)

    def _moved(self, record: R) -> R:
        """The record with this phone's ids for the records that it names."""
        if not self.renamed or isinstance(record, Character):
            return record
        fields = saved.decoded(self._renamed(saved.encode(record.dump())))
        return Nested("A record", type(record)).read(fields)

    def changed_since(self, home: Table) -> list[Comparison]:
        """The records to take whose place has changed since the preview. Those stay as they are."""
        return [each for each in self.taken if not _is_as_seen(each, home)]

    def merged(self, home: Table, new_rolls: Collection[str]) -> Table:
        """The phone's table after the import. `new_rolls` are those that it lacked.

        The table's log must hold each of the phone's rolls that the backup has in another form.
        """
        found = [each for each in self.comparisons if _is_as_seen(each, home)]
        table = self._with_deleted(home)
        # Removals come first, so that there is room in play for those who are new.
        for each in sorted(found, key=lambda each: each.resolution is not Resolution.REMOVE):
            table = self._with(table, each)
        table = table.put(*self._seats(table, found, new_rolls))
        lacking = (each for each in self._theirs.every(Removed) if each.id not in home.records)
        table = table.put(*map(self._moved, lacking))
        # The tab may have read the import's own rolls from storage while the import ran.
        own_rolls = {key: each for key, each in home.log.items() if key not in new_rolls}
        if is_empty(home._replace(log=own_rolls)):
            table = table._replace(records={**table.records, **self._choices})
        return table.logged(*self._later_rolls(table))

    @property
    def _choices(self) -> Mapping[str, Record | Unread]:
        """The backup's seats, casts and selection, which only an empty phone takes whole."""
        return {
            key: each
            for key, each in self.contents.records.items()
            if each.KIND in (Selection.KIND, Cast.KIND) or key.startswith(Seat.id_for(""))
        }

    def _with_deleted(self, home: Table) -> Table:
        """The table with the backup's deleted records, which are read only if the copies differ."""
        records = dict(home.records)
        for key in self.deleted_keys:
            theirs, ours = self.contents.records[key], home.records.get(key)
            if ours is None or (
                is_deleted(ours)
                and saved.dumps(ours) != saved.dumps(theirs)
                and _continues(self._theirs.find(key, Versioned), home.find(key, Versioned))
            ):
                records[key] = theirs
        return home._replace(records=records)

    def _with(self, table: Table, found: Comparison) -> Table:
        ours, update = found.ours, self._moved(found.update)
        if found.added:
            return self._put_in_play(table.put(added := self._moved(found.added)), added, found)
        if found.resolution is Resolution.KEEP:
            return table.put(update) if _gains_version(found) else table
        is_deletion = found.resolution is Resolution.REMOVE and found.presence is Presence.DELETED
        # No copy of ours is kept if theirs continues it, and is deleted or looks the same.
        is_covered = found.relation is Relation.NEWER and (is_deletion or not found.differences)
        table = replacing(self.games, table, None if is_covered else ours, update)
        if is_deletion:
            table = table.put(update.updated({"deleted": True}))
        if found.resolution is Resolution.REMOVE:
            return cast.left(table, update) if isinstance(update, Character) else table
        # Any other update moves nobody into play or out of it.
        if found.presence is Presence.IN_PLAY or (ours and is_deleted(ours)):
            return self._put_in_play(table, update, found)
        return table

    def _put_in_play(self, table: Table, record: Versioned, found: Comparison) -> Table:
        """The table with a character in play, if the backup has them so."""
        if isinstance(record, Character) and isinstance(found.theirs, Character):
            return cast.joined(table, record) if is_in_play(self._theirs, found.theirs) else table
        return table

    def _seats(
        self, table: Table, found: Collection[Comparison], new_rolls: Collection[str]
    ) -> Iterator[Seat]:
        """The seats that the import brings or moves on. Choices made on this phone stay."""
        followed = {
            each.theirs.id: each.resolution is not Resolution.KEEP
            for each in found
            if each.relation is not Relation.GUEST or each.added
            if each.resolution is not Resolution.KEEP or each.relation is Relation.SAME
        }
        unsaved = (
            it.nobody_id for it in self.games.all if it.nobody_id not in self.contents.records
        )
        for who, is_taken in (followed | dict.fromkeys(unsaved, False)).items():
            if not (seat := self._theirs.find(Seat.id_for(who), Seat)):
                continue
            seat = self._moved(seat)
            own, shown = table.find(seat.id, Seat), values_of(seat, "last_roll", "last_event")
            if own:
                yield own.updated(
                    {
                        name: key
                        for name, key in shown.items()
                        if getattr(own, name) in self.contents.rolls
                        or (key in new_rolls and (is_taken or key > getattr(own, name)))
                    }
                )
            elif who in self.renamed:
                # A roll that the phone had already is the original's, and not its copy's.
                yield seat.updated(
                    {name: "" for name, key in shown.items() if key not in new_rolls}
                )
            else:
                yield seat

    def _later_rolls(self, table: Table) -> Iterator[Entry]:
        """The backup's copies of those of the table's rolls that have gone on since."""
        agreed = self.deleted_keys | {
            each.theirs.id
            for each in self.comparisons
            if table.find(each.theirs.id, Versioned) in (each.theirs, each.update)
        }
        for key, ours in table.log.items():
            if (
                key in self.contents.rolls
                and self._renamed(text := self.contents.roll(key)) == text
            ):
                theirs = saved.load_roll(text)
                moved = (ours.records | theirs.records) & table.records.keys()
                has_all = _has_all_steps(theirs, ours, self.contents.rolls)
                if moved <= agreed and has_all and _goes_on(theirs, ours):
                    yield theirs


def _is_as_seen(found: Comparison, home: Table) -> bool:
    now = home.find((found.added or found.update).id, Versioned)
    return now is None or now == found.ours


def _continues(theirs: Versioned | None, ours: Versioned | None) -> bool:
    return theirs is not None and ours is not None and theirs.continues(ours)


def _gains_version(found: Comparison) -> bool:
    """An equal copy lends its version, so that the next change on its phone continues ours."""
    if found.ours is None or found.relation is not Relation.SAME or found.presence:
        return False
    return bool(found.update.version) and not found.ours.continues(found.update)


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
