"""Countdowns at the table."""

from collections.abc import Iterable
from typing import TypeAlias

from tableside.core.model.characters import DEAD, Character
from tableside.core.model.contexts import TARGET
from tableside.core.model.facts import Move
from tableside.core.model.ledger import ResolvedEntry
from tableside.core.model.state import App, FromLink, Intent
from tableside.core.model.table import GoneError, Table
from tableside.core.play import forms, results, roll_steps, rolling
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.cards import Card, Face
from tableside.core.play.kinds import Form
from tableside.games.woin.characters.counts import DEATH_DICE
from tableside.games.woin.characters.sheet import Adventurer
from tableside.games.woin.contests import tracker_list
from tableside.games.woin.contests.trackers import LEFT, RunningCountdown, Tracked
from tableside.rules.woin import Countdown, CountdownTurn, Speed
from tableside.rules.woin.countdown import dice_left
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import counted, percent
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import button, pairs, record_number, select, stepper
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.kinds import KindOnScreen

_SPEEDS = tuple((each, f"{each.title()}: {each.removes_from}+ goes") for each in Speed)


class CountdownContext(Tracked):
    """A countdown's turn moves a tracker, or the death dice of someone who is dying."""

    dying: str = TARGET.default("")


CountdownIntent: TypeAlias = Intent[Countdown, Character, CountdownContext]


def _with_dice_left(card: Card, turn: CountdownTurn, left: int) -> Card:
    """The card of a turn that leaves this many dice."""
    words = dice_left(left)
    line = f"{turn.removed} removed: {words} ({turn.working})"
    return card._replace(verdict=words.removeprefix(f"{left} "), total=left, line=line)


class _Countdown(KindOnScreen[Countdown, CountdownTurn, Character, CountdownContext]):
    name = "countdown"
    setup_type = Countdown
    context_type = CountdownContext
    always = ("pool", "speed")
    tracker_type = RunningCountdown
    invitation = "Each turn takes out the high dice. It ends when none are left."

    def card(self, setup: Countdown, result: CountdownTurn) -> Card:
        dice = tuple(
            Face(6, face, "dropped" if result.removes(face) else "")
            for face in sorted(result.faces)
        )
        card = Card("", None, dice, f"{result.working}: {result.removed} removed")
        return _with_dice_left(card, result, result.total)

    def final_card(self, card: Card, result: CountdownTurn, resolved: ResolvedEntry) -> Card:
        if not (change := resolved.change(LEFT) or resolved.change(DEATH_DICE)):
            return card
        aftermath = ""
        if resolved.change(DEAD):
            aftermath = f"{change.whose} is dead"
        elif result.removed and not change.wanted:
            aftermath = "The countdown was not running, so no die is lost"
        return _with_dice_left(card, result, change.after)._replace(aftermath=(aftermath,))

    def after(self, setup: Countdown, result: CountdownTurn) -> Countdown:
        return result.after

    def prepared(
        self, app: App, form: Form[Countdown], intent: CountdownIntent
    ) -> tuple[App, CountdownIntent]:
        return app, intent._replace(context=CountdownContext(tracker=app.in_mode(FromLink).tracker))

    def moves(self, table: Table, intent: CountdownIntent, result: CountdownTurn) -> Iterable[Move]:
        counts = (intent.context.tracker, LEFT), (intent.context.dying, DEATH_DICE)
        return [Move(key, name, -result.removed) for key, name in counts if key]

    def fields(self, app: App, form: Form[Countdown]) -> Iterable[Region]:
        countdown = form.setup
        speed = select(forms.change(form.id, "speed"), "Speed", countdown.speed, _SPEEDS)
        left: Node = stepper(set_left(), "Dice left", countdown.left, 0, MOST_DICE)
        if running := forms.shown_tracker(app):
            left = record_number(running, LEFT)
        return *tracker_list.rows(app, form, RunningCountdown), frame.field_row("pace", speed, left)

    def forecast(self, app: App, form: Form[Countdown]) -> Group:
        countdown = form.setup
        turns = countdown.mean_turns()
        ends = percent(countdown.chance_to_end())
        outlook = f"About {float(turns):.1f} turns left · ends this turn {ends}"
        return forecast.forecast(
            forecast.sentence(f"{countdown.title}: {counted(countdown.left, 'die', 'dice')} left"),
            forecast.remark(outlook if countdown.left else "Time is up.", mean_turns=turns),
        )


COUNTDOWN = _Countdown()


@field_command
def set_left(app: App, value: str) -> App:
    """Set the dice of a link's countdown, which starts it."""
    app = forms.started(app)
    return forms.set_field.run(app, value, app.in_mode(FromLink).tracker, LEFT)


@command
def roll_death(app: App, who: str) -> App:
    sheet = app.table.require(who, Adventurer)
    if not (sheet.is_counting_down and sheet.death_dice):
        raise GoneError
    setup = Countdown(pool=sheet.endurance, label="Death countdown").with_left(sheet.death_dice)
    intent: CountdownIntent = Intent(sheet, setup, context=CountdownContext(dying=who))
    app, entry = roll_steps.begin(app, COUNTDOWN, intent)
    return results.show(app, entry) if who == app.character.id else rolling.announce(app, entry)


def _running(app: App) -> list[RunningCountdown]:
    return [each for each in app.table.undeleted(RunningCountdown) if not each.is_over]


def turn_button(app: App) -> Node:
    """On the roll screen: a turn of the countdown that runs, or the list if several do."""
    match _running(app):
        case []:
            return None
        case [only]:
            return button(take_turn(only.id), "Countdown", f"{only.left}d6")
        case _:
            return button(running_list(), "Countdowns")


@panel
def running_list(app: App) -> Group:
    turns = (button(take_turn(each.id), each.title, each.progress) for each in _running(app))
    return frame.panel("Take a countdown’s turn", frame.panel_body(pairs(*turns)))


@command
def take_turn(app: App, key: str) -> App:
    """Roll a countdown without leaving the form that is on screen."""
    setup = app.table.require(key, RunningCountdown).setup(app.table)
    intent = Intent(app.nobody, setup, context=CountdownContext(tracker=key))
    return rolling.announce(*roll_steps.begin(app, COUNTDOWN, intent))
