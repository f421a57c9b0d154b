"""The keys for a number, so that no fight raises the phone's own keyboard."""

from collections.abc import Callable

from tableside.core.model.state import App, Control
from tableside.core.play import forms, keypad
from tableside.core.play.actions import command, field_command, panel
from tableside.core.play.dispatch import NO_PANEL
from tableside.core.play.kinds import Form
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, icon_button
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, Region, region


def digit_keys(press: Callable[[str], Control]) -> Node:
    return h.fragment(button(press(digit), digit) for digit in "1234567890")


@region
def _keys() -> Element:
    return h.div("#number-keys.keys")[
        digit_keys(keypad.digit), icon_button(keypad.erase(), "erase", "Backspace")
    ]


@region
def _shown(words: str) -> Element:
    return h.output("#keyed", aria_live="polite")[words or h.small["Tap the number"]]


def enter_button(control: Control, text: str, style: str = "") -> Node:
    """A button that hands the number to a field's command."""
    return button(keypad.enter(control), text, style=style)


def number_panel(
    app: App,
    title: str,
    *buttons: Node,
    shown: str = "",
    options: Part | None = None,
    remark: str = "",
    choices: Region | None = None,
) -> Group:
    """`shown` stands in for the bare digits, as a sum that they come to.

    `choices` is a row above the keys, and `options` a column beside them.
    """
    note = frame.section("keyed-remark", "", hint(remark)) if remark else None
    words, ending = (
        _shown(shown or app.keypad_input.digits),
        frame.field_row("keyed-actions", *buttons),
    )
    return frame.keys_panel(title, choices, note, words, _keys(), options, ending)


def called_total(form: Form, name: str, label: str) -> Node:
    """A button for a form's total that was rolled on another phone."""
    total = getattr(form.setup, name)
    return button(total_panel(form.id, name, label), label, str(total or "if called"))


@panel
def total_panel(app: App, form: str, name: str, label: str) -> Group:
    return number_panel(
        app,
        label,
        button(clear_total(form, name), "Roll it here"),
        enter_button(set_total(form, name), "Done", "primary"),
    )


@field_command
def set_total(app: App, value: str, form: str, name: str) -> App:
    return forms.changed(app, form, **{name: value})._replace(panel=NO_PANEL)


@command
def clear_total(app: App, form: str, name: str) -> App:
    return set_total.run(app, "", form, name)
