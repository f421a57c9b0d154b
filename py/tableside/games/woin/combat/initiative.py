"""Initiative for several characters, as one logged roll."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from tableside.core.model.characters import MOST_IN_PLAY, Character
from tableside.core.model.facts import Move, Verb
from tableside.core.model.state import App, Intent
from tableside.core.model.table import Table
from tableside.core.play import forms
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Form
from tableside.games.woin.characters.counts import INITIATIVE, INITIATIVE_DICE, TIE_RANK
from tableside.games.woin.contests.members import Members
from tableside.rules.dice import MOST_FACES, Source
from tableside.rules.fields import ListOf
from tableside.rules.woin.fights import Initiative, turn_order
from tableside.rules.woin.inputs import NAMES, DiceCount, told_apart
from tableside.rules.woin.setup import PoolSetup
from tableside.rules.woin.throws import DiceSet, Throw
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import text
from tableside.ui.drawing.regions import Region
from tableside.ui.rolls.kinds import KindOnScreen


class InitiativeRoll(PoolSetup["InitiativeResult"]):
    """One pool for each of `names`. A pool without a name goes by its number."""

    pools: tuple[int, ...] = ListOf("Pools", DiceCount("Each pool", low=0), MOST_IN_PLAY).default(
        ()
    )
    names: tuple[str, ...] = NAMES.default(())

    @property
    def title(self) -> str:
        return "Initiative"

    @property
    def problem(self) -> str | None:
        if (dice := sum(self.pools)) > MOST_FACES:
            return (
                f"One roll throws {MOST_FACES:,} dice at most, and this initiative has {dice:,}. "
                "Roll it for some of them first, with the others out of play."
            )
        return None if self.pools else "No dice to throw. Give the pools, such as 5,4,3."

    def name(self, at: int) -> str:
        return self.names[at] if at < len(self.names) else f"Pool {at + 1}"

    @property
    def dice_sets(self) -> list[DiceSet]:
        names = told_apart([self.name(at) for at in range(len(self.pools))])
        return [
            DiceSet(size, whose=f" for {name}")
            for size, name in zip(self.pools, names, strict=True)
        ]

    def _throw(self, source: Source) -> "InitiativeResult":
        return InitiativeResult(self, tuple(dice_set.roll(source) for dice_set in self.dice_sets))


class InitiativeResult(NamedTuple):
    setup: InitiativeRoll
    throws: tuple[Throw, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(chain.from_iterable(throw.faces for throw in self.throws))

    @property
    def in_order(self) -> list[tuple[str, Throw]]:
        rolls = {
            at: Initiative(each.total, each.dice_set.size) for at, each in enumerate(self.throws)
        }
        return [(self.setup.name(at), self.throws[at]) for at in turn_order(rolls)]

    def __str__(self) -> str:
        return ", ".join(
            f"{name}: {throw.total} ({throw.working or 'no dice'})" for name, throw in self.in_order
        )


def placed(who: str, throw: Throw) -> list[Move]:
    """What a roll of initiative sets. It takes away any rank that the GM gave in a tie."""
    counts = {INITIATIVE: throw.total, INITIATIVE_DICE: throw.dice_set.size, TIE_RANK: 0}
    return [Move(who, name, value, Verb.SET) for name, value in counts.items()]


class _Initiative(KindOnScreen[InitiativeRoll, InitiativeResult, Character, Members]):
    name = "initiative"
    setup_type = InitiativeRoll
    context_type = Members
    invitation = "The highest total goes first."

    def card(self, setup: InitiativeRoll, result: InitiativeResult) -> Card:
        # Totals that are called from other phones are no part of this roll.
        order = ", ".join(f"{name} ({throw.total})" for name, throw in result.in_order)
        return Card("Initiative", None, (), "", flags=(f"{order}.",), heading="Highest first")

    def throwers(
        self, table: Table, intent: Intent[InitiativeRoll, Character, Members]
    ) -> Mapping[str, Character | None]:
        return intent.context.throwers(table, intent.setup.dice_sets)

    def moves(
        self,
        table: Table,
        intent: Intent[InitiativeRoll, Character, Members],
        result: InitiativeResult,
    ) -> Iterator[Move]:
        for who, throw in zip(intent.context.members, result.throws, strict=False):
            yield from placed(who, throw)

    def fields(self, app: App, form: Form[InitiativeRoll]) -> Iterable[Region]:
        pools = ", ".join(map(str, form.setup.pools))
        field = text(forms.change(form.id, "pools"), "Each one’s d6", pools, "such as 5, 4, 3")
        return [frame.field_row("members", field)]


INITIATIVE_ROLL = _Initiative()
