"""A kind of roll on screen."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

from tableside.core.model.log import Entry
from tableside.core.model.state import App, Fixing, Notice
from tableside.core.model.table import expect
from tableside.core.play import forms
from tableside.core.play.kinds import AnyEntryKind, C, Form, Kind, R, S, T, X, kind_named
from tableside.rules.fields import Flag, Integer
from tableside.ui.drawing import frame
from tableside.ui.drawing.controls import form_number, toggle
from tableside.ui.drawing.displays import Meter
from tableside.ui.drawing.html import Node
from tableside.ui.drawing.regions import Group, Region
from tableside.ui.rolls import forecast


class KindOnScreen(Kind[S, R, C, X, T]):
    """Unless a subclass draws its own, the form is a stepper for each number of the setup."""

    invitation: ClassVar[str] = "Roll when ready."
    # The icons of the dice that stand over the invitation.
    icons: ClassVar[tuple[str, ...]] = ("die",)

    def fields(self, app: App, form: Form[S, C, T]) -> Iterable[Region | None]:
        numbers = (
            name
            for name, (field, _) in form.setup.model_fields().items()
            if isinstance(field, Integer)
        )
        return [frame.field_row(f"field-{name}", form_number(form, name)) for name in numbers]

    def forecast(self, app: App, form: Form[S, C, T]) -> Group:
        """What Roll would do, and its odds."""
        title = form.setup.title
        return forecast.forecast(forecast.sentence(f"{lead(app)}{title}"), forecast.remark(""))

    def buttons(self, app: App, entry: Entry, result: R) -> Iterable[Node]:
        """What can follow a result, beside Fix."""
        return ()

    def options(self, app: App, entry: Entry, result: R) -> Node:
        """The rarer things that can follow a result, beside sharing it and Undo."""
        return None


class MainKind(KindOnScreen[S, R, C, X, T]):
    """The kind that a game's seats roll, and that a GM calls for."""

    def fields(self, app: App, form: Form[S, C, T]) -> Iterable[Region | None]:
        """The steppers, and then a switch for each flag."""
        yield from super().fields(app, form)
        for name, (field, _) in form.setup.model_fields().items():
            if isinstance(field, Flag):
                switch = toggle(forms.change(form.id, name), field.label, getattr(form.setup, name))
                yield frame.field_row(f"field-{name}", switch)

    def in_words(self, call: S) -> str:
        """What a GM's call asks for."""
        return call.title

    def call_notice(self, app: App, call: S) -> Notice:
        """What the player sees while a call is open."""
        return Notice(f"The GM calls for {self.in_words(call)}.")

    def counters(self, sheet: C) -> tuple[Meter, ...]:
        """The counts that the header shows beside a character's hit points."""
        return ()

    def stats(self, sheet: C) -> Iterable[tuple[str, object]]:
        """The named numbers to show over the card, such as defenses."""
        return ()

    def condition_button(self, app: App, sheet: C) -> Node:
        """The button beside a character's conditions, which makes them tick or run out."""
        return None

    def whose_turn(self, app: App) -> str:
        """The id of the character whose turn it is in a fight."""
        return ""

    def reminders(self, app: App, sheet: C) -> Iterable[Node]:
        """Buttons for what is due, whatever the result on screen."""
        return ()


AnyOnScreen: TypeAlias = KindOnScreen[Any, Any, Any, Any, Any]
AnyMainKind: TypeAlias = MainKind[Any, Any, Any, Any, Any]


def main_kind(app: App) -> AnyMainKind:
    return expect(MainKind, kind_named(app.games, app.game.key))


def view_of(kind: AnyEntryKind) -> AnyOnScreen:
    return expect(KindOnScreen, kind)


def lead(app: App) -> str:
    """How the line above Roll starts."""
    if isinstance(app.mode, Fixing):
        return "Fixing, same dice: "
    sheet = forms.on_screen(app).sheet
    return f"{sheet.title} is {sheet.state_label} · " if sheet.state_label else ""
