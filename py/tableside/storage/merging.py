"""Bringing imported data onto a phone that has data of its own."""

import re
from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple, Self

from tableside.core.cast import joined
from tableside.core.characters import Cast, Character, Seat
from tableside.core.games import Games
from tableside.core.log import Entry
from tableside.core.records import EMPTY, Record, label_of, new_id
from tableside.core.table import Desk, Table, expect
from tableside.rules.fields import tidy
from tableside.storage import saved
from tableside.storage.backup import Contents

_MADE_ID = re.compile(r'(?<=["-])0[0-9a-f]{19}(?=")')


class Resolution(StrEnum):
    UPDATE = "update"
    KEEP = "keep"
    BOTH = "both"


class Arrival(NamedTuple):
    """An imported record beside the one of ours that it would update, if there is one."""

    theirs: Record
    ours: Record | None
    resolution: Resolution

    @property
    def differences(self) -> list[str]:
        """What an update would change, in words."""
        return list(_differences(self.ours, self.theirs)) if self.ours else []

    @property
    def options(self) -> tuple[Resolution, ...]:
        """A phone has room for only one record with a fixed id, such as its settings."""
        return (
            tuple(Resolution) if _is_made(self.theirs.id) else (Resolution.UPDATE, Resolution.KEEP)
        )


def _is_made(key: str) -> bool:
    """Whether an id came from `new_id`, and is not a fixed one such as `phone-settings`."""
    return "-" not in key


def _differences(ours: Record, theirs: Record) -> Iterator[str]:
    before, after = ours.written(*ours.declared()), theirs.written(*theirs.declared())
    for name, (field, _) in theirs.declared().items():
        if name not in ("id", "pins", "version"):
            yield from _changes(field.label, before[name], after[name])


def _changes(label: str, ours: object, theirs: object) -> Iterator[str]:
    if ours == theirs:
        return
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours | theirs:
            name = label_of(key) if key.isalpha() else label
            yield from _changes(name, ours.get(key), theirs.get(key))
    elif isinstance(ours, list | dict) or isinstance(theirs, list | dict):
        yield label
    else:
        yield f"{label} from {_spelled(ours)} to {_spelled(theirs)}"


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "blank" if value in (None, "") else str(value)


class Incoming(NamedTuple):
    """An import that waits for the player's word."""

    contents: Contents
    # The id that each record gets if it has to stand beside its original.
    spare_ids: Mapping[str, str]
    newest_roll: str
    resolutions: Mapping[str, Resolution] = EMPTY

    @classmethod
    def of(cls, contents: Contents) -> Self:
        spare_ids = {key: new_id() for key in sorted(contents.records) if _is_made(key)}
        return cls(contents, spare_ids, max(contents.rolls, default=""))

    def is_older_than(self, home: Table) -> bool:
        """Whether the phone has rolled since. A character on its own has no rolls to date it by."""
        is_whole = self.newest_roll or Desk.id in self.contents.records
        return bool(is_whole) and self.newest_roll < max(home.log, default="")

    def arrivals(self, home: Table) -> list[Arrival]:
        """The records that the player is asked about. Seats and casts follow their characters."""
        records, is_older = self.contents.records, self.is_older_than(home)
        # A namesake can stand for one imported character only, and not if it is imported itself.
        namesakes = {
            _name(each): each
            for each in home.every(Character)
            if each.name and not each.deleted and each.id not in records
        }
        arrivals = []
        for key, theirs in sorted(records.items()):
            if isinstance(theirs, Desk | Cast | Seat):
                continue
            ours = home.find(key, type(theirs))
            usual = Resolution.KEEP if is_older else Resolution.UPDATE
            if ours is None:
                # The same id is the same record. The same name may be another player's character.
                usual = Resolution.BOTH
                if isinstance(theirs, Character) and not theirs.deleted and key not in home.records:
                    ours = namesakes.pop(_name(theirs), None)
            arrivals.append(Arrival(theirs, ours, self.resolutions.get(key, usual)))
        return arrivals

    def plan(self, games: Games, home: Table) -> "Plan":
        taken, renamed, declined = [], {}, {}
        for arrival in self.arrivals(home):
            theirs, ours, resolution = arrival
            key, is_same = theirs.id, ours is not None and not arrival.differences
            if ours and (resolution is not Resolution.BOTH or (is_same and ours.id == key)):
                renamed[key] = ours.id
                if is_same:
                    continue
                if resolution is Resolution.KEEP:
                    declined[ours.id] = self.spare_ids.get(key, "")
                    continue
            elif key in self.spare_ids and home.find(key, Record):
                renamed[key] = self.spare_ids[key]
            taken.append(theirs)
        renamed = {old: new for old, new in renamed.items() if old != new}
        return Plan(games, self.contents, tuple(taken), renamed, declined)


