"""Group checks."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, repeat, zip_longest
from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

from tableside.rules.dice import Source, Verdict
from tableside.rules.fields import LABEL, Integer, ListOf
from tableside.rules.woin import odds
from tableside.rules.woin.inputs import (
    LUCK,
    NAMES,
    SCALE,
    TARGET,
    TIES,
    DiceCount,
    on_scale,
    told_apart,
)
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.tables import HIGHEST_TOTAL, Scale, Ties
from tableside.rules.woin.throws import DiceSet, Throw
from tableside.rules.words import counted

if TYPE_CHECKING:
    from tableside.rules.woin.typed import GroupCheckInputs

MOST_MEMBERS = 20


class GroupCheck(PoolSetup["GroupResult"]):
    """Everyone rolls against one target, and more than half must succeed.

    `luck` and `names` go with `pools`, in order. `totals` are further members, who rolled
    elsewhere and called out a total.
    """

    pools: tuple[int, ...] = ListOf("Pools", DiceCount("Each pool", low=0), MOST_MEMBERS).default(
        ()
    )
    luck: tuple[int, ...] = ListOf("Luck (LUC dice)", LUCK, MOST_MEMBERS).default(())
    totals: tuple[int, ...] = ListOf(
        "Totals", Integer("Each total", 1, HIGHEST_TOTAL), MOST_MEMBERS
    ).default(())
    target: int = TARGET.default(10)
    scale: Scale = SCALE.default(Scale.ACCURATE)
    ties: Ties = TIES.default(Ties.SUCCEED)
    label: str = LABEL.default("")
    names: tuple[str, ...] = NAMES.default(())

    SITUATION = ("luck", "totals")

    if TYPE_CHECKING:

        def __init__(self, **fields: Unpack[GroupCheckInputs]) -> None: ...
        def but(self, **changes: Unpack[GroupCheckInputs]) -> Self: ...  # type: ignore[override]

    def __post_init__(self) -> None:
        vars(self)["target"] = on_scale(self.target, self.scale)

    @property
    def title(self) -> str:
        return self.label or "Group check"

    @property
    def members(self) -> int:
        return len(self.pools) + len(self.totals)

    @property
    def majority(self) -> int:
        """How many members must succeed."""
        return self.members // 2 + 1

    @property
    def dice_sets(self) -> tuple[DiceSet, ...]:
        dice = zip_longest(self.pools, self.luck[: len(self.pools)], fillvalue=0)
        named = dict(enumerate(f" for {name}" for name in told_apart(self.names)))
        return tuple(
            DiceSet(size, luck, whose=named.get(at, f" of member {at + 1}"))
            for at, (size, luck) in enumerate(dice)
        )

    def with_names(self, words: Iterable[object]) -> list[str]:
        """Some words for each member, in order, after the name of each one who has one."""
        names = chain(self.names[: len(self.pools)], repeat(""))
        return [f"{name} {each}".lstrip() for name, each in zip(names, words, strict=False)]

    @property
    def problem(self) -> str | None:
        if len(self.luck) > len(self.pools):
            given, pools = counted(len(self.luck), "member"), counted(len(self.pools), "pool")
            return f"Luck is given for {given}, but the group has {pools}."
        if not self.totals and all(dice_set.is_empty for dice_set in self.dice_sets):
            return "No dice to throw. Give the pools of the group, such as 5,4,3."
        return None

    def odds(self) -> dict[str, Fraction]:
        """The chances of the group as a whole."""
        needed = self.ties.needed(self.target)
        # `ways[n]` counts the throws in which exactly n of the members so far succeed.
        ways = [0] * sum(total >= needed for total in self.totals) + [1]
        for dice_set in self.dice_sets:
            hits, throws = odds.reaches(dice_set.size, dice_set.luck, needed).as_integer_ratio()
            ways = [
                same * (throws - hits) + one_fewer * hits
                for same, one_fewer in zip([*ways, 0], [0, *ways], strict=True)
            ]
        return odds.either_way(Fraction(sum(ways[self.majority :]), sum(ways)))

    def _throw(self, source: Source) -> "GroupResult":
        return GroupResult(self, tuple(dice_set.roll(source) for dice_set in self.dice_sets))


class GroupResult(NamedTuple):
    setup: GroupCheck
    throws: tuple[Throw, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(chain.from_iterable(throw.faces for throw in self.throws))

    @property
    def totals(self) -> tuple[int, ...]:
        """Each member's total: those thrown here, then those called out."""
        return (*(throw.total for throw in self.throws), *self.setup.totals)

    @property
    def succeeded(self) -> tuple[bool, ...]:
        """Whether each of `totals` succeeds."""
        needed = self.setup.ties.needed(self.setup.target)
        return tuple(total >= needed for total in self.totals)

    @property
    def total(self) -> int:
        """How many members succeed."""
        return sum(self.succeeded)

    @property
    def outcome(self) -> Verdict:
        return Verdict.SUCCESS if self.total >= self.setup.majority else Verdict.FAILURE

    @property
    def verdict(self) -> str:
        return self.outcome.title()

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if 2 * self.total == self.setup.members:
            notes.append("Half is not enough: more than half must succeed.")
        if self.setup.target in self.totals:
            notes.append(self.setup.ties.note)
        return tuple(notes)

    @property
    def working(self) -> str:
        thrown = (
            f"{each.working} = {each.total}" if each.faces else "no dice" for each in self.throws
        )
        called = (f"{total} called" for total in self.setup.totals)
        return "; ".join((*self.setup.with_names(thrown), *called))

    def __str__(self) -> str:
        count = f"{self.total} of {self.setup.members}"
        return f"{count} vs {self.setup.target}: {self.verdict} ({self.working})"

    def fix(self, group: GroupCheck, source: Source = None) -> "GroupResult":
        """Read the same dice for a corrected group, whose members are matched by position."""
        self.setup.require_correction(group)
        kept = [
            throw.fix(dice_set, source)
            for throw, dice_set in zip(self.throws, group.dice_sets, strict=False)
        ]
        return GroupResult(
            group, (*kept, *(dice_set.roll(source) for dice_set in group.dice_sets[len(kept) :]))
        )
