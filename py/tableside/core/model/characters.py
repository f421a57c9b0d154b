"""What every game's characters share: a sheet, a seat, and a place in the cast."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from tableside.core.model.conditions import Condition, End
from tableside.core.model.counts import Counted
from tableside.core.model.facts import Counter, Fact, Move, Replay, Verb, Wording
from tableside.core.model.records import EMPTY, ID, NAME, FrozenDict, MultilineText
from tableside.rules.fields import Flag, Integer, Model

MOST_IN_PLAY = 60
HP, DEAD = "hp", "dead"
# What a guest has reported, where their hit points are not known.
DOWN = "down"
NOBODY = "nobody-"
NOTES = MultilineText("Notes", 20_000)
# The conditions that go when a fight or a scene ends.
_CONDITIONS_ENDED_BY: Mapping[str, tuple[End, ...]] = {
    End.FIGHT: (End.TURN, End.FIGHT),
    End.SCENE: (End.TURN, End.FIGHT, End.SCENE),
}


class CalledDamage(Model):
    """Damage as it is called across the table, before any protection."""

    called: int = Integer("The amount", 0, 9999).default(0)
    piercing: int = Integer("Piercing", 0, 100).default(0)
    blunt: bool = Flag("Blunt").default(False)
    triumph: bool = Flag("Triumph").default(False)


class Vitals(NamedTuple):
    """What a list shows of a character. Most steps change a sheet and leave these as they were."""

    id: str
    title: str
    # A copy's number, while that ends its name.
    number: int
    hp: int | None
    most_hp: int | None
    hp_label: str
    state: str
    state_label: str
    conditions: tuple[str, ...]
    condition_labels: tuple[str, ...]
    is_enemy: bool
    guest: bool
    has_acted: bool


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
    FIGHT_COUNTS: ClassVar[tuple[str, ...]] = ()
    # The counts that a player shows the GM, besides hit points, conditions and death.
    GUEST_COUNTS: ClassVar[tuple[str, ...]] = ()
    # The field that gives the most hit points, what stops damage, and the pad's switches.
    MOST_HP_FIELD: ClassVar[str] = ""
    PROTECTION: ClassVar[str] = "Armor"
    HIT_OPTIONS: ClassVar[tuple[str, ...]] = ()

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
        stored = self._replay.stored
        return FrozenDict(
            {name: held for name in self.known_conditions if (held := stored.get(name))}
        )

    @property
    def condition_labels(self) -> list[str]:
        return [name if held == 1 else f"{name} ×{held}" for name, held in self.conditions.items()]

    @cached_property
    def vitals(self) -> Vitals:
        return Vitals(
            self.id,
            self.title,
            self.number if self.is_numbered else 0,
            self.hp,
            self.most_hp,
            self.hp_label,
            self.state,
            self.state_label,
            tuple(self.conditions),
            tuple(self.condition_labels),
            self.is_enemy,
            self.guest,
            self.has_acted,
        )

    @property
    def damage_per_round(self) -> int:
        known = self.known_conditions
        return sum(known[name].damage * held for name, held in self.conditions.items())

    def conditions_until(self, *ends: End) -> list[str]:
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
        if fact.verb is Verb.ENDED and fact.name in _CONDITIONS_ENDED_BY:
            replay.reset(*self.FIGHT_COUNTS)
            if fact.amount:
                self._lift(replay, fact.source, _CONDITIONS_ENDED_BY[fact.name])
        if fact.name == HP and fact.amount > 0 and fact.source and replay.value(DEAD):
            # Healing does not raise the dead. Only a correction or the table's word does.
            fact = fact._replace(amount=0)
        replay.apply(fact)

    def _lift(self, replay: Replay, source: str, ends: Collection[End]) -> None:
        for name, condition in self.known_conditions.items():
            if condition.end in ends and (held := replay.stored.get(name)):
                replay.move(source, name, -held)

    def end_move(self, what: str) -> Move:
        """The move that tells this sheet that a round, a fight or a scene is over.

        Its amount is 0 for a guest, whose replay must then touch only the counts of a fight.
        """
        return Move(self.id, what, int(not self.guest), Verb.ENDED)

    def accepts(self, move: Move) -> bool:
        """Whether a rule may make this move here. A guest's own phone keeps their other counts."""
        return not self.guest or move.name in self.FIGHT_COUNTS or move.verb is Verb.ENDED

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

    def triumph_moves(self) -> list[Move]:
        """The moves of a called Triumph on this character, besides its damage."""
        return []

    def hit(self, damage: int) -> list[Move]:
        return [] if self.most_hp is None else [Move(self.id, HP, -damage, Verb.HIT)]

    def healed(self, amount: int) -> list[Move]:
        return [] if self.most_hp is None else [Move(self.id, HP, amount)]

    @property
    def fight_counts(self) -> list[str]:
        return [*self.FIGHT_COUNTS, *self.conditions_until(End.TURN, End.FIGHT)]

    @property
    def guest_fields(self) -> Mapping[str, object]:
        """The fields that a guest needs to stand for this character on a GM's board."""
        return {self.MOST_HP_FIELD: self.most_hp} if self.MOST_HP_FIELD else EMPTY

    def for_link(self) -> Self:
        """The sheet as a link carries it: short enough for a QR code, and in no fight."""
        return self.folded_without(*self.fight_counts)

    def copy(self, key: str, stem: str, number: int) -> Self:
        """Another of the same sort, to which nothing has happened."""
        fresh = self.but(id=key, base={}, facts=(), deleted=False)
        return fresh.but(name=f"{stem} {number}", copy_of=stem, number=number)
