"""The referee's log: the steps of each roll, and what becomes of its follow-ups."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tests.support.referee.counts import PAID, Move
from tests.support.referee.rulings import Ruling, Tray
from tests.support.referee.scorebook import Scorebook

SECOND_THROW = "a second throw"


@dataclass(eq=False)
class Step:
    """A roll as one step left it. `dice` are all that it has thrown, of which `read` count."""

    name: str
    terms: object
    dice: dict
    read: Counter
    ruling: Ruling
    costs: tuple
    # In a follow-up, the terms of its cause that it was worked out from.
    under: object = None


class Roll(NamedTuple):
    """An entry of the log. It has no steps once it is undone."""

    roller: str
    # The roller's name at the throw.
    name: str
    cause: str = ""
    steps: tuple = ()

    @property
    def stands(self):
        return bool(self.steps) and self.last.name != "lapse"

    @property
    def last(self):
        return self.steps[-1]


def _price(book, terms):
    return Counter(terms.price(book) if hasattr(terms, "price") else {})


def _less_refunds(steps):
    """Each step's costs. A refund lowers the latest payments, so it adds nothing after a refill."""
    owed, costs = Counter(), {}
    for step in reversed(steps):
        costs[step] = []
        for move in reversed(step.costs):
            key = move.record, move.name
            if move.verb == PAID and move.amount > 0:
                owed[key] += move.amount
                continue
            back = min(owed[key], -move.amount) if move.verb == PAID else 0
            owed[key] -= back
            costs[step].insert(0, move._replace(amount=move.amount + back))
    return {step: costs[step] for step in steps}


class Rolls(dict):
    """Each roll by its id. Every change to one is posted to the scorebook."""

    def __init__(self):
        super().__init__()
        self.book = Scorebook()
        self.start_tap(())

    def start_tap(self, dice):
        """`unread` are the dice of this tap, each a name and a face, that no roll has taken yet."""
        self.unread, self.payments, self.met = list(dice), [], Counter()

    def followers(self, key):
        """The follow-ups of a roll that are not undone."""
        return [each for each, roll in self.items() if roll.cause == key and roll.steps]

    def begin(self, key, roller, terms, costs=(), cause=""):
        if cause:
            earlier = [self[each].last.terms.reason for each in self.followers(cause)]
            is_thrown = bool(self.unread) and terms.reason in earlier
            assert not is_thrown, f"{SECOND_THROW}: {terms.reason}"
            for lapsed in self.followers(cause):
                if self[lapsed].last.terms.reason == terms.reason:
                    self[lapsed] = self[lapsed]._replace(steps=())
        self[key] = Roll(roller, getattr(self.book.sheets.get(roller), "name", ""), cause)
        self._add(key, "roll", terms, costs)

    def amend(self, key, name, terms=None, costs=(), held=None):
        """Without `terms` the roll keeps its own, and without `held` it keeps all of its dice."""
        self._require_open(key)
        self._add(key, name, terms or self[key].last.terms, costs, held)
        self._settle(key)

    def undo(self, key, *, is_whole):
        """Follow-ups go only with the whole of their roll."""
        self._require_open(key)
        for each in (*self.followers(key), key) if is_whole else [key]:
            self._post(each, () if is_whole else self[each].steps[:-1])
        if not is_whole:
            self._settle(key)

    def _require_open(self, key):
        is_closed = any(map(self.book.is_closed, (key, *self.followers(key))))
        assert not is_closed, "a step was corrected though a later one relies on it"

    def _settle(self, key):
        for each in self.followers(key) + ([key] if self[key].cause in self else []):
            if self[self[each].cause].steps:
                self._follow(each)

    def _follow(self, key):
        """A follow-up stands, lapses or returns, with the same dice."""
        roll = self[key]
        last = next(each for each in reversed(roll.steps) if each.name != "lapse")
        terms = last.terms.following(last.under, self[roll.cause].last)
        name = type(last.terms).__name__.lower()
        if terms and (terms != last.terms or not roll.stands):
            self.met[f"{name} {'followed' if roll.stands else 'returned'}"] += 1
            self._add(key, "follow", terms)
        elif terms:
            self.met[f"{name} stood"] += 1
        elif roll.stands:
            self.met[f"{name} lapsed"] += 1
            self._post(
                key, (*roll.steps, Step("lapse", last.terms, last.dice, last.read, last.ruling, ()))
            )

    def _add(self, key, name, terms, costs=(), held=None):
        roll, owed = self[key], _price(self.book, terms)
        if roll.steps:
            owed.subtract(_price(self.book, roll.last.terms))
            held = roll.last.dice if held is None else held
        costs = *costs, *(Move(*at, -due, PAID) for at, due in owed.items() if due)
        dice, read, ruling = self._thrown(held or {}, terms)
        if roll.steps:
            wanted = (min(read[die], len(held[die])) - roll.last.read[die] for die in held)
            self.met["die regained"] += sum(each for each in wanted if each > 0)
        is_by_hand = getattr(terms, "is_by_hand", False)
        moves = ruling.moves if is_by_hand else filter(self.book.takes, ruling.moves)
        step = Step(name, terms, dice, read, ruling._replace(moves=tuple(moves)), ())
        step.costs = tuple(filter(self.book.takes, costs))
        step.under = self[roll.cause].last.terms if roll.cause else None
        self.payments += (each for each in step.costs if each.verb == PAID and name != "follow")
        self._post(key, (*roll.steps, step))

    def _post(self, key, steps):
        roll = self[key] = self[key]._replace(steps=steps)
        moves = {**_less_refunds(steps), None: roll.last.ruling.moves} if roll.stands else {}
        self.book.post(key, moves, roll.last if steps else None)

    def _thrown(self, held, terms):
        """The roll's dice with those of this tap that its terms need, and what they come to."""
        dice = dict(held)
        for name, face in self.unread:
            dice[name] = (*dice.get(name, ()), face)
        ruling = terms.ruling(self.book, tray := Tray(dice))
        unread, needed = [], tray.read - Counter({name: len(held[name]) for name in held})
        for name, face in self.unread:
            needed[name] -= 1
            if needed[name] < 0:
                unread.append((name, face))
        self.unread = unread
        kept = {name: dice[name][: max(tray.read[name], len(held.get(name, ())))] for name in dice}
        return kept, tray.read, ruling
