"""Compares each record of an import with the phone's own, and decides what becomes of it."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

from tableside.core.model.casts import Cast
from tableside.core.model.characters import Character
from tableside.core.model.records import EMPTY, Record, is_generated, new_id
from tableside.core.model.seats import Seat
from tableside.core.model.table import Table, is_deleted
from tableside.core.model.versions import Versioned
from tableside.core.play import guests
from tableside.core.play.names import with_free_name
from tableside.rules.fields import normalized
from tableside.storage.moving.backup import Contents
from tableside.storage.moving.differences import differences


class Relation(Enum):
    """How an imported record stands to the phone's."""

    NEW = auto()
    SAME = auto()
    NEWER = auto()
    OLDER = auto()
    # Neither continues the other.
    DIVERGED = auto()
    # Another character of the same name, who may be another player's.
    NAMESAKE = auto()
    # A whole character, for whom the phone has a guest's row.
    GUEST = auto()


class Presence(Enum):
    """Where the other phone has put a record, if this one has it elsewhere."""

    IN_PLAY = auto()
    OUT_OF_PLAY = auto()
    DELETED = auto()


class Resolution(StrEnum):
    UPDATE = "update"
    KEEP = "keep"
    BOTH = "both"
    REMOVE = "remove"


class Comparison(NamedTuple):
    """`update` is what an update would put in the place of `ours`. It is never deleted."""

    theirs: Versioned
    ours: Versioned | None
    update: Versioned
    relation: Relation
    presence: Presence | None = None
    resolution: Resolution = Resolution.KEEP
    # What is added to the phone, for a new record or where both are kept.
    added: Versioned | None = None

    @property
    def differences(self) -> list[str]:
        return differences(self.ours, self.update) if self.ours else []

    @property
    def is_removal(self) -> bool:
        return self.presence in (Presence.OUT_OF_PLAY, Presence.DELETED)

    @property
    def options(self) -> tuple[Resolution, ...]:
        """There is a choice only where a player could see what it changes."""
        differs = bool(self.differences) or self.relation in (Relation.NAMESAKE, Relation.GUEST)
        possible = {
            Resolution.UPDATE: differs or self.presence is Presence.IN_PLAY,
            Resolution.REMOVE: self.is_removal,
            Resolution.KEEP: differs or self.presence is not None,
            # A phone has room for only one record with a fixed id, such as its settings.
            Resolution.BOTH: differs
            and is_generated(self.theirs.id)
            and not is_deleted(self.theirs),
        }
        return tuple(each for each, is_possible in possible.items() if is_possible)

    @property
    def default(self) -> Resolution:
        if self.relation in (Relation.NEW, Relation.NAMESAKE):
            return Resolution.BOTH
        if self.relation is Relation.NEWER and self.is_removal and _is_gms(self.theirs):
            return Resolution.REMOVE
        if self.relation in (Relation.NEWER, Relation.GUEST):
            return Resolution.UPDATE
        return Resolution.KEEP


def _is_gms(record: Versioned) -> bool:
    """Whether a removal travels by default. A GM who deletes their copy must not delete yours."""
    return record.is_enemy if isinstance(record, Character) else is_generated(record.id)


def is_empty(home: Table) -> bool:
    """Whether a phone has no rolls, and no records that a player has made."""
    if home.log or any(map(is_generated, home.records)):
        return False
    return all(each.IS_IMPLIED or isinstance(each, Character) for each in home.every(Versioned))


def is_in_play(table: Table, character: Character) -> bool:
    """A character who travels without a cast, as in a link, counts as in play."""
    cast = Cast.of(table, character.GAME)
    is_member = cast.id not in table.records or character.id in cast.members
    return is_member and not (character.is_nobody or character.deleted)


class PendingImport(NamedTuple):
    """An opened backup, and what the player has chosen in its preview."""

    contents: Contents
    # The id that each record gets if it has to stand beside its original.
    spare_ids: Mapping[str, str]
    resolutions: Mapping[str, Resolution] = EMPTY

    @classmethod
    def of(cls, contents: Contents) -> Self:
        return cls(
            contents, {key: new_id() for key in sorted(contents.records) if is_generated(key)}
        )

    def resolving(self, resolutions: Mapping[str, Resolution]) -> Self:
        return self._replace(resolutions={**self.resolutions, **resolutions})

    def deleted_keys(self, home: Table) -> list[str]:
        """The deleted records that the phone lacks, or has deleted too. Nobody is asked of them."""
        return [
            key
            for key, each in self.contents.records.items()
            if is_deleted(each) and (key not in home.records or is_deleted(home.records[key]))
        ]

    def comparisons(self, home: Table) -> list[Comparison]:
        """The records that the player is asked about. Seats and casts follow their characters."""
        skipped = set(self.deleted_keys(home))
        theirs = _versioned(Table(self.contents.records), lambda key: key not in skipped)
        comparer = _Comparer(self, home)
        # Deletions come first, so that their names are free for those who are new.
        found = [comparer.compare(each) for each in sorted(theirs, key=is_deleted, reverse=True)]
        return sorted(found, key=lambda each: each.theirs.id)


