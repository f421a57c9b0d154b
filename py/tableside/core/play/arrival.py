"""The first moment: the address that the page opened on, and what the player did while waiting."""

from collections.abc import Iterable
from typing import NamedTuple

from tableside.core.model.screens import Roller
from tableside.core.model.seats import Seat
from tableside.core.model.state import App, Control, FromLink, Own
from tableside.core.play import cast, forms, rolling, routes
from tableside.core.play.dispatch import perform
from tableside.core.text import links


class EarlyInput(NamedTuple):
    """A tap or an edit on a pre-rendered form."""

    screen: str
    control: Control
    value: str | None = None


def opened(app: App, fragment: str, bookmark: str = "") -> App:
    """Open the first address. A link that matches the player's own form opens that form."""
    app = routes.visit(app, fragment, bookmark)
    # A reloaded tab keeps its own character, whoever another tab has chosen since.
    who = links.parse(bookmark).keys.get("id") if isinstance(app.mode, Own) else None
    if who != app.character.id and who in [each.id for each in app.cast]:
        app = cast.choose.run(app, str(who))
    mode, own = app.mode, app._replace(mode=Own())
    is_plain_link = isinstance(mode, FromLink) and not (mode.shared or bookmark or app.alert)
    if is_plain_link and forms.on_screen(app).setup == forms.on_screen(own).setup:
        return own
    return app


def with_early_input(app: App, early: Iterable[EarlyInput], *, masked: bool) -> App:
    """Apply early edits in order, with at most one Roll.

    `masked` says that the form showed blanks, so the player saw no number that has since changed.
    """
    early = list(early)
    for game in app.games.all:
        is_here = game == app.game and isinstance(app.screen, Roller)
        steps = [each for each in early if each.screen == game.key]
        if steps and is_here:
            app = _replayed(app, steps, masked=masked)
        elif steps:
            elsewhere = _edited(routes.visit(app, game.key), steps)
            app = app._replace(table=elsewhere.table)
    return app


def _is_roll(step: EarlyInput) -> bool:
    return step.control.startswith(f"{rolling.roll.name} ")


def _replayed(app: App, steps: list[EarlyInput], *, masked: bool) -> App:
    first_roll = next((at for at, each in enumerate(steps) if _is_roll(each)), None)
    if first_roll is None:
        return _edited(app, steps)
    refusal = app.alert
    if not masked and forms.on_screen(app).setup != forms.on_screen(App(app.games, app.game)).setup:
        refusal = refusal or "Your saved numbers have arrived. Check them, then roll."
    app = _edited(app, steps[:first_roll])
    roll = rolling.roll(forms.on_screen(app).id)
    app = app._replace(alert=refusal) if refusal else perform(app, roll)
    return _edited(app, steps[first_roll:])


def _edited(app: App, steps: list[EarlyInput]) -> App:
    # The page was pre-rendered for the "nobody" seat, but the player meant the one now on screen.
    drawn_for = Seat.id_for(app.game.nobody_id)
    for step in steps:
        if not _is_roll(step):
            control = Control(step.control.replace(drawn_for, forms.on_screen(app).id))
            after = perform(app, control, step.value, is_typed=True)
            app = after._replace(alert=after.alert or (app.alert if after.refused_text else ""))
    return app
