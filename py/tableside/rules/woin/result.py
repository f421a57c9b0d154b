"""What the results of a pool, a damage roll and a rest have in common."""

from typing import Generic, NamedTuple, TypeVar

from tableside.rules.woin.throws import Throw

S = TypeVar("S")


class SingleThrow(NamedTuple, Generic[S]):
    """The result of a setup that throws one set of dice. Given just a total, it holds no dice."""

    setup: S
    throw: Throw

    @property
    def dice(self) -> tuple[int, ...]:
        """The faces of the ordinary dice."""
        return self.throw.dice

    @property
    def luck_dice(self) -> tuple[tuple[int, ...], ...]:
        """Each LUC die's faces: its first, then its rethrows."""
        return self.throw.luck_dice

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, in the order thrown."""
        return self.throw.faces

    @property
    def total(self) -> int:
        return self.throw.total

    @property
    def working(self) -> str:
        return self.throw.working or "total only"
