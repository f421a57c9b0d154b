"""A finger rests on a button for longer than its command takes, so the work starts meanwhile."""

import time
from typing import NamedTuple

from tableside.core.dispatch import perform
from tableside.core.state import App, Control

# A roll is stamped with its time, so one from a press that came to nothing must not wait for long.
_FRESH_SECONDS = 1


class _Foreseen(NamedTuple):
    before: App
    control: Control
    after: App
    until: float


class Foresight:
    """A command changes nothing but the state that it returns, so an unused one leaves no trace."""

    def __init__(self) -> None:
        self._foreseen: _Foreseen | None = None

    def foresee(self, app: App, control: Control) -> App:
        after = perform(app, control)
        self._foreseen = _Foreseen(app, control, after, time.time() + _FRESH_SECONDS)
        return after

    def perform(self, app: App, control: Control) -> App:
        """The state after a tap. What was foreseen counts once, and only for that very state."""
        foreseen, self._foreseen = self._foreseen, None
        fits = foreseen and foreseen.before is app and foreseen.control == control
        if foreseen and fits and time.time() < foreseen.until:
            return foreseen.after
        return perform(app, control)
