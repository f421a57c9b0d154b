"""A browser is slow to lay out its first result, so it practises on one that nobody sees."""

from random import Random

from pyscript import document

from tableside.core.model.ledger import Account
from tableside.core.model.state import App, Roller
from tableside.core.play import forms, rolling
from tableside.core.play.dispatch import perform
from tableside.ui.rolls import results


class Rehearsal:
    def __init__(self) -> None:
        # Each game's result has fonts and dice of its own.
        self._done: set[str] = set()

    def follow(self, app: App) -> None:
        """Rehearse when a game's roll screen first shows, unless it has a result already."""
        if not isinstance(app.screen, Roller) or app.game.key in self._done:
            return
        self._done.add(app.game.key)
        if not forms.shown_roll(app):
            rolled = perform(app, rolling.roll(forms.on_screen(app).id), source=Random(0))
            if entry := forms.shown_roll(rolled):
                _lay_out(results.result(app.games, Account(entry)).html)


def _lay_out(html: str) -> None:
    """The element is gone before the next frame."""
    screen = document.getElementById("app")
    screen.insertAdjacentHTML("beforeend", html)
    element = screen.lastElementChild
    element.className = "unseen"
    element.getBoundingClientRect()
    element.remove()
