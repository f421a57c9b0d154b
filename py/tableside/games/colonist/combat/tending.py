"""A Medical check's patient, and the wounds that it tends (ruling 15)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tableside.core.model.characters import playing
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.table import Table
from tableside.games.colonist.characters.sheet import BLEEDING_OUT, TENDED, Colonist
from tableside.rules.colonist import Check, CheckResult, Use
from tableside.rules.colonist.fights import wounds_tended

# The names of a seat's edits, and of a roll's target and its circumstance.
PATIENT, ORDER, WOUNDS = "patient", "order", "wounds"


def is_tending(check: Check) -> bool:
    return check.possible_uses == (Use.TEND,)


def patient_of(table: Table, edits: Mapping[str, Any]) -> Colonist | None:
    found = playing(table, edits.get(PATIENT, ""), Colonist)
    return found if found and found.wounds else None


def in_order(wounds: Sequence[str], order: str) -> list[str]:
    """The wounds, first those of the kinds that the medic has put first."""
    return sorted(wounds, key=[*order.split(","), *wounds].index)


def moves(patient: str, wounds: Sequence[str], result: CheckResult) -> Iterator[Move]:
    if is_tending(result.check):
        for wound in wounds[: wounds_tended(result.tier)]:
            yield Move(patient, TENDED, 1) if wound == BLEEDING_OUT else Move(patient, wound, -1)


def aftermath(resolved: ResolvedEntry) -> Iterator[str]:
    if (change := resolved.change(TENDED)) and change.amount:
        yield f"{change.whose} is no longer bleeding out"
