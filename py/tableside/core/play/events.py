"""Events that are told in a few words, such as a hardship or the end of a day."""

from collections.abc import Iterable

from tableside.core.model.characters import Character
from tableside.core.model.facts import Move
from tableside.core.model.log import Message
from tableside.core.model.state import App, Intent
from tableside.core.play import roll_steps, rolling
from tableside.core.play.cards import Card
from tableside.core.play.kinds import Event, EventKind
from tableside.rules.fields import LABEL


class PlainEvent(Event):
    """What happened, and what came of it."""

    label: str = LABEL.default("")
    verdict: str = LABEL.default("")

    @property
    def title(self) -> str:
        return self.label or "Event"


class PlainEventKind(EventKind[PlainEvent]):
    """A game subclasses this, and gives it a name."""

    setup_type = PlainEvent

    def card(self, setup: PlainEvent, result: None) -> Card:
        return Card(setup.verdict, None, (), "")

    def record(
        self,
        app: App,
        label: str,
        verdict: str,
        moves: Iterable[Move],
        by: Character | None = None,
        messages: Iterable[Message] = (),
    ) -> App:
        """Log an event with its moves, and announce it."""
        intent = Intent(by or app.nobody, PlainEvent(label=label, verdict=verdict))
        return rolling.announce(
            *roll_steps.record(app, self, intent, moves=moves, messages=messages)
        )
