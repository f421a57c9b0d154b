"""The first moment: the address that the page opened on, and what the player did while waiting."""

from collections.abc import Iterable
from typing import NamedTuple

from tableside.play import routes
from tableside.play.dispatch import perform
from tableside.play.state import GAMES, App
from tableside.rules.colonist import Check

ROLL = "rolls.roll"
# Picking one of these fills other fields, which must not replace what the player saw there.
_PICKS = ("colonist.skill", "colonist.uses")


class Early(NamedTuple):
    """A tap or an edit on a pre-rendered form."""

    screen: str
    control: str
    value: str | None = None


def opened(app: App, fragment: str, *, own: bool) -> App:
    """Open the first address. One that matches the saved form is the player's own, restored."""
    linked = routes.visit(app, fragment, own=own)
    saved = app.table.desk.pool if linked.screen == "pool" else app.table.desk.check
    restored = linked.linked == saved and not linked.shared and not linked.alert
    # As the player's own, a check would gain their standing modifiers, and no longer be the link's.
    is_affected = isinstance(saved, Check) and app.table.colonist.effects_on(saved)
    if restored and not is_affected and linked.screen in app.table.desk.shown:
        return routes.visit(app, fragment, own=True)
    return linked


def caught_up(app: App, early: Iterable[Early], *, masked: bool) -> App:
    """Apply early edits in order, with at most one Roll. `masked` forms showed no stale values."""
    early = list(early)
    for game in GAMES:
        if game != app.screen and (others := [each for each in early if each.screen == game]):
            elsewhere = _edited(routes.visit(app, game), others)
            app = app._replace(table=elsewhere.table)
    here = [each for each in early if each.screen == app.screen]
    controls = [each.control for each in here]
    if ROLL not in controls:
        return _edited(app, here)
    unseen = not masked and (app.form != type(app.form)() or app.next_check.effects)
    refused = app.alert or (unseen and "Your saved numbers have arrived. Check them, then roll.")
    app = _edited(app, here[: controls.index(ROLL)])
    app = app._replace(alert=refused) if refused else perform(app, ROLL)
    return _edited(app, here[controls.index(ROLL) :])


def _edited(app: App, early: list[Early]) -> App:
    for each in sorted(early, key=lambda each: each.control not in _PICKS):
        if each.control != ROLL:
            after = perform(app, each.control, each.value)
            app = after._replace(alert=after.alert or (app.alert if after.typos else ""))
    return app
