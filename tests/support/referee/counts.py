"""Replays one record's moves into its counts, for a record whose counts are independent."""

from collections import Counter, defaultdict
from typing import NamedTuple

MOVED, HIT, PAID, SET, ENDED, CLOSED = "moved", "hit", "paid", "set", "ended", "closed"
STOCK = ("food", "textile", "ore", "components", "meals", "herbal", "industrial", "glitterworld")
_NAMES = {
    "colony": (*STOCK, "days"),
    "project": ("left",),
    "countdown": ("left",),
    "task": ("won", "lost"),
    "chase": ("won", "lost"),
    "encounter": ("round", "turn", "started"),
}
KINDS = ("colonist", "adventurer", *_NAMES)


class Move(NamedTuple):
    record: str
    name: str
    amount: int
    verb: str = MOVED


class Delta(NamedTuple):
    record: str
    name: str
    before: int
    after: int


class Limits(NamedTuple):
    """What a sheet says at one moment: the most of each supply, and what its conditions do."""

    most: dict
    conditions: tuple = ()


class Counts:
    """The counts of one record, by name. `deltas` has what each roll did to them."""

    HIGHEST = {"won": 20, "lost": 20, "started": 1}  # noqa: RUF012
    # These may go below 0, when a correction takes away what was spent.
    SPENDABLE = STOCK

    def __init__(self, sheet, opening, lines):
        self.sheet, self.deltas = sheet, defaultdict(list)
        self.limits, self.values, self._lost = Limits({}), Counter(opening), Counter()
        for name in self.limits_of(sheet).most:
            # A saved supply is given by what has been used of it.
            self.limits.most[name] = opening.get(f"most {name}", 0)
            self.values[name] = self.limits.most[name] - opening.get(name, 0)
            self._lost[name] = opening.get(name, 0) + opening.get(f"hidden {name}", 0)
        for line in lines:
            self.set_limits(line.limits)
            for move in line.moves:
                if move.verb != CLOSED:
                    self.apply(line.roll, move)
        self.set_limits(self.limits_of(sheet))

    @staticmethod
    def limits_of(sheet):
        return Limits({"left": sheet.cost} if sheet.KIND == "project" else {})

    @property
    def names(self):
        """The counts that the app must agree on."""
        return _NAMES[self.sheet.KIND]

    def __getitem__(self, name):
        value = self.values[name]
        return value if name in self.SPENDABLE else max(value, self.lowest(name))

    def lowest(self, name):
        return 0

    def highest(self, name):
        return self.limits.most.get(name, self.HIGHEST.get(name, 1_000_000))

    def set_limits(self, limits):
        """What was lost stays lost, also while a lowered maximum has no room to show it."""
        for name, most in limits.most.items():
            value, rise = self.values[name], most - self.limits.most.get(name, 0)
            if rise > 0:
                self.values[name] = max(value, most - self._lost[name])
            elif rise < 0:
                self.values[name] = max(value + rise, min(value, self.lowest(name)))
            if name not in self.SPENDABLE and most:
                self.values[name] = self[name]
        self.limits = limits

    def reset(self, *names):
        for name in names:
            self.values[name], self._lost[name] = self.limits.most.get(name, self.lowest(name)), 0

    def move(self, roll, name, amount):
        before = self[name]
        after = (
            before + amount if name in self.SPENDABLE else max(before + amount, self.lowest(name))
        )
        after = self.values[name] = min(after, max(self.highest(name), before))
        is_refilled = before != after == self.highest(name)
        self._lost[name] = 0 if is_refilled else self._lost[name] + before - after
        self.deltas[roll].append(Delta(self.sheet.id, name, before, after))

    def apply(self, roll, move):
        _, name, amount, verb = move
        if verb == ENDED:
            self.reset(*self.names)
        elif verb == SET:
            self.move(roll, name, amount - self[name])
            self._lost[name] = self.highest(name) - self[name]
        elif roll and name == "hp" and amount > 0 and self["dead"]:
            # Healing does not raise the dead.
            self.move(roll, name, 0)
        else:
            self.move(roll, name, amount)
