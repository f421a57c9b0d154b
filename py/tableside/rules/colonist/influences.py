"""Named modifiers of a check: traits, conditions, cover and waiting Edges."""

from typing import NamedTuple

from tableside.rules.colonist.edges import MOST_EDGES
from tableside.rules.fields import LABEL, Field, Integer, JsonList, Text

_NAME = Text("An influence's name", LABEL.longest)
_EDGES = Integer("An influence's Edges", -MOST_EDGES, MOST_EDGES)
_AMOUNT = Integer("An influence's amount", -200, 200)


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


INFLUENCES = JsonList(
    "Influences", _Influence("An influence", "[name, edges, amount]"), 100, '[["Industrious",1,0]]'
)
