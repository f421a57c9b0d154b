"""Steps that throw no dice but are logged, so that they can be undone and can be named."""

from collections.abc import Iterable, Sequence

from tableside.core import journal, rolls
from tableside.core.characters import Character
from tableside.core.counts import Move
from tableside.core.kinds import Card
from tableside.core.state import App
from tableside.rules.dice import Source
from tableside.rules.fields import LABEL, Described
from tableside.ui.kinds import KindOnScreen


class Event(Described):
    """What happened, and what came of it. It is its own result."""

    label: str = LABEL.default("")
    verdict: str = LABEL.default("")

    @property
    def title(self) -> str:
        return self.label or "Event"

    @property
    def faces(self) -> tuple[int, ...]:
        return ()

    def roll(self, source: Source = None) -> "Event":
        return self

    def read(self, dice: Sequence[int] | str) -> "Event":
        return self

    def __str__(self) -> str:
        return self.verdict


class _Event(KindOnScreen[Event, Event]):
    name = "event"
    setup_type = Event

    def card(self, setup: Event, result: Event) -> Card:
        return Card(setup.verdict, None, (), "")


EVENT = _Event()


def record(
    app: App, label: str, verdict: str, moves: Iterable[Move], by: Character | None = None
) -> App:
    """Log an event with its changes, and announce it with an Undo."""
    event = Event(label=label, verdict=verdict)
    return rolls.announce(*journal.begin(app, EVENT, event, by or app.nobody, costs=moves))
