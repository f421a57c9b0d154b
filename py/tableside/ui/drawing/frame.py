"""What surrounds every screen: the top bar, messages and panels."""

from tableside.core.model.state import App, Control, Notice
from tableside.core.play import actions, browser_actions, dispatch, routes, words
from tableside.rules.fields import InputError
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, icon_button, icon_link
from tableside.ui.drawing.html import Element, Node
from tableside.ui.drawing.regions import Group, Part, Region, group, part, region

_MESSAGES = h.div("#messages", aria_live="polite")
_RESCUE = part(h.div("#rescue.row")[button(browser_actions.rescue(), "Download the saved data")])


def screen(app: App, bar: Region, *regions: Region | None, call: Notice | None = None) -> Group:
    """The whole screen. `call` is what an open call says, which any other notice covers.

    The style sheets lay it out by `data-view` and `data-panel`.
    """
    message = app.alert or app.device.storage_problem
    offers_rescue = app.device.unreadable_data and (message or app.screen.name == "import")
    messages = group(
        _MESSAGES,
        _alert(message),
        _RESCUE if offers_rescue else None,
        _message(app, call),
        _for_installed_app(app),
    )
    groups = {each.id: each for each in regions if isinstance(each, Group)}
    size = groups["panel"].attribute("data-size") if "panel" in groups else None
    # A panel of keys stands in for the dock, and is laid out as on a page.
    view = (
        "split" if "side" in groups else "roller" if "dock" in groups and size != "keys" else "page"
    )
    main = h.main("#app", data_game=app.game.key, data_view=view, data_panel=size)
    return group(main, bar, messages, *regions)


def _message(app: App, call: Notice | None) -> Part | None:
    if app.notice:
        return _notice(app.notice, dispatch.dismiss())
    if app.undoable:
        return _notice(
            Notice(app.undoable[-1].text, "Undo", dispatch.undo_edit()), dispatch.dismiss()
        )
    return _notice(call, routes.leave()) if call else None


def _for_installed_app(app: App) -> Part | None:
    """An iPhone opens every link in a tab, though the player's characters may be in the app."""
    is_empty_tab = app.device.should_install and not app.table.selection.in_use
    return _copy_offer(str(link)) if is_empty_tab and (link := routes.handed_over(app)) else None


@region
def _copy_offer(fragment: str) -> Element:
    return h.div("#for-app.row")[
        hint("Installed Tableside? Paste this in its Scanner."),
        button(browser_actions.copy_link(fragment), "Copy for the app", style="fit"),
    ]


@region
def _alert(message: str) -> Element:
    return h.p("#alert", role="alert")[message]


@region
def _notice(notice: Notice, dismiss: Control) -> Element:
    return h.div("#notice", class_=h.classes(detailed=notice.headline))[
        h.p[notice.headline and [h.strong[words.sentences(notice.headline)], " "], notice.text],
        notice.button and button(notice.control, notice.button),
        icon_button(dismiss, "close", "Dismiss"),
    ]


@region
def field_row(key: str, *fields: Node) -> Element:
    return h.div(".row", id=key)[fields]


@region
def choices(key: str, label: str, *chips: Node) -> Element:
    """One row of chips, which scrolls sideways if they are too many."""
    return h.div(".choices", id=key, role="group", aria_label=label)[chips]


@region
def foot(key: str, *buttons: Node) -> Element:
    """The buttons that stay under a page. A primary one has the last row to itself."""
    return h.div(".row.foot", id=key)[buttons]


def menu_link() -> Node:
    return icon_link("#menu", "menu", "Menu")


@region
def page_bar(title: str, back: Control, *tools: Node) -> Element:
    return h.header("#bar")[
        icon_button(back, "back", "Back"), h.h1(tabindex=-1)[title], tools or menu_link()
    ]


def page(
    app: App,
    title: str,
    *regions: Region | None,
    back: str = "",
    tools: tuple[Node, ...] = (),
    foot: Region | None = None,
    panel: Group | None = None,
) -> Group:
    """A screen that scrolls and has no Roll. Back leads to the given link, or to rolling.

    `tools` stand in the header in place of the menu. `panel`, or any that is open, takes
    the place of `foot`.
    """
    body = group(h.div(f"#page-{app.screen.name}.page", tabindex=0), *regions)
    bar = page_bar(title, routes.go(back) if back else routes.go_back_to_rolling(), *tools)
    return screen(app, bar, body, panel or open_panel(app) or foot)


def open_panel(app: App) -> Group | None:
    """The panel that is open, unless what it showed is gone."""
    if not app.panel:
        return None
    view, arguments = actions.find(app.panel)
    try:
        drawn: Group = view.run(app, *arguments)
    except InputError:
        return None
    return drawn


def section(key: str, title: str, *children: Node) -> Part:
    return part(h.section(id=key)[title and h.h2[title], children])


@region
def _panel_bar(title: str, close: Control) -> Element:
    return h.div("#panel-bar.row")[h.h2[title], icon_button(close, "close", "Close")]


def _panel(size: str) -> h.Tag:
    return h.section("#panel", tabindex=-1, aria_labelledby="panel-bar", data_size=size)


_CLOSE = dispatch.close_panel()


def panel(
    title: str, *regions: Region | None, tall: bool = False, close: Control = _CLOSE
) -> Group:
    """Stands in for the fields or, if `tall`, for the card as well. The odds and Roll stay."""
    return group(_panel("tall" if tall else "half"), _panel_bar(title, close), *regions)


def keys_panel(title: str, *regions: Region | None) -> Group:
    """A panel of number keys, whose own buttons stand in for Roll."""
    return group(_panel("keys"), _panel_bar(title, _CLOSE), *regions)


def panel_body(*children: Node) -> Part:
    return part(h.div("#panel-body.stack")[children])
