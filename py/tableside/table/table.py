"""Everything that one phone keeps."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, Self, TypeAlias, TypeVar

from tableside.rules.colonist import Check
from tableside.rules.fields import Choice, Described, Flag, Many, Text
from tableside.rules.woin import Damage, Opposed, Pool, Scale, Ties
from tableside.rules.woin.damage import DAMAGE
from tableside.table.adventurers import Adventurer, NamedCheck
from tableside.table.colonists import Colonist
from tableside.table.links import TABLE_RULES
from tableside.table.log import Entry
from tableside.table.records import ID, Keyed, Nested
from tableside.table.trackers import Tracker

RECENT_ROLLS = 20
RECENT_CHECKS = 4

_SCREEN = Text("Screen", 20)


class Settings(Described):
    scale: Scale = Choice("Scale", Scale).default(Scale.ACCURATE)
    ties: Ties = Choice("Ties", Ties).default(Ties.SUCCEED)
    gearmasters: bool = Flag("Gearmasters").default(False)
    cinematic: bool = Flag("Cinematic Mode").default(False)
    real_dice: bool = Flag("Real dice").default(False)
    awake: bool = Flag("Keep the screen awake").default(False)
    buzz: bool = Flag("Buzz").default(True)

    id = "settings"

    def rules_for(self, kind: type[Described]) -> dict[str, object]:
        """The table rules that this kind of roll knows."""
        return {name: getattr(self, name) for name in TABLE_RULES if name in kind.declared()}


class Desk(Described):
    """Where the player left off. Each open tab has its own, and the last one saved is restored."""

    check: Check = Nested("The check", Check).default(Check())
    pool: Pool = Nested("The pool", Pool).default(Pool())
    opposed: Opposed = Nested("The opposed check", Opposed).default(Opposed())
    damage: Damage = DAMAGE.default(Damage())
    # The last forms whose situation a roll cleared, for the tap that brings it back.
    cleared_check: Check = Nested("The cleared check", Check).default(Check())
    cleared_pool: Pool = Nested("The cleared pool", Pool).default(Pool())
    named: str = ID.default("")
    # The pool as a named check, a link or a call set it up, to tell its values from the player's.
    lent: Pool = Nested("The lent pool", Pool).default(Pool())
    called: bool = Flag("Called and not yet rolled").default(False)
    recent: tuple[str, ...] = Many("Recent checks", ID, RECENT_CHECKS).default(())
    chosen: Mapping[str, str] = Keyed("Chosen records", _SCREEN, ID).default({})
    shown: Mapping[str, str] = Keyed("Shown rolls", _SCREEN, ID).default({})

    id = "desk"


Character: TypeAlias = Colonist | Adventurer
Stored: TypeAlias = Character | Tracker | Settings | Desk
S = TypeVar("S", bound=Stored)

_SETTINGS, _DESK, _COLONIST, _ADVENTURER = Settings(), Desk(), Colonist(), Adventurer()


class Table(NamedTuple):
    """Every record by its id, and the part of the log that has been read from storage."""

    records: Mapping[str, Stored] = MappingProxyType({})
    log: Mapping[str, Entry] = MappingProxyType({})

    def get(self, key: str, blank: S) -> S:
        record = self.records.get(key)
        return record if isinstance(record, type(blank)) else blank

    def every(self, kind: type[S]) -> list[S]:
        """The records of one kind, oldest first."""
        return [each for _, each in sorted(self.records.items()) if isinstance(each, kind)]

    def chosen(self, screen: str, blank: S) -> S:
        """The record in use on a screen: the one chosen, else the oldest, else a blank."""
        record = self.get(self.desk.chosen.get(screen, ""), blank)
        if record.id and not getattr(record, "deleted", False):
            return record
        living = (each for each in self.every(type(blank)) if not getattr(each, "deleted", False))
        return next(living, blank)

    @property
    def settings(self) -> Settings:
        return self.get(Settings.id, _SETTINGS)

    @property
    def desk(self) -> Desk:
        return self.get(Desk.id, _DESK)

    @property
    def colonist(self) -> Colonist:
        return self.chosen("check", _COLONIST)

    @property
    def adventurer(self) -> Adventurer:
        return self.chosen("pool", _ADVENTURER)

    @property
    def characters(self) -> list[Character]:
        return [*self.every(Colonist), *self.every(Adventurer)]

    @property
    def entries(self) -> list[Entry]:
        """Newest first."""
        return [self.log[key] for key in sorted(self.log, reverse=True)]

    def named_checks(self) -> dict[str, tuple[Adventurer, NamedCheck]]:
        living = (each for each in self.every(Adventurer) if not each.deleted)
        return {check.id: (owner, check) for owner in living for check in owner.checks}

    def recent_checks(self) -> list[tuple[Adventurer, NamedCheck]]:
        """The checks kept one tap away: those used lately, then the chosen character's."""
        known = self.named_checks()
        own = (check.id for check in self.adventurer.checks)
        keys = [key for key in dict.fromkeys((*self.desk.recent, *own)) if key in known]
        row = keys[:RECENT_CHECKS]
        # A check that is in the row keeps its place, so that thumbs can learn it.
        if self.desk.named in known and self.desk.named not in row:
            row = [*row, self.desk.named][-RECENT_CHECKS:]
        return [known[key] for key in row]

    def put(self, *records: Stored) -> Self:
        return self._replace(records={**self.records, **{each.id: each for each in records}})

    def without(self, key: str) -> Self:
        return self._replace(records={k: each for k, each in self.records.items() if k != key})

    def on_desk(self, **changes: object) -> Self:
        return self.put(self.desk.but(**changes))

    def choosing(self, screen: str, key: str) -> Self:
        return self.on_desk(chosen={**self.desk.chosen, screen: key})

    def by_our_rules(self, pool: Pool) -> Pool:
        return pool.updated(self.settings.rules_for(Pool))

    def logged(self, *entries: Entry) -> Self:
        return self._replace(log={**self.log, **{entry.id: entry for entry in entries}})

    def trimmed(self, length: int) -> Self:
        """Forget older entries, which storage still has, unless a screen shows them."""
        keep = {*sorted(self.log, reverse=True)[:length], *self.desk.shown.values()}
        return self._replace(log={key: entry for key, entry in self.log.items() if key in keep})
