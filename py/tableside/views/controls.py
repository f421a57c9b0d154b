"""Buttons and fields. Each carries its command in `data-do`, and works before Python is there."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias

import htpy as h
from htpy import Node

from tableside.rules.fields import Described, Maybe, Whole
from tableside.views.regions import joined, widget

Options: TypeAlias = tuple[tuple[object, str], ...]

_ICONS = {
    "menu": "M4 6h16M4 12h16M4 18h16",
    "back": "M15 5l-7 7 7 7",
    "close": "M6 6l12 12M18 6L6 18",
    "again": "M4 5v5h5M4.6 10A8 8 0 1 1 5 15.5",
    "erase": "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
    "dots": "M4.5 12h1M11.5 12h1M18.5 12h1",
    "die": "M6 4h12l2 2v12l-2 2H6l-2-2V6zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
}


@widget
def icon(name: str) -> Node:
    return h.svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[name])]


@widget
def button(
    control: str,
    text: str,
    note: str = "",
    *,
    style: str = "",
    once: bool = False,
    disabled: bool = False,
) -> Node:
    """`once` marks a button whose double tap must count as one."""
    return h.button(class_=style or None, data_do=control, data_once=once, disabled=disabled)[
        text, note and [" ", h.small[note]]
    ]


@widget
def icon_button(control: str, name: str, label: str) -> Node:
    return h.button(".square", data_do=control, aria_label=label)[icon(name)]


@widget
def link(address: str, text: str, note: str = "", *, style: str = "") -> Node:
    return h.a(class_=["button", style], href=address)[text, note and [" ", h.small[note]]]


@widget
def stepper(
    control: str, label: str, value: object, low: int, high: int, start: int | None = None
) -> Node:
    """A number with a button on each side. From empty, the first step goes to `start`."""
    number = value if isinstance(value, int) else None
    return h.div(".stepper")[
        _step(f"{label}: less", -1),
        h.label(".field")[
            h.span[label],
            h.input(
                data_do=control,
                value="" if value is None else str(value),
                placeholder="–",
                role="spinbutton",
                inputmode="numeric",
                autocomplete="off",
                aria_valuenow=number,
                aria_valuemin=low,
                aria_valuemax=high,
                data_start=start,
            ),
        ],
        _step(f"{label}: more", 1),
    ]


@widget
def _step(label: str, step: int) -> Node:
    return h.button(data_step=step, aria_label=label, tabindex=-1)["+" if step > 0 else "−"]


def number(
    prefix: str, owner: Described, name: str, label: str = "", start: int | None = None
) -> Node:
    """A stepper for a field of `owner`, with that field's own name and range."""
    field, _ = owner.declared()[name]
    whole = field.field if isinstance(field, Maybe) else field
    if not isinstance(whole, Whole):
        raise TypeError(f"{name} is not a number")
    value = getattr(owner, name)
    return stepper(f"{prefix} {name}", label or field.label, value, whole.low, whole.high, start)


@widget
def _option(value: str, text: str, *, selected: bool) -> Node:
    return h.option(value=value, selected=selected)[text]


@widget
def select(control: str, label: str, value: object, options: Options) -> Node:
    chosen = _spelled(value)
    return h.label(".field.select")[
        h.span[label],
        h.select(data_do=control, autocomplete="off")[
            joined(
                _option(key := _spelled(each), text, selected=key == chosen)
                for each, text in options
            )
        ],
    ]


def _spelled(value: object) -> str:
    return "" if value is None else str(value)


def titled(choices: Iterable[StrEnum]) -> Options:
    return tuple((each, each.title()) for each in choices)


def including(options: Options, value: object) -> Options:
    """The options, and the present value too if a link gave one that they lack."""
    return options if any(each == value for each, _ in options) else (*options, (value, str(value)))


@widget
def text(control: str, label: str, value: object, placeholder: str = "") -> Node:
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


@widget
def toggle(control: str, label: str, on: bool, note: str = "") -> Node:
    return h.label(".toggle")[
        h.input(type="checkbox", data_do=control, checked=on, autocomplete="off"),
        h.span[label, note and [" ", h.small[note]]],
    ]


def row(*children: Node) -> Node:
    return h.div(".row")[children]


def pairs(*children: Node) -> Node:
    """Controls in as many columns as fit."""
    return h.div(".pairs")[children]


def isolated(words: str) -> str:
    """A player's own words, kept from reordering their neighbours if they run right to left."""
    return words if words.isascii() else f"\u2068{words}\u2069"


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


@widget
def _table_row(name: str, *cells: str) -> Node:
    return h.tr[_ROW_NAME[name], [h.td[cell] for cell in cells]]
