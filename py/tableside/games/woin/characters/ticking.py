"""What turns and the end of a fight do to a sheet's conditions, as part of its replay.

A condition's damage and length are among the sheet's limits, and so have their place among its
facts. Editing a condition therefore changes only the turns that come after the edit.
"""

from collections.abc import Callable, Iterable, Iterator

from tableside.core.model.characters import DEAD, HP
from tableside.core.model.conditions import End
from tableside.core.model.facts import Counter, Fact, Replay, Verb, Wording, limit_of
from tableside.games.woin.characters import counts
from tableside.games.woin.characters.items import PoolCondition

# Each of these follows a condition's name, in which no comma can stand: its damage, its length in
# turns, whether it ends with the fight, and the turns that its bearer has had with it.
_DAMAGE, _LENGTH, _ENDS, _TURNS_HAD = ",dmg", ",for", ",end", ",had"
_TURNS = Counter("", 0, 9999, Wording.QUIET)


def limits(conditions: Iterable[PoolCondition], *, is_guest: bool) -> Iterator[tuple[str, int]]:
    """A guest's conditions do nothing here, since their own phone deals with them."""
    for each in conditions:
        yield each.name + _DAMAGE, 0 if is_guest else each.damage
        yield each.name + _LENGTH, 0 if is_guest else each.length
        yield each.name + _ENDS, int(not is_guest and each.end in (End.TURN, End.FIGHT))


def counter(name: str) -> Counter:
    """Describes a count of any condition, also of one that the sheet has since forgotten."""
    if name.endswith(_DAMAGE):
        return Counter(f"{name.removesuffix(_DAMAGE)} deals", 0, 99, Wording.VALUE)
    return _TURNS if "," in name else Counter(name, 0, 1, Wording.HELD)


def turns_had(name: str) -> str:
    """The name of the count that says how many turns a condition has lasted."""
    return name + _TURNS_HAD


def begin_turn(replay: Replay, source: str, apply: Callable[[Replay, Fact], None]) -> None:
    """Deal each condition's damage through `apply`, and count the turn against its length."""
    # On a phone that runs no fight, only the start of a turn ends the one before.
    end_turn(replay, source)
    for name, _ in _held(replay, _LENGTH):
        replay.move(source, turns_had(name), 1)
    if replay.value(DEAD) or not replay.most(HP):
        return
    if damages := _held(replay, _DAMAGE):
        for name, damage in damages:
            counts.report(replay, source, name + _DAMAGE, damage)
        apply(replay, Fact(source, Verb.MOVED, HP, -sum(damage for _, damage in damages)))


def end_turn(replay: Replay, source: str) -> None:
    for name, length in _held(replay, _LENGTH):
        if replay.value(turns_had(name)) >= length:
            replay.move(source, name, -1)


def end_fight(replay: Replay, source: str) -> None:
    for name, _ in _held(replay, _ENDS):
        replay.move(source, name, -1)


def _held(replay: Replay, term: str) -> list[tuple[str, int]]:
    """The conditions that the sheet has at this point and that have this term, with its value."""
    stored = replay.stored
    values = ((name, stored.get(limit_of(name + term), 0)) for name in stored if stored[name])
    return [(name, value) for name, value in values if value]
