"""The wounds that a Medical check tends (ruling 15), and the words for that."""

from collections.abc import Iterator, Sequence

from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.log import Message
from tableside.games.colonist.characters.conditions import BLEEDING, CONCUSSION
from tableside.games.colonist.characters.counts import BLEEDING_OUT, TENDED
from tableside.games.colonist.characters.sheet import Colonist
from tableside.rules.colonist import Check, Tier, Use
from tableside.rules.colonist.fights import wounds_tended
from tableside.rules.words import counted


def is_tending(check: Check) -> bool:
    return check.possible_uses == (Use.TEND,)


def can_be_tended(sheet: Colonist) -> bool:
    """A guest's wounds are on their own phone, so any guest who lives may have some."""
    return not sheet.is_dead if sheet.guest else bool(sheet.wounds)


def in_order(wounds: Sequence[str], order: str) -> list[str]:
    """The wounds sorted by `order`, which lists their kinds with commas between."""
    return sorted(wounds, key=[*order.split(","), *wounds].index)


def moves(patient: str, wounds: Sequence[str], tier: Tier) -> Iterator[Move]:
    for wound in wounds[: wounds_tended(tier)]:
        yield Move(patient, TENDED, 1) if wound == BLEEDING_OUT else Move(patient, wound, -1)


def message(to: str, tier: Tier) -> Message:
    count = wounds_tended(tier)
    if count is None:
        return Message(to, None, "all wounds")
    return Message(to, count, "wound" if count == 1 else "wounds")


def tended(resolved: ResolvedEntry) -> str:
    """How many wounds the check has really tended, in words."""
    wounds = (each for each in resolved.changes if each.name in (TENDED, BLEEDING, CONCUSSION))
    count = sum(bool(each.amount) for each in wounds)
    return f"{counted(count, 'wound')} tended" if count else "Nobody here was tended"


def aftermath(resolved: ResolvedEntry) -> Iterator[str]:
    if (change := resolved.change(TENDED)) and change.amount:
        yield f"{change.whose} is no longer bleeding out"
