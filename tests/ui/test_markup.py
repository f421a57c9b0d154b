"""Markup that is typed into any text field stays text, on every screen that shows it."""

from tableside.ui.screens import render
from tests.support import markup, tour
from tests.support.player import Player

MARKUP = '"><img x>'
PAGES = ("#board", "#characters", "#log", "#removed")


def text_fields(stops):
    """One stop for each kind of text field, with the controls of all such fields on it."""
    seen = set()
    for app in stops.values():
        screen = markup.parse(render(app).html)
        fields = (
            each
            for each in screen
            if "data-takes" in each
            or (each.tag in ("input", "textarea") and each.get("dir") == "auto")
        )
        for field in fields:
            if (kind := (app.game.key, field["data-do"].split()[0], field.name)) not in seen:
                seen.add(kind)
                yield app, field["data-do"]


def screens_after(player):
    yield render(player.app).html
    game = f"#{player.app.game.key}"
    if not player.sees("Roll"):
        player.open(game)
    yield render(player.roll().app).html
    sheets = (f"#character?id={each.id}" for each in player.app.cast)
    for page in (*PAGES, *sheets, game):
        yield render(player.open(page).app).html


def test_markup_in_any_text_field_is_drawn_as_text():
    escaped = 0
    for app, control in text_fields(tour.stops()):
        player = Player(table=app.table)
        player.app = app._replace(table=player.table)
        screens = list(screens_after(player.send(control, MARKUP)))
        assert not any("<img" in each for each in screens), control
        escaped += any("&lt;img x&gt;" in each for each in screens)
    assert escaped > 15
