"""The referee's own list of what has happened to each record, and the counts that follow from it.

It shares no code with the app, and folds nothing. Of a sheet it reads only what a player enters.
A new count needs a name in `COUNTS`, and a rule in `_Replay` if it bears on another count.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

MOVED, HIT, PAID, REFUNDED, SET = "moved", "hit", "paid", "refunded", "set"
BLEEDING, CONCUSSION, TENDED, ROUND = "Bleeding", "Concussion", "tended", "round"
COUNTS = {
    "colonist": ("hp", "dead", "stress", "inspiration", "cover", BLEEDING, CONCUSSION, TENDED),
    "adventurer": ("hp", "dead", "luck", "death_dice", "halted"),
    "colony": ("food", "textile", "ore", "components", "meals"),
    "project": ("left",),
    "countdown": ("left",),
    "task": ("won", "lost"),
    "chase": ("won", "lost"),
}
_HIGHEST = {"dead": 1, "halted": 1, TENDED: 1, "cover": 2, "won": 20, "lost": 20}
_LOWEST_HEALTH = -999


class Move(NamedTuple):
    record: str
    name: str
    amount: int
    verb: str = MOVED


class Line(NamedTuple):
    """Some moves, under the maximums of their time. A hand edit has no `roll`.

    A roll's result has one line, which its later steps write again. Each cost has its own.
    """

    moves: tuple
    maximums: dict
    roll: str = ""
    step: object = None
    is_result: bool = False


class Page(NamedTuple):
    """One record's history. Of a count with a maximum, `opening` gives what was used."""

    opening: dict
    lines: tuple = ()


class Delta(NamedTuple):
    record: str
    name: str
    before: int
    after: int


