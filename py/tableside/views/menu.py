"""The menu with its settings, the log's own screen, and About."""

import htpy as h

from tableside.play import routes
from tableside.play.state import App, Device
from tableside.views import frame, log, pool_fields
from tableside.views.controls import button, hint, link, pairs, toggle
from tableside.views.regions import Group, Part

_PLAYING = frame.section(
    "playing",
    "Play",
    pairs(
        link("#check", "Colonist check", "2d10"),
        link("#pool", "d6 pool", "What’s OLD is NEW"),
        link("#characters", "Characters"),
        link("#log", "Log"),
    ),
)
_RUNNING = frame.section(
    "running",
    "Run the game",
    pairs(
        link("#ask", "Call a roll"),
        link("#gm", "Odds and reference"),
        link("#opposed", "Opposed check"),
        link("#extended", "Extended tasks"),
        link("#countdown", "Countdowns"),
        link("#share", "Share the app"),
    ),
)
_KEEPING = frame.section(
    "keeping",
    "",
    pairs(link("#import", "Back up or import", "or paste a link"), link("#about", "About")),
)
_CREDITS = frame.section(
    "credits",
    "Credits",
    h.p["Tableside is unofficial. The makers of neither game endorse it."],
    h.p[
        "The Colonist check comes from RimWorldRPG, a free, non-commercial fan game by Rogério de "
        "Leon Pereira (github.com/Vinashu/RimWorldRPG). RimWorld is a trademark of Ludeon "
        "Studios, which endorses neither that game nor this app."
    ],
    h.p[
        "This work includes material taken from the WOIN Rules Reference Document (WRRD) by EN "
        "Publishing and available at https://www.woinrules.com, based on the What's OLD is NEW "
        "(WOIN) game system available at https://www.woinrpg.com. The WRRD is licensed under the "
        "Creative Commons Attribution 4.0 International License available at "
        "https://creativecommons.org/licenses/by/4.0/legalcode."
    ],
    link("licences.txt", "Software licences"),
)


def menu(app: App) -> Group:
    settings = app.table.settings
    phone = pairs(
        toggle("forms.setting awake", "Keep the screen awake", settings.awake),
        toggle("forms.setting buzz", "Buzz on a result", settings.buzz),
    )
    return frame.page(
        app,
        "Tableside",
        routes.home(app),
        _PLAYING,
        _RUNNING,
        frame.section(
            "rules",
            "This table’s pool rules",
            pairs(*pool_fields.table_rules("forms.setting", settings)),
        ),
        frame.section("phone", "This phone", phone),
        _KEEPING,
        _status(app.device),
    )


def _status(device: Device) -> Part:
    offline = "Ready for offline use." if device.offline_ready else "Not saved for offline use yet."
    update = button("device.update", "Restart on the new version", style="primary")
    return frame.section(
        "status", "", hint(f"Version {device.version}. {offline}"), device.update_ready and update
    )


def about(app: App) -> Group:
    promise = h.p[
        "Dice come from your phone’s secure random source, and the odds are exact. Characters and "
        "rolls stay on this phone unless you send them."
    ]
    return frame.page(
        app, "About", "#menu", frame.section("promise", "", promise), _status(app.device), _CREDITS
    )


def log_screen(app: App) -> Group:
    length = len(app.table.log)
    ending = button("routes.older", "Show older") if length >= app.log_length else None
    empty = None if length else hint("Rolls of both games appear here.")
    return frame.page(
        app, "Log", routes.home(app), log.in_full(app), frame.section("older", "", ending, empty)
    )
