"""The menu with its settings, the reference, and About."""

from tableside.core.model.state import App, Device
from tableside.core.play import browser_actions, forms
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, hint, link, pairs, toggle
from tableside.ui.drawing.regions import Group, Part
from tableside.ui.plugin import plugin_of


def menu(app: App) -> Group:
    settings = app.table.settings
    playing = pairs(
        link("#characters", "Characters", "add, edit or switch"),
        link("#board", "Board", "everyone in play"),
        link("#log", "Log", "every roll so far"),
        bool(app.game.plugin.seat_type.CALL_KEYS) and link("#ask", "Call a roll", "for the GM"),
        link("#scan", "Scanner", "for QR codes"),
        link("#gm", "Odds and reference", "tables to look up"),
    )
    phone = pairs(
        toggle(forms.set_setting("awake"), "Keep the screen awake", settings.awake),
        app.device.can_buzz
        and toggle(forms.set_setting("buzz"), "Buzz on a result", settings.buzz),
        link("#import", "Back up or import", "or paste a link"),
        link("#share", "Share the app"),
        link("#about", "About"),
    )
    return frame.page(
        app,
        app.game.name,
        frame.section("playing", "", playing),
        *plugin_of(app.game).menu(app),
        frame.section("phone", "This phone", phone),
        other_games(app),
        _status(app.device),
    )


def games(app: App) -> Group:
    return frame.page(app, "Games", other_games(app))


def other_games(app: App) -> Part:
    others = (game for game in app.games.all if game != app.game)
    links = [link(f"#{game.key}", f"Switch to {game.name}", game.dice) for game in others]
    return frame.section("other-games", "Other games", pairs(*links))


def _status(device: Device) -> Part:
    offline = "Ready for offline use." if device.offline_ready else "Not saved for offline use yet."
    update = button(browser_actions.restart(), "Restart on the new version", style="primary")
    return frame.section(
        "status", "", hint(f"Version {device.version}. {offline}"), device.update_ready and update
    )


def reference(app: App) -> Group:
    return frame.page(app, "Odds and reference", *plugin_of(app.game).reference(app))


def about(app: App) -> Group:
    promise = h.p[
        "Dice come from your phone’s secure random source, and the odds are exact. Characters and "
        "rolls stay on this phone unless you send them."
    ]
    credit = frame.section(
        "credits",
        "Credits",
        h.p["Tableside is unofficial. The makers of its games do not endorse it."],
        [h.p[plugin_of(game).credit] for game in app.games.all],
        link("licences.txt", "Software licences"),
    )
    return frame.page(
        app,
        "About",
        frame.section("promise", "", promise),
        _status(app.device),
        credit,
        back="#menu",
    )
