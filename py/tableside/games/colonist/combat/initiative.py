"""The d10 that says which side goes first."""

from tableside.core.model.state import App, Intent
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.kinds import Card
from tableside.games.colonist.checks.faces import faces_of
from tableside.rules.colonist.fights import (
    Initiative,
    InitiativeResult,
)
from tableside.ui.rolls.kinds import KindOnScreen


class _Initiative(KindOnScreen[Initiative, InitiativeResult]):
    name = "first"
    setup_type = Initiative

    def card(self, setup: Initiative, result: InitiativeResult) -> Card:
        return Card(result.verdict, result.total, faces_of(result.dice), result.working)


INITIATIVE = _Initiative()


@command
def roll(app: App) -> App:
    return rolling.announce(*roll_steps.begin(app, INITIATIVE, Intent(app.nobody, Initiative())))