def _name(character: Character) -> tuple[str, str]:
    return character.KIND, tidy(character.name)


class Plan(NamedTuple):
    """What an import will do, once the player has chosen."""

    games: Games
    contents: Contents
    taken: tuple[Record, ...]
    # The id on this phone of each record that had another in the backup.
    renamed: Mapping[str, str]
    # For each record that stays as the phone has it, an unused id for imported changes to name.
    declined: Mapping[str, str]

    def roll(self, key: str) -> str:
        """The text to store for an imported roll."""
        text = self._renamed(self.contents.rolls[key])
        if not any(kept in text for kept in self.declined):
            return text
        return saved.dumps(self.entry(key))

    def entry(self, key: str) -> Entry:
        data = saved.decoded(self._renamed(self.contents.rolls[key]))
        return self._detached(expect(Entry, saved.load(self.games, data)))

    def _detached(self, entry: Entry) -> Entry:
        """A record that stays as it is never had this roll's changes, so Undo must leave it be."""
        return entry

    def _renamed(self, text: str) -> str:
        """Ids are replaced in the saved text, so that no field of any record can be missed."""
        if not self.renamed:
            return text
        return _MADE_ID.sub(lambda found: self.renamed.get(found[0], found[0]), text)

    def _moved(self, record: Record) -> Record:
        return saved.load(self.games, saved.decoded(self._renamed(saved.dumps(record))))

    def merged(self, home: Table, new_rolls: Collection[str]) -> Table:
        """The phone's table with the records taken in. `new_rolls` are those that it lacked."""
        theirs, table = Table(self.contents.records), home
        for record in self.taken:
            moved = self._moved(record)
            ours = home.find(moved.id, type(moved))
            if ours and _is_made(ours.id) and "deleted" in ours.declared():
                # What is replaced goes among the deleted, so that an update can be undone.
                table = table.put(ours.but(id=new_id(), deleted=True))
            table = table.put(moved)
            if seat := theirs.find(Seat.id_for(record.id), Seat):
                # A roll that the phone had already is the original's, and not its copy's.
                is_its_own = record.id not in self.renamed or seat.last_roll in new_rolls
                table = table.put(self._moved(seat if is_its_own else seat.but(last_roll="")))
            if isinstance(moved, Character):
                table = _placed(
                    table, moved, ours, is_in_play=_is_in_play(theirs, record.id, moved.GAME)
                )
        # The tab may have read the import's own rolls from storage while the import ran.
        has_rolled = any(key not in new_rolls for key in home.log)
        if not has_rolled and all(each.is_nobody for each in home.every(Character)):
            rest = (each for kind in (Desk, Cast, Seat) for each in theirs.every(kind))
            table = table.put(*map(self._moved, rest))
        return table


def _is_in_play(table: Table, key: str, game: str) -> bool:
    """Whether a backup has a character in play. One that travels without a cast counts as that."""
    cast = Cast.of(table, game)
    return cast.id not in table.records or key in cast.members


def _placed(
    table: Table, character: Character, replaced: Record | None, *, is_in_play: bool
) -> Table:
    """The table with an imported character in the cast or not. An update moves nobody."""
    if character.is_nobody or (isinstance(replaced, Character) and not replaced.deleted):
        # Nor does it delete anyone in play, who may be in use.
        is_member = character.id in Cast.of(table, character.GAME).members
        return table.put(character.but(deleted=False)) if is_member else table
    return joined(table, character) if is_in_play and not character.deleted else table