def _versioned(table: Table, wanted: Callable[[str], bool]) -> Iterator[Versioned]:
    """Seats are passed over unread, since each cleared enemy leaves one."""
    for key in sorted(filter(wanted, table.records)):
        if not key.startswith(Seat.id_for("")) and (record := table.find(key, Versioned)):
            yield record


class _Comparer:
    """Compares records in turn, and follows which names and which namesakes are still free."""

    def __init__(self, pending: PendingImport, home: Table) -> None:
        self._pending = pending
        self._home = home
        self._theirs = Table(pending.contents.records)
        self._is_fresh = is_empty(home)
        undeleted = _versioned(home, lambda key: not is_deleted(home.records[key]))
        self._living = {each.id: each for each in undeleted if isinstance(each, Character)}
        # One of these can stand for one imported character only.
        self._unmatched = [it for it in self._living.values() if it.id not in self._theirs.records]

    def compare(self, theirs: Versioned) -> Comparison:
        found = self._related(theirs)
        chosen = self._pending.resolutions.get(theirs.id)
        resolution = chosen if chosen and chosen in found.options else found.default
        if resolution is Resolution.REMOVE and found.presence is Presence.DELETED:
            self._living.pop(theirs.id, None)
        added = self._added(theirs) if resolution is Resolution.BOTH else None
        return found._replace(resolution=resolution, added=added)

    def _related(self, theirs: Versioned) -> Comparison:
        ours = self._home.find(theirs.id, type(theirs))
        if ours is None and isinstance(theirs, Character):
            return self._related_by_name(theirs)
        if ours is None and theirs.IS_IMPLIED and not self._is_fresh:
            # A default that nobody chose gives way.
            ours = type(theirs)()
            relation = Relation.SAME if ours == theirs else Relation.NEWER
            return Comparison(theirs, ours, theirs, relation)
        if ours is None:
            return Comparison(theirs, None, theirs, Relation.NEW)
        update = theirs.updated({"deleted": False}) if is_deleted(theirs) else theirs
        presence = self._presence(theirs, ours)
        if isinstance(update, Character) and isinstance(ours, Character):
            update = self._named(update, ours)
        # Moving a player's character changes nothing that an update would take.
        is_same = ours == update and not (presence and _is_gms(theirs))
        relation = Relation.SAME if is_same else _by_versions(update, ours)
        if is_same and presence and ours.continues(theirs):
            relation = Relation.OLDER
        return Comparison(theirs, ours, update, relation, presence)

    def _presence(self, theirs: Versioned, ours: Versioned) -> Presence | None:
        if is_deleted(theirs):
            return Presence.DELETED
        if not isinstance(theirs, Character) or theirs.is_nobody or is_deleted(ours):
            return None
        there = is_in_play(self._theirs, theirs)
        here = theirs.id in Cast.of(self._home, theirs.GAME).members
        if here and not there:
            return Presence.OUT_OF_PLAY
        has_cast = Cast.of(self._theirs, theirs.GAME).id in self._theirs.records
        return Presence.IN_PLAY if there and not here and has_cast and theirs.is_enemy else None

    def _related_by_name(self, theirs: Character) -> Comparison:
        """A character whose id the phone lacks may still be one of its own."""
        others = [each for each in self._unmatched if each.GAME == theirs.GAME]
        # A guest has too little to take the place of a whole sheet.
        peers = [each for each in others if each.guest == theirs.guest]
        known = next((each for each in peers if each.origin == theirs.id), None)
        row = (
            None
            if theirs.guest or theirs.is_enemy
            else guests.row_for(theirs.name, theirs.id, others)
        )
        named = (
            each for each in peers if each.name and normalized(each.name) == normalized(theirs.name)
        )
        if theirs.is_nobody or not (ours := known or row or next(named, None)):
            return Comparison(theirs, None, theirs, Relation.NEW)
        self._unmatched.remove(ours)
        if ours is row:
            update = guests.GuestNumbers.of(theirs).put_on(ours)
            return Comparison(theirs, ours, self._named(update, ours), Relation.GUEST)
        origin = theirs.origin if theirs.guest else theirs.id
        update = self._named(theirs.as_version_of(ours.id).but(origin=origin), ours)
        if not known:
            return Comparison(theirs, ours, update, Relation.NAMESAKE)
        relation = Relation.SAME if update == ours else _by_versions(update, ours)
        return Comparison(theirs, ours, update, relation)

    def _named(self, update: Character, ours: Character) -> Character:
        """An update gives nobody the name of another."""
        is_renamed = ours.deleted or normalized(update.name) != normalized(ours.name)
        return with_free_name(update, self._living.values()) if is_renamed else update

    def _added(self, theirs: Versioned) -> Versioned:
        # A damaged record gives up its id.
        is_taken = self._home.find(theirs.id, Record) and theirs.id in self._pending.spare_ids
        added = theirs.but(id=self._pending.spare_ids[theirs.id]) if is_taken else theirs
        if not isinstance(added, Character) or added.is_nobody:
            return added
        # Two of one name in the backup itself are the player's own choice.
        renamed = with_free_name(added, self._living.values())
        if renamed is not added:
            self._living[added.id] = renamed
        return renamed


def _by_versions(theirs: Versioned, ours: Versioned) -> Relation:
    if theirs.continues(ours):
        return Relation.NEWER
    return Relation.OLDER if ours.continues(theirs) else Relation.DIVERGED
