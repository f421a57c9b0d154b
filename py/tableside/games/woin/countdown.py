"""Countdowns at the table."""

from collections.abc import Iterable, Mapping

from tableside.core import forms
from tableside.core.actions import field_command
from tableside.core.counts import Move
from tableside.core.forms import Form
from tableside.core.kinds import Card, Face
from tableside.core.log import TRACKER
from tableside.core.state import App, expect
from tableside.games.woin import tracker_list
from tableside.games.woin.trackers import RunningCountdown
from tableside.rules.woin import Countdown, CountdownTurn, Speed
from tableside.rules.woin.tables import MOST_DICE
from tableside.rules.words import counted, percent
from tableside.ui import forecast, frame
from tableside.ui.controls import select, stepper
from tableside.ui.kinds import KindOnScreen
from tableside.ui.regions import Group, Region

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
        return Card(verdict, result.total, dice, f"{result.removed} removed")

    def after(self, setup: Countdown, result: CountdownTurn) -> Countdown:
        return result.after

    def targets(self, app: App, form: Form) -> Mapping[str, str]:
        return {TRACKER: form.id}

    def moves(
        self,
        app: App,
        roller: str,
        targets: Mapping[str, str],
        setup: Countdown,
        result: CountdownTurn,
    ) -> Iterable[Move]:
        return [Move(targets[TRACKER], "left", -result.removed)] if TRACKER in targets else []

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