def dice_of(score):
    return max(dice for dice in range(40) if dice * (dice + 1) // 2 <= score)


def rated(rating):
    if rating is None:
        return 0
    return rating.dice if rating.score is None else dice_of(rating.score)


def maximums(sheet):
    match sheet.KIND:
        case "colonist" if sheet.guest:
            return {"hp": sheet.own_hp or 0}
        case "colonist" if not sheet.id.startswith("nobody"):
            return {"hp": sheet.own_hp or 15 + 2 * sheet.attributes.get("vigor", 0)}
        case "adventurer":
            luck, endurance = (rated(sheet.attributes.get(each)) for each in ("luc", "end"))
            return {"hp": sheet.health or 0, "luck": luck, "death_dice": endurance}
        case "project":
            return {"left": sheet.cost}
    return {}


class _Replay:
    def __init__(self, sheet, page):
        self.sheet, self.held, self.most = sheet, Counter(page.opening), {}
        self.can_be_dying = sheet.KIND == "adventurer" and not sheet.monster
        self.deltas = defaultdict(list)
        for line in _less_refunds(page.lines):
            self._limit(line.maximums)
            for move in line.moves:
                self._apply(line.roll, move)
        self._limit(maximums(sheet))

    def __getitem__(self, name):
        if name not in self.most:
            return self.held[name]
        return max(self.most[name] - self.held[name], self._lowest(name))

    def within_limits(self, name, value):
        highest = self.most.get(name, _HIGHEST.get(name, value))
        return max(min(value, highest), self._lowest(name))

    def _lowest(self, name):
        return _LOWEST_HEALTH if (self.sheet.KIND, name) == ("adventurer", "hp") else 0

    def _limit(self, most):
        self.most = most
        self._recover()

    def _set(self, name, value):
        self.held[name] = self.most[name] - value if name in self.most else value

    def _move(self, roll, name, amount):
        before = self[name]
        if (after := self.within_limits(name, before + amount)) != before:
            self._set(name, after)
        self.deltas[roll].append(Delta(self.sheet.id, name, before, after))

    def _apply(self, roll, move):
        _, name, amount, verb = move
        if name == ROUND:
            # Ruling 16: bleeding stops at 0 HP, and is no hit.
            name, amount = "hp", 0 if self["dead"] else -self[BLEEDING]
        is_further_hit = verb == HIT and amount and self["hp"] <= 0
        is_counting_down = self["hp"] <= 0 and not (self["halted"] or self["dead"])
        if roll and name == "hp" and amount > 0 and self["dead"]:
            amount = 0
        if roll and name == "death_dice" and not is_counting_down:
            amount = 0
        if name == TENDED and self["hp"]:
            amount = 0
        if verb == SET:
            self._move(roll, name, amount - self[name])
            self._set(name, self[name])
        else:
            self._move(roll, name, amount)
        if is_further_hit and self.sheet.KIND == "colonist":
            self._set("dead", 1)
        if is_further_hit and self.can_be_dying:
            self._set("halted", 0)
            self._move(roll, "death_dice", -1)
        if name == "hp" and self["hp"]:
            # Whoever falls again bleeds out again.
            del self.held[TENDED]
        self._recover()
        if self.can_be_dying and self["hp"] <= 0:
            self._live_or_die(name, amount)

    def _recover(self):
        if self.can_be_dying and self["hp"] > 0:
            del self.held["death_dice"], self.held["halted"]

    def _live_or_die(self, name, amount):
        has_run_out = self.most["death_dice"] and not self["death_dice"]
        if (name, amount) == ("dead", 0) and has_run_out:
            del self.held["death_dice"]
        elif name == "death_dice" and amount > 0:
            self._set("dead", 0)
        elif name in ("hp", "death_dice") and amount < 0 and has_run_out:
            self._set("dead", 1)


def _less_refunds(lines):
    """A refund lowers its roll's latest payments, so it adds nothing after a refill."""
    owed, kept = Counter(), []
    for line in reversed(lines):
        moves = []
        for move in line.moves:
            key = line.roll, move.name
            if move.verb == REFUNDED:
                owed[key] += move.amount
                continue
            back = min(owed[key], -move.amount) if move.verb == PAID else 0
            owed[key] -= back
            moves.append(move._replace(amount=move.amount + back))
        kept.append(line._replace(moves=moves))
    return reversed(kept)


class Scorebook:
    """The pages of one phone. `sheets` holds its records as they are entered now."""

    def __init__(self):
        self.pages, self.sheets, self._replays = {}, {}, {}

    def look_at(self, records):
        """A record that is new opens with the counts that it was made with."""
        self.sheets = {each.id: each for each in records if each.KIND in COUNTS}
        for key, sheet in self.sheets.items():
            self.pages.setdefault(key, Page(dict(sheet.base)))

    def __getitem__(self, key):
        """A record's counts, by their names."""
        sheet, page = self.sheets[key], self.pages[key]
        known = self._replays.get(key)
        if not (known and known[0] is page and known[1].sheet is sheet):
            known = self._replays[key] = page, _Replay(sheet, page)
        return known[1]

    def rolls_on(self, key):
        return {line.roll for line in self.pages[key].lines if line.roll and line.moves}

    def deltas(self, roll):
        return [each for key in self.sheets for each in self[key].deltas.get(roll, ())]

    def result(self, roll):
        lines = (line for key in self.sheets for line in self.pages[key].lines)
        return [
            move for line in lines if line.is_result and line.roll == roll for move in line.moves
        ]

    def _rewrite(self, key, lines):
        self.pages[key] = self.pages[key]._replace(lines=tuple(lines))

    def _add(self, key, moves, *origin):
        line = Line(tuple(moves), maximums(self.sheets[key]), *origin)
        self._rewrite(key, (*self.pages[key].lines, line))

    def add(self, move, roll="", step=None):
        self._add(move.record, [move], roll, step)

    def move_by_hand(self, key, name, amount):
        counts = self[key]
        if amount := counts.within_limits(name, counts[name] + amount) - counts[name]:
            self.add(Move(key, name, amount))

    def write_result(self, roll, step, moves, *, is_new):
        """A result stands where it was thrown, before the lines of later rolls."""
        by_record = defaultdict(list)
        for move in moves:
            by_record[move.record].append(move)
        for key, page in self.pages.items():
            lines = list(page.lines)
            for at in (at for at, it in enumerate(lines) if it.is_result and it.roll == roll):
                lines[at] = lines[at]._replace(moves=tuple(by_record.pop(key, ())))
                self._rewrite(key, lines)
        for key, own in by_record.items():
            lines = list(self.pages[key].lines)
            later = [at for at, it in enumerate(lines) if it.roll > roll]
            if later and not is_new:
                at = later[0]
                lines.insert(at, Line(tuple(own), lines[at].maximums, roll, step, True))
                self._rewrite(key, lines)
            else:
                self._add(key, own, roll, step, True)

    def strike(self, step):
        for key, page in self.pages.items():
            if any(each.step is step for each in page.lines):
                self._rewrite(key, (each for each in page.lines if each.step is not step))
