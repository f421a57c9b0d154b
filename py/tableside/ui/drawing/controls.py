"""Buttons and fields. Each carries its command in `data-do`, and works before Python is there."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias

from tableside.core.model.counts import Counted
from tableside.core.model.records import Record
from tableside.core.model.state import Control
from tableside.core.play import forms
from tableside.core.play.kinds import AnyForm
from tableside.rules.fields import InputError, Integer, Model, Nullable
from tableside.ui.drawing import html as h
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import cached

Options: TypeAlias = tuple[tuple[object, str], ...]

_ICONS = {
    "menu": "M4 6h16M4 12h16M4 18h16",
    "back": "M15 5l-7 7 7 7",
    "close": "M6 6l12 12M18 6L6 18",
    "again": "M4 5v5h5M4.6 10A8 8 0 1 1 5 15.5",
    "erase": "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
    "tick": "M5 12.5l4.5 4.5L19 7",
    "board": "M4 6h9M17 6h3M4 12h9M17 12h3M4 18h9M17 18h3",
    "dots": "M4.5 12h1M11.5 12h1M18.5 12h1",
    "people": "M9 11a3.5 3.5 0 1 1 .1 0M3 20a6 6 0 0 1 12 0M19 8v6M16 11h6",
    "pulse": "M2 12h5l2.5-7 5 14 2.5-7h5",
    "d10": "M12 2l10 9v3l-10 8-10-8v-3zM12 2l6 12-6 4-6-4zM2 14h4M18 14h4M12 18v4",
    "die": "M6 4h12l2 2v12l-2 2H6l-2-2V6zM8 8h.6v.6H8zM11.7 11.7h.6v.6h-.6zM15.4 15.4h.6v.6h-.6z",
}


@cached
def icon(name: str) -> Node:
    return h.svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[name])]


def button(
    control: Control, text: str, note: str = "", *, style: str = "", disabled: bool = False
) -> Node:
    """An action. `style` is primary for a screen's main one, suggested, alarm or fit."""
    return h.button(class_=style or None, data_do=control, disabled=disabled)[text, _note(note)]


def _note(words: str) -> Node:
    return [" ", h.small[words]] if words else None


def icon_button(control: Control, name: str, label: str) -> Node:
    return h.button(".icon-button", data_do=control, aria_label=label)[icon(name)]


def icon_link(address: str, name: str, label: str) -> Node:
    return h.a(".button.icon-button", href=address, aria_label=label)[icon(name)]


def chip(
    control: Control, text: str, note: str = "", *, pressed: bool | None = None, style: str = ""
) -> Node:
    """One of several choices. Without `pressed`, the choice leads on and is never shown as made."""
    state = None if pressed is None else str(pressed).lower()
    element = h.button(".chip", class_=style, data_do=control, aria_pressed=state)
    return element[h.bdi[text], _note(note)]


def link(address: str, text: str, note: str = "", *, style: str = "") -> Node:
    return h.a(".button", class_=style, href=address)[text, _note(note)]


@cached
def stepper(
    control: Control,
    label: str,
    value: object,
    low: int,
    high: int,
    *,
    start: int | None = None,
    by: int | None = None,
    steps: tuple[Control, Control] | tuple[None, None] = (None, None),
) -> Node:
    """A number with a button on each side. From empty, the first step goes to `start`.

    The buttons send the field's next value, unless `steps` gives them controls of their own.
    """
    less, more = steps
    return h.div(".stepper")[
        _step(f"{label}: less", -1, less),
        h.label(".field")[
            h.span[label],
            h.input(
                data_do=control,
                value=_spelled(value),
                role="spinbutton",
                # An iPhone's number pad has no minus key.
                inputmode="text" if low < 0 else "numeric",
                autocomplete="off",
                aria_valuenow=value if isinstance(value, int) else None,
                aria_valuemin=low,
                aria_valuemax=high,
                data_start=start,
                data_by=by,
            ),
        ],
        _step(f"{label}: more", 1, more),
    ]


def _step(label: str, step: int, control: Control | None) -> Node:
    element = h.button(data_step=step, data_do=control, aria_label=label, tabindex=-1)
    return element["+" if step > 0 else "−"]


def number(
    control: Control, owner: Model, name: str, label: str = "", start: int | None = None
) -> Node:
    """A stepper for a field of `owner`, with its own name and range."""
    field, _ = owner.model_fields()[name]
    whole = field.field if isinstance(field, Nullable) else field
    if not isinstance(whole, Integer):
        raise TypeError(f"{name} is not a number.")
    value = getattr(owner, name)
    return stepper(control, label or field.label, value, whole.low, whole.high, start=start)


def form_number(form: AnyForm, name: str, label: str = "", start: int | None = None) -> Node:
    return number(forms.change(form.id, name), form.setup, name, label, start)


