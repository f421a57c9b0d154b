"""The context of a roll that several characters make at once."""

from collections.abc import Iterable, Mapping
from typing import Self

from tableside.core.model.characters import MOST_IN_PLAY, Character
from tableside.core.model.contexts import Context
from tableside.core.model.log import Step
from tableside.core.model.records import EMPTY, ID
from tableside.core.model.table import Table
from tableside.rules.fields import ListOf
from tableside.rules.woin.throws import DiceSet


class Members(Context):
    """Who throws each pool, in the order of the pools. Any further pools are nobody's here."""

    members: tuple[str, ...] = ListOf("Members", ID, MOST_IN_PLAY).default(())

    @classmethod
    def of(cls, step: Step) -> Self:
        keys = (step.targets.get(f"member {at}", "") for at in range(len(step.targets)))
        return cls(members=tuple(keys))

    @property
    def targets(self) -> Mapping[str, str]:
        return {f"member {at}": key for at, key in enumerate(self.members)}

    @property
    def circumstances(self) -> Mapping[str, object]:
        return EMPTY

    def throwers(self, table: Table, pools: Iterable[DiceSet]) -> dict[str, Character | None]:
        """Whose each die is, by its name."""
        sheets = (table.find(key, Character) for key in self.members)
        owners = ((pool, next(sheets, None)) for pool in pools)
        return {die.name: sheet for pool, sheet in owners for die in pool.named_dice}
