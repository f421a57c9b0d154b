"""A rehearsal before the memory snapshot, so that later starts skip all first-use work."""

from random import Random

from tableside.core.model.state import App
from tableside.core.play import forms, rolling, routes
from tableside.core.play.dispatch import perform
from tableside.games import GAMES
from tableside.games.colonist import plugin as colonist
from tableside.games.woin.characters import sample as woin
from tableside.storage import saved
from tableside.ui.drawing.regions import patches
from tableside.ui.plugin import plugin_of
from tableside.ui.screens import render

# The odds of three dice are counted throw by throw, once.
_SLOW_AT_FIRST = {"check": ("check?mode=augmented", "check?mode=impaired")}
_SAMPLES = {"check": colonist.try_sample(), "pool": woin.try_sample()}
_ROLLS = 8


def warm_up() -> None:
    """Load every game's code and fill the view caches. The state that it makes is thrown away."""
    for game in GAMES.all:
        app = App(GAMES, game)
        for screen in (
            *plugin_of(game).kinds,
            *plugin_of(game).pages,
            *routes.PAGES,
            "board",
            "log",
            "ask",
            "import",
            *_SLOW_AT_FIRST.get(game.key, ()),
        ):
            render(routes.visit(app, screen))
        _play(app)
        if game.key in _SAMPLES:
            _play(perform(app, _SAMPLES[game.key]))


def _play(app: App) -> None:
    """Roll often enough for Python to specialise its code, and to draw results of most shapes."""
    dice, screen = Random(0), render(app)
    for _ in range(_ROLLS):
        app = perform(app, rolling.roll(forms.on_screen(app).id), source=dice)
        before, screen = screen, render(app)
        patches(before, screen)
        routes.address(app)
    for item in (*app.table.every(app.game.plugin.seat_type), *app.table.log.values()):
        saved.dumps(item)
