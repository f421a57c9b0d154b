"""The referee's own list of what has happened to each record.

It folds nothing. Of a record it reads only what a player enters.
"""

from collections import defaultdict
from typing import NamedTuple

from tests.support.referee.adventurers import AdventurerCounts
from tests.support.referee.colonists import ColonistCounts
from tests.support.referee.counts import CLOSED, ENDED, KINDS, Counts, Limits, Move

_COUNTS = {"colonist": ColonistCounts, "adventurer": AdventurerCounts}
COLONY = "check-colony"


class Line(NamedTuple):
    """Some moves, under the limits of their time. `place` is the id of the newest roll then.

    A hand edit has no `roll`. A roll's result has no `step`, and each step's costs have their own.
    """

    moves: tuple
    limits: Limits
    place: str
    roll: str = ""
    step: object = None


class Page(NamedTuple):
    """One record's history, from the saved counts that it was first seen with."""

    opening: dict
    lines: tuple = ()
    # How many of the lines the app has folded.
    folded: int = 0


def _counts_type(sheet):
    return _COUNTS.get(sheet.KIND, Counts)


class Scorebook:
    """The pages of one phone. `records` are all that it holds now, and `sheets` have counts."""

    def __init__(self):
        self.pages, self.records, self.sheets, self._replayed = {}, {}, {}, {}
        self.newest = ""

    def look_at(self, records, newest):
        self.records, self.newest = {each.id: each for each in records}, newest
        self.sheets = {key: each for key, each in self.records.items() if each.KIND in KINDS}
        for key, sheet in self.sheets.items():
            self.pages.setdefault(key, Page(dict(sheet.base)))

    def __getitem__(self, key):
        """A record's counts. Those of a record that has not been saved yet are all 0."""
        if key not in self.sheets:
            return defaultdict(int)
        sheet, page = self.sheets[key], self.pages[key]
        known = self._replayed.get(key)
        if not (known and known[0] is page and known[1].sheet is sheet):
            known = self._replayed[key] = page, _counts_type(sheet)(sheet, page.opening, page.lines)
        return known[1]

    def before(self, roll, key):
        """A record's counts as they stood when a roll was thrown."""
        sheet, page = self.sheets[key], self.pages[key]
        return _counts_type(sheet)(sheet, page.opening, page.lines[: self._place_of(roll, key)])

    def _place_of(self, roll, key):
        """A record that is folded past the roll takes it before all that is not folded."""
        page = self.pages[key]
        later = (at for at, line in enumerate(page.lines) if line.place >= roll and line.moves)
        return max(next(later, len(page.lines)), page.folded)

    def note_fold(self, key, rolls, edits):
        """The app has kept only the facts of these rolls, and this many edits by hand."""
        lines = self.pages[key].lines
        at = len(lines)
        while at:
            line = lines[at - 1]
            is_edit = bool(line.moves) and not line.roll
            if (line.roll and (line.roll, bool(line.step)) not in rolls) or edits < is_edit:
                break
            at, edits = at - 1, edits - is_edit
        self.pages[key] = self.pages[key]._replace(folded=at)

    def is_kept(self, key):
        return key in self.sheets and not self.sheets[key].deleted

    def is_guest(self, key):
        return getattr(self.sheets.get(key), "guest", False)

    def has_hit_points(self, key):
        return key in self.sheets and bool(self[key].highest("hp"))

    def takes(self, move):
        """Whether a rule may make this move. A guest's own phone keeps their counts."""
        if not self.is_guest(move.record):
            return move.record in self.sheets
        return move.verb in (ENDED, CLOSED) or move.name in self[move.record].FIGHT_COUNTS

    def rolls_on(self, key):
        """The rolls that have moved a record, oldest first."""
        lines = self.pages[key].lines if key in self.pages else ()
        return list(dict.fromkeys(line.roll for line in lines if line.roll))

    def deltas(self, roll):
        return [each for key in self.sheets for each in self[key].deltas.get(roll, ())]

    def result(self, roll):
        lines = (line for key in self.sheets for line in self.pages[key].lines)
        return [move for it in lines if (it.roll, it.step) == (roll, None) for move in it.moves]

    def is_closed(self, roll):
        """Whether a later step has relied on a count that this roll moved."""
        for key in self.sheets:
            moved = set()
            for line in self.pages[key].lines:
                if line.roll == roll:
                    moved.update(each.name for each in line.moves)
                elif any(each.verb == CLOSED and each.name in moved for each in line.moves):
                    return True
        return False

    def _rewrite(self, key, lines):
        self.pages[key] = self.pages[key]._replace(lines=tuple(lines))

    def _new_line(self, key, moves, *source):
        sheet = self.sheets[key]
        return Line(tuple(moves), _counts_type(sheet).limits_of(sheet), self.newest, *source)

    def edit(self, move):
        """Note an edit by hand."""
        line = self._new_line(move.record, [move])
        self._rewrite(move.record, (*self.pages[move.record].lines, line))

    def move_by_hand(self, key, name, amount):
        counts = self[key]
        value, lowest = counts[name], min(counts.lowest(name), counts[name])
        if amount := min(max(value + amount, lowest), max(counts.highest(name), value)) - value:
            self.edit(Move(key, name, amount))

    def post(self, roll, moves_by_step, newest_step):
        """Give a roll just these moves. The newest step pays now, and all else is at the throw."""
        for key in self.sheets:
            own = {
                step: mine
                for step, moves in moves_by_step.items()
                if (mine := tuple(each for each in moves if each.record == key))
            }
            if own or roll in self.rolls_on(key):
                self._post_on(key, roll, own, newest_step)

    def _post_on(self, key, roll, own, newest_step):
        # A line that loses its moves still marks the limits of its time.
        lines = [
            it._replace(moves=own.pop(it.step)) if it.step in own else Line((), it.limits, it.place)
            for it in self.pages[key].lines
            if it.roll == roll
        ]
        replaced = iter(lines)
        lines = [next(replaced) if it.roll == roll else it for it in self.pages[key].lines]
        at = self._place_of(roll, key)
        for step, moves in own.items():
            line = self._new_line(key, moves, roll, step)
            if step is newest_step or at == len(lines):
                lines.append(line)
                at += at == len(lines) - 1
            else:
                lines.insert(at, line._replace(limits=lines[at].limits, place=roll))
                at += 1
        while lines and not lines[-1].moves:
            lines.pop()
        self._rewrite(key, lines)
