"""Names what a tap has put to the test, so that no check can pass by never applying."""

from collections import defaultdict

from tableside.core.model.characters import Character
from tableside.core.model.counts import Counted


def _wounds(sheet):
    return len(sheet.wounds) if sheet.KIND == "colonist" else sheet.is_counting_down


def _befallen(was, sheet, action):
    """What one tap has done to a character, of the things that outlast a roll."""
    events = {
        "a condition": sheet.conditions.keys() - was.conditions.keys(),
        "a round": action in ("rounds.end", "turns.next_turn") and sheet.hp != was.hp,
        "tending": action == "rolling.roll" and _wounds(sheet) < _wounds(was) and not sheet.is_dead,
        "a death": sheet.is_dead and not was.is_dead,
    }
    return [f"{event} in {sheet.GAME}" for event, has_come in events.items() if has_come]


class Coverage:
    def __init__(self):
        # For each roll, what has befallen the characters that it bears on, by it or since.
        self._sequels = defaultdict(set)

    def of(self, tap, before, rolls):
        """Most names are an action or a kind of roll, and a count that it has moved."""
        cause = tap.seen.kind if tap.action == "rolling.roll" else tap.action.rpartition(".")[2]
        yield from (cause, tap.action)
        yield from rolls.met.elements()
        for key, sheet in rolls.book.sheets.items():
            if (was := before.find(key, Counted)) and was is not sheet:
                yield from self._of_record(was, sheet, cause, rolls.book)
                events = _befallen(was, sheet, tap.action) if isinstance(was, Character) else ()
                if cause not in ("undo", "fix"):
                    yield from events
                    for roll in rolls.book.rolls_on(key):
                        self._sequels[roll].update(events)
        if corrected := {"undo": "".join(tap.arguments), "fix": tap.roll}.get(cause):
            # A pool attack bears on its victim through its damage roll.
            own = (key for key, it in rolls.items() if corrected in (key, it.cause))
            yield from {f"{cause} after {each}" for key in own for each in self._sequels[key]}

    def _of_record(self, was, sheet, cause, book):
        names = book[sheet.id].names
        yield from (f"{cause} {name}" for name in names if was.value(name) != sheet.value(name))
        events = {
            "guest hurt": getattr(sheet, "guest", False) and sheet.is_hurt,
            "fold": was.base != sheet.base,
            "maximum": was.facts and was.limits != sheet.limits,
            "short": any(sheet.value(name) < 0 for name in book[sheet.id].SPENDABLE),
        }
        yield from (event for event, has_come in events.items() if has_come)
