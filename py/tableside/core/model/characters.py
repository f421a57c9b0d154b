"""What every game's characters share: a sheet, a seat, and a place in the cast."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeAlias

from tableside.core.model.caches import cache_last
from tableside.core.model.conditions import Condition, End
from tableside.core.model.counts import Counted
from tableside.core.model.facts import Counter, Fact, Move, Replay, Verb, Wording
from tableside.core.model.generics import TypeVar
from tableside.core.model.records import (
    EMPTY,
    ID,
    NAME,
    FrozenDict,
    JsonObject,
    MultilineText,
    Record,
    without,
)
from tableside.core.model.table import Selection, Table, changed_keys, expect
from tableside.rules.fields import Flag, Integer, ListOf, Model
from tableside.rules.setup import Result, Setup

MOST_IN_PLAY = 60
HP, DEAD = "hp", "dead"
# What a guest has reported, where their hit points are not known.
DOWN = "down"
NOBODY = "nobody-"
NOTES = MultilineText("Notes", 20_000)
# The conditions that go when a fight or a scene ends.
_LIFTED_BY: Mapping[str, tuple[End, ...]] = {
    End.FIGHT: (End.TURN, End.FIGHT),
    End.SCENE: (End.TURN, End.FIGHT, End.SCENE),
}


class CalledDamage(Model):
    """Damage as it is called across the table, before any protection."""

    called: int = Integer("The amount", 0, 9999).default(0)
    piercing: int = Integer("Piercing", 0, 100).default(0)
    blunt: bool = Flag("Blunt").default(False)
    triumph: bool = Flag("Triumph").default(False)


class Character(Counted):
    """A sheet. A game's subclass adds its own counts to these."""

    GAME: ClassVar[str]
    COUNTS: ClassVar[Mapping[str, Counter]] = FrozenDict(
        {
            HP: Counter("HP"),
            DEAD: Counter("Dead", 0, 1, Wording.QUIET),
            DOWN: Counter("Down", 0, 1, Wording.QUIET),
        }
    )
    # The counts that mean something only during one fight.
    OF_A_FIGHT: ClassVar[tuple[str, ...]] = ()
    # The counts that a player shows the GM, besides hit points, conditions and death.
    GUEST_COUNTS: ClassVar[tuple[str, ...]] = ()
    # The field that gives the most hit points, what stops damage, and the pad's switches.
    MOST_HP_FIELD: ClassVar[str] = ""
    PROTECTION: ClassVar[str] = "Armor"
    BLOW_OPTIONS: ClassVar[tuple[str, ...]] = ()

    name: str = NAME.default("")
    notes: str = NOTES.default("")
    deleted: bool = Flag("Deleted").default(False)
    # A guest has a place on the board here, and rolls on another phone.
    guest: bool = Flag("Rolls on another phone").default(False)
    # The id on another phone of the character whose numbers a guest or a namesake has taken.
    origin: str = ID.default("")
    # A copy is made for one fight. It has the name that it was numbered from, and its number.
    copy_of: str = NAME.default("")
    number: int = Integer("Number", 0, 9999).default(0)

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
    def is_numbered(self) -> bool:
        """Whether this is a copy that still has the name that it was given."""
        return bool(self.copy_of) and self.name == f"{self.copy_of} {self.number}"

    @property
    def turn_order(self) -> tuple[int, ...]:
        """The cast is sorted by this. Equals keep the order in which they joined."""
        return ()

    @property
    def most_hp(self) -> int | None:
        """None on a sheet that does not give it."""
        return None

    @property
    def limits(self) -> Mapping[str, int]:
        return {HP: self.most_hp or 0}

    @cached_property
    def hp(self) -> int | None:
        return None if self.most_hp is None else self.value(HP)

    @property
    def hp_label(self) -> str:
        return self.counter(HP).label

    @property
    def is_hurt(self) -> bool:
        return self.hp != self.most_hp

    @property
    def is_down(self) -> bool:
        return bool(self.value(DOWN)) if self.hp is None else self.hp <= 0

    @property
    def is_dead(self) -> bool:
        return bool(self.value(DEAD))

    @cached_property
    def state(self) -> str:
        return "dead" if self.is_dead else "down" if self.is_down else ""

    @property
    def state_label(self) -> str:
        """The state in the game's own word."""
        return self.state

    @property
    def down_label(self) -> str:
        """The game's word for this character at 0 hit points."""
        return "Downed"

    @property
    def has_acted(self) -> bool:
        """For a game whose rounds have no fixed order."""
        return False

    @property
    def known_conditions(self) -> Mapping[str, Condition]:
        """Those that this character can have, by name."""
        return EMPTY

    @cached_property
    def conditions(self) -> Mapping[str, int]:
        """How many of each one they have."""
        return FrozenDict(
            {name: held for name in self.known_conditions if (held := self.value(name))}
        )

    @property
    def markers(self) -> list[str]:
        return [name if held == 1 else f"{name} ×{held}" for name, held in self.conditions.items()]

    @property
    def damage_a_round(self) -> int:
        known = self.known_conditions
        return sum(known[name].damage * held for name, held in self.conditions.items())

    def ending(self, *ends: End) -> list[str]:
        """The names of the conditions that they have, and that end so."""
        return [name for name in self.conditions if self.known_conditions[name].end in ends]

    @property
    def count_names(self) -> Iterable[str]:
        return {**self.COUNTS, **self.known_conditions}

    def counter(self, name: str) -> Counter:
        if counter := self.COUNTS.get(name):
            return counter
        condition = self.known_conditions.get(name)
        return condition.counter if condition else super().counter(name)

    def apply(self, replay: Replay, fact: Fact) -> None:
        if fact.verb is Verb.ENDED and fact.name in _LIFTED_BY:
            replay.reset(*self.OF_A_FIGHT)
            if fact.amount:
                self._lift(replay, fact.source, _LIFTED_BY[fact.name])
        if fact.name == HP and fact.amount > 0 and fact.source and replay.value(DEAD):
            # Healing does not raise the dead. Only a correction or the table's word does.
            fact = fact._replace(amount=0)
        replay.apply(fact)

    def _lift(self, replay: Replay, source: str, ends: Collection[End]) -> None:
        for name, condition in self.known_conditions.items():
            if condition.end in ends and (held := replay.stored.get(name)):
                replay.move(source, name, -held)

    def ended(self, what: str) -> Move:
        """The move that tells this sheet that a round, a fight or a scene is over.

        Its amount is 0 for a guest, whose replay must then touch only the counts of a fight.
        """
        return Move(self.id, what, int(not self.guest), Verb.ENDED)

    def takes(self, move: Move) -> bool:
        """Whether a rule may make this move here. A guest's own phone keeps their other counts."""
        return not self.guest or move.name in self.OF_A_FIGHT or move.verb is Verb.ENDED

    @property
    def protection(self) -> str:
        """What an attacker must know, in a few words, such as `armor 3`."""
        return ""

    @property
    def damage_remark(self) -> str:
        """What the table must apply by itself to damage on this character, if anything."""
        return ""

    @property
    def protection_label(self) -> str:
        """What takes something off this character's damage, such as `armor`."""
        return self.PROTECTION

    def damage_taken(self, damage: CalledDamage) -> int:
        """What is left of called damage after this character's protection."""
        return damage.called

    def triumphed_over(self) -> list[Move]:
        """What a blow that is a Triumph does besides its damage."""
        return []

    def hit(self, damage: int) -> list[Move]:
        return [] if self.most_hp is None else [Move(self.id, HP, -damage, Verb.HIT)]

    def healed(self, amount: int) -> list[Move]:
        return [] if self.most_hp is None else [Move(self.id, HP, amount)]

    @property
    def of_a_fight(self) -> list[str]:
        return [*self.OF_A_FIGHT, *self.ending(End.TURN, End.FIGHT)]

    @property
    def guest_fields(self) -> Mapping[str, object]:
        """The fields that a guest needs to stand for this character on a GM's board."""
        return {self.MOST_HP_FIELD: self.most_hp} if self.MOST_HP_FIELD else EMPTY

    def to_send(self) -> Self:
        """The sheet as a link carries it: short enough for a QR code, and in no fight."""
        return self.afresh(*self.of_a_fight)

    def copy(self, key: str, stem: str, number: int) -> Self:
        """Another of the same sort, to which nothing has happened."""
        fresh = self.but(id=key, base={}, facts=(), deleted=False)
        return fresh.but(name=f"{stem} {number}", copy_of=stem, number=number)


