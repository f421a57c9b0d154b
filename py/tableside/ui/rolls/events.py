"""Steps that throw no dice but are logged, so that they can be undone and can be named."""

from collections.abc import Iterable

from tableside.core.model.characters import Character
from tableside.core.model.facts import Move
from tableside.core.model.state import App, Intent
from tableside.core.play import roll_steps, rolling
from tableside.core.play.kinds import Card
from tableside.rules.dice import Source
from tableside.rules.fields import LABEL
from tableside.rules.setup import Setup
from tableside.ui.rolls.kinds import KindOnScreen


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


class EventKind(KindOnScreen[Event, Event]):
    """Each game that has events subclasses this, and gives it a name."""

    setup_type = Event

    def card(self, setup: Event, result: Event) -> Card:
        return Card(setup.verdict, None, (), "")

    def record(
        self, app: App, label: str, verdict: str, moves: Iterable[Move], by: Character | None = None
    ) -> App:
        """Log an event with its changes, and announce it with an Undo."""
        intent = Intent(by or app.nobody, Event(label=label, verdict=verdict))
        return rolling.announce(*roll_steps.begin(app, self, intent, costs=moves))
