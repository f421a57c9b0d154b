"""Replays a record's facts as version 3 did, so that each count opens at the value it showed.

This is part of that format: it must not follow any later change to the rules of a count.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tableside.core.model.counts import AMOUNT
from tableside.core.model.records import WORD, DictOf, JsonObject, Rows
from tableside.rules.fields import ListOf

# A count's lowest and highest value. One with no highest stores how much of it is used up.
_Range = tuple[int, int | None]

_SUPPLY, _SWITCH = (0, None), (0, 1)
_STOCKS = ("food", "textile", "ore", "components", "meals", "herbal", "industrial", "glitterworld")
_GIFTS = (
    *("Edge from Twist of Fate", "Edge from Aid", "Edge from Inspiration"),
    *("Bane from Complication", "Bane from Aid", "Bane from Inspiration"),
)
RANGES: Mapping[str, Mapping[str, _Range]] = {
    "colonist": {
        "hp": _SUPPLY,
        **dict.fromkeys(("dead", "acted", "stun_waits", "tended", "mourned"), _SWITCH),
        **dict.fromkeys(("Stunned", "Slowed", "Heart", "Anxious"), _SWITCH),
        **dict.fromkeys(("cover", "Lung", "Lost hand", "Lost arm", "Lost leg"), (0, 2)),
        "Eye or ear": (0, 4),
        **dict.fromkeys(("Bleeding", "Concussion", *_GIFTS), (0, 20)),
        **dict.fromkeys(("inspiration", "panic"), (0, 999)),
        **dict.fromkeys(("stress", "stress_gained", "round"), (0, 9999)),
    },
    "adventurer": {
        "hp": (-999, None),
        **dict.fromkeys(("luck", "death_dice"), _SUPPLY),
        **dict.fromkeys(("dead", "halted"), _SWITCH),
        "falls": (0, 99_999),
        "initiative": (-1, 2000),
        "tie_rank": (0, 60),
        "initiative_dice": (0, 100),
    },
    "colony": dict.fromkeys(_STOCKS, (0, 99_999)),
    "project": {"left": _SUPPLY},
    "task": dict.fromkeys(("won", "lost"), (0, 20)),
    "chase": dict.fromkeys(("won", "lost"), (0, 20)),
    "countdown": {"left": (0, 100)},
}


class _Fact(NamedTuple):
    source: str
    verb: str
    name: str
    amount: int


class Delta(NamedTuple):
    name: str
    before: int
    after: int
    wanted: int


_BASE = DictOf("Counts", WORD, AMOUNT)
_FACTS = Rows("Facts", _Fact, str, str, str, int)
_CONDITIONS = ListOf("Conditions", JsonObject("A condition"), 20)


class Replay:
    """`stored` is the record's base with every fact in it. `deltas` has what each source did."""

    def __init__(self, kind: str, fields: Mapping[str, Any]) -> None:
        conditions = _CONDITIONS.read(fields.get("afflictions", ()))
        named = {str(it.get("name")): (0, AMOUNT.read(it.get("most", 1))) for it in conditions}
        self._ranges = {**named, **RANGES[kind]}
        self.stored = dict(_BASE.read(fields.get("base", {})))
        self.deltas: dict[str, list[Delta]] = {}
        apply: Callable[[_Fact], None] = self._apply
        if kind == "colonist":
            apply = self._apply_to_colonist
        elif kind == "adventurer" and not fields.get("monster"):
            apply = self._apply_to_adventurer
        for fact in _FACTS.read(fields.get("facts", ())):
            self.deltas.setdefault(fact.source, [])
            apply(fact)

    def _range(self, name: str) -> _Range:
        return self._ranges.get(name, (0, 0))

    def _most(self, name: str) -> int:
        _, high = self._range(name)
        return self.stored.get(f"most {name}", 0) if high is None else high

    def _value(self, name: str) -> int:
        low, high = self._range(name)
        if high is None:
            return max(self._most(name) - self.stored.get(name, 0), low)
        return self.stored.get(name, low)

    def _move(self, source: str, name: str, amount: int) -> None:
        (low, high), before, most = self._range(name), self._value(name), self._most(name)
        after = min(max(before + amount, low), max(most, before))
        if after != before:
            self.stored[name] = most - after if high is None else after
        self.deltas.setdefault(source, []).append(Delta(name, before, after, amount))

    def _reset(self, *names: str) -> None:
        for name in names:
            self.stored.pop(name, None)

    def _apply(self, fact: _Fact) -> None:
        source, verb, name, amount = fact
        if name == "hp" and amount > 0 and source and self._value("dead"):
            amount = 0
        if verb == "limit":
            self.stored[f"most {name}"] = amount
        elif verb == "set":
            self._move(source, name, amount - self._value(name))
            if self._range(name)[1] is None:
                self.stored[name] = self._most(name) - self._value(name)
        elif verb != "place":
            self._move(source, name, amount)

    def _apply_to_colonist(self, fact: _Fact) -> None:
        source, verb, name, amount = fact
        if verb == "hit" and amount and not self._value("hp"):
            self._move(source, "dead", 1)
        is_void = self._value("hp") if name == "tended" else name == "mourned" and not self._is_dead
        self._apply(fact._replace(amount=0) if is_void else fact)
        if name == "hp" and self._value("hp"):
            self._reset("tended")
        elif name == "dead" and not amount:
            self._reset("mourned")
        elif name == "round" and amount:
            self._end_round(source)
        elif name == "Stunned" and amount > 0 and self._value("acted"):
            self._move(source, "stun_waits", 1)
        elif name == "Stunned":
            self._reset("stun_waits")
        elif name == "stress" and verb == "set":
            self._reset("stress_gained")
        elif name == "stress" and (amount > 0 or not source):
            self._move(source, "stress_gained", amount)

    def _end_round(self, source: str) -> None:
        if (bleeding := self._value("Bleeding")) and not self._is_dead:
            self._move(source, "hp", -bleeding)
        if self._value("Stunned") and not self._value("stun_waits"):
            self._move(source, "Stunned", -1)
        self._reset("acted", "stun_waits")

    def _apply_to_adventurer(self, fact: _Fact) -> None:
        source, verb, name, amount = fact
        if name not in ("hp", "dead", "death_dice", "halted"):
            self._apply(fact)
            return
        was_down, was_counting = self._value("hp") <= 0, self._is_counting_down
        if name == "death_dice" and source and not was_counting:
            fact = fact._replace(amount=0)
        self._apply(fact)
        if self._value("hp") > 0:
            self._reset("death_dice", "halted")
            return
        if verb == "hit" and amount and was_down:
            self._reset("halted")
            self._move(source, "death_dice", -1)
        self._settle_death(fact)
        if self._is_counting_down and not was_counting:
            self._move("", "falls", 1)

    def _settle_death(self, fact: _Fact) -> None:
        source, verb, name, amount = fact
        has_run_out = self._most("death_dice") and not self._value("death_dice")
        if name == "dead" and not amount and has_run_out:
            self._reset("death_dice")
        elif name == "death_dice" and verb == "moved" and amount > 0:
            self._reset("dead")
        elif has_run_out and amount < 0 and not self._is_dead:
            self._move(source, "dead", 1)

    @property
    def _is_dead(self) -> bool:
        return bool(self._value("dead"))

    @property
    def _is_counting_down(self) -> bool:
        return self._value("hp") <= 0 and not (self._value("halted") or self._is_dead)
