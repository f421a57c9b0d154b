"""What surrounds every screen: the top bar, messages, panels and the dock."""

import htpy as h
from htpy import Element, Node

from tableside.play.state import App, Notice
from tableside.views.controls import button, icon, icon_button, toggle
from tableside.views.regions import Group, Part, Region, group, part, region, widget

_MAIN = h.main("#app")
_INPUTS = h.div("#inputs")


def screen(app: App, bar: Part, *regions: Region | None) -> Group:
    notice = app.notice and _notice(app.notice._replace(before=None))
    message = app.alert or app.device.storage_problem
    offers_rescue = app.device.unreadable_data and (message or app.screen == "import")
    messages = group(_MESSAGES, _alert(message), _RESCUE if offers_rescue else None, notice)
    return group(_MAIN, bar, messages, *regions)


def inputs(*regions: Region | None) -> Group:
    return group(_INPUTS, *regions)


@region
def field_row(key: str, *fields: Node) -> Element:
    return h.div(id=key, class_="row fields")[fields]


_MESSAGES = h.div("#messages", aria_live="polite")
_RESCUE = part(h.div("#rescue.row")[button("device.rescue", "Download the saved data")])


@region
def _alert(message: str) -> Element:
    return h.p("#alert", role="alert")[message]


@region
def _notice(notice: Notice) -> Element:
    return h.div("#notice")[
        h.p[notice.headline and [h.strong[notice.headline], " "], notice.text],
        notice.button and button(notice.control, notice.button, once=True),
        icon_button("forms.dismiss", "close", "Dismiss"),
    ]


@widget
def menu_link() -> Node:
    return h.a(".button.square", href="#menu", aria_label="Menu")[icon("menu")]


@region
def game_bar(title: str, who: str, counters: Node, other: tuple[str, str, str]) -> Element:
    """The bar over a game's form. `other` is the other game's address, short name and name."""
    address, short, name = other
    return h.header("#bar")[
        h.h1(".unseen", tabindex=-1)[title],
        h.a(".button.who", href="#characters")[h.small[title], " ", h.bdi(".known")[who]],
        counters,
        h.a(".button.square.switch", href=address, aria_label=f"{short}: {name}")[short],
        menu_link(),
    ]


@region
def page_bar(title: str, back: str) -> Element:
    return h.header("#bar")[
        h.a(".button.square", href=back, aria_label="Back")[icon("back")],
        h.h1(tabindex=-1)[title],
        menu_link(),
    ]


def page(app: App, title: str, back: str, *regions: Region | None) -> Group:
    """A screen that scrolls and has no Roll."""
    body = group(h.div(f"#page-{app.screen}.page", tabindex=0), *regions)
    return screen(app, page_bar(title, back), body)


def section(key: str, title: str, *children: Node) -> Part:
    return part(h.section(id=key)[title and h.h2[title], children])


@region
def _panel_bar(title: str, close: str) -> Element:
    return h.div("#panel-bar.row")[h.h2[title], icon_button(close, "close", "Close")]


_PANEL = h.section("#panel", tabindex=-1, aria_labelledby="panel-bar")
_TALL_PANEL = h.section("#panel.tall", tabindex=-1, aria_labelledby="panel-bar")


def panel(
    title: str, *regions: Region | None, tall: bool = False, close: str = "forms.panel"
) -> Group:
    """Stands in for the fields, or for the result as well. The odds and Roll stay in view."""
    return group(_TALL_PANEL if tall else _PANEL, _panel_bar(title, close), *regions)


def panel_body(*children: Node) -> Part:
    return part(h.div("#panel-body.stack")[children])


@widget
def more_button(*, is_open: bool) -> Node:
    return h.button(
        ".more",
        data_do="forms.panel more",
        aria_controls="more",
        aria_expanded=str(is_open).lower(),
    )["More"]


_DOCK = h.div("#dock")
_ROLL = part(h.button("#roll.primary", data_do="rolls.roll", data_once=True)["Roll"])
_FIXING = (
    part(h.button("#cancel-fix", data_do="rolls.cancel_fix")["Cancel"]),
    part(h.button("#apply-fix.primary", data_do="rolls.fix", data_once=True)["Apply fix"]),
)


def dock(app: App, *, can_repeat: bool | None = None) -> Group:
    if app.fixing:
        return group(_DOCK, *_FIXING)
    again = None if can_repeat is None else _again(enabled=can_repeat)
    return group(_DOCK, _real_dice(on=app.table.settings.real_dice), _ROLL, again)


@region
def _real_dice(*, on: bool) -> Element:
    return h.div("#real-dice")[toggle("forms.setting real_dice", "Real dice", on)]


@region
def _again(*, enabled: bool) -> Element:
    return h.button("#again", data_do="forms.again", disabled=not enabled)[
        icon("again"), h.small["Same mods"]
    ]
