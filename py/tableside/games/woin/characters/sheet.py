"""The sheet of a pool character or a monster, and what it brings to a pool."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from tableside.core.model.caches import cache_last
from tableside.core.model.casts import in_play
from tableside.core.model.characters import DEAD, HP, CalledDamage, Character
from tableside.core.model.conditions import End
from tableside.core.model.facts import BY_HAND, Counter, Fact, Replay, Verb
from tableside.core.model.records import EMPTY, DictOf, FrozenDict, Nested, values_of
from tableside.core.model.table import Table
from tableside.games.woin.characters import counts, ticking
from tableside.games.woin.characters.counts import (
    DEATH_DICE,
    HALTED,
    HEALTH,
    INITIATIVE,
    INITIATIVE_DICE,
    LUCK,
    NO_INITIATIVE,
    TIE_RANK,
)
from tableside.games.woin.characters.items import USUAL_INITIATIVE, NamedCheck, PoolCondition, Skill
from tableside.rules.fields import (
    Choice,
    Flag,
    InputError,
    Integer,
    ListOf,
    Nullable,
    Text,
    normalized,
)
from tableside.rules.woin import Attribute, Modifier, Pool, Rating, inputs
from tableside.rules.woin.damage import after_soak
from tableside.rules.woin.fights import Defense, Initiative, first_aid_target
from tableside.rules.woin.inputs import DiceCount, Rated
from tableside.rules.woin.tables import MOST_LUCK, STARTING_GRADE
from tableside.rules.woin.typed import PoolInputs
from tableside.rules.words import counted

MOST_SKILLS, MOST_CHECKS, MOST_CONDITIONS = 60, 40, 20
DEFENSE = Integer("A defense", 1, inputs.TARGET.high)
DAMAGE_TYPES = Text("VULN or IMMUNE", 200)


class Adventurer(Character):
    """The sheet of a player's character or, with `monster` set, of one of the GM's."""

    KIND = "adventurer"
    GAME = "pool"
    COUNTS = counts.COUNTS
    FIGHT_COUNTS = (*counts.TURN_ORDER, counts.LEFT_OUT)
    GUEST_COUNTS = (HALTED,)
    MOST_HP_FIELD = "health"
    PROTECTION = "SOAK"

    monster: bool = Flag("Monster").default(False)
    grade: int = inputs.GRADE.default(STARTING_GRADE)
    # A stat block's own cap. A monster has no grade, so without one it is not capped.
    cap: int | None = Nullable(DiceCount("Cap")).default(None)
    attributes: Mapping[Attribute, Rating] = DictOf(
        "Attributes", inputs.ATTRIBUTE, Rated("Attribute")
    ).default(EMPTY)
    skills: tuple[Skill, ...] = ListOf("Skills", Nested("A skill", Skill), MOST_SKILLS).default(())
    checks: tuple[NamedCheck, ...] = ListOf(
        "Checks", Nested("A check", NamedCheck), MOST_CHECKS
    ).default(())
    health: int | None = Nullable(HEALTH).default(None)
    soak: int = inputs.SOAK.default(0)
    defenses: Mapping[Defense, int] = DictOf(
        "Defenses", Choice("Defense", Defense), DEFENSE
    ).default(EMPTY)
    immune_defenses: tuple[Defense, ...] = ListOf(
        "Immune defenses", Choice("Defense", Defense), len(Defense)
    ).default(())
    # These two are shown as written, and the GM applies them (ruling 10).
    vulnerable_to: str = DAMAGE_TYPES.default("")
    immune_to: str = DAMAGE_TYPES.default("")
    # Whether the player has been asked for the fight numbers that this sheet lacks.
    asked: bool = Flag("Asked for missing numbers").default(False)
    # The conditions that have been named for this character, whether or not they have them now.
    afflictions: tuple[PoolCondition, ...] = ListOf(
        "Conditions", Nested("A condition", PoolCondition), MOST_CONDITIONS
    ).default(())

    @cached_property
    def known_conditions(self) -> Mapping[str, PoolCondition]:
        return {each.name: each for each in self.afflictions}

    def condition_dice(
        self, conditions: Collection[str], attribute: Attribute | None, *, attack: bool
    ) -> tuple[tuple[str, int], ...]:
        """The dice that the conditions of these names add to a pool."""
        places = (None, attribute, PoolCondition.ATTACKS if attack else None)
        held = (each for each in self.afflictions if each.name in conditions)
        return tuple(
            (each.name, each.dice) for each in held if each.dice and (each.place or None) in places
        )

    @cached_property
    def initiative(self) -> int | None:
        total = self.value(INITIATIVE)
        return None if total == NO_INITIATIVE else total

    @property
    def is_enemy(self) -> bool:
        return self.monster

    @cached_property
    def turn_order(self) -> tuple[int, ...]:
        if self.initiative is None:
            return (-NO_INITIATIVE,)
        return Initiative(self.initiative, self.value(INITIATIVE_DICE)).place(self.value(TIE_RANK))

    @property
    def can_act(self) -> bool:
        """Whether this character gets turns. The dying do, since they roll their countdown."""
        return not self.is_dead and (self.is_dying or not self.is_down)

    @property
    def awaits_initiative(self) -> bool:
        return self.initiative is None and self.can_act and not self.guest

    @property
    def endurance(self) -> int:
        """The END dice."""
        return self.attributes.get(Attribute.END, Rating()).dice

    @property
    def is_dying(self) -> bool:
        """Whether a player's character is at 0 HEALTH or less. A monster is simply down."""
        return self.is_down and not self.monster

    @property
    def death_dice(self) -> int:
        """The dice that are left in the death countdown."""
        return self.value(DEATH_DICE)

    @property
    def is_dead(self) -> bool:
        has_run_out = self.is_dying and Attribute.END in self.attributes and not self.death_dice
        return has_run_out or super().is_dead

    @property
    def state_label(self) -> str:
        if self.is_dead or not self.is_dying:
            return super().state_label
        return "dying" if self.is_counting_down else "stable"

    @property
    def down_label(self) -> str:
        return "down" if self.monster else "dying"

    @property
    def is_counting_down(self) -> bool:
        return self.is_dying and not (self.value(HALTED) or self.is_dead)

    @property
    def dies_if_hit(self) -> bool:
        """Whether a hit that deals any damage would take the last die of the death countdown."""
        return self.is_dying and self.death_dice == 1 and not (self.is_dead or self.guest)

    @property
    def first_aid_target(self) -> int:
        return first_aid_target(self.hp or 0)

    @property
    def most_hp(self) -> int | None:
        return self.health

    @property
    def limits(self) -> Mapping[str, int]:
        supplies = {**super().limits, LUCK: self.daily_luck or 0, DEATH_DICE: self.endurance}
        return supplies | dict(ticking.limits(self.afflictions, is_guest=self.guest))

    @property
    def daily_luck(self) -> int | None:
        """None on a sheet with no LUC, whose LUC dice nobody counts."""
        rating = self.attributes.get(Attribute.LUC)
        return None if rating is None else rating.dice

    @property
    def luck(self) -> int:
        """The LUC dice that are left today."""
        return self.value(LUCK)

    @property
    def luck_to_spend(self) -> int:
        """The most LUC dice that one roll can take."""
        return MOST_LUCK if self.daily_luck is None else min(max(self.luck, 0), MOST_LUCK)

    def counter(self, name: str) -> Counter:
        return self.COUNTS.get(name) or ticking.counter(name)

    def apply(self, replay: Replay, fact: Fact) -> None:
        source, verb, name, amount, _ = fact
        if verb is Verb.ENDED and name == End.TURN:
            ticking.end_turn(replay, source)
        elif verb is Verb.ENDED:
            replay.reset(*self.FIGHT_COUNTS)
            ticking.end_fight(replay, source)
        elif name in (HP, DEAD, DEATH_DICE, HALTED) and not self.monster:
            counts.apply_to_dying(replay, fact, super().apply)
        else:
            super().apply(replay, fact)
        if name == counts.ROUND and source != BY_HAND:
            ticking.begin_turn(replay, source, self.apply)
        elif name == counts.TURN and amount and verb is Verb.SET:
            replay.stored[counts.TURN_TOTAL] = replay.value(INITIATIVE)
        elif name not in self.COUNTS and verb is Verb.MOVED:
            # A condition that is given again runs its whole length.
            replay.reset(ticking.turns_had(name))

    @property
    def condition_labels(self) -> list[str]:
        return [self._condition_label(self.known_conditions[name]) for name in self.conditions]

    def _condition_label(self, condition: PoolCondition) -> str:
        if self.guest or not condition.length:
            return condition.name
        left = condition.length - self.value(ticking.turns_had(condition.name))
        return f"{condition.name} ({counted(left, 'turn') + ' left' if left > 0 else 'last turn'})"

    def numbers_against(self, defense: Defense, modifiers: Iterable[Modifier]) -> PoolInputs:
        """The fields that an attack on this character takes from their sheet."""
        return {
            "target": None if defense in self.immune_defenses else self.defenses.get(defense),
            "soak": 0 if defense is Defense.MENTAL else self.soak,
            "vital": self.vital_against(modifiers),
        }

    @property
    def guest_fields(self) -> Mapping[str, object]:
        numbers = values_of(
            self, "soak", "defenses", "immune_defenses", "vulnerable_to", "immune_to"
        )
        held = [each for each in self.afflictions if each.name in self.conditions]
        return {**super().guest_fields, **numbers, "afflictions": held}

    @property
    def damage_remark(self) -> str:
        traits = {"VULN": self.vulnerable_to, "IMMUNE": self.immune_to}
        return "; ".join(f"{label} {text}" for label, text in traits.items() if text)

    def vital_against(self, modifiers: Iterable[Modifier]) -> int | None:
        return self.defenses.get(Defense.VITAL) if Modifier.CALLED_SHOT in modifiers else None

    @property
    def protection(self) -> str:
        return f"SOAK {self.soak}" if self.soak else ""

    @property
    def fight_numbers(self) -> list[tuple[str, int | str]]:
        """The defenses and the SOAK that the sheet gives, with their names."""
        printed: dict[Defense, int | str] = {
            **self.defenses,
            **dict.fromkeys(self.immune_defenses, "immune"),
        }
        numbers = [(each.title(), printed[each]) for each in Defense if each in printed]
        return [*numbers, ("SOAK", self.soak)] if numbers or self.soak else []

    def damage_taken(self, damage: CalledDamage) -> int:
        return after_soak(damage.called, max(self.soak - damage.piercing, 0))

    def skill(self, key: str) -> Skill | None:
        return next((each for each in self.skills if each.id == key), None)

    def skill_named(self, name: str) -> Skill | None:
        return next(
            (each for each in self.skills if normalized(each.title) == normalized(name)), None
        )

    def check_named(self, name: str) -> NamedCheck | None:
        return next(
            (each for each in self.checks if normalized(each.title) == normalized(name)), None
        )

    def check_for(
        self, attribute: Attribute | None, skill: Skill | None, *, attack: bool
    ) -> NamedCheck | None:
        """The sheet's one check with this skill, and with this attribute if one is given."""
        fitting = [
            each
            for each in self.checks
            if (each.skill, each.attack) == (skill and skill.id, attack)
            and attribute in (None, each.attribute)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def usual_attribute(self, skill: Skill) -> Attribute | None:
        """The attribute of a check with this skill, or else one that commonly goes with it."""
        checks = (each.attribute for each in self.checks if each.skill == skill.id)
        found = next(filter(None, checks), None) or skill.common_attribute
        return found if found in self.attributes else None

    @cached_property
    def initiative_check(self) -> NamedCheck:
        """The sheet's own check for initiative. Without one it is INT, and without INT 3d6."""
        attribute = Attribute.INT if Attribute.INT in self.attributes else None
        usual = USUAL_INITIATIVE.but(attribute=attribute)
        return next((each for each in self.checks if each.initiative), usual)

    @property
    def caps(self) -> PoolInputs:
        """The grade and the cap of this sheet's pools."""
        return {"grade": self.grade, "cap": self.cap or ("none" if self.monster else "grade")}

    def attribute_fields(self, attribute: Attribute) -> PoolInputs:
        return {"uses": attribute, "attribute": self.attributes.get(attribute, Rating())}

    def skill_fields(self, key: str) -> PoolInputs:
        skill = self.skill(key)
        return {"trained": skill.title, "skill": skill.rating} if skill else {}

    def check_fields(self, check: NamedCheck) -> PoolInputs:
        """The fields of the pool that one of this sheet's checks makes."""
        printed: PoolInputs = {"attribute": Rating(check.dice, None)}
        own_cap: PoolInputs = {} if check.cap == "grade" else {"cap": check.cap}
        return {
            **(self.attribute_fields(check.attribute) if check.attribute else printed),
            **self.skill_fields(check.skill),
            **own_cap,
            "gear": check.gear,
            "standing": check.standing,
            "attack": check.attack,
            "damage": check.damage,
            "label": check.title,
        }

    def pool(self, *layers: Mapping[str, object]) -> Pool:
        """A pool with this sheet's caps and conditions. Later layers of fields override earlier."""
        fields = {name: value for layer in (self.caps, *layers) for name, value in layer.items()}
        uses, is_attack = inputs.ATTRIBUTE.parse(fields.get("uses")), bool(fields.get("attack"))
        fields["conditions"] = self.condition_dice(self.conditions, uses, attack=is_attack)
        return _pool(FrozenDict(fields))


# Copies of a monster have the same pools, and a pool keeps its working from tap to tap.
@lru_cache(maxsize=64)
def _pool(fields: FrozenDict[str, object]) -> Pool:
    try:
        return Pool().updated(fields)
    except InputError:
        # The sheet has outgrown the largest pool. The working shows the cap that holds it.
        return Pool().updated({**fields, "cap": "grade"})


@cache_last
def adventurers(table: Table) -> Sequence[Adventurer]:
    """The cast of this game, in turn order."""
    return [each for each in in_play(table, Adventurer.GAME) if isinstance(each, Adventurer)]