C = TypeVar("C", bound=Character, default=Character)
M = TypeVar("M", bound=Model, default=Model)


class Seat(Record, Generic[C, M]):
    """One character's place at the roll screen. It holds choices, and the roll is derived.

    A game's subclass names the classes of its sheet and of a GM's call, adds fields for the pick,
    and says which fields `edits` may hold.
    """

    # The edits that last for one roll. The others last until the next pick.
    SITUATION: ClassVar[tuple[str, ...]] = ()
    # The fields that a GM's call may set. A game with none has no calls.
    CALL_KEYS: ClassVar[tuple[str, ...]] = ()

    edits: Mapping[str, Any] = JsonObject("Edits").default(EMPTY)
    last_roll: str = ID.default("")
    # The newest entry that is no roll from this seat, such as a hit taken or initiative.
    last_event: str = ID.default("")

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

    def changed(self, **changes: object) -> Self:
        """The seat with some fields of its form set. Those that are not its own become edits."""
        own = {name: changes.pop(name) for name in list(changes) if name in self.model_fields()}
        return self.but(**own).edited(**changes)

    def situation(self, names: Collection[str]) -> dict[str, object]:
        """Those of these choices that are made, as saved data."""
        edits = self.model_fields()["edits"][0].write(self.edits)
        return {name: each for name, each in expect(dict, edits).items() if name in names}

    def without_situation(self, names: Collection[str]) -> Self:
        return self.without_edits(*names)

    def as_it_stands(self, table: Table) -> Self:
        """The seat without any choice whose purpose is gone."""
        return self

    def within_means(self, sheet: C) -> Self:
        """The seat, set to spend no more than this sheet has left."""
        return self

    def after_fight(self) -> Self:
        """The seat without the choices that belonged to a fight that is over."""
        return self

    @abstractmethod
    def setup(self, table: Table, sheet: C, call: M | None) -> Setup[Result]:
        """The roll that these choices come to, for this sheet and under this table's rules."""

    def answering(self, sheet: C, call: M) -> Self:
        """This seat with the pick that a GM's call asks for."""
        return self.without_edits(*self.CALL_KEYS)


