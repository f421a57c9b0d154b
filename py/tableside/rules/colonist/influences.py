"""Named things that bear on a check: traits, conditions, cover and waiting Edges."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from tableside.rules.colonist.edges import MOST_EDGES
from tableside.rules.fields import LABEL, Field, Many, Text, Whole

_NAME = Text("An influence's name", LABEL.longest)
_EDGES = Whole("An influence's Edges", -MOST_EDGES, MOST_EDGES)
_AMOUNT = Whole("An influence's amount", -200, 200)


class Influence(NamedTuple):
    """`edges` is negative for Banes, and `amount` is added to the total."""

    name: str
    edges: int = 0
    amount: int = 0


class _Influence(Field[Influence]):
    def parse(self, value: object) -> Influence | None:
        if not isinstance(value, list | tuple) or not 1 <= len(value) <= len(Influence._fields):
            return None
        name, edges, amount = Influence(*value)
        return Influence(_NAME.read(name), _EDGES.read(edges), _AMOUNT.read(amount))

    def write(self, value: Influence) -> object:
        return list(value)


class _Influences(Many[Influence]):
    """As text they are JSON, because a name can hold any separator."""

    def __init__(self) -> None:
        super().__init__("Influences", _Influence("An influence", "[name, edges, amount]"), 100)
        self.accepts = 'a list such as [["Industrious",1,0]]'

    def parse(self, value: object) -> tuple[Influence, ...] | None:
        if isinstance(value, str):
            try:
                value = json.loads(value.strip() or "[]")
            except (ValueError, RecursionError):
                return None
        return super().parse(value) if isinstance(value, Sequence) else None

    def spell(self, value: tuple[Influence, ...]) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


INFLUENCES = _Influences()
