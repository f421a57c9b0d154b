"""What a mix of Edges and Banes comes to."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside.rules.words import counted, signed

EDGE_BONUS = 2
MOST_EDGES = 9
_DOUBLE = "Double"


class NetEdge(NamedTuple):
    """What is left once Edges and Banes cancel: a bonus to the total, or a shift of the tier."""

    name: str = ""
    bonus: int = 0
    shift: int = 0

    @property
    def is_double(self) -> bool:
        return self.name.startswith(_DOUBLE)

    @property
    def effect(self) -> str:
        if self.shift:
            return f"one tier {'up' if self.shift > 0 else 'down'}"
        return signed(self.bonus)


def net_edge(edges: int, banes: int, *, against_dc: bool) -> NetEdge:
    if edges == banes:
        return NetEdge()
    name, sign = ("Edge", 1) if edges > banes else ("Bane", -1)
    if (edges and banes) or edges + banes == 1:
        return NetEdge(name, bonus=sign * EDGE_BONUS)
    # Ruling 4: a DC has no tier to move.
    if against_dc:
        return NetEdge(f"{_DOUBLE} {name}", bonus=sign * EDGE_BONUS)
    return NetEdge(f"{_DOUBLE} {name}", shift=sign)


def explained(net: NetEdge, edges: int, banes: int, counts: str) -> str:
    """`counts` followed by what they come to, as in `2 Edges and 1 Bane: one Edge, +2`."""
    if edges == banes:
        return f"{counts} cancel" if counts else ""
    if edges + banes == 1:
        return f"{counts}: {net.effect}"
    return f"{counts}: {'one ' if edges and banes else ''}{net.name}, {net.effect}"


def sources(edges: int, banes: int, named: Sequence[tuple[str, int]] = ()) -> str:
    """Count Edges and Banes in words. `named` has those with a name, negative for Banes."""
    kinds = (
        _listed("Edge", edges, [(name, count) for name, count in named if count > 0]),
        _listed("Bane", banes, [(name, -count) for name, count in named if count < 0]),
    )
    return " and ".join(filter(None, kinds))


def _listed(kind: str, unnamed: int, named: list[tuple[str, int]]) -> str:
    if not named:
        return counted(unnamed, kind) if unnamed else ""
    names = [name if count == 1 else f"{name} ×{count}" for name, count in named]
    if unnamed:
        names.append(counted(unnamed, "other"))
    total = unnamed + sum(count for _, count in named)
    return f"{counted(total, kind)} ({', '.join(names)})"