# A table holds the seats of every game.
AnySeat: TypeAlias = Seat[Any, Any]


def is_choice(before: Table, after: Table) -> bool:
    """Whether a step has changed nothing but seats, and who is in use."""
    changed = changed_keys(before.records, after.records) - {Selection.id}
    return before.log is after.log and all(after.find(key, Seat) for key in changed)


class Cast(Record):
    """The characters of one game that are in play."""

    KIND = "cast"

    members: tuple[str, ...] = ListOf("Characters in play", ID, MOST_IN_PLAY).default(())

    @classmethod
    def of(cls, table: Table, game: str) -> Self:
        key = f"cast-{game}"
        return table.find(key, cls) or cls(id=key)


@cache_last
def in_play(table: Table, game: str) -> Sequence[Character]:
    found = (table.find(key, Character) for key in Cast.of(table, game).members)
    living = (each for each in found if each and not each.deleted and game == each.GAME)
    return sorted(living, key=lambda each: each.turn_order)


def playing(table: Table, key: str, kind: type[C]) -> C | None:
    """The character with this id, while they are in play."""
    found = table.find(key, kind)
    return found if found and key in Cast.of(table, found.GAME).members else None


def victims_for(table: Table, attacker: Character) -> list[Character]:
    """The others in play: those who still stand first, and the other side before one's own."""
    others = (each for each in in_play(table, attacker.GAME) if each.id != attacker.id)
    return sorted(others, key=lambda each: (bool(each.state), each.is_enemy == attacker.is_enemy))
