"""The colony's events, such as the end of a day, whose goods count in a summary."""

from tableside.core.model.ledger import ResolvedEntry
from tableside.core.play.events import PlainEventKind
from tableside.core.play.kinds import Card
from tableside.games.colonist.work import colony


class _Event(PlainEventKind):
    name = "event"

    def final_card(self, card: Card, result: None, resolved: ResolvedEntry) -> Card:
        return card._replace(tally=colony.banked(resolved.changes))


EVENT = _Event()
