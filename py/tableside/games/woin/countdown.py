"""Countdowns at the table."""

from collections.abc import Iterable, Mapping

from htpy import Node

from tableside.core import forms, journal, rolls
from tableside.core.actions import command, field_command, panel
from tableside.core.counts import Move
from tableside.core.forms import Form
from tableside.core.kinds import Card, Face, Rolled
from tableside.core.log import TRACKER
from tableside.core.state import App, expect
from tableside.core.table import GoneError
from tableside.games.woin import tracker_list
from tableside.games.woin.sheet import DEATH_DICE, Adventurer
from tableside.games.woin.trackers import RunningCountdown
from tableside.rules.woin import Countdown, CountdownTurn, Speed
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import counted, percent
from tableside.ui import forecast, frame
from tableside.ui.controls import button, pairs, select, stepper
from tableside.ui.kinds import KindOnScreen
from tableside.ui.regions import Group, Region

_DYING = "dying"
_SPEEDS = tuple((each, f"{each.title()}: {each.removes_from}+ goes") for each in Speed)


class _Countdown(KindOnScreen[Countdown, CountdownTurn]):
    name = "countdown"
    setup_type = Countdown
    always = ("pool", "speed")
    tracker_type = RunningCountdown
    invitation = "Each turn takes out the high dice. It ends when none are left."

    def card(self, setup: Countdown, result: CountdownTurn) -> Card:
        dice = tuple(
            Face(6, face, "dropped" if result.removes(face) else "")
            for face in sorted(result.faces)
        )
        verdict = result.verdict.removeprefix(f"{result.total} ")
        return Card(verdict, result.total, dice, f"{result.working}: {result.removed} removed")

    def after(self, setup: Countdown, result: CountdownTurn) -> Countdown:
        return result.after

    def targets(self, app: App, form: Form) -> Mapping[str, str]:
        return {TRACKER: form.id}

    def moves(self, app: App, roll: Rolled[Countdown, CountdownTurn]) -> Iterable[Move]:
        counts = {TRACKER: "left", _DYING: DEATH_DICE}
        return [
            Move(roll.targets[role], count, -roll.result.removed, is_quiet=True)
            for role, count in counts.items()
            if role in roll.targets
        ]

    def fields(self, app: App, form: Form) -> Iterable[Region]:
        countdown = expect(Countdown, form.setup)
        speed = select(forms.change(form.id, "speed"), "Speed", countdown.speed, _SPEEDS)
        left = stepper(set_left(form.id), "Dice left", countdown.left, 0, MOST_DICE)
        return *tracker_list.rows(app, form, RunningCountdown), frame.field_row("pace", speed, left)

    def forecast(self, app: App, form: Form) -> Group:
        countdown = expect(Countdown, form.setup)
        turns = countdown.mean_turns()
        ends = percent(countdown.chance_to_end())
        outlook = f"About {float(turns):.1f} turns left · ends this turn {ends}"
        return forecast.forecast(
            forecast.sentence(f"{countdown.title}: {counted(countdown.left, 'die', 'dice')} left"),
            forecast.remark(outlook if countdown.left else "Time is up.", mean_turns=turns),
        )


COUNTDOWN = _Countdown()


@field_command
def set_left(app: App, value: str, form: str) -> App:
    """Put dice back, or take some out by hand."""
    app = forms.started(app)
    return forms.write.run(app, value, forms.find(app, form).id, "left")


@command
def roll_death(app: App, who: str) -> App:
    sheet = app.table.require(who, Adventurer)
    if not (sheet.is_counting_down and sheet.death_dice):
        raise GoneError
    setup = Countdown(pool=sheet.endurance, removed=sheet.death_dice_lost, label="Death countdown")
    app, entry = journal.begin(app, COUNTDOWN, setup, sheet, targets={_DYING: who})
    return journal.show(app, entry) if who == app.character.id else rolls.announce(app, entry)


def _running(app: App) -> list[RunningCountdown]:
    every = app.table.every(RunningCountdown)
    return [each for each in every if not (each.deleted or each.is_over)]


def turn_button(app: App) -> Node:
    """On the roll screen: a turn of the countdown that runs, or the list if several do."""
    match _running(app):
        case []:
            return None
        case [only]:
            return button(take_turn(only.id), "Countdown", f"{only.left}d6", style="square")
        case _:
            return button(running_list(), "Countdowns", style="square")


@panel
def running_list(app: App) -> Group:
    turns = (button(take_turn(each.id), each.title, each.standing) for each in _running(app))
    return frame.panel("Take a countdown’s turn", frame.panel_body(pairs(*turns)))


@command
def take_turn(app: App, key: str) -> App:
    """Roll a countdown on the side, and leave the result on screen as it is."""
    setup = app.table.require(key, RunningCountdown).setup(app.table)
    return rolls.announce(*journal.begin(app, COUNTDOWN, setup, app.nobody, targets={TRACKER: key}))
