"""Initiative for several characters, as one logged roll."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from tableside.core import forms
from tableside.core.characters import MOST_IN_PLAY
from tableside.core.counts import Move
from tableside.core.forms import Form
from tableside.core.kinds import Card, Rolled
from tableside.core.links import Link
from tableside.core.records import EMPTY, NAME
from tableside.core.state import App, expect
from tableside.games.woin import fight
from tableside.games.woin.sheet import INITIATIVE, NO_INITIATIVE
from tableside.rules.dice import Die, Source
from tableside.rules.fields import Many
from tableside.rules.woin.fights import Initiative, turn_order
from tableside.rules.woin.hand import Handful, Throw
from tableside.rules.woin.inputs import DiceCount
from tableside.rules.woin.setup import Setup
from tableside.ui import frame
from tableside.ui.controls import text
from tableside.ui.kinds import KindOnScreen
from tableside.ui.regions import Region


class InitiativeRoll(Setup["InitiativeResult"]):
    """One pool for each of `names`. A pool without a name goes by its number."""

    pools: tuple[int, ...] = Many("Pools", DiceCount("Each pool", low=0), MOST_IN_PLAY).default(())
    names: tuple[str, ...] = Many("Names", NAME, MOST_IN_PLAY).default(())

    @property
    def title(self) -> str:
        return "Initiative"

    @property
    def problem(self) -> str | None:
        return None if self.pools else "No dice to throw. Give the pools, such as 5,4,3."

    def name(self, at: int) -> str:
        return self.names[at] if at < len(self.names) else f"Pool {at + 1}"

    def _throw(self, source: Source) -> "InitiativeResult":
        hands = (
            Handful(size, die=Die(f"d6 for {self.name(at)}", 6))
            for at, size in enumerate(self.pools)
        )
        return InitiativeResult(self, tuple(hand.roll(source) for hand in hands))


class InitiativeResult(NamedTuple):
    setup: InitiativeRoll
    throws: tuple[Throw, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(chain.from_iterable(throw.faces for throw in self.throws))

    @property
    def in_order(self) -> list[tuple[str, Throw]]:
        rolls = {at: Initiative(each.total, each.hand.size) for at, each in enumerate(self.throws)}
        return [(self.setup.name(at), self.throws[at]) for at in turn_order(rolls)]

    def __str__(self) -> str:
        return ", ".join(
            f"{name}: {throw.total} ({throw.working or 'no dice'})" for name, throw in self.in_order
        )


def role(at: int) -> str:
    """The role, among a roll's targets, of whoever throws the pool at this position."""
    return f"pool {at}"


class _Initiative(KindOnScreen[InitiativeRoll, InitiativeResult]):
    name = "initiative"
    setup_type = InitiativeRoll
    invitation = "The highest total goes first."

    def card(self, setup: InitiativeRoll, result: InitiativeResult) -> Card:
        order = ", ".join(f"{name} ({throw.total})" for name, throw in result.in_order)
        return Card("Turn order", None, (), order)

    def link(self, setup: InitiativeRoll, faces: Mapping[str, tuple[int, ...]] = EMPTY) -> Link:
        # A list in a link is parted at spaces, which names have.
        return super().link(setup.but(names=()), faces)

    def moves(self, app: App, roll: Rolled[InitiativeRoll, InitiativeResult]) -> Iterable[Move]:
        return [
            Move(roll.targets[role(at)], INITIATIVE, throw.total - NO_INITIATIVE, is_quiet=True)
            for at, throw in enumerate(roll.result.throws)
            if role(at) in roll.targets
        ]

    def cleared_away(self, app: App) -> App:
        return app if fight.order(app) else fight.without_turns(app)

    def fields(self, app: App, form: Form) -> Iterable[Region]:
        pools = ", ".join(map(str, expect(InitiativeRoll, form.setup).pools))
        field = text(forms.change(form.id, "pools"), "Each one’s d6", pools, "5, 4, 3")
        return [frame.field_row("members", field)]


INITIATIVE_ROLL = _Initiative()