def record_number(record: Record, name: str, label: str = "", start: int | None = None) -> Node:
    """A stepper for a field or a count of a record."""
    control = forms.set_field(record.id, name)
    if not (isinstance(record, Counted) and name in record.COUNTS):
        return number(control, record, name, label, start)
    count = record.count(name)
    steps = forms.step_count(record.id, name, "-1"), forms.step_count(record.id, name, "1")
    return stepper(control, label or count.label, count.value, count.low, count.high, steps=steps)


def _option(value: str, text: str, *, selected: bool) -> Node:
    return h.option(value=value, selected=selected)[text]


def _options(options: Options, chosen: str) -> Element:
    return h.fragment(
        _option(key := _spelled(each), text, selected=key == chosen) for each, text in options
    )


def _option_group(label: str, options: Options, chosen: str) -> Node:
    return h.optgroup(label=label)[_options(options, chosen)]


@cached
def select(
    control: Control,
    label: str,
    value: object,
    options: Options,
    groups: tuple[tuple[str, Options], ...] = (),
    *,
    resets: bool = False,
) -> Node:
    """A list to pick from. `groups` are further options, each under a heading."""
    chosen = _spelled(value)
    grouped = [_option_group(name, each, chosen) for name, each in groups if each]
    field = h.select(data_do=control, data_resets=resets, autocomplete="off")
    return h.label(".field.select")[h.span[label], field[_options(options, chosen), grouped]]


def action_list(
    control: Control,
    label: str,
    options: Options,
    groups: tuple[tuple[str, Options], ...] = (),
    prompt: str = "Pick…",
) -> Node:
    """A list whose every pick does something, and which then shows its prompt again."""
    return select(control, label, None, ((None, prompt), *options), groups, resets=True)


def _spelled(value: object) -> str:
    return "" if value is None else str(value)


def titled(choices: Iterable[StrEnum]) -> Options:
    return tuple((each, each.title()) for each in choices)


def including(options: Options, value: object) -> Options:
    """The options, and the present value too if a link gave one that they lack."""
    return options if any(each == value for each, _ in options) else (*options, (value, str(value)))


def text(control: Control, label: str, value: object, placeholder: str = "") -> Node:
    return h.label(".field.text")[
        h.span[label],
        h.input(
            data_do=control,
            value=_spelled(value),
            placeholder=placeholder or None,
            autocomplete="off",
            enterkeyhint="done",
            dir="auto",
        ),
    ]


def paragraphs(control: Control, label: str, value: str) -> Node:
    """It has no `maxlength`, with which a browser would cut a long paste in silence."""
    field = h.textarea(data_do=control, rows=3, autocomplete="off", dir="auto")
    return h.label(".field.text.paragraphs")[h.span[label], field[value]]


def toggle(control: Control, label: str, on: bool, note: str = "") -> Node:
    return h.label(".toggle")[
        h.input(type="checkbox", data_do=control, checked=on, autocomplete="off"),
        h.span[label, _note(note)],
    ]


def waiting_field(
    key: str, label: str, placeholder: str = "", *, numeric: bool = False, value: str = ""
) -> Node:
    """A field whose text waits for a `taking_button`."""
    return h.label(".field.text")[
        h.span[label],
        h.input(
            id=key,
            data_wait=True,
            value=value or None,
            placeholder=placeholder or None,
            inputmode="numeric" if numeric else None,
            autocomplete="off",
            enterkeyhint="done",
        ),
    ]


def filled_in(value: str, what: str) -> str:
    """The text of a `waiting_field`, whose example may have been taken for a value."""
    if not value.strip():
        raise InputError(f"Type {what} first.")
    return value


def taking_button(control: Control, field: str, text: str, *, style: str = "") -> Node:
    """A button that hands its command the text of a `waiting_field`."""
    return h.button(class_=style or None, data_do=control, data_takes=field)[text]


def row(*children: Node) -> Node:
    return h.div(".row")[children]


def pairs(*children: Node) -> Node:
    """Controls in as many columns as fit."""
    return h.div(".pairs")[children]


def grid(*children: Node) -> Node:
    """Small buttons, four to a row."""
    return h.div(".grid")[children]


def hint(words: str) -> Node:
    return h.p(".hint")[words]


def table(caption: str, head: Iterable[str], rows: Iterable[Iterable[object]]) -> Node:
    """A table whose first column names its rows."""
    return h.table[
        h.caption[caption],
        h.thead[h.tr[[h.th(scope="col")[name] for name in head]]],
        h.tbody[[_table_row(*map(str, cells)) for cells in rows]],
    ]


_ROW_NAME = h.th(scope="row")


def _table_row(name: str, *cells: str) -> Node:
    return h.tr[_ROW_NAME[name], [h.td[cell] for cell in cells]]
