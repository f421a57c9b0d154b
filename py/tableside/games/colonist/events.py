"""Steps that throw no dice but are logged, so that they can be undone and can be named."""

from collections.abc import Iterable

from tableside.core import journal, rolls
from tableside.core.characters import Character
from tableside.core.facts import Move
from tableside.core.kinds import Card
from tableside.core.ledger import Account
from tableside.core.state import App, Intent
from tableside.games.colonist import colony
from tableside.rules.dice import Source
from tableside.rules.fields import LABEL
from tableside.rules.setup import Setup
from tableside.ui.kinds import KindOnScreen


class Event(Setup["Event"]):
    """What happened, and what came of it. It is its own result."""

    label: str = LABEL.default("")
    verdict: str = LABEL.default("")

    faces = ()

    @property
    def title(self) -> str:
        return self.label or "Event"

    def roll(self, source: Source = None) -> "Event":
        return self

    def __str__(self) -> str:
        return self.verdict


class _Event(KindOnScreen[Event, Event]):
    name = "event"
    setup_type = Event

    def card(self, setup: Event, result: Event) -> Card:
        return Card(setup.verdict, None, (), "")

    def retold(self, card: Card, result: Event, account: Account) -> Card:
        return card._replace(tally=colony.banked(account.changes))


EVENT = _Event()


def record(
    app: App, label: str, verdict: str, moves: Iterable[Move], by: Character | None = None
) -> App:
    """Log an event with its changes, and announce it with an Undo."""
    intent = Intent(by or app.nobody, Event(label=label, verdict=verdict))
    return rolls.announce(*journal.begin(app, EVENT, intent, costs=moves))
