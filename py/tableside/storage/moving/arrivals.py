"""What an import offers: each record beside the phone's own, and what becomes of it."""

from collections.abc import Iterable, Mapping
from enum import Enum, StrEnum, auto
from itertools import count
from typing import NamedTuple, Self

from tableside.core.model.characters import Cast, Character
from tableside.core.model.records import EMPTY, NAME, is_made, new_id
from tableside.core.model.table import Table
from tableside.core.model.versions import Versioned
from tableside.rules.fields import tidy
from tableside.storage.moving.backup import Contents
from tableside.storage.moving.differences import differences


class Relation(Enum):
    """How an imported record stands to the phone's."""

    NEW = auto()
    SAME = auto()
    NEWER = auto()
    OLDER = auto()
    # Both have changed, or an old format cannot tell.
    UNKNOWN = auto()
    # Another record, which may be another player's character.
    NAMESAKE = auto()


class Resolution(StrEnum):
    UPDATE = "update"
    KEEP = "keep"
    BOTH = "both"


_USUAL = {
    Relation.NEW: Resolution.BOTH,
    Relation.NAMESAKE: Resolution.BOTH,
    Relation.NEWER: Resolution.UPDATE,
}


class Arrival(NamedTuple):
    """An imported record as it would be on this phone, beside the one that it could replace."""

    theirs: Versioned
    ours: Versioned | None
    relation: Relation
    resolution: Resolution = Resolution.KEEP
    # A character's name, if it has to change to stand beside the phone's characters.
    new_name: str = ""

    @property
    def differences(self) -> list[str]:
        return differences(self.ours, self.theirs) if self.ours else []

    @property
    def options(self) -> tuple[Resolution, ...]:
        """There is a choice only where a player could see what it changes."""
        if not (self.differences or self.relation is Relation.NAMESAKE):
            return ()
        # A phone has room for only one record with a fixed id, such as its settings.
        has_room = is_made(self.theirs.id)
        return tuple(each for each in Resolution if has_room or each is not Resolution.BOTH)


def is_empty(home: Table) -> bool:
    """Whether a phone has no rolls, and no records that a player has made."""
    return not home.log and all(
        each.IS_IMPLIED or (isinstance(each, Character) and each.is_nobody)
        for each in home.every(Versioned)
    )


class Incoming(NamedTuple):
    """An import that waits for the player's word."""

    contents: Contents
    # The id that each record gets if it has to stand beside its original.
    spare_ids: Mapping[str, str]
    resolutions: Mapping[str, Resolution] = EMPTY

    @classmethod
    def of(cls, contents: Contents) -> Self:
        return cls(contents, {key: new_id() for key in sorted(contents.records) if is_made(key)})

    def resolving(self, keys: Iterable[str], resolution: Resolution) -> Self:
        return self._replace(resolutions={**self.resolutions, **dict.fromkeys(keys, resolution)})

    def arrivals(self, home: Table) -> list[Arrival]:
        """The records that the player is asked about. Seats and casts follow their characters."""
        records, has_defaults = self.contents.records, not is_empty(home)
        living = [each for each in home.every(Character) if each.name and not each.deleted]
        names = {each.id: _name(each) for each in living}
        # A namesake can stand for one imported character only, and not if it is imported itself.
        namesakes = {_name(each): each for each in living if each.id not in records}
        arrivals = []
        for theirs in Table(records).every(Versioned):
            ours = home.find(theirs.id, type(theirs))
            if ours is None and theirs.IS_IMPLIED and has_defaults:
                ours = type(theirs)()
            if ours is None and isinstance(theirs, Character) and not theirs.deleted:
                ours = namesakes.pop(_name(theirs), None)
            arrival = self._resolved(_fitted(theirs, ours, home, names), ours)
            if isinstance(theirs, Character) and arrival.resolution is Resolution.BOTH:
                # Two of one name in the backup itself are the player's own choice.
                name = _free_name(theirs, names.values())
                if name != theirs.name:
                    arrival = arrival._replace(new_name=name)
                    names[self.spare_ids[theirs.id]] = _name(theirs.but(name=name))
            arrivals.append(arrival)
        return arrivals

    def _resolved(self, theirs: Versioned, ours: Versioned | None) -> Arrival:
        arrival = Arrival(theirs, ours, _relation(theirs, ours))
        chosen = self.resolutions.get(theirs.id)
        if chosen is None or chosen not in arrival.options:
            chosen = _USUAL.get(arrival.relation, Resolution.KEEP)
        return arrival._replace(resolution=chosen)


def _relation(theirs: Versioned, ours: Versioned | None) -> Relation:
    if ours is None:
        return Relation.NEW
    if ours.id != theirs.id:
        return Relation.NAMESAKE
    if ours == theirs:
        return Relation.SAME
    if theirs.continues(ours):
        return Relation.NEWER
    return Relation.OLDER if ours.continues(theirs) else Relation.UNKNOWN


def _fitted(
    theirs: Versioned, ours: Versioned | None, home: Table, names: Mapping[str, tuple[str, str]]
) -> Versioned:
    """An update deletes nobody in play, and gives nobody the name of another."""
    if not (isinstance(theirs, Character) and isinstance(ours, Character)):
        return theirs
    if ours.id in Cast.of(home, ours.GAME).members:
        theirs = theirs.but(deleted=False)
    if _name(theirs) == _name(ours):
        return theirs
    others = (name for key, name in names.items() if key != ours.id)
    return theirs.but(name=_free_name(theirs, others))


def _name(character: Character) -> tuple[str, str]:
    return character.KIND, tidy(character.name)


def _free_name(character: Character, names: Iterable[tuple[str, str]]) -> str:
    taken = {name for kind, name in names if kind == character.KIND}
    if character.deleted or not is_made(character.id) or tidy(character.name) not in taken:
        return character.name
    marks = (f" ({number})" for number in count(2))
    numbered = (character.name[: NAME.longest - len(mark)] + mark for mark in marks)
    return next(name for name in numbered if tidy(name) not in taken)
