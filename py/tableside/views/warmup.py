"""A rehearsal before the memory snapshot, so that later starts skip all first-use work."""

from random import Random

from tableside.play import routes
from tableside.play.dispatch import perform
from tableside.play.state import ROLLERS, App
from tableside.table import saved
from tableside.views.screens import render

_TAPS = (
    "sheets.sample check",
    "rolls.roll",
    "colonist.push",
    "sheets.sample pool",
    "forms.panel chart",
    "routes.go #pool?attribute=6&target=10",
    "rolls.roll",
    "contests.keep",
    "transfer.cancel",
)


def rehearse() -> None:
    """Load every module and fill the view caches. The state that it makes is thrown away."""
    app = App()
    for screen in (*ROLLERS, *routes.PAGES):
        render(routes.visit(app, screen))
    for control in _TAPS:
        app = perform(app, control, source=Random(0))
        render(app)
    items = {**app.table.records, **app.table.log}
    saved.restore({key: saved.dumps(item) for key, item in items.items()})
