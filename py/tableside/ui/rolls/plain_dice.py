"""Plain dice, for every game."""

from collections.abc import Iterable

from tableside.core.model.state import App, Intent
from tableside.core.play import forms, results, roll_steps, rolling, words
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.cards import Card, Face
from tableside.core.play.kinds import Form, Totalled
from tableside.rules.plain import Dice, DiceResult
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import (
    button,
    filled_in,
    grid,
    row,
    taking_button,
    text,
    waiting_field,
)
from tableside.ui.drawing.regions import Group, Region
from tableside.ui.rolls import forecast
from tableside.ui.rolls.kinds import KindOnScreen

_COMMON = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "3d10")
_SHORT_NOTATION = 8


@command
def throw(app: App, who: str, notation: str) -> App:
    setup = Dice().but(notation=notation)
    shown = forms.shown_roll(app)
    app, entry = roll_steps.begin(app, DICE, Intent(app.sheet(who), setup))
    # A game's own result stays on screen, with its buttons.
    is_on_the_side = shown and shown.current.kind != DICE.name
    return rolling.announce(app, entry) if is_on_the_side else results.show(app, entry)


@field_command
def throw_typed(app: App, value: str, who: str) -> App:
    return throw.run(app, who, filled_in(value, "the dice"))


def _last_typed(app: App) -> str:
    """The notation of the latest throw that had no button of its own."""
    for entry in app.table.entries:
        found = entry.current.kind == DICE.name and words.evaluate(app.games, entry.current)
        if found and isinstance(found.setup, Dice):
            notation = str(found.setup.notation)
            if notation not in _COMMON and notation.removeprefix("1") not in _COMMON:
                return notation
    return ""


@panel
def dice_panel(app: App, who: str) -> Group:
    typed = row(
        waiting_field("any-dice", "Any dice", "such as 2d10+3", value=_last_typed(app)),
        taking_button(throw_typed(who), "any-dice", "Throw", style="fit"),
    )
    common = grid(*(button(throw(who, each), each) for each in _COMMON))
    return frame.panel("Plain dice", frame.panel_body(common, typed))


class _Dice(Totalled[Dice, DiceResult], KindOnScreen[Dice, DiceResult]):
    name = "dice"
    setup_type = Dice
    renamed = {"notation": "roll"}  # noqa: RUF012
    always = ("notation",)

    def card(self, setup: Dice, result: DiceResult) -> Card:
        dice = tuple(Face(each.die.sides, each.face) for each in result.dice)
        is_short = len(str(setup.notation)) <= _SHORT_NOTATION
        verdict = f"on {setup.notation}" if is_short else "in all"
        # Without a label, the title beside it names the dice already.
        line = str(result) if setup.label else f"{result.total} ({result.working})"
        return Card(verdict, result.total, dice, result.working, line=line)

    def read_total(self, setup: Dice, total: str) -> DiceResult:
        return setup.read_total(total)

    def entered_total(self, result: DiceResult) -> int:
        return result.total - result.setup.notation.bonus

    def fields(self, app: App, form: Form[Dice]) -> Iterable[Region]:
        setup = form.setup
        return [
            frame.field_row(
                "notation", text(forms.change(form.id, "notation"), "Dice", setup.notation)
            )
        ]

    def forecast(self, app: App, form: Form[Dice]) -> Group:
        setup = form.setup
        spread = f"From {setup.lowest} to {setup.highest}, {setup.mean:g} on average"
        return forecast.forecast(forecast.sentence(setup.title), forecast.remark(spread))


DICE = _Dice()
