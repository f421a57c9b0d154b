"""What every game's characters share: a sheet, a seat, and a place in the cast."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from tableside.core.caches import remembered
from tableside.core.counts import Change, Count, Counted, Move
from tableside.core.records import EMPTY, ID, NAME, Plain, Record, without
from tableside.core.table import Desk, Table, changed_keys
from tableside.rules.fields import Described, Flag, Many, Whole

MOST_IN_PLAY = 30
HP = "hp"
NOBODY = "nobody-"


class Character(Counted):
    """A sheet. Hit points are derived from the harm taken, so they follow a changed maximum."""

    GAME: ClassVar[str]
    HP_LABEL: ClassVar[str] = "HP"
    COUNTS: ClassVar[tuple[str, ...]] = (HP,)

    name: str = NAME.default("")
    harm: int = Whole("Harm taken", 0, 99_999).default(0)
    deleted: bool = Flag("Deleted").default(False)

    @property
    def title(self) -> str:
        return self.name or ("You" if self.is_nobody else "Unnamed")

    @property
    def is_nobody(self) -> bool:
        return self.id.startswith(NOBODY)

    @property
    def is_enemy(self) -> bool:
        """Whether this is one of the GM's, which come in copies and are cleared after a fight."""
        return False

    @property
    def turn_order(self) -> tuple[int, ...]:
        """The cast is sorted by this. Equals keep the order in which they joined."""
        return ()

    @property
    def most_hp(self) -> int | None:
        """None on a sheet that does not give it."""
        return None

    @property
    def lowest_hp(self) -> int:
        return 0

    @cached_property
    def hp(self) -> int | None:
        most = self.most_hp
        return None if most is None else max(most - self.harm, self.lowest_hp)

    @property
    def is_down(self) -> bool:
        return self.hp is not None and self.hp <= 0

    def count(self, name: str) -> Count:
        if name == HP:
            return Count(self.HP_LABEL, self.hp or 0, self.lowest_hp, self.most_hp or 0)
        return super().count(name)

    def with_count(self, name: str, value: int) -> Self:
        if name == HP:
            return self.but(harm=(self.most_hp or 0) - value)
        return super().with_count(name, value)

    def overshoot(self, name: str) -> int:
        if name == HP and self.most_hp is not None:
            return max(self.lowest_hp - (self.most_hp - self.harm), 0)
        return super().overshoot(name)

    def damage_taken(self, called: int, piercing: int) -> int:
        """What is left of some damage after this character's protection."""
        return called

    def harmed(self, damage: int) -> list[Move]:
        """What taking this much damage does. Healing is negative damage."""
        return [] if self.most_hp is None else [Move(self.id, HP, -damage)]

    @classmethod
    def fate(cls, change: Change) -> str:
        """What a change from a hit means in this game, where the numbers do not say it."""
        return ""

    def copy(self, key: str, name: str) -> Self:
        """Another of the same sort, unhurt."""
        return self.but(id=key, name=name, harm=0, pins={}, deleted=False)


class Seat(Record):
    """One character's place at the roll screen. It holds choices, and the roll is derived.

    A game's subclass adds fields for the pick, and says which fields `edits` may hold.
    """

    # The edits that last for one roll. The others last until the next pick.
    SITUATION: ClassVar[tuple[str, ...]] = ()

    edits: Mapping[str, Any] = Plain("Edits").default(EMPTY)
    victim: str = ID.default("")
    last_roll: str = ID.default("")

    @staticmethod
    def id_for(who: str) -> str:
        return f"seat-{who}"

    @property
    def who(self) -> str:
        return self.id.partition("-")[2]

    def edited(self, **changes: object) -> Self:
        return self.but(edits={**self.edits, **changes})

    def without_edits(self, *names: str) -> Self:
        return self.but(edits=without(self.edits, *names))

    def victim_in(self, table: Table) -> Character | None:
        """The seat's victim, while they are in play."""
        victim = table.find(self.victim, Character)
        return victim if victim and victim.id in Cast.of(table, victim.GAME).members else None

    def setup(self, table: Table, sheet: Character, call: Described | None) -> Described:
        """The roll that these choices come to, for this sheet and under this table's rules."""
        raise NotImplementedError

    def answering(self, sheet: Character, call: Described) -> Self:
        """This seat with the pick that a GM's call asks for."""
        raise NotImplementedError


def is_choice(before: Table, after: Table) -> bool:
    """Whether a step has changed nothing but seats, and who is in use."""
    changed = changed_keys(before.records, after.records) - {Desk.id}
    return before.log is after.log and all(after.find(key, Seat) for key in changed)


class Cast(Record):
    """The characters of one game that are in play."""

    KIND = "cast"

    members: tuple[str, ...] = Many("Characters in play", ID, MOST_IN_PLAY).default(())

    @classmethod
    def of(cls, table: Table, game: str) -> Self:
        key = f"cast-{game}"
        return table.find(key, cls) or cls(id=key)


@remembered
def in_play(table: Table, game: str) -> Sequence[Character]:
    found = (table.find(key, Character) for key in Cast.of(table, game).members)
    living = (each for each in found if each and not each.deleted and game == each.GAME)
    return sorted(living, key=lambda each: each.turn_order)


def victims_for(table: Table, attacker: Character) -> list[Character]:
    """The others in play: those who still stand first, and the other side before one's own."""
    others = (each for each in in_play(table, attacker.GAME) if each.id != attacker.id)
    return sorted(others, key=lambda each: (each.is_down, each.is_enemy == attacker.is_enemy))
