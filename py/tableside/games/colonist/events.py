"""The colony's events, such as the end of a day, whose goods count in a summary."""

from tableside.core.kinds import Card
from tableside.core.ledger import Account
from tableside.games.colonist import colony
from tableside.ui.events import Event, EventKind


class _Event(EventKind):
    name = "event"

    def retold(self, card: Card, result: Event, account: Account) -> Card:
        return card._replace(tally=colony.banked(account.changes))


EVENT = _Event()
