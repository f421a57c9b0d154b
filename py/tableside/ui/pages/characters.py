"""The list of the characters of the game in use."""

from tableside.core.model.state import App
from tableside.core.play import cast
from tableside.core.play.fights import clear_enemies
from tableside.ui.drawing import frame
from tableside.ui.drawing import html as h
from tableside.ui.drawing.controls import button, chip, link, pairs, toggle
from tableside.ui.drawing.html import Element
from tableside.ui.drawing.regions import Group, group, region
from tableside.ui.pages import menu
from tableside.ui.plugin import plugin_of

_LIST = h.section("#characters", aria_label="Characters")
_INSTALL = frame.section(
    "install",
    "Install Tableside first",
    h.p[
        "Safari may erase a tab’s data after a week away, and the installed app starts empty. "
        "Tap Share, then Add to Home Screen, and enter your characters there."
    ],
)
_MOVING = frame.section(
    "moving",
    "From elsewhere",
    pairs(
        link("#scan", "Scan a character", "from another phone"),
        link("#import", "Back up or import", "file, link or paste"),
        link("#removed", "Deleted and replaced", "restore anything"),
    ),
)


def screen(app: App) -> Group:
    plugin, playing = plugin_of(app.game), app.cast
    in_play = {each.id for each in playing}
    everyone = [each for each in app.table.undeleted(plugin.sheet_type) if not each.is_nobody]
    resting = [each for each in everyone if each.id not in in_play]
    lines = (
        _line(
            each.id,
            each.title,
            plugin.caption(each),
            in_use=each.id == app.character.id,
            in_play=each.id in in_play,
        )
        for each in (*playing, *resting)
    )
    is_first = not (playing or resting)
    clearing = any(each.is_enemy for each in playing) and button(
        clear_enemies(), "Clear the enemies", "can be undone"
    )
    enemies = plugin.enemy_adders(app)
    # A GM who is back for more enemies should not have to scroll past the ready characters.
    adding = [
        frame.section("enemies", "Enemies", enemies, clearing) if enemies or clearing else None,
        frame.section("adding", "" if is_first else "Add a character", plugin.adders(app)),
    ]
    return frame.page(
        app,
        "Who are you?" if is_first else "Characters",
        _INSTALL if app.device.should_install else None,
        None if is_first else group(_LIST, *lines),
        *(reversed(adding) if is_first else adding),
        _MOVING,
        menu.other_games(app),
    )


@region
def _line(key: str, name: str, note: str, *, in_use: bool, in_play: bool) -> Element:
    return h.div(id=f"character-{key}", class_="row")[
        chip(cast.choose(key), name, note, pressed=in_use, style="wide"),
        h.div(".fit")[toggle(cast.set_in_play(key), "In play", in_play)],
        h.a(".button.fit", href=f"#character?id={key}&edit=1", aria_label=f"Edit {name}")["Edit"],
    ]
