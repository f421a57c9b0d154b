"""The d10 that says which side goes first."""

from tableside.core.model.encounters import STARTED, Encounter
from tableside.core.model.facts import Move
from tableside.core.model.state import App, Intent
from tableside.core.play import roll_steps, rolling
from tableside.core.play.actions import command
from tableside.core.play.cards import Card
from tableside.games.colonist.characters.sheet import runs_fight
from tableside.games.colonist.checks.faces import faces_of
from tableside.rules.colonist.fights import Initiative, InitiativeResult
from tableside.ui.rolls.kinds import KindOnScreen


class _Initiative(KindOnScreen[Initiative, InitiativeResult]):
    name = "first"
    setup_type = Initiative

    def card(self, setup: Initiative, result: InitiativeResult) -> Card:
        dice, side = faces_of(result.dice), result.verdict
        return Card("for initiative", result.total, dice, result.working, gains=side)


INITIATIVE = _Initiative()


@command
def roll(app: App) -> App:
    return rolling.announce(*roll_steps.begin(app, INITIATIVE, Intent(app.nobody, Initiative())))


@command
def start_fight(app: App) -> App:
    """Initiative on the board, which keeps the rounds even if the enemies are on paper."""
    if runs_fight(app.table):
        return roll.run(app)
    encounter, intent = Encounter.of(app.table, app.game.key), Intent(app.nobody, Initiative())
    start = [Move(encounter.id, STARTED, 1)]
    return rolling.announce(*roll_steps.begin(app.put(encounter), INITIATIVE, intent, costs=start))
